"""What the panel and the lamps should show at one instant."""

from math import inf
from typing import Literal, NamedTuple

from firmware.controller.pending import Pending, Roll
from firmware.controller.presses import Presses
from firmware.controller.prompt import beats
from firmware.controller.table import Table
from firmware.message import Message, message
from firmware.scene.moment import HOLD_STAGES, Moment
from firmware.scene.scene import Scene
from firmware.scene.views import TUMBLE_STEPS, Consequence, Instruction, Wave, WhoseTurn
from firmware.settings.model import LAMPS

TUMBLE_FRAME = 0.022
_TUMBLE = [Moment(page=step) for step in range(TUMBLE_STEPS)]
_ABOUT_A_COLOUR = (Instruction, Wave, Consequence, WhoseTurn)
_WARNING_BEAT, _WARNING_CYCLE = 2.0, 4  # a warning is spelled out for one beat in each cycle

Light = int | Literal["dim", "blank"]  # while awake, the brightness that the family prefers


class Look(NamedTuple):
    scene: Scene
    moment: Moment
    language: str
    light: Light
    until: float  # when any of this next changes by itself
    lamp: bool = False
    warning: Message | None = None
    spelled: bool = False  # whether the warning's words show as well as its mark
    signal: tuple[str, ...] | None = None  # lamps that are lit for a check or a fault, in place of the game's

    @property
    def is_asleep(self) -> bool:
        return not isinstance(self.light, int)

    @property
    def lamps(self) -> tuple[str, ...]:
        if self.signal is not None:
            return self.signal
        seats = (seat,) if (seat := self.seat) else ()
        return ("lamp", *seats) if self.lamp else seats

    @property
    def seat(self) -> str | None:
        """Whose lamp is lit: that of whoever must act on the picture that is showing."""
        if self.is_asleep:
            return None
        view = self.scene.view_at(self.moment)
        if isinstance(view, _ABOUT_A_COLOUR) and view.colour:
            return view.colour
        return self.scene.seat


def look_at(table: Table, presses: Presses, now: float) -> Look:
    if table.pending and table.pending.roll and not table.stage.is_pairing:
        look = _die(table, table.pending, table.pending.roll, presses.reveals_at(table.pending), now)
    else:
        look = _question(table, presses, now)
    if not table.sleep.panel_present and not table.is_asleep(now):
        flash, until = table.no_panel.flash(now)
        look = look._replace(signal=LAMPS if flash else (), until=min(look.until, until))
    if not table.keeper.saving:
        warning = message("warning.not-saving")
    elif not table.keeper.backed_up:
        warning = message("warning.no-backup")
    elif presses.stuck:
        warning = message("warning.stuck", button=min(presses.stuck))
    else:
        return look
    if table.is_asleep(now):
        return look._replace(warning=warning)
    beat, next_beat = beats(0, now, _WARNING_BEAT)
    return look._replace(warning=warning, spelled=beat % _WARNING_CYCLE == 0, until=min(look.until, next_beat))


def _question(table: Table, presses: Presses, now: float) -> Look:
    prompt, sleep = table.stage.prompt, table.sleep
    preferences = prompt.trying_out(table.keeper.saved.preferences)
    moment, wink, until = prompt.moment(now, preferences.turns)
    if table.is_asleep(now):
        still = moment._replace(blink=False, page=-1 if prompt.question.pages[-1] == inf else 0)
        if now >= sleep.blanks_at:
            return Look(prompt.scene, still, preferences.language, "blank", inf)
        return Look(prompt.scene, still, preferences.language, "dim", sleep.blanks_at)
    if table.pending:
        until = presses.reveals_at(table.pending)
    else:
        until = min(until, table.sleeps_at, presses.moves_on_at(), table.stage.invites_at)
        if presses.opens_at() > now:
            until = min(until, presses.opens_at())
    if table.steps_by_holding:
        stage, grows_at = presses.holding["pop"].progress(now) if "pop" in presses.holding else (0, inf)
        moment, until = moment._replace(hold=min(stage, HOLD_STAGES)), min(until, grows_at)
    lamp = presses.counts("pop", now) and not wink
    look = Look(prompt.scene, moment, preferences.language, preferences.brightness, until, lamp)
    return look._replace(signal=prompt.question.lamps)


def _die(table: Table, pending: Pending, roll: Roll, reveals_at: float, now: float) -> Look:
    preferences, lands_at = table.keeper.saved.preferences, reveals_at - table.pace.land
    language, light = preferences.language, preferences.brightness
    if now >= lands_at - 1e-6:
        return Look(roll.landed, Moment(), language, light, reveals_at)
    step, until = beats(pending.since, now, TUMBLE_FRAME)
    return Look(roll.tumble, _TUMBLE[step % TUMBLE_STEPS], language, light, min(until, lands_at))
