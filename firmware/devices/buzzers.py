"""The three ways to make a note: by lgpio, by any other pin library, and on a buzzer that has one tone of its own."""

from contextlib import suppress
from math import inf
from typing import Any, Protocol

from gpiozero import DigitalOutputDevice, PWMOutputDevice

_QUIET_PULSE_SECONDS = 15e-6


class Buzzer(Protocol):
    def sound(self, hertz: int | None, seconds: float, is_quiet: bool = False) -> None:
        """Follows the last note with this one, or with a rest."""

    def hush(self) -> None:
        """Cuts the note short, and leaves the pin at rest."""

    def close(self) -> None: ...


def open_buzzer(pin: int, factory: Any, inverted: bool, active: bool) -> Buzzer:
    if active:
        return _Active(pin, factory, inverted)
    if type(factory).__name__ == "LGPIOFactory":
        return _Counted(pin, factory.chip, inverted)
    return _Timed(pin, factory, inverted)


def _duty_cycle(hertz: int, is_quiet: bool) -> float:
    """A pin has one voltage, so a quiet note is made of pulses too short for the piezo to follow fully.

    They have one length at every pitch. A piezo is loudest at about 4 kHz, and a fixed share of a low note's long
    cycle would ring it there as hard as a square wave does.
    """
    return hertz * _QUIET_PULSE_SECONDS if is_quiet else 0.5


class _Counted:
    """Each note is a count of cycles, so that it is whole and ends at rest however late lgpio's thread wakes.

    That thread sleeps for up to 20 ms, and a note that gpiozero starts and stops meanwhile is never heard.
    """

    def __init__(self, pin: int, chip: int, inverted: bool) -> None:
        import lgpio

        self._lgpio, self._pin = lgpio, pin
        self._chip = lgpio.gpiochip_open(chip)
        try:
            lgpio.gpio_claim_output(self._chip, pin, 0, lgpio.SET_ACTIVE_LOW if inverted else 0)
        except lgpio.error:
            lgpio.gpiochip_close(self._chip)
            raise

    def sound(self, hertz: int | None, seconds: float, is_quiet: bool = False) -> None:
        if hertz:
            cycles = 0 if seconds == inf else max(round(hertz * seconds), 1)  # 0 is for ever
            with suppress(self._lgpio.error):  # ten notes are waiting already
                self._lgpio.tx_pwm(self._chip, self._pin, hertz, 100 * _duty_cycle(hertz, is_quiet), 0, cycles)

    def hush(self) -> None:
        with suppress(self._lgpio.error):  # nothing was playing
            self._lgpio.tx_pwm(self._chip, self._pin, 0, 0)
        self._lgpio.gpio_write(self._chip, self._pin, 0)  # stopping leaves the pin as it was

    def close(self) -> None:
        self.hush()
        self._lgpio.gpiochip_close(self._chip)


class _Timed:
    def __init__(self, pin: int, factory: Any, inverted: bool) -> None:
        self._output = PWMOutputDevice(pin, active_high=not inverted, pin_factory=factory)
        self.hush()

    def sound(self, hertz: int | None, seconds: float, is_quiet: bool = False) -> None:
        if hertz:
            self._output.frequency = hertz
            self._output.value = _duty_cycle(hertz, is_quiet)
        else:
            self.hush()

    def hush(self) -> None:
        self._output.frequency = None
        self._output.off()

    def close(self) -> None:
        self._output.close()


class _Active:
    def __init__(self, pin: int, factory: Any, inverted: bool) -> None:
        self._output = DigitalOutputDevice(pin, active_high=not inverted, pin_factory=factory)

    def sound(self, hertz: int | None, seconds: float, is_quiet: bool = False) -> None:
        """It has one loudness. Pulses would only disturb its own oscillator."""
        self._output.value = bool(hertz)

    def hush(self) -> None:
        self._output.off()

    def close(self) -> None:
        self.hush()
        self._output.close()
