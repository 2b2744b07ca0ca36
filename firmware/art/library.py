"""Every picture, by the name that a scene gives it."""

from collections.abc import Mapping

from firmware.art import icons
from firmware.art.shapes import FACES, SEATS, SIGNS
from firmware.art.vector import Art, turned

_GAMES = {"cars-trouble": icons.CAR, "race-champions": icons.CUP, "die": turned(FACES["3"], 20, 0.78)}
_WITH_A_NUMBER = {"car": icons.numbered_car, "back": icons.back_by}

PICTURES: Mapping[str, Art] = {
    **{name.lower(): art for name, art in vars(icons).items() if isinstance(art, Art)},
    **{f"seat-{colour}": art for colour, art in SEATS.items()},
    **{f"face-{face}": art for face, art in FACES.items()},
    **{f"sign-{sign}": art for sign, art in SIGNS.items()},
    "seat-anyone": icons.POP,
    "sign-unknown": SIGNS["?"],
    "sign-limit": SIGNS["limit1"]._replace(label="?"),
    "sign-works": SIGNS["works2"]._replace(label="?"),
}


def picture(name: str) -> Art:
    """A game with no picture of its own is shown by a die."""
    kind, _, which = name.partition("-")
    if kind == "game":
        return _GAMES.get(which, icons.DIE)
    if kind in _WITH_A_NUMBER and which:
        return _WITH_A_NUMBER[kind](which)
    return PICTURES[name]
