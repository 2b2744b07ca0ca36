"""Keeps a second copy of the program out of a state folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware.errors import BoxError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a read-only SD card too. With no folder there is nothing to guard."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        handle = None
    try:
        if handle is not None:
            _take(handle, folder)
        yield
    finally:
        if handle is not None:
            os.close(handle)


def _take(handle: int, folder: Path) -> None:
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BoxError(f"another copy is already using {folder}: stop it, or give another --state-dir") from None
