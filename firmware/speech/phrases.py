"""The phrases that have clips: the `say.` messages and the panel's labels, with every value that they can hold."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import translate
from itertools import product

from engine.catalogue import board_limits
from engine.deck import CARDS
from engine.race_champions import TOKENS_TO_WIN
from engine.rules import COLOURS, LEVELS, OTHER_COLOURS
from firmware.match.game_length import HALF_MINUTES_BELOW, TENS_OF_SECONDS_BELOW
from firmware.match.preferences import IN_MENU
from firmware.message import ENGLISH, Message
from firmware.settings.model import BUTTONS
from firmware.symbols import SPACE_PICTURES
from firmware.wording import argument_names, capitalised, catalogue, in_language, patterns, text, words

STOPS = (".", "?", "!", ":")
_SAY, _NAMED = "say.", "say.named."
# Every other message gets a clip, so that a new one cannot be left silent by mistake.
_NEVER_SPOKEN = (
    "card.* page.* print.* terminal.* ui.* "  # for paper, the page and the terminal
    "language language.elisions language.in-english voice.* "  # facts about the language
    "adjective.* button.* face.* level.* list* ordinal.* picture.* sign.* "  # words within others
    "no-page.keeps-stopping no-page.not-installed refusal.* "  # reasons within others
    "head-start.* map.* onward.* pair.* panel.* podium.* product* resume.* "  # captions of pictures
    "short-sign.* story.* warning.*"
)
_IDS: dict[str, Sequence[str]] = {"colour": (*COLOURS, *OTHER_COLOURS), "level": LEVELS, "button": BUTTONS}
_IDS |= dict.fromkeys(("picture", "on_picture", "from_picture", "to_picture"), SPACE_PICTURES)
# The phrases that the next one completes, unless a language makes a question of them.
_OPEN_ENDED = re.compile(r"say\.between\..*|say\.card-count|set-up\.seat|track\.card-is|fix\.sign\.is")
_LARGEST = board_limits()
# The keys that hold a number, its name and its greatest value. A game's number has no end, and so no clips.
_NUMBERED = (
    ("say.land.past say.from.past say.on.past say.to.past", "count", _LARGEST.side // 2),
    ("say.land.before say.from.before say.on.before say.to.before", "count", (_LARGEST.side - 1) // 2),
    ("say.land.lane say.from.lane say.on.lane say.to.lane", "count", _LARGEST.lane_length),
    ("say.card", "number", CARDS),
    ("say.head-start.cards", "count", CARDS),
    ("say.head-start.cars", "count", _LARGEST.cars - 1),
    ("say.card-count story.place.after-line story.place.before-finish", "count", (CARDS + 1) // 2),
    ("say.spaces-on say.spaces-back", "count", _LARGEST.lap - 1 + _LARGEST.lane_length),
    ("say.cars-waiting say.cars-in-lane rule.cars.note", "count", _LARGEST.cars),
    ("say.tokens", "count", TOKENS_TO_WIN),
    ("rule.side.count rule.space.count", "count", _LARGEST.side),
    ("rule.cars.minutes", "count", 60),  # a longer game is left to espeak-ng
    ("grown-up.answer", "number", 9),
    ("rule.cars.minutes-and-a-half", "count", HALF_MINUTES_BELOW - 1),
    ("rule.cars.tens-of-seconds", "count", TENS_OF_SECONDS_BELOW // 10),
    ("track.keep.note track.enter.note", "count", CARDS),
)


def clip_name(phrase: Message) -> str | None:
    """The name of the phrase's file, such as `turn-red`. A phrase that holds free text has none."""
    if not all(isinstance(value, int) or value in _IDS.get(name, ()) for name, value in phrase.arguments):
        return None
    colour_last = sorted(phrase.arguments, key=lambda argument: (argument[0] == "colour", argument[0]))
    return "-".join([phrase.key.removeprefix(_SAY), *(str(value) for _, value in colour_last)])


def without_name(phrase: Message) -> Message:
    """The same with the colour in place of a player's name."""
    if not phrase.key.startswith(_NAMED):
        return phrase
    return Message(
        _SAY + phrase.key.removeprefix(_NAMED), tuple(each for each in phrase.arguments if each[0] != "name")
    )


def for_a_voice(phrase: Message) -> str:
    """Its words on one line, with those that the language's voices misread spelled as they sound."""
    spellings = dict(re.findall(r"(\w+)=([\w-]+)", words("voice.respell")))
    return re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), " ".join(text(phrase).split()))


def with_stop(phrase: Message) -> str:
    """Its words. A heading or a label gains the full stop that the panel leaves out."""
    said = text(phrase)
    needs_none = said.endswith((*STOPS, ",")) or _OPEN_ENDED.fullmatch(phrase.key)
    return said if needs_none else f"{said}."


def as_prose(speech: Sequence[Message]) -> str:
    """What is said, for reading."""
    prose = ""
    for said in map(with_stop, speech):
        begins_a_sentence = not prose or prose.endswith((".", "?", "!"))
        prose = f"{prose} {capitalised(said) if begins_a_sentence else said}".lstrip()
    return prose


def phrases() -> dict[str, str]:
    """The words of each clip in the language in force, by its name."""
    return {name: for_a_voice(phrase) for phrase in closed_set() if (name := clip_name(phrase))}


def closed_set() -> Iterator[Message]:
    """Every phrase that gets a clip."""
    numbered = {key: {name: range(1, greatest + 1)} for keys, name, greatest in _NUMBERED for key in keys.split()}
    numbered["grown-up.sum"] = {"number": range(7, 70, 7)}
    with in_language(ENGLISH):  # a translation may leave an argument out
        english = patterns("")
        english |= {key: catalogue().ngettext(key, key, 2) for key in numbered if key not in english}
    never_spoken = re.compile("|".join(map(translate, _NEVER_SPOKEN.split())))
    for key, pattern in english.items():
        values: dict[str, Sequence[int | str]] = {**_IDS, **numbered.get(key, {})}
        names = list(dict.fromkeys([*numbered.get(key, ()), *argument_names(pattern)]))
        is_a_notice = pattern.endswith(".") and not key.startswith(_SAY)  # a label has no full stop
        is_spoken = key in numbered or not (is_a_notice or never_spoken.match(key))
        if is_spoken and all(name in values for name in names):
            for chosen in product(*(values[name] for name in names)):
                yield Message(key, tuple(zip(names, chosen, strict=True)))
    labels = (value.label_for(name) for name, declared in IN_MENU.items() for value in declared.values)
    yield from (label for label in labels if label.arguments)
