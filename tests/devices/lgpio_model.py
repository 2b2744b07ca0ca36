"""lgpio's PWM thread for one line, after lgPthTx.c of lgpio 0.2.2: it sleeps for 20 ms, and nothing wakes it."""

from collections import deque
from math import ceil, inf

NAP = 0.02


class Lgpio:
    SET_ACTIVE_LOW = 4

    class error(Exception):
        pass

    def __init__(self):
        self.now = 0.0
        self.cycles = []  # the frequency of each whole cycle that has been sent
        self.pulses = []  # for how many microseconds each was on, rounded as lgTxPwm rounds it
        self._value, self._active_low = 0, False
        self._queue, self._edge_at = deque(), inf

    @property
    def level(self):
        return self._value ^ self._active_low

    def gpiochip_open(self, chip):
        return 7

    def gpiochip_close(self, handle):
        self._edge_at = inf

    def gpio_claim_output(self, handle, gpio, level, flags):
        self._value, self._active_low = level, bool(flags & self.SET_ACTIVE_LOW)

    def gpio_write(self, handle, gpio, level):
        self._value = level

    def tx_pwm(self, handle, gpio, hertz, duty, offset=0, cycles=0):
        if not hertz:
            if not self._queue:
                raise self.error("bad PWM micros")
            self._queue, self._edge_at = deque(), inf  # and the line stays as it is
        elif len(self._queue) == 10:
            raise self.error("TX queue full")
        else:
            if not self._queue:
                self._edge_at = ceil(self.now / NAP) * NAP + 1 / hertz
            self._queue.append([hertz, cycles or inf, int(duty / 100 * int(1e6 / hertz + 0.5) + 0.5)])

    def run_until(self, time):
        while self._edge_at <= time:
            note = self._queue[0]
            self._value ^= 1
            self._edge_at += note[2] / 1e6 if self._value else 1 / note[0] - note[2] / 1e6
            if not self._value:
                self.cycles.append(note[0])
                self.pulses.append(note[2])
                note[1] -= 1
                if not note[1]:
                    self._queue.popleft()
                    self._edge_at = self._edge_at if self._queue else inf
        self.now = time
