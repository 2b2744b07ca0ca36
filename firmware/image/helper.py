"""Root's helper, which systemd starts for each request. It does a fixed list of jobs, and is given no path."""

import errno
import json
import sys
from contextlib import redirect_stdout, suppress

from firmware.durable import write_file
from firmware.errors import BoxError
from firmware.image import backups, wifi
from firmware.image.releases import Releases
from firmware.image.requests import LONGEST_LINE, Answer
from firmware.image.saves import Saves
from firmware.image.status import read_status
from firmware.image.system import UNIT, System
from firmware.image.update_file import DamagedUpdate, find_update

BLANK_SETTINGS = "victory-lane.toml"  # in the factory copy: the file as it is flashed


def answer(system: System, line: str) -> Answer:
    try:
        return _carry_out(system, json.loads(line))
    except (BoxError, OSError, ValueError, RecursionError) as error:
        print(error, flush=True)
        if isinstance(error, DamagedUpdate | backups.DamagedBackup):
            return Answer("damaged")
        return Answer("full" if getattr(error, "errno", None) == errno.ENOSPC else "failed")


def _carry_out(system: System, request: object) -> Answer:
    match request:
        case {
            "job": "wifi-on",
            "name": str(name),
            "password": str(password),
            "country": str(country),
            "is_hotspot": bool(is_hotspot),
        }:
            return Answer(wifi.connect(system, wifi.Network(name, password, country, is_hotspot)))
        case {"job": "wifi-off"}:
            wifi.disconnect(system)
        case {"job": "back-up"}:
            with system.writing_to_boot():
                return Answer(file=backups.write_backup(system.state, system.settings).name)
        case {"job": "report"}:
            system.run("systemctl", "start", "--no-block", "victory-lane-report.service")
        case {"job": "keep-update"}:
            Releases(system).keep_trial()
        case {"job": "update" | "factory" | "restore" | "wipe" as job}:
            _BEFORE_A_RESTART[job](system)
            wifi.disconnect(system)  # the game asks for it again, if it still wants it
            system.run("systemctl", "restart", "--no-block", UNIT)
        case _:
            raise BoxError("the request is not one that the helper knows")
    return Answer()


def _update(system: System) -> None:
    update = find_update(system.boot)
    if not update or update.version.system != system.kind:
        raise BoxError("there is no update that fits this system")
    Releases(system).install(update)


def _restore(system: System) -> None:
    """What it replaces is backed up first. The settings come back only if the present ones are as flashed."""
    if not (backup := backups.find_backup(system.boot)):
        raise BoxError("there is no backup")
    files, settings = backups.read_backup(backup, system.settings.name)
    with system.writing_to_boot():
        if backups.has_saves(system.state):
            backups.write_backup(system.state, system.settings, backups.BEFORE_RESTORE)
        if settings and not _has_own_settings(system):
            write_file(system.settings, settings)
    Saves(system).put_back(files)


def _has_own_settings(system: System) -> bool:
    with suppress(FileNotFoundError):
        return system.settings.read_bytes() != (system.factory / BLANK_SETTINGS).read_bytes()
    return False


def _wipe(system: System) -> None:
    if not read_status(system).saves_are_damaged:
        raise BoxError("the saves partition is not damaged, so it is not wiped")
    Saves(system).wipe()


_BEFORE_A_RESTART = {
    "update": _update,
    "factory": lambda system: Releases(system).go_back_to_factory(),
    "restore": _restore,
    "wipe": _wipe,
}


def main() -> None:
    with redirect_stdout(sys.stderr):  # standard output is the socket, and standard error the log
        result = answer(System(), sys.stdin.readline(LONGEST_LINE))
    with suppress(BrokenPipeError):  # the game may have been restarted already
        print(json.dumps(result._asdict()), flush=True)


if __name__ == "__main__":
    main()
