"""An update file: a line with the SHA-256 of all that follows, a line of JSON, and at HEADER_BYTES a squashfs."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import NamedTuple

from firmware.errors import BoxError

SUFFIX = ".update"
HEADER_BYTES = 4096
_CHECKSUM_LINE_BYTES = 65


class Version(NamedTuple):
    name: str  # the commit's date and its short hash
    made: int  # the commit's time, which orders versions
    system: str  # the kind of system that it needs

    def to_json(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def from_json(cls, text: str | bytes) -> "Version":
        """Raises ValueError. Fields that a later release adds are ignored."""
        match json.loads(text):
            case {"name": str(name), "made": int(made), "system": str(system)}:
                return cls(name, made, system)
        raise ValueError("this is not a version")


class Update(NamedTuple):
    path: Path
    checksum: str
    version: Version


class DamagedUpdate(BoxError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is damaged or cut short")
        self.path = path


def write_update(path: Path, version: Version, squashfs: Path) -> None:
    with path.open("w+b") as file, squashfs.open("rb") as payload:
        file.seek(_CHECKSUM_LINE_BYTES)
        file.write(f"{version.to_json()}\n".encode().ljust(HEADER_BYTES - _CHECKSUM_LINE_BYTES))
        shutil.copyfileobj(payload, file)
        file.flush()
        file.seek(0)
        file.write(f"{_checksum(path)}\n".encode())


def read_header(path: Path) -> Update:
    """Quick, and proves nothing about the rest of the file. Raises DamagedUpdate."""
    try:
        with path.open("rb") as file:
            checksum, version, _ = file.read(HEADER_BYTES).split(b"\n", 2)
        return Update(path, bytes.fromhex(checksum.decode()).hex(), Version.from_json(version))
    except (OSError, ValueError, RecursionError):
        raise DamagedUpdate(path) from None


def verify(update: Update) -> None:
    """Reads the whole file. Raises DamagedUpdate."""
    try:
        is_whole = _checksum(update.path) == update.checksum
    except OSError:
        is_whole = False
    if not is_whole:
        raise DamagedUpdate(update.path)


def find_update(folder: Path) -> Update | None:
    """The newest there. Raises DamagedUpdate if any header cannot be read, as that file may be the newest."""
    # A Mac puts a hidden file beside each one that it copies.
    files = (path for path in folder.glob("[!.]*") if path.suffix.lower() == SUFFIX)
    return max(map(read_header, sorted(files)), key=lambda update: update.version.made, default=None)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(_CHECKSUM_LINE_BYTES)
        return hashlib.file_digest(file, "sha256").hexdigest()
