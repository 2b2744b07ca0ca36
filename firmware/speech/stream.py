"""An endless WAV stream to one device, silent between sounds, so that an amplifier's clock keeps running.

The pipe is kept well ahead of the sound card, so it needs topping up only a few times a second. When what should be
heard changes, whatever is still in the pipe is taken back and mixed again.
"""

from collections.abc import Iterable

from firmware.match.preferences import LOUDEST
from firmware.speech.aplay import BUFFER_SECONDS, PERIOD_SECONDS, PIPE_BYTES, Aplay
from firmware.speech.clips import SAMPLE_BYTES, endless_header
from firmware.speech.effects import Placed
from firmware.speech.mix import PIECE, Mix

AHEAD_SECONDS = 0.6
WARM_UP_SECONDS = 0.12  # of silence when a stream opens, while the amplifier switches on
FEED_SECONDS = 0.25
STUCK_SECONDS = 5.0
CLOCK_MARGIN = 1.01  # a sound card's clock may run faster than ours; a slower one only leaves more in the pipe


class Stream:
    def __init__(self, device: str, rate: int, now: float) -> None:
        """Raises OSError."""
        self.device, self.rate = device, rate
        self.aplay = Aplay(device)
        self._header_bytes = self.aplay.write(endless_header(rate))
        self._bytes_a_second = rate * SAMPLE_BYTES * CLOCK_MARGIN
        self._mix, self._volume = Mix(rate), LOUDEST
        self._samples_written = 0
        self._fed_until = now
        self._bytes_read, self._last_read_at = 0, now

    @property
    def is_playing(self) -> bool:
        """Whether aplay has read more than it can hold without playing."""
        held = (BUFFER_SECONDS + PERIOD_SECONDS) * self._bytes_a_second
        return self._bytes_read > self._header_bytes + held

    def is_stuck(self, now: float) -> bool:
        if (bytes_read := self.aplay.bytes_read) != self._bytes_read:
            self._bytes_read, self._last_read_at = bytes_read, now
        return now - self._last_read_at >= STUCK_SECONDS

    def replace_speech(self, speech: bytes, volume: int, now: float) -> None:
        self._mix.replace_voice(speech, self._take_back())
        self._volume = volume
        self.feed(now)

    def add_effects(self, effects: Iterable[Placed], volume: int, now: float) -> None:
        self._mix.add_effects(effects, self._take_back())
        self._volume = volume
        self.feed(now)

    def hush(self, now: float) -> None:
        self._take_back()
        self._mix.clear()
        self.feed(now)

    def feed(self, now: float) -> None:
        """Tops up the pipe by elapsed time, so that a device that never blocks (ALSA's null) is not flooded."""
        self._fed_until = max(self._fed_until, now)
        wanted = min(int((now + AHEAD_SECONDS - self._fed_until) * self._bytes_a_second), PIPE_BYTES) // SAMPLE_BYTES
        while wanted > 0:
            written = self.aplay.write(self._mix.render(self._samples_written, min(wanted, PIECE), self._volume))
            if not written:
                return
            wanted -= written // SAMPLE_BYTES
            self._samples_written += written // SAMPLE_BYTES
            self._fed_until += written / self._bytes_a_second

    @property
    def feed_seconds(self) -> float:
        """The time between feeds, which is shorter at a rate that would empty the pipe sooner."""
        return min(FEED_SECONDS, PIPE_BYTES / 2 / self._bytes_a_second)

    def _take_back(self) -> int:
        """Empties the pipe of what aplay has not yet read. Returns the first sample that can still be changed."""
        unread = self.aplay.take_unread()
        position = self.aplay.bytes_read
        # aplay must still get the rest of the header, or of a sample that it has begun.
        kept = self.aplay.write(unread[: max(self._header_bytes - position, position % SAMPLE_BYTES)])
        self._fed_until -= (len(unread) - kept) / self._bytes_a_second
        self._samples_written -= (len(unread) - kept) // SAMPLE_BYTES
        return max(self._samples_written, round(self.rate * WARM_UP_SECONDS))
