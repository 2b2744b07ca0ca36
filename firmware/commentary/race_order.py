"""Who leads, who is far behind and who could win with one roll, in any position."""

from typing import Any

from engine.events import find
from engine.game import Game


def leader(game: Game[Any], position: Any) -> str | None:
    """Of the players who are still racing. None if the first two are level."""
    progress = {colour: game.progress(position, colour) for colour in game.racing(position)}
    furthest = max(progress.values(), default=None)
    in_front = [colour for colour in progress if progress[colour] == furthest]
    return in_front[0] if len(in_front) == 1 else None


def is_far_behind(game: Game[Any], position: Any, colour: str) -> bool:
    """Last, and behind the leader by a quarter of the way that its cars have to go, or half a lap if that is more."""
    racing = game.racing(position)
    if colour not in racing or game.ranking(position)[-1] != colour:
        return False
    lap = len(game.board.places)

    def distance(player: str) -> int:
        laps, spaces = game.progress(position, player)
        return laps * lap + spaces

    return max(map(distance, racing)) - distance(colour) >= lap * max(game.board.pawns_each, 2) / 4


def could_finish_with_one_roll(game: Game[Any], position: Any, colour: str) -> bool:
    turn = game.give_turn(position, colour)
    outcomes = (game.play(turn, f"pop {face}")[1] for face in set(game.faces))
    return any((finish := find(events, "finished")) and finish.colour == colour for events in outcomes)
