"""The main loop: one queue into the one thread that owns the game, and out again to the devices."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from random import Random, SystemRandom
from time import monotonic
from typing import Any, NamedTuple

from firmware.controller.gestures import Gestures
from firmware.controller.keeper import Keeper
from firmware.controller.look import Look, look_at
from firmware.controller.outlets import Outlets, Page, Wiring
from firmware.controller.presses import Presses
from firmware.controller.table import Table
from firmware.devices.controls import Controls
from firmware.devices.display import Display
from firmware.devices.melody import Melody
from firmware.devices.watchdog import Watchdog
from firmware.match.commands import GameCommand
from firmware.match.perform import Die
from firmware.match.saved import Snapshot
from firmware.message import message
from firmware.outputs import Audio, Screen, Voice
from firmware.scene.views import Invitation, Notice
from firmware.settings.answers import with_settings
from firmware.settings.model import BUTTONS, Pins, Settings
from firmware.storage.saver import Saver
from firmware.storage.starts import Starts
from firmware.storage.store import Store
from firmware.wording import languages

Job = Callable[[float], None]  # run on the game's thread, and given the time


class Parts(NamedTuple):
    """What a box is built from. Tests replace the clock and the die."""

    settings: Settings
    display: Display
    pin_factory: Any
    store: Store
    notices: Sequence[Notice] = ()
    voice: Voice | None = None
    page: Page | None = None
    starts: Starts | None = None
    publish: Callable[[Snapshot], None] = lambda snapshot: None
    clock: Callable[[], float] = monotonic
    chance: Random = SystemRandom()
    die: Die = SystemRandom().choice


class Box:
    def __init__(self, parts: Parts) -> None:
        settings, now = parts.settings, parts.clock()
        self._parts, self._clock, self._display = parts, parts.clock, parts.display
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._running = True
        self._watchdog = Watchdog()
        pins = settings.pins._replace(next=None, undo=None) if settings.table.buttons == 1 else settings.pins
        self.controls = Controls(pins, parts.pin_factory, self.edge)
        self._screen = Screen(parts.display, parts.clock)
        self._audio = Audio(Melody(self.controls), pins.active_buzzer, parts.voice, parts.clock)
        self.saver = Saver(parts.store, self._report_a_save, parts.clock)
        self.table = self._lay_the_table(pins, now)
        self._revision = self.table.keeper.revision
        self.presses = Presses(self.table, settings.table.hold_seconds, self._screen.mark)
        self.gestures = Gestures(self.controls.is_down, self.table.pace.settle, settings.table.hold_seconds)
        for button in filter(self.controls.is_down, BUTTONS):
            self.gestures.found_down(button, now)
        self._display.watch(lambda present: self.post(partial(self.table.panel_changed, present)))

    def post(self, job: Job) -> None:
        """The way in from any other thread, or from a signal handler."""
        self._jobs.put(job)

    def edge(self, button: str, is_down: bool, seconds_ago: float = 0) -> None:
        self.post(partial(self._edge, button, is_down, self._clock() - seconds_ago))

    def look(self, now: float) -> Look:
        return look_at(self.table, self.presses, now)

    def carry_out(self, command: GameCommand, stamp: str, now: float) -> None:
        """For the page, on the game's thread. Raises Refused."""
        self.table.remote(command, stamp, now)

    def invited(self, invitation: Invitation, now: float) -> None:
        self.table.stage.invited(invitation)

    def stop(self) -> None:
        self._running = False
        self.post(lambda now: None)

    def run(self) -> None:
        """Plays until `stop`, or until the family asks for power-off."""
        self.saver.start()
        deadline = self.turn()
        self._watchdog.ready(self._clock())
        starts, resumed = self._parts.starts, self.table.keeper.stamp
        if starts:
            starts.ready()
        while self._running and not self.table.powering_off:
            wait = min(deadline, self._watchdog.deadline) - self._clock()
            with suppress(Empty):
                self._jobs.get(timeout=None if wait == inf else max(wait, 0))(self._clock())
            deadline = self.turn()
            self._watchdog.tick(self._clock())
            if starts and self.table.keeper.stamp != resumed and not self.table.pending:
                starts.played()
                starts = None

    def turn(self) -> float:
        """Does everything that is due, and says when to come back."""
        while not self._jobs.empty():
            self._jobs.get()(self._clock())
        now = self._clock()
        self.gestures.settle = self.table.pace.settle  # the menu can change the pace
        for gesture in self.gestures.tick(now):
            self.presses.gesture(gesture, now)
        self.presses.tick(now)
        if self._parts.page:
            self.table.tell_the_page()
        if self._revision != self.table.keeper.revision:  # the page plays too, without a press
            self._revision = self.table.keeper.revision
            self._display.keep_refreshing()
        look = self.look(now)
        self.controls.light(look.lamps)
        self._audio.tick(look.is_asleep, now)
        self._screen.draw(look, now)  # last, so that the panel's thread does not wake only to wait for this one
        return min(look.until, self.gestures.deadline, self._audio.deadline, self._screen.deadline)

    def close(self) -> None:
        self.controls.close()
        self.saver.close()
        self._audio.close()

    def _lay_the_table(self, pins: Pins, now: float) -> Table:
        parts, settings = self._parts, self._parts.settings
        saved, news = parts.store.load(without_the_game=bool(parts.starts and parts.starts.keeps_crashing))
        notices = [*parts.notices, *(Notice(message("save.title"), each) for each in news)]
        for part, pin, cause in self.controls.faults:
            notices.append(Notice(message("wiring.title"), message("wiring.why", pin=pin, part=part, cause=cause)))
        wiring = Wiring(pins, settings.panel, self._audio.speaker_fault)
        outlets = Outlets(self.saver.save, parts.publish, self._audio.play, wiring, languages())
        outlets = outlets._replace(can_speak=settings.speech.enabled, page=parts.page)
        keeper = Keeper(with_settings(saved, settings), outlets, parts.die, parts.chance, now)
        return Table(keeper, settings.table, outlets, parts.chance, notices, now)

    def _edge(self, button: str, is_down: bool, at: float, now: float) -> None:
        for gesture in self.gestures.edge(button, is_down, at):
            self.presses.gesture(gesture, now)

    def _report_a_save(self, revision: int, copies: int) -> None:
        """On the save's thread."""
        self.post(lambda now: self.table.keeper.save_ended(revision, copies, now))
