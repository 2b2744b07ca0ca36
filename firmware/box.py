"""The main loop. Every event comes through one queue to the controller, and its frames go to every output."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from random import Random, SystemRandom
from time import monotonic
from typing import Any, NamedTuple

from firmware.controller.buttons import Debouncer
from firmware.controller.controller import Controller
from firmware.controller.equipment import Equipment, SdCard
from firmware.devices.controls import Controls
from firmware.devices.display import Display
from firmware.devices.watchdog import Watchdog
from firmware.match.commands import GameCommand
from firmware.match.perform import RollDie
from firmware.message import message
from firmware.outputs import OUTPUTS
from firmware.outputs.output import Devices, Output, PageLink, Voice
from firmware.scene.views import Invitation, Notice
from firmware.settings.answers import with_settings
from firmware.settings.model import BUTTONS, Settings
from firmware.storage.saver import Saver
from firmware.storage.starts import Starts
from firmware.storage.store import Store
from firmware.wording import languages

Job = Callable[[float], None]  # runs on the game's thread, and is given the time


class Parts(NamedTuple):
    """What a box is built from. Tests replace the clock and the die."""

    settings: Settings
    display: Display
    pin_factory: Any
    store: Store
    notices: Sequence[Notice] = ()
    voice: Voice | None = None
    page: PageLink | None = None
    starts: Starts | None = None
    sd_card: SdCard | None = None
    clock: Callable[[], float] = monotonic
    chance: Random = SystemRandom()
    roll_die: RollDie = SystemRandom().choice


class Box:
    """Any thread may call `post`, `edge` and `stop`, and read `frame`. The rest belongs to the game's thread."""

    def __init__(self, parts: Parts) -> None:
        settings, now = parts.settings, parts.clock()
        if settings.table.buttons == 1:
            settings = settings._replace(pins=settings.pins._replace(next=None, undo=None))
        self._clock, self._starts = parts.clock, parts.starts
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._is_running = True
        self._watchdog = Watchdog()
        self.controls = Controls(settings.pins, parts.pin_factory, self.edge)
        self.saver = Saver(parts.store, self._report_save, parts.clock)
        self.controller = self._build_controller(parts._replace(settings=settings), now)
        devices = Devices(
            settings, parts.pin_factory, self.controls, parts.display, parts.voice, parts.page, parts.sd_card
        )
        self._outputs: list[Output] = [resolve_name(name)(devices) for name in OUTPUTS]
        self._show(now)
        self.debouncer = Debouncer(self.controls.is_down, self.frame.pace.settle, settings.table.hold_seconds)
        for button in filter(self.controls.is_down, BUTTONS):
            self.debouncer.note_already_down(button, now)
        parts.display.watch(lambda is_present: self.post(partial(self.controller.set_panel_present, is_present)))

    def post(self, job: Job) -> None:
        """Queues a job for the game's thread. It is safe in a signal handler."""
        self._jobs.put(job)

    def edge(self, button: str, is_down: bool, seconds_ago: float = 0) -> None:
        self.post(partial(self._take_edge, button, is_down, self._clock() - seconds_ago))

    def carry_out(self, command: GameCommand, stamp: str, now: float) -> None:
        self.controller.command(command, stamp, now)

    def show_invitation(self, invitation: Invitation, now: float) -> None:
        self.controller.show_invitation(invitation)

    def show_notice(self, notice: Notice, now: float) -> None:
        self.controller.show_notice(notice)

    def end_wait(self, outcome: Notice, now: float) -> None:
        self.controller.end_wait(outcome)

    def offer_update(self, now: float) -> None:
        self.controller.offer_update()

    def stop(self) -> None:
        self._is_running = False
        self.post(lambda now: None)

    def run(self) -> None:
        """Plays until `stop`, or until the family asks for power-off."""
        self.saver.start()
        deadline = self.tick()
        self._watchdog.ready(self._clock())
        starts, first_stamp = self._starts, self.frame.snapshot.stamp
        if starts:
            starts.note_ready()
        while self._is_running and not self.frame.is_powering_off:
            wait = min(deadline, self._watchdog.deadline) - self._clock()
            with suppress(Empty):
                self._jobs.get(timeout=None if wait == inf else max(wait, 0))(self._clock())
            deadline = self.tick()
            self._watchdog.tick(self._clock())
            if starts and self.frame.snapshot.stamp != first_stamp:
                starts.note_played()
                starts = None

    def tick(self) -> float:
        """Does everything that is due, and returns when to do so again."""
        while not self._jobs.empty():
            self._jobs.get()(self._clock())
        now = self._clock()
        for intent in self.debouncer.tick(now):
            self.controller.press(intent, now)
        deadline = self._show(now)
        self.debouncer.settle_seconds = self.frame.pace.settle  # the menu can change the pace
        return min(deadline, self.debouncer.deadline)

    def close(self) -> None:
        for output in self._outputs:
            output.close()
        self.controls.close()
        self.saver.close()

    def _build_controller(self, parts: Parts, now: float) -> Controller:
        starts = parts.starts
        saved, save_faults = parts.store.load(
            without_the_game=bool(starts and starts.keeps_crashing),
            without_anything=bool(starts and starts.crashes_without_its_game),
        )
        notices = [*parts.notices, *(Notice(message("save.title"), fault) for fault in save_faults)]
        for part, pin, cause in self.controls.faults:
            notices.append(Notice(message("wiring.title"), message("wiring.why", pin=pin, part=part, cause=cause)))
        voice = parts.voice
        equipment = Equipment(
            parts.settings, languages(), lambda: voice.fault if voice else None, parts.page, parts.sd_card
        )
        saved = with_settings(saved, parts.settings)
        return Controller(saved, equipment, notices, self.saver.save, parts.roll_die, parts.chance, now)

    def _show(self, now: float) -> float:
        """Gives the next frame to every output, and returns the earliest of their deadlines and its own."""
        frame = self.frame = self.controller.tick(now)
        return min(frame.until, *[output.show(frame, now) for output in self._outputs])

    def _take_edge(self, button: str, is_down: bool, at: float, now: float) -> None:
        for intent in self.debouncer.edge(button, is_down, at):
            self.controller.press(intent, now)

    def _report_save(self, revision: int, copies: int) -> None:
        """Runs on the save's thread."""
        self.post(partial(self.controller.finish_save, revision, copies))
