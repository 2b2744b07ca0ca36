"""Where words meet: a stop between two phrases, and the right form of a word before a vowel."""

# ruff: noqa: RUF001 (the French apostrophe)

import re

import pytest

from engine.rules import COLOURS, OTHER_COLOURS
from firmware.desktop.desk import Captions
from firmware.message import message
from firmware.speech.phrases import as_prose, closed_set
from firmware.speech.speed import SENTENCE_PAUSE_SECONDS, SHORT_PAUSE_SECONDS, pause_after
from firmware.wording import argument_names, catalogue, in_language, languages, patterns, text, with_colours, words

each_language = pytest.mark.parametrize("code", languages())

CANNOT_BE = (
    message("fix.refused"),
    message("fix.refused.why", refusal=message("refusal.space-shared", colour="yellow", rival="green")),
)
LOWER_CASE = message("no-page.why", problem="x")
LEAD_INS = ("set-up.seat", "track.card-is", "fix.sign.is")  # "Red is", and then the choice
# What each language's grammar forbids before a colour or a name, which is marked with a bar.
CLASHES = {
    "en": r"\ba \|[aeiou]|\ban \|[^aeiou]",
    "es": r"\by \|[ií]|\bo \|[oó]",
    "fr": r"\b(ce|de|du|au|je|la|le|ma|me|ne|sa|se|ta|te|\w*que) \|[aeéioóu]|’\|[^aeéioóu]",
    "it": r"\ba \|a|\be \|[eé]|\b(il|lo|la|una|del|della|dal|al|sul) \|[aeéioóu]",
}
NAMES = ("Anna", "Émile", "Inés", "Óscar", "Ugo", "Tom")
IDS = {"face": "flag", "sign": "oil", "level": "easy", "button": "undo"}
IDS |= dict.fromkeys(("picture", "on_picture", "from_picture", "to_picture"), "elephant")


def filled(colour, name):
    """Every message that holds a colour or a player's name."""
    values = IDS | {"colour": colour, "rival": colour, "name": name, "victim": name, "other": name}
    for key, pattern in catalogue()._catalog.items():
        key, count = (key, {}) if isinstance(key, str) else (key[0], {"count": key[1] + 1})
        if key and {"colour", "rival", "name", "victim", "other"} & set(arguments := argument_names(pattern)):
            yield words(key, **{argument: values.get(argument, 2) for argument in arguments} | count)


def test_a_heading_is_not_run_into_its_words():
    captions = Captions()
    captions.say(CANNOT_BE)
    assert captions.words.startswith("It cannot be. A yellow car and a green car are on one space. Move")
    assert pause_after(CANNOT_BE[0]) == SENTENCE_PAUSE_SECONDS


@each_language
def test_every_heading_and_label_is_followed_by_a_stop_and_a_pause(code):
    labels = [said for said in closed_set() if not said.key.startswith("say.") and said.key not in LEAD_INS]
    assert len(labels) > 300
    with in_language(code):
        assert [said for said in labels if pause_after(said) != SENTENCE_PAUSE_SECONDS] == []
        assert [said for said in labels if not re.search(r"[^.?!][.?!] X\.$", as_prose((said, LOWER_CASE)))] == []


@each_language
def test_a_spoken_phrase_ends_a_sentence_in_every_language_or_in_none(code):
    phrases = [said for said in closed_set() if said.key.startswith("say.")]
    english = [(pause_after(said), text(said)[-1].isalnum()) for said in phrases]
    with in_language(code):
        own = [(pause_after(said), text(said)[-1].isalnum()) for said in phrases]
    assert {said.key for said, one, other in zip(phrases, english, own, strict=True) if one != other} == set()
    bare = {said.key for said, (_, is_bare) in zip(phrases, own, strict=True) if is_bare}
    assert {key for key in bare if not key.startswith("say.between.")} == {"say.card-count"}


def test_a_phrase_that_the_next_one_completes_runs_on_unless_it_is_a_question():
    seat = (message("set-up.seat", colour="red"), message("set-up.seat.nobody"))
    between = (message("say.between.oil"), message("say.and.finish"))
    remark = (message("say.name", colour="red"), message("say.remark.home.1"))
    assert [as_prose(each) for each in (seat, between, remark)] == [
        "Red is Nobody.",
        "Between the oil and the finish.",
        "Red, beautifully parked!",
    ]
    assert {pause_after(each[0]) for each in (seat, between, remark)} == {SHORT_PAUSE_SECONDS}
    with in_language("de"):
        assert pause_after(seat[0]) == SENTENCE_PAUSE_SECONDS


@each_language
def test_a_refusal_that_begins_a_sentence_has_a_capital(code):
    with in_language(code):
        for key in ("fix.refused.why", "track.cannot-deal.why"):
            assert words(key, refusal=message("refusal.game-over"))[0].isupper()


@each_language
def test_the_sentences_that_the_page_and_the_paper_join_have_their_stops(code):
    joined = ("page.event.", "page.track.hint.", "ui.track.pushed-off", "print.board.", "print.quarter.advice")
    with in_language(code):
        assert [key for key, pattern in patterns(*joined).items() if not pattern.endswith((".", "!"))] == []


@pytest.mark.parametrize("code", CLASHES)
def test_no_word_clashes_with_the_colour_or_the_name_that_follows_it(code):
    with in_language(code):
        for index, colour in enumerate((*COLOURS, *OTHER_COLOURS)):
            name = NAMES[index % len(NAMES)]
            called = "|".join((name, words(f"colour.{colour}"), words(f"adjective.{colour}")))
            marked = [re.sub(rf"(?i)\b(?=({called})\b)", "|", said) for said in filled(colour, name)]
            assert sum("|" in said for said in marked) > 100
            assert [said for said in marked if re.search(CLASHES[code], said, re.IGNORECASE)] == []


def test_a_word_takes_the_form_that_the_next_one_needs():
    in_the_way = message("say.in-the-way", colour="red")
    assert text(in_the_way).startswith("A red car")
    with with_colours((("red", "orange"),)):
        assert text(in_the_way).startswith("An orange car")
        with in_language("fr"):
            assert text(in_the_way).startswith("Une voiture d’Orange gêne.")
            assert words("say.with-car", colour="red") == "Sur la même carte qu’Orange."
    with in_language("it"):
        assert [words("page.due.pop", name=name) for name in ("Anna", "Ugo")] == ["Tocca ad Anna", "Tocca a Ugo"]


def test_the_words_of_a_name_are_never_changed():
    with in_language("fr"):
        assert words("say.named.turn", name="Anne de Orange") == "À toi Anne de Orange."
