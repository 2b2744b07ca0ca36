"""The whole box on a sensing board, with hands that go exactly where a test says.

On the usual board the Starts are spaces 0, 7, 14 and 21, and the lanes begin at 28, 32, 36 and 40.
"""

from firmware.match.commands import Start
from firmware.sensing.spaces import by_space
from firmware.settings.model import BoardSettings

FITTED = BoardSettings("mcp23017")


class Sensed:
    """Stands in for the rig that it is given."""

    def __init__(self, rig):
        self.rig = rig

    def __getattr__(self, name):
        return getattr(self.rig, name)

    def begin(self, **places):
        """A game with those colours' cars on those places, and the real ones to match."""
        self.remote(Start(self.table.keeper.saved.answers))
        if places:
            self.wait(0.2)
            self.place({colour: list(each) for colour, each in places.items()})
        return self.lay()

    def lay(self):
        self.chip.magnets = frozenset(by_space(self.match.game.board, self.match.pieces.pawns))
        self.wait(3)
        return self

    def lift(self, space, then=0.3):
        assert space in self.chip.magnets
        self.chip.magnets -= {space}
        self.wait(then)

    def put(self, space, then=1.0):
        assert space not in self.chip.magnets
        self.chip.magnets |= {space}
        self.wait(then)

    def move(self, start, end, then=1.0):
        self.lift(start)
        self.put(end, then)

    @property
    def objection(self):
        """The kind of slip, and the picture's colour, where it stands and where it belongs."""
        assert self.screen == "objection"
        return self.choice.speech[0].key.removeprefix("say.slip."), *self.view[:3]
