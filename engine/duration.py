"""About how long a lap game takes."""

from engine.lap import LapGame
from engine.lengths import POPS, SIDES
from engine.trouble import Trouble

SECONDS_A_POP = 6  # a guess at a family's pace


def minutes(game: LapGame) -> int:
    """The time until the first winner. It allows for the players, the cars and the lap, and for no other rule."""
    measured = game.look_up(POPS) or POPS[Trouble.name]
    pops = measured[len(game.players), game.board.pawns_each]
    below = 0 if game.side <= SIDES[1] else 1
    share = (game.side - SIDES[below]) / (SIDES[below + 1] - SIDES[below])
    exact = (pops[below] + share * (pops[below + 1] - pops[below])) * SECONDS_A_POP / 60
    return max(round(exact), 1) if exact < 30 else 5 * round(exact / 5)
