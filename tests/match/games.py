"""Short ways to set a game up and give it commands, with no box around it."""

from random import Random

from firmware.match.commands import Play, Pop, Start
from firmware.match.perform import perform
from firmware.match.saved import Answers, Saved


def do(saved, *commands):
    """A number is a pop with that face, and a string is any other action."""
    for each in commands:
        command = Pop() if isinstance(each, int) else Play(each) if isinstance(each, str) else each
        saved = perform(saved, command, lambda faces, face=each: str(face), Random(0))
    return saved


def new(game="cars-trouble", players="red green", rules=None, after=None, **answers):
    return do(after or Saved(), Start(Answers(game, tuple(players.split()), rules={game: rules or {}}, **answers)))


def places(saved, colour):
    return saved.match.pieces.places(colour)
