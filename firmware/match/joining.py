"""A latecomer joins a running game, or a seat changes hands."""

from firmware.match.commands import Join, SwapSeat
from firmware.match.history import Match
from firmware.match.saved import Saved


def free_seats(saved: Saved) -> tuple[str, ...]:
    match = saved.in_play
    return match.game.free_seats(match.position) if match else ()


def swappable(saved: Saved) -> tuple[str, ...]:
    match = saved.in_play
    return match.game.racing(match.position) if match and match.follows_pawns else ()


def join(saved: Saved, match: Match, command: Join) -> tuple[Saved, Match]:
    return saved, _with_driver(match, command.colour, command.driver).play(f"join {command.colour}")


def swap(saved: Saved, match: Match, command: SwapSeat) -> Saved:
    return saved._replace(match=_with_driver(match, command.colour, command.driver))


def _with_driver(match: Match, colour: str, driver: str | None) -> Match:
    others = {seat: level for seat, level in match.drivers.items() if seat != colour}
    return match._replace(drivers=others | ({colour: driver} if driver else {}))
