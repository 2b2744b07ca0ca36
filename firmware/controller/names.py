"""Has the voice call players by their names. What is said about a pawn keeps to its colour."""

from collections import Counter
from collections.abc import Mapping

from firmware.message import Message, message
from firmware.scene.scene import Speech
from firmware.scene.views import Name

_ABOUT_A_PLAYER = ("say.name", "say.turn", "say.again", "say.wins", "say.race", "say.finished")


def by_name(speech: Speech, names: Mapping[str, str]) -> Speech:
    """Players who share a name are called by their colours."""
    bearers = Counter(name.casefold() for name in names.values())
    own = {colour: name for colour, name in names.items() if name and bearers[name.casefold()] == 1}
    return tuple(_named(said, own) for said in speech)


def shown_name(colour: str, names: Mapping[str, str]) -> Name:
    return names.get(colour) or message(f"colour.{colour}")


def spoken_name(colour: str, names: Mapping[str, str]) -> Message:
    """A player of another game than the one in play, whose names do not apply."""
    plain = message("say.name", colour=colour)
    [said] = by_name((plain,), names)
    return message(f"colour.{colour}") if said == plain else said


def _named(said: Message, names: Mapping[str, str]) -> Message:
    """The colour stays among the arguments, for a voice that cannot read the name."""
    colour = dict(said.arguments).get("colour")
    if said.key in _ABOUT_A_PLAYER and isinstance(colour, str) and colour in names:
        return message(said.key.replace("say.", "say.named."), colour=colour, name=names[colour])
    return said
