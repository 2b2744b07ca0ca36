"""The names of the pictures that a scene can ask for."""

from typing import Literal, NewType

Icon = Literal[
    "again", "back", "board", "bump", "car", "cards", "cup", "fix", "garage", "hop", "lane", "leave", "list", "move",
    "mute", "new", "no", "out", "person", "phone", "pop", "power", "robot", "sound", "stop", "sun", "undo", "yes",
]  # fmt: skip
Emblem = NewType("Emblem", str)  # the picture of one colour, sign or game
Symbol = Icon | Emblem


def seat(colour: str) -> Emblem:
    return Emblem(f"seat-{colour}")


def sign(name: str) -> Emblem:
    """A sign, or a kind of sign whose number is left open."""
    return Emblem(f"sign-{name}")


def game(name: str) -> Emblem:
    return Emblem(f"game-{name}")
