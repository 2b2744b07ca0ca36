"""The sensing board's worker: it reads the switches while the game wants them, and reports those that hold steady."""

import threading
from collections.abc import Callable
from typing import Protocol

SCAN_SECONDS = 0.04
RETRY_SECONDS = 1.0  # for a chip that has been lost
_FAILURES = 3  # in a row, before it counts as lost

Report = Callable[[frozenset[int] | None], None]  # the switches that are closed, or None if they cannot be read


class Switches(Protocol):
    def read(self) -> frozenset[int]:
        """Those that are closed. Raises OSError."""

    def close(self) -> None: ...


class Scanner:
    """A switch has changed once two readings in a row agree, which is what drops its bounce."""

    def __init__(self, switches: Switches) -> None:
        self._switches = switches
        self._report: Report = lambda closed: None
        self._latest: frozenset[int] | None = None
        self._steady: frozenset[int] | None = None
        self._failures = 0
        self._wanted, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="switches", daemon=True)

    @property
    def is_wanted(self) -> bool:
        return self._wanted.is_set()

    def watch(self, report: Report) -> None:
        self._report = report

    def start(self) -> None:
        self._thread.start()

    def want(self, is_wanted: bool) -> None:
        if not is_wanted:
            self._wanted.clear()
        elif not self.is_wanted:
            self._wanted.set()

    def serve(self) -> float:
        """Does one round of the worker's job, and says how long to wait before the next."""
        try:
            closed = self._switches.read()
        except OSError:
            return self._failed()
        self._failures = 0
        latest, self._latest = self._latest, closed
        if latest is not None:
            steady = (latest & closed) | ((latest | closed) & (self._steady or frozenset()))
            if steady != self._steady:
                self._steady = steady
                self._report(steady)
        return SCAN_SECONDS

    def close(self) -> None:
        self._closing.set()
        self._wanted.set()
        if self._thread.is_alive():
            self._thread.join(2)
        self._switches.close()

    def _failed(self) -> float:
        self._latest = None
        self._failures += 1
        if self._failures == _FAILURES:
            self._steady = None
            self._report(None)
        return SCAN_SECONDS if self._failures < _FAILURES else RETRY_SECONDS

    def _run(self) -> None:
        while self._wanted.wait() and not self._closing.is_set():
            self._closing.wait(self.serve())
