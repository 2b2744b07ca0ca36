"""The phonemes that the real espeak-ng makes of the box's words and of players' names."""

# ruff: noqa: RUF001 (phonetic letters)

import re
import subprocess

import pytest

from firmware.message import message
from firmware.speech.espeak import Espeak, strip_markup
from firmware.speech.phrases import closed_set, for_a_voice, phrases
from firmware.wording import argument_names, catalogue, in_language, languages, text, words
from tests.programs import need

NOT_FOR_THE_VOICE = ("card.", "page.", "print.", "terminal.", "ui.", "voice.", "language.elisions", "language.in-")
# The values of arguments that are ids. Any other is given a number.
EXAMPLES = {
    "colour": "orange",
    "rival": "green",
    "face": "flag",
    "sign": "oil",
    "level": "easy",
    "button": "undo",
} | dict.fromkeys(("picture", "on_picture", "from_picture", "to_picture"), "fish")
# Each of these makes at least one of the voices change language.
FOREIGN_NAMES = (
    "Arthur Nathan Ethan Noah Mathis Agathe Élisabeth William Owen Lily Mohamed Léopold Frank James Line Scott "
    "Liam Betty Constance Steve José Lucía Lisette Armand Łucja O'Neil"
)


def phonemes(*lines):
    """In the current language, with a line for each clause."""
    command = [need("espeak-ng"), "-v", words("voice.espeak"), "-q", "--ipa"]
    said = "\n".join(map(strip_markup, lines))
    return subprocess.run(command, input=said, capture_output=True, encoding="utf-8", check=True).stdout.strip()


def changes_of_language(lines):
    return sorted(set(re.findall(r"\([a-z-]+\)[^(\n]*\([a-z-]+\)", phonemes(*lines))))


def every_message():
    """Notices and refusals too, which have no clips. A plural comes in both forms."""
    for key, pattern in catalogue()._catalog.items():
        name, count = (key, {}) if isinstance(key, str) else (key[0], {"count": key[1] + 1})
        if name and not name.startswith(NOT_FOR_THE_VOICE):
            yield message(name, **{field: EXAMPLES.get(field, "2") for field in argument_names(pattern)} | count)


def test_a_change_of_language_is_noticed():
    with in_language("fr"):
        assert changes_of_language(["Le Rythme.", "Rouge."]) == ["(en)ɹˈɪθm(fr)"]


@pytest.mark.parametrize("code", languages())
def test_no_message_makes_the_voice_change_language(code):
    with in_language(code):
        lines = {for_a_voice(said) for said in every_message()}
        assert {for_a_voice(message(key)) for key in ("save.too-new", "refusal.other-site")} <= lines
        assert changes_of_language(lines) == []


@pytest.mark.sweep
@pytest.mark.parametrize("code", languages())
def test_no_clip_makes_the_voice_change_language(code):
    with in_language(code):
        assert changes_of_language(set(phrases().values())) == []


@pytest.mark.parametrize(
    ("code", "word", "sound"),
    [
        ("de", "Garage", "ɡərˈɑːʒə"),
        ("de", "Orange", "ˈoːrˈaŋʒə"),
        ("de", "orangen", "ˈoːrˈaŋʒən"),
        ("fr", "Rythme", "ʁˈitm"),
        ("fr", "pouët", "pwˈɛt"),
        ("nl", "race", "rˈeːs"),
    ],
)
def test_a_word_that_espeak_misreads_is_given_its_sound(code, word, sound):
    with in_language(code):
        said = next(said for said in closed_set() if word in re.findall(r"\w+", text(said)))
        assert sound in phonemes(for_a_voice(said)).split()


def test_no_form_of_garage_or_orange_keeps_its_hard_g_in_german():
    with in_language("de"):
        spoken = " ".join([*phrases().values(), *map(for_a_voice, every_message())])
    assert re.findall(r"(?i)\w*(?:garag|orang)\w*", spoken) == []


@pytest.mark.parametrize("code", languages())
def test_a_name_is_spoken_in_the_language_of_the_voice(code):
    need("espeak-ng")
    with in_language(code):
        voice = Espeak.for_current_language()._replace(patience=60)
        spellings = {name: voice.pronounceable(name) for name in FOREIGN_NAMES.split()}
        assert [name for name, spelling in spellings.items() if not spelling] == []
        turns = [for_a_voice(message("say.named.turn", name=spelling)) for spelling in spellings.values()]
        assert changes_of_language(turns) == []


def test_french_names_sound_french_and_one_that_is_read_well_is_left_alone():
    need("espeak-ng")
    with in_language("fr"):
        voice = Espeak.for_current_language()._replace(patience=60)
        sounds = [phonemes(voice.pronounceable(name)) for name in ("Arthur", "NATHAN", "Mathis", "Noah")]
        assert sounds == ["aʁtˈyʁ", "natˈɑ̃", "matˈis", "noˈa"]
        assert voice.pronounceable("Thomas-Arthur 2") == "Thomas Artur 2"
