"""The save's worker: the game hands it what to remember and never waits for the card."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.storage.store import SAVE_ERRORS, Store

RETRY_SECONDS = 3.0
_UNSAVED_GAMES = 20  # whole games that wait in memory for a card that cannot be written
_log = logging.getLogger(__name__)


class Saver:
    def __init__(self, store: Store, report: Callable[[int, bool], None]) -> None:
        self._store = store
        self._report = report  # told each revision that was written, or was not
        self._lock = threading.Lock()
        self._wanted: tuple[int, Saved] | None = None
        self._ended: deque[Match] = deque(maxlen=_UNSAVED_GAMES)
        self._match: Match | None = None
        self._failing = self._closing = False
        self._work = threading.Event()
        self._thread = threading.Thread(target=self._run, name="save", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def save(self, revision: int, saved: Saved) -> None:
        with self._lock:
            if self._match and saved.match and self._match.number != saved.match.number and self._match.can_undo:
                self._ended.append(self._match)
            self._wanted, self._match = (revision, saved), saved.match
        self._work.set()

    def serve(self) -> None:
        """Does one round of the worker's job."""
        with self._lock:
            wanted, ended = self._wanted, list(self._ended)
        if wanted is None:
            return
        worked = self._attempt(lambda: self._store.write(wanted[1], ended))
        self._report(wanted[0], worked)
        if not worked or (self._store.backup_due and not self._attempt(self._store.back_up)):
            return  # `_wanted` stays, to be written again: a failed backup may have found damage
        with self._lock:
            for match in ended:
                if self._ended and self._ended[0] is match:
                    self._ended.popleft()
            if self._wanted is wanted:
                self._wanted = None

    def close(self) -> None:
        """Writes what is still unsaved."""
        self._closing = True
        self._work.set()
        if self._thread.is_alive():
            self._thread.join(5)
        if not self._thread.is_alive():
            self.serve()
            self._store.close()

    def _attempt(self, job: Callable[[], None]) -> bool:
        try:
            job()
        except SAVE_ERRORS as error:
            if not self._failing:
                _log.warning("not saving: %s", error)
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    def _run(self) -> None:
        while not self._closing:
            self._work.wait(RETRY_SECONDS if self._failing else None)
            self._work.clear()
            self.serve()
