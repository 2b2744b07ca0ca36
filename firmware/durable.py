"""Replaces or removes a file so that a power cut or a full SD card leaves the old one or the new one, whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_NAME_KEPT = 50  # characters of the file's name that the draft's name has, so that it is never too long


def write_file(path: Path, data: bytes, private: bool = False) -> None:
    with replacing(path, private) as draft:
        draft.write_bytes(data)


def remove_file(path: Path) -> None:
    """Once it returns, no power cut can bring the file back."""
    with suppress(FileNotFoundError):
        path.lstat()  # a read-only card refuses to unlink even a file that is not there
        path.unlink()
        _sync(path.parent)


def rename(path: Path, new_path: Path) -> None:
    """For a file or a folder whose contents are on the SD card already."""
    path.replace(new_path)
    _sync(new_path.parent)  # the new name is part of the folder


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty draft to fill, which then takes the file's place. It keeps the file's permissions, unless private."""
    draft = path.with_name(f".{path.name[:_NAME_KEPT]}.new")
    draft.unlink(missing_ok=True)  # left by a power cut
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        yield draft
        if path.exists() and not private:
            draft.chmod(path.stat().st_mode)
        _sync(draft)
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
