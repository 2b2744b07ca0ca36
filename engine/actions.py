"""The text of an action: how its parts are read, and how a wrong one is explained."""

from collections.abc import Sequence

from engine.errors import IllegalAction, either, quoted, unknown
from engine.position import Position

VERBS = (
    "pop", "move", "enter", "stay", "again", "sign", "track", "fix", "place", "turn", "drop", "card", "tokens", "stop",
    "join", "finish", "go",
)  # fmt: skip
_PLACE_NEEDS = "place needs a colour, and then where each of its cars is"


def whole_number(word: str) -> int:
    if not (word.isascii() and word.removeprefix("-").isdigit() and len(word) < 6):
        raise IllegalAction(f"{quoted(word)} is not the number of a space")
    return int(word)


def read_places(words: Sequence[str]) -> dict[str, list[int]]:
    """What follows the word `place`: each colour's places, in the order given."""
    places: dict[str, list[int]] = {}
    for word in words:
        if word in places:
            raise IllegalAction(f"{word} is named twice")
        if word.isalpha():
            latest = places[word] = []
        elif places:
            latest.append(whole_number(word))
        else:
            raise IllegalAction(_PLACE_NEEDS)
    return places


def explain_refusal(words: Sequence[str], position: Position, faces: Sequence[str]) -> str:
    """Why these words are not an action that can be played in this position."""
    verb, action = words[0] if words else "", quoted(" ".join(words))
    if verb not in VERBS:
        return unknown("action", verb, VERBS)
    if verb == "fix":
        return "fix needs a colour, where the box has the car, and where it really is"
    if verb == "place":
        return _PLACE_NEEDS
    if verb in ("stop", "finish"):
        return f"{verb} stands alone on its line"
    if verb in ("turn", "drop", "join"):
        return f"{verb} needs one colour"
    if position.options:
        return f"{action} is not open to {position.turn}, who must play {either(position.options)}"
    if verb == "pop":
        return f"{action} is not on this die, which has {either(dict.fromkeys(faces))}"
    return f"{action} is not open to {position.turn}, who must pop (a forced move needs no action)"
