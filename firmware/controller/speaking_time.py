"""About how long the voice takes over a speech. The controller knows neither its words nor its progress."""

from firmware.message import Message
from firmware.scene.scene import Speech

# In seconds, from the clips of every language.
_ONE_WORD, _USUAL, _LONG, _COMMENTARY = 0.6, 1.2, 2.4, 3.6
_LONG_SENTENCES = (
    "say.back-own", "say.beside", "say.dropped", "say.fixed", "say.following", "say.hop", "say.missed",
    "say.next-for-other", "say.put-back", "say.race", "say.to-start", "say.warp",
)  # fmt: skip
_LONG_PLACES = (".past", ".before", ".picture", ".lane", "-waiting", "-in-lane")


def seconds_to_say(speech: Speech) -> float:
    return sum(map(_seconds, speech))


def _seconds(phrase: Message) -> float:
    if phrase.key == "say.name" or phrase.key.startswith("say.face-"):
        return _ONE_WORD
    if phrase.key.startswith(("say.remark.", "say.award.")):
        return _COMMENTARY
    return _LONG if phrase.key in _LONG_SENTENCES or phrase.key.endswith(_LONG_PLACES) else _USUAL
