"""A thread for jobs that wait a long time, and that must hold up neither the game nor its shutdown."""

import logging
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

InBackground = Callable[[Callable[[], object]], None]
_log = logging.getLogger(__name__)


def start_worker(name: str) -> InBackground:
    """Returns the function that gives it a job. It does them in order."""
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def work() -> None:
        while True:
            try:
                jobs.get()()
            except OSError:  # a failing SD card must not cost the later jobs, such as a backup
                _log.exception("a job of the %s worker has failed", name)

    Thread(target=work, name=name, daemon=True).start()
    return jobs.put
