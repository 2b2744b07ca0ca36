"""The save folder: that it exists, can be written and survives a reboot, and that the save in it is intact."""

import errno
import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from firmware.doctor.findings import Finding, by_system, fault, good
from firmware.errors import BoxError
from firmware.match.preferences import Preferences
from firmware.match.saved import Saved
from firmware.settings.answers import with_settings
from firmware.settings.model import Settings
from firmware.storage.found import Losses, TooNew
from firmware.storage.reader import find
from firmware.storage.starts import Starts
from firmware.wording import in_language, language

SUBJECT = "Save folder"
LEAST_FREE = 20_000_000
_LOST_AT_POWER_OFF = ("overlay", "tmpfs", "ramfs")
_FREE_SPACE = by_system("free some space, for example with sudo apt-get clean and sudo journalctl --vacuum-size=20M")
_ADVICE_BY_ERRNO = {
    errno.ENOSPC: _FREE_SPACE,
    errno.EROFS: by_system(
        "sudo reboot to have the SD card checked; if it turns read-only again, replace it",
        "start the box again, which checks the saves and offers to erase them if they are beyond repair",
    ),
    errno.EACCES: by_system("run sudo victory-lane doctor"),
}


def check_folder(root: Path, folder: Path) -> Finding:
    if not os.path.isdir(folder):
        return fault(
            SUBJECT, f"there is no folder {folder}", by_system("run sudo systemd/install.sh, or give --state-dir")
        )
    try:
        _try_writing(folder)
        foreign_file = _find_other_users_file(folder)
    except OSError as error:
        advice = _ADVICE_BY_ERRNO.get(
            error.errno or 0,
            by_system(
                "copy the folder and replace the SD card, which may be failing",
                "make a backup from the menu, and replace the SD card, which may be failing",
            ),
        )
        return fault(SUBJECT, f"{folder} cannot be written: {error.strerror}", advice)
    if foreign_file:
        advice = by_system(f"sudo chown -R --reference={folder} {folder}")
        return fault(SUBJECT, f"{foreign_file} belongs to another user than its folder", advice)
    if (kind := _file_system_type(root, folder)) in _LOST_AT_POWER_OFF:
        advice = by_system(
            "turn off the overlay file system in sudo raspi-config, or keep the folder on a partition of its own"
        )
        return fault(SUBJECT, f"{folder} is on {kind}, which forgets every game at power-off", advice)
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE:
        return fault(SUBJECT, f"only {free // 1_000_000} MB are free", _FREE_SPACE)
    return good(SUBJECT, f"{folder}, with {free // 1_000_000:,} MB free")


def check_save(folder: Path) -> Finding:
    """The checks that the box makes as it starts."""
    try:
        found = find(folder)
    except TooNew as error:
        return fault(
            "Save",
            str(error),
            by_system(
                "install the newer version again, or move the folder's files away",
                "install the newer version's update file",
            ),
        )
    except (BoxError, OSError) as error:
        return fault("Save", str(error), _ADVICE_BY_ERRNO[errno.EACCES])
    if Starts(folder).keeps_crashing:
        return fault(
            "Save",
            "the box kept crashing, so it starts without its game",
            by_system("see journalctl -u victory-lane", "the log above says why"),
        )
    if found.spoiled:
        detail = f"{', '.join(found.spoiled)}: damaged, out of date or missing; {_describe_losses(found.losses)}"
        return fault(
            "Save", detail, "start the box, which repairs what it can; if this comes back, replace the SD card"
        )
    if not (found.saved and found.saved.match):
        return good("Save", "no game has been played yet")
    games = (found.past.numbers if found.past else set()) | {game["number"] for game in found.migrated_games}
    return good("Save", f"whole: {len(found.saved.match.actions)} actions in play, and {len(games)} past games")


def _describe_losses(losses: Losses) -> str:
    if losses.game_in_play:
        in_play = "the game in play is lost"
    elif losses.moves:
        in_play = f"moves lost: at least {losses.moves}"
    else:
        in_play = "the last moves may be lost" if losses.maybe_moves or losses.from_backup else "no move is lost"
    return f"{in_play}; past games lost: at least {losses.past_games}" if losses.past_games else in_play


def starting_preferences(settings: Settings, folder: Path) -> Preferences:
    """Those that the box would start with. If the save cannot be read, the settings alone decide."""
    saved = None
    with suppress(BoxError, OSError):
        saved = find(folder).saved
    return with_settings(saved or Saved(), settings).preferences


def starting_language(settings: Settings, folder: Path) -> str:
    with in_language(starting_preferences(settings, folder).language):
        return language()


def _try_writing(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(bytes(4096))
        os.fsync(file.fileno())


def _find_other_users_file(folder: Path) -> Path | None:
    """Such as one left by `sudo victory-lane run`, which the service then cannot write."""
    owner = folder.stat().st_uid
    return next((path for path in sorted(folder.iterdir()) if path.is_file() and path.stat().st_uid != owner), None)


def _file_system_type(root: Path, folder: Path) -> str | None:
    try:
        mounts = [line.split() for line in (root / "proc/mounts").read_text(errors="replace").splitlines()]
    except OSError:
        return None
    kinds = {Path(re.sub(r"\\(\d{3})", lambda code: chr(int(code[1], 8)), mount[1])): mount[2] for mount in mounts}
    real = folder.resolve()
    return next((kinds[place] for place in (real, *real.parents) if place in kinds), None)
