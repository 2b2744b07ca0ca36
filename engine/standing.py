"""How each player stands on a lap board, as the numbers that the strongest driver weighs.

These are rough estimates of a player's chances. They never decide what is legal.
"""

from typing import NamedTuple

from engine.lap import LapGame, LapPosition
from engine.layouts import WAITING

REACH = 6  # the most that one pop moves a car


class Standing(NamedTuple):
    """One player's prospects. A `_stake` is the count before it, weighted by each car's progress."""

    to_pop: float
    out: float  # cars on the track
    progress: float  # their steps, in laps
    progress_squared: float
    progress_by_home: float  # the last cars matter most
    on_start: float  # a car on Start is in the way of one that waits
    stranded: float  # cars wait and none is on the track
    waiting_squared: float
    home: float  # cars in the lane
    home_squared: float
    lane_room: float  # the steps that they could still take
    hunted: float  # rival cars one pop behind
    hunted_stake: float
    hunted_now: float  # the same, of the rival who pops next
    hunted_now_stake: float
    followed: float  # rival cars two pops behind
    followed_stake: float
    trespassing: float  # cars on the Start of a rival who has one waiting
    trespassing_stake: float


_DANGERS = Standing._fields[Standing._fields.index("hunted") :]
_HUNTED, _HUNTED_NOW, _FOLLOWED, _TRESPASSING = range(0, len(_DANGERS), 2)


def standings(game: LapGame, position: LapPosition) -> dict[str, Standing]:
    """The standing of every player who is still racing."""
    starts = {colour: game.space(colour, 0) for colour in game.racing(position)}
    return {colour: _standing(game, position, colour, starts) for colour in starts}


def _standing(game: LapGame, position: LapPosition, colour: str, starts: dict[str, int]) -> Standing:
    lap, mine = game.lap, position.cars[game.index[colour]]
    track = [car for car in mine if 0 <= car < lap]
    waiting, progress = mine.count(WAITING), sum(track) / lap
    lane = mine[waiting + len(track) :]
    home = len(lane)
    return Standing(
        colour == position.popper,
        len(track),
        progress,
        sum([car * car for car in track]) / lap**2,
        progress * home,
        waiting > 0 and 0 in track,
        waiting > 0 and not track,
        waiting**2,
        home,
        home**2,
        sum(range(game.last, game.last - home, -1)) - sum(lane),
        *_dangers(game, position, colour, track, starts),
    )


def _dangers(
    game: LapGame, position: LapPosition, colour: str, track: list[int], starts: dict[str, int]
) -> list[float]:
    """The fields of a standing from `hunted` on."""
    lap, dangers = game.lap, [0.0] * len(_DANGERS)
    for rival, start in starts.items():
        if rival == colour:
            continue
        hunted = _HUNTED_NOW if rival == position.popper else _HUNTED
        theirs = position.cars[game.index[rival]]
        for car in track:
            steps = (starts[colour] + car - start) % lap  # as the rival counts
            for kind in _threats(theirs, steps, hunted):
                dangers[kind] += 1
                dangers[kind + 1] += car / lap
    return dangers


def _threats(theirs: tuple[int, ...], steps: int, hunted: int) -> list[int]:
    """How a rival's cars threaten the space so many steps from their Start."""
    if steps == 0:
        return [_TRESPASSING] if theirs[0] == WAITING else []
    furthest = max(steps - 2 * REACH, 0)
    return [hunted if steps - car <= REACH else _FOLLOWED for car in theirs if furthest <= car < steps]
