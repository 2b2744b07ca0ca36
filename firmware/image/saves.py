"""The saves partition. Its folder `games` is mounted as the state folder, so that one rename can replace it whole."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from firmware.durable import rename, write_file
from firmware.errors import BoxError
from firmware.image.status import News
from firmware.image.system import USER, System

GAMES = "games"
EXT4_OPTIONS = ("-b", "4096", "-N", "4096", "-L", "saves")


class Saves:
    def __init__(self, system: System) -> None:
        self._system, self._folder = system, system.runtime / "saves"
        self._games = self._folder / GAMES

    def mount(self) -> tuple[News, ...]:
        """The game must not be running. Raises BoxError or OSError if the partition is beyond repair."""
        self._system.mount_checked("saves", self._folder)
        news = self._switch_to("restored") + self._switch_to("wiped")
        if not self._games.is_dir():
            self._rescue_games()
        self._system.mount(self._games, self._system.state, "none", "bind")
        return news

    def put_back(self, files: Mapping[str, bytes]) -> None:
        """They take the place of the family's files at the game's next start."""
        self._stage("restored", files)

    def wipe(self) -> None:
        self._system.unmount(self._folder)
        self._system.run("mkfs.ext4", "-q", "-F", *EXT4_OPTIONS, self._system.partition("saves"))
        self._system.mount_checked("saves", self._folder)
        self._stage("wiped", {})

    def _stage(self, name: News, files: Mapping[str, bytes]) -> None:
        draft = self._folder / "draft"
        for old in (draft, self._folder / name):
            shutil.rmtree(old, ignore_errors=True)
        draft.mkdir()
        for file, data in files.items():
            write_file(draft / file, data, private=not file.endswith(".save"))
        self._system.run("chown", "-R", f"{USER}:", draft)
        self._system.run("sync", "--file-system", draft)
        rename(draft, self._folder / name)

    def _switch_to(self, name: News) -> tuple[News, ...]:
        """After a power cut at any point, the next call finishes it."""
        if not (self._folder / name).is_dir():
            return ()
        self._system.unmount(self._system.state)
        shutil.rmtree(self._games, ignore_errors=True)
        rename(self._folder / name, self._games)
        return (name,)

    def _rescue_games(self) -> None:
        """A repair can move the folder to lost+found, under a number."""
        found: list[Path] = sorted(self._folder.glob("lost+found/*/*.save"))
        if not found:
            raise BoxError("the saves partition has lost its games")
        rename(found[0].parent, self._games)
