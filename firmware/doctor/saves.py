"""The save folder: that it is there, takes a write and keeps it through a reboot, and that the save in it is whole."""

import errno
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from firmware.doctor.findings import Finding, fault, good
from firmware.errors import BoxError
from firmware.match.saved import Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import Settings
from firmware.storage import archive
from firmware.storage.reader import TooNew, find, read_saved
from firmware.storage.starts import Starts
from firmware.wording import in_language, language

SUBJECT = "Save folder"
LEAST_FREE = 20_000_000
_FORGETFUL = ("overlay", "tmpfs", "ramfs")
_FREE_SPACE = "free some space, for example with sudo apt-get clean and sudo journalctl --vacuum-size=20M"
_FIXES = {
    errno.ENOSPC: _FREE_SPACE,
    errno.EROFS: "sudo reboot to have the card checked; if it turns read-only again, replace it",
    errno.EACCES: "run sudo victory-lane doctor",
}


def check_folder(root: Path, folder: Path) -> Finding:
    if not os.path.isdir(folder):
        return fault(SUBJECT, f"there is no folder {folder}", "run sudo systemd/install.sh, or give --state-dir")
    try:
        _write_something(folder)
        stranger = _strangers_file(folder)
    except OSError as error:
        fix = _FIXES.get(error.errno or 0, "the card may be failing: copy the folder and replace the card")
        return fault(SUBJECT, f"{folder} cannot be written: {error.strerror}", fix)
    if stranger:
        fix = f"sudo chown -R --reference={folder} {folder}"
        return fault(SUBJECT, f"{stranger} belongs to another user than its folder", fix)
    if (kind := _file_system(root, folder)) in _FORGETFUL:
        fix = "turn off the overlay file system in sudo raspi-config, or keep the folder on a partition of its own"
        return fault(SUBJECT, f"{folder} is on {kind}, which forgets every game at power-off", fix)
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE:
        return fault(SUBJECT, f"only {free // 1_000_000} MB are free", _FREE_SPACE)
    return good(SUBJECT, f"{folder}, with {free // 1_000_000:,} MB free")


def check_save(folder: Path) -> Finding:
    """The checks that the box makes as it starts, and every past game's as well."""
    try:
        found = find(folder)
    except TooNew as error:
        return fault("Save", str(error), "install the newer version again, or move the folder's files away")
    except (BoxError, OSError) as error:
        return fault("Save", str(error), _FIXES[errno.EACCES])
    past = archive.read_archive(folder)
    if Starts(folder).keeps_crashing:
        return fault("Save", "the box kept crashing, so it starts without its game", "see journalctl -u victory-lane")
    if spoiled := (*found.spoiled, *past.spoiled):
        actions = "the game in play" if found.all_lost else f"{found.lost_actions} actions"
        detail = f"{', '.join(spoiled)}: damaged, out of date or missing"
        detail += f"; lost so far: {actions}, {found.lost_games + past.lost} past games"
        return fault("Save", detail, "start the box, which mends what it can; if this comes back, replace the card")
    if not (found.saved and found.saved.match):
        return good("Save", "no game has been played yet")
    games = past.games.keys() | {game["number"] for game in found.migrated_games}
    return good("Save", f"whole: {len(found.saved.match.actions)} actions in play, and {len(games)} past games")


def language_of_the_box(settings: Settings, folder: Path) -> str:
    """The one that it would start in. A save that cannot be read leaves that to the settings."""
    saved = None
    with suppress(BoxError, OSError):
        saved = read_saved(folder)
    with in_language(with_settings(saved or Saved(), settings).preferences.language):
        return language()


def _write_something(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(bytes(4096))
        os.fsync(file.fileno())


def _strangers_file(folder: Path) -> Path | None:
    """Such as one left by `sudo victory-lane run`, which the service then cannot write."""
    owner = folder.stat().st_uid
    return next((path for path in sorted(folder.iterdir()) if path.is_file() and path.stat().st_uid != owner), None)


def _file_system(root: Path, folder: Path) -> str | None:
    try:
        mounts = [line.split() for line in (root / "proc/mounts").read_text(errors="replace").splitlines()]
    except OSError:
        return None
    kinds = {Path(re.sub(r"\\(\d{3})", lambda code: chr(int(code[1], 8)), mount[1])): mount[2] for mount in mounts}
    real = folder.resolve()
    return next((kinds[place] for place in (real, *real.parents) if place in kinds), None)
