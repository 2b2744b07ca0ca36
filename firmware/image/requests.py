"""How the game asks root's helper for something: a line of JSON each way, on a socket that only its user can open."""

import json
import logging
import socket
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

Job = Literal["update", "keep-update", "factory", "back-up", "restore", "wipe", "report", "wifi-on", "wifi-off"]

SOCKET = Path("/run/victory-lane-image/helper.socket")
LONGEST_LINE = 4096
_log = logging.getLogger(__name__)


class Answer(NamedTuple):
    problem: str | None = None  # a word, such as "wrong-password". Any other than the job's own means "failed"
    file: str = ""  # the name of the one that was written


class AskHelper(Protocol):
    def __call__(self, job: Job, /, **details: str | bool) -> Answer: ...


def ask_helper(job: Job, /, **details: str | bool) -> Answer:
    """Waits until the job is done. The helper's unit limits how long that may take."""
    try:
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(str(SOCKET))
            link.sendall(f"{json.dumps({'job': job, **details})}\n".encode())
            return Answer(**json.loads(link.makefile("rb").readline(LONGEST_LINE)))
    except (OSError, ValueError) as error:
        _log.warning("the helper did not answer %s: %s", job, error)
        return Answer("failed")
