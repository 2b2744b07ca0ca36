"""The game's side of the card image: it finds updates and backups on the SD card, and has root's helper do each job."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from firmware.controller.equipment import SdCardContents, SdCardJob
from firmware.image.backups import find_backup
from firmware.image.requests import AskHelper
from firmware.image.status import read_status
from firmware.image.system import REPORT, System
from firmware.image.update_file import DamagedUpdate, find_update, verify
from firmware.message import Message, message
from firmware.outputs.worker import InBackground
from firmware.scene.views import Notice

_TITLE = message("sd-card.title")


class GameLoop(Protocol):
    """Only `post` is for other threads."""

    def post(self, job: Callable[[float], None]) -> None: ...

    def show_notice(self, notice: Notice, now: float) -> None: ...

    def end_wait(self, outcome: Notice, now: float) -> None: ...

    def offer_update(self, now: float) -> None: ...


class SdCardLink:
    _game: GameLoop

    def __init__(self, system: System, ask_helper: AskHelper, in_background: InBackground) -> None:
        self._system, self._ask_helper, self._in_background = system, ask_helper, in_background
        status = self._status = read_status(system)
        self._is_on_trial = status.is_on_trial
        backup = find_backup(system.boot)
        self.contents = SdCardContents(
            status.version,
            status.is_factory,
            status.saves_are_damaged,
            backup=backup.name if backup else None,
            was_restored="restored" in status.news,
        )

    @property
    def news(self) -> list[Notice]:
        return [Notice(_TITLE, message(f"sd-card.{news}", version=self._status.version)) for news in self._status.news]

    def serve(self, game: GameLoop) -> None:
        """Checking an update takes some seconds, so it waits until the game's loop is running."""
        self._game = game
        game.post(lambda now: self._in_background(self._look_at_boot_partition))

    def start(self, job: SdCardJob) -> None:
        self._in_background(partial(self._carry_out, job))

    def note_working(self) -> None:
        """An update is kept only now. If its panel stayed dark or its buttons dead, pulling the plug rolls it back."""
        if self._is_on_trial:
            self._is_on_trial = False
            self._in_background(partial(self._ask_helper, "keep-update"))

    def _look_at_boot_partition(self) -> None:
        report = self._system.boot / REPORT
        if report.is_file() and not report.stat().st_size:  # how somebody who cannot see the menu asks for one
            self._ask_helper("report")
        try:
            self._look_for_update()
        except DamagedUpdate as error:
            self._tell(message("sd-card.update.damaged", file=error.path.name))

    def _look_for_update(self) -> None:
        update = find_update(self._system.boot)
        if not update or update.version.name == self._status.version:
            return
        if update.version.system != self._system.kind:
            self._tell(message("sd-card.update.unfit", file=update.path.name))
            return
        verify(update)
        self.contents = self.contents._replace(update=update.version.name)
        if update.version.made > self._status.made and update.checksum not in self._status.set_aside:
            self._game.post(self._game.offer_update)

    def _carry_out(self, job: SdCardJob) -> None:
        """Any job but a backup ends with a restart of the game, after which root's news tells of it."""
        problem, file = self._ask_helper(job.value)
        if problem:
            known = problem if problem in ("damaged", "full") else "failed"
            self._game.post(partial(self._game.end_wait, Notice(_TITLE, message(f"sd-card.problem.{known}"))))
        elif job is SdCardJob.BACK_UP:
            self.contents = self.contents._replace(backup=file)
            self._game.post(partial(self._game.end_wait, Notice(_TITLE, message("sd-card.backed-up", file=file))))

    def _tell(self, words: Message) -> None:
        self._game.post(partial(self._game.show_notice, Notice(_TITLE, words)))
