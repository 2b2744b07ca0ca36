"""The names of the pictures that a scene can ask for."""

from typing import Literal, NewType

Icon = Literal[
    "again", "back", "board", "bolt", "bulb", "bump", "car", "cards", "child", "clock", "cup", "dot", "fix",
    "garage", "globe", "hop", "lane", "leave", "lens", "list", "move", "mute", "new", "next", "no", "out", "person",
    "phone", "pop", "power", "printer", "query", "robot", "sound", "stop", "sun", "undo", "yes", "double", "paints",
    "warp", "moon",
]  # fmt: skip
Emblem = NewType("Emblem", str)  # the picture of one colour, sign, game, face or number
Symbol = Icon | Emblem

# In the order in which they lie along the track. Families stick them on, so neither they nor their order may change.
SPACE_PICTURES = (
    "fish", "umbrella", "giraffe", "banana", "elephant", "flower",
    "turtle", "ghost", "dinosaur", "helicopter", "rabbit", "cactus",
)  # fmt: skip


def seat(colour: str) -> Emblem:
    return Emblem(f"seat-{colour}")


def start(colour: str) -> Emblem:
    """That colour's Start space, which must not look like a pawn."""
    return Emblem(f"start-{colour}")


def space(picture: str) -> Emblem:
    """One of SPACE_PICTURES."""
    return Emblem(f"space-{picture}")


def paint(colour: str) -> Emblem:
    """A colour that has no seat of its own."""
    return Emblem(f"paint-{colour}")


def mark(name: str) -> Emblem:
    """A special space."""
    return Emblem(name)


def sign(name: str) -> Emblem:
    """A sign, or a kind of sign whose number is left open."""
    return Emblem(f"sign-{name}")


def game(name: str) -> Emblem:
    return Emblem(f"game-{name}")


def face(name: str) -> Emblem:
    return Emblem(f"face-{name}")


def car(number: int) -> Emblem:
    return Emblem(f"car-{number}")


def robot(bolts: int) -> Emblem:
    return Emblem(f"robot-{bolts}")


def back_by(spaces: int) -> Emblem:
    return Emblem(f"back-{spaces}")


def repeated(symbol: Symbol, times: int) -> tuple[Symbol, ...]:
    return (symbol,) * times
