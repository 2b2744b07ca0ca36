"""What becomes of the players' names when the seats are filled again."""

from collections.abc import Mapping

from engine.rules import COLOURS, LEVELS
from firmware.match.saved import Answers


def reseat(last: Answers, players: tuple[str, ...], drivers: Mapping[str, str]) -> Answers:
    """A name does not pass from a person to a robot that takes the seat, or the other way. A person's comes back.

    A player who sits out keeps the name. An empty seat with a name also keeps its driver, to tell whose name it is.
    """
    sitting_out = {seat: level for seat, level in last.drivers.items() if seat not in players and seat in last.names}
    drivers = {**sitting_out, **drivers}
    names, away = last.names, last.names_away
    for seat in COLOURS:
        was_robot, is_robot = last.drivers.get(seat) in LEVELS, drivers.get(seat) in LEVELS
        if is_robot and not was_robot:
            names, away = with_value(names, seat, None), with_value(away, seat, names.get(seat))
        elif was_robot and not is_robot:
            names = with_value(names, seat, away.get(seat))
    return last._replace(players=players, drivers=drivers, names=names, names_away=away)


def with_value(by_seat: Mapping[str, str], seat: str, value: str | None) -> dict[str, str]:
    """A copy with that name or driver for the seat, or with none."""
    return {**by_seat, seat: value} if value else {other: each for other, each in by_seat.items() if other != seat}
