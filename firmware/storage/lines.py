"""A file of records: on each line a CRC-32 in hex, a space, and the JSON that it is of."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from firmware.durable import replacing

Record = dict[str, Any]


class Lines(NamedTuple):
    """What a file holds. A power cut may leave the last line unfinished, which is no damage."""

    whole: tuple[bytes, ...] = ()  # the lines that pass their check
    damaged: int = 0
    ends_whole: bool = True
    missing: bool = False
    error: OSError | None = None


def line_of(record: Mapping[str, Any]) -> bytes:
    return _checked(json.dumps(record, separators=(",", ":"), default=dict).encode())


def record_of(line: bytes) -> Record:
    record: Record = json.loads(line[9:])
    return record


def read_lines(path: Path) -> Lines:
    try:
        *lines, rest = path.read_bytes().split(b"\n")
    except (FileNotFoundError, NotADirectoryError):
        return Lines(missing=True)
    except OSError as error:
        return Lines(damaged=1, ends_whole=False, error=error)
    if rest and _is_whole(rest[:-1]):  # it was finished, and its line end has been spoiled since
        lines.append(rest)
    whole = tuple(line + b"\n" for line in lines if _is_whole(line))
    return Lines(whole, len(lines) - len(whole), ends_whole=not rest and all(map(_is_whole, lines[-1:])))


def append(path: Path, data: bytes) -> None:
    """Returns once the data is on the card. If it raises, the file is as it was."""
    handle = os.open(path, os.O_WRONLY | os.O_APPEND)
    try:
        size = os.fstat(handle).st_size
        try:
            while data:
                data = data[os.write(handle, data) :]
            os.fdatasync(handle)
        except OSError:
            os.ftruncate(handle, size)
            raise
    finally:
        os.close(handle)


def rewrite(path: Path, data: bytes, damaged: bool) -> None:
    """A damaged file is kept, and is moved only once there has been room for the new one."""
    with replacing(path) as draft:
        draft.write_bytes(data)
        if damaged:
            set_aside(path)


def set_aside(path: Path) -> None:
    names = (path.with_name(f"damaged-{number}-{path.name}") for number in count(1))
    with suppress(FileNotFoundError):
        path.rename(next(name for name in names if not name.exists()))


def _checked(body: bytes) -> bytes:
    return b"%08x %b\n" % (crc32(body), body)


def _is_whole(line: bytes) -> bool:
    return line[:9] == b"%08x " % crc32(line[9:])
