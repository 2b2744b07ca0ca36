"""One `aplay` process, and the pipe that it plays from. Nothing here waits for it to read."""

import fcntl
import os
import signal
import subprocess
import termios
from array import array
from contextlib import suppress

PIPE_BYTES = 65_536  # the least that Linux gives a pipe
# aplay holds its buffer and one period more. That much is still heard after the pipe is emptied, and it is most of
# the time from a press to the pop's sound.
BUFFER_SECONDS = 0.06
PERIOD_SECONDS = 0.015
_STDERR_BYTES = 400


def command(device: str) -> list[str]:
    timing = [f"--buffer-time={BUFFER_SECONDS * 1e6:.0f}", f"--period-time={PERIOD_SECONDS * 1e6:.0f}"]
    return ["aplay", "--quiet", f"--device={device}", *timing, "--file-type=wav", "-"]


def describe_exit(status: int, stderr: bytes) -> str:
    """Why aplay ended, in one line."""
    return " ".join(stderr[-_STDERR_BYTES:].decode(errors="replace").split()) or f"exit status {status}"


class Aplay:
    def __init__(self, device: str) -> None:
        """Raises OSError."""
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command(device), stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe)
        assert self._process.stdin
        assert self._process.stderr
        self._input, self._errors = self._process.stdin.fileno(), self._process.stderr.fileno()
        os.set_blocking(self._input, False)
        os.set_blocking(self._errors, False)
        self._written = 0
        self._stderr = b""

    @property
    def bytes_read(self) -> int:
        unread = array("i", [0])
        fcntl.ioctl(self._input, termios.FIONREAD, unread)
        return self._written - unread[0]

    def write(self, data: bytes) -> int:
        """Returns how many of the bytes the pipe had room for."""
        try:
            count = os.write(self._input, data)
        except (BlockingIOError, BrokenPipeError):
            return 0
        self._written += count
        return count

    def take_unread(self) -> bytes:
        """Empties the pipe, and returns what aplay had not read."""
        try:
            # Opening the pipe anew gives a reading end that can be non-blocking while aplay's own still blocks.
            reader = os.open(f"/proc/self/fd/{self._input}", os.O_RDONLY | os.O_NONBLOCK)
        except OSError:
            return b""
        unread = b""
        with suppress(BlockingIOError):
            unread = os.read(reader, fcntl.fcntl(reader, fcntl.F_GETPIPE_SZ))
        os.close(reader)
        self._written -= len(unread)
        return unread

    def has_ended(self) -> bool:
        """Also drains aplay's stderr, because aplay would block once that pipe was full."""
        ended = self._process.poll() is not None
        with suppress(BlockingIOError):
            self._stderr = (self._stderr + os.read(self._errors, PIPE_BYTES))[-_STDERR_BYTES:]
        return ended

    @property
    def failure(self) -> str | None:
        if self._process.returncode in (None, 0, -signal.SIGKILL):
            return None
        return describe_exit(self._process.returncode, self._stderr)

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()

    def close(self) -> None:
        """Waits for the process to end, because a sound card may take only one at a time."""
        with self._process:
            self.kill()
