"""The offers that somebody moved the other car. Each is a whole mend."""

from firmware.match.commands import Mend
from firmware.match.history import Match
from firmware.match.slips import Slip, slips
from firmware.message import message
from firmware.scene import symbols
from firmware.scene.scene import Choice
from firmware.scene.symbols import Symbol
from firmware.scene.views import Story
from firmware.table.dialogs.fix_car import Sketch, sketch_of


def likely_slips(match: Match) -> tuple[Choice, ...]:
    sketch = sketch_of(match)
    return tuple(_offer(sketch, slip) for slip in slips(match))


def _offer(sketch: Sketch, slip: Slip) -> Choice:
    """The map has the cars as they would stand, with those that the box has elsewhere pointed out."""
    icon: Symbol = symbols.car(slip.number) if sketch.numbered else "car"
    after, heading = sketch._replace(cars=slip.cars), message(f"colour.{slip.colour}")
    story = Story(heading, slip.colour, slip.face, icon, lines=(message("fix.other-car"),), lit=after.moved())
    mend = Mend(after.to_place(), guessed=True)
    return Choice(mend, after.asking(story), (message("say.other-car", colour=slip.colour), *after.spoken()))
