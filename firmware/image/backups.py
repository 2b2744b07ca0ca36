"""A backup is a zip file on the boot partition, with the state folder's files and the settings. None is overwritten."""

import re
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from firmware.durable import replacing
from firmware.errors import BoxError

BACKUP = "victory-lane-backup"
BEFORE_RESTORE = "victory-lane-before-restore"
CONTENTS = "contents.txt"  # names the other files, since damage to a zip file's own list can hide some unnoticed
LARGEST_BYTES = 100_000_000  # unpacked; two such folders must fit the saves partition
_BACKED_UP = r"[\w-]+\.(save|sqlite3|json)"  # not the marks that count crashes, nor files that were found damaged
_SAVES = (".save", ".sqlite3")


class DamagedBackup(BoxError):
    pass


def find_backup(folder: Path, kind: str = BACKUP) -> Path | None:
    """The one with the highest number."""
    files = (path for path in folder.glob("*") if re.fullmatch(rf"(?i){kind}.*\.zip", path.name))
    return max(files, key=lambda path: (_number(path), path.name), default=None)


def write_backup(state: Path, settings: Path, kind: str = BACKUP) -> Path:
    """Beside the settings."""
    last = find_backup(settings.parent, kind)
    path = settings.with_name(f"{kind}-{_number(last) + 1 if last else 1}.zip")
    files = [file for file in sorted(state.iterdir()) if re.fullmatch(_BACKED_UP, file.name) and not file.is_symlink()]
    files += [settings] if settings.is_file() else []
    with replacing(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        archive.writestr(CONTENTS, "".join(f"{file.name}\n" for file in files))
        for file in files:
            archive.writestr(file.name, file.read_bytes())
    return path


def read_backup(path: Path, settings_name: str) -> tuple[dict[str, bytes], bytes | None]:
    """The state folder's files, and the settings. Raises DamagedBackup."""
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_BYTES:
                raise DamagedBackup(f"{path.name} unpacks to more than {LARGEST_BYTES // 1_000_000} MB")
            # Somebody may have unpacked it and packed its folder again.
            files = {Path(member.filename).name: archive.read(member) for member in archive.infolist()}
    except (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise DamagedBackup(f"{path.name} cannot be read: {error}") from None
    if CONTENTS not in files or not files.keys() >= set(files[CONTENTS].decode(errors="replace").split()):
        raise DamagedBackup(f"{path.name} is not a whole backup")
    state = {name: data for name, data in files.items() if re.fullmatch(_BACKED_UP, name)}
    if not any(name.endswith(_SAVES) for name in state):
        raise DamagedBackup(f"{path.name} holds no save")
    return state, files.get(settings_name)


def has_saves(state: Path) -> bool:
    return any(file.suffix in _SAVES for file in state.iterdir())


def _number(path: Path) -> int:
    return int(found[0]) if (found := re.search("[0-9]+", path.name)) else 0
