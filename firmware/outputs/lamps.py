"""The lamp in the POP button, and one for each seat. The seats' lamps join in at the lane and at the win."""

from math import inf

from engine.rules import COLOURS
from firmware.controller.beats import SLACK, count_beats
from firmware.controller.frame import Frame
from firmware.outputs.output import Output
from firmware.scene.script import WINNER_SECONDS, times_of
from firmware.scene.views import Winner

_BEAT_SECONDS = 0.25  # a lamp flashes twice a second at most
_BLINKS = 2


class Lamps(Output):
    def show(self, frame: Frame, now: float) -> float:
        lit, until = _lit(frame, now)
        self.devices.controls.light(lit)
        return until


def _lit(frame: Frame, now: float) -> tuple[tuple[str, ...], float]:
    """Also returns when that next changes. POP's lamp takes no part, since it says whether a press would count.

    A lit seat must act, so at the lane only the driver's own lamp blinks. At the win nobody else has anything to do:
    the winner's stays lit, and a light runs round the others.
    """
    lamps, seat, shown_at = frame.lamps, frame.seat, frame.moment.shown_at
    cheers = times_of(frame.script, ("lane", "win"))
    if frame.signal_lamps is not None or shown_at is None or not cheers:
        return lamps, inf
    if now < (began_at := shown_at + cheers[0]) - SLACK:
        return lamps, began_at
    beat, until = count_beats(began_at, now, _BEAT_SECONDS)
    if isinstance(frame.scene.picture_at(frame.moment), Winner):
        seats = frame.game.board.seats if frame.game else COLOURS
        others = [colour for colour in seats if colour != seat]
        if beat < WINNER_SECONDS / _BEAT_SECONDS:
            return (*lamps, others[beat % len(others)]), until
    elif beat < 2 * _BLINKS:
        return tuple(lamp for lamp in lamps if lamp != seat or beat % 2), until
    return lamps, inf
