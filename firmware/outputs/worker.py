"""A thread for jobs that wait a long time, and that must hold up neither the game nor its shutdown."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

InBackground = Callable[[Callable[[], object]], None]


def start_worker(name: str) -> InBackground:
    """Returns the function that gives it a job. It does them in order."""
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def work() -> None:
        while True:
            jobs.get()()

    Thread(target=work, name=name, daemon=True).start()
    return jobs.put
