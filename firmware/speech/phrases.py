"""Everything that the box can say: the catalogue's `say.` messages, each rendered once to a clip."""

from engine.rules import COLOURS
from firmware.message import Message, message
from firmware.wording import patterns, text

_PREFIX = "say."


def clip_name(phrase: Message) -> str:
    """Such as `turn-red`. Clips that a family has rendered or recorded are found by it."""
    return "-".join([phrase.key.removeprefix(_PREFIX), *(str(value) for _, value in phrase.arguments)])


def phrases() -> dict[str, str]:
    """The words of each clip, by its name."""
    spoken = []
    for key, pattern in patterns(_PREFIX).items():
        if "{colour" in pattern:
            spoken += [message(key, colour=colour) for colour in COLOURS]
        else:
            spoken.append(message(key))
    return {clip_name(phrase): text(phrase) for phrase in spoken}
