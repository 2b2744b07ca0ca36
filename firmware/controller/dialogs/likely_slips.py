"""The choices that say "we moved the other car". Each is a complete fix."""

from firmware import symbols
from firmware.controller.dialogs.fix_car import Draft, draft_of
from firmware.match.commands import FixBoard
from firmware.match.history import Match
from firmware.match.slips import Slip, slips
from firmware.message import message
from firmware.scene.scene import Choice
from firmware.scene.views import Story
from firmware.symbols import Symbol


def likely_slips(match: Match) -> tuple[Choice, ...]:
    draft = draft_of(match)
    return tuple(_offer(draft, slip) for slip in slips(match))


def _offer(draft: Draft, slip: Slip) -> Choice:
    """The map has the cars as they would stand, with those that the box has elsewhere pointed out."""
    icon: Symbol = symbols.car(slip.number) if draft.numbered else "car"
    after, heading = draft._replace(cars=slip.cars), message(f"colour.{slip.colour}")
    story = Story(heading, slip.colour, slip.face, icon, lines=(message("fix.other-car"),), lit=after.moved())
    fix = FixBoard(after.cars_to_place(), guessed=True)
    return Choice(fix, after.map_question(story), (message("say.other-car", colour=slip.colour), *after.spoken()))
