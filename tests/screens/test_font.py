"""The letters, and the names that are written with them."""
# ruff: noqa: RUF001

import unicodedata
from collections import defaultdict

import pytest

from engine.record import LONGEST_NAME
from engine.rules import COLOURS
from firmware.message import message
from firmware.scene import views
from firmware.screens import font, typesetting
from firmware.screens.font import GIANT, HUGE, LARGE, NARROW, SMALL
from firmware.wording import in_language, languages
from tests.screens.reading import watched
from tests.tools.pictures.places import showing


def letters(*ranges):
    return "".join(char for first, last in ranges for char in map(chr, range(first, last + 1)) if char.isalpha())


SIZES = (NARROW, SMALL, LARGE, HUGE, GIANT)
ALPHABETS = {
    "Latin": letters((0x41, 0x7A), (0xC0, 0x17F), (0x218, 0x21B)) + "ẞƏə",
    "Vietnamese": letters((0x1EA0, 0x1EF9)) + "AĂÂEÊIOÔƠơUƯưY",
    "Greek": letters((0x386, 0x3CE)),
    "Cyrillic": letters((0x400, 0x45F)) + "ҐґӘҒҚҢӨҰҮҺ",
}
PUNCTUATION = "".join(map(chr, range(0x20, 0x7F))) + "¿¡«»‹›„“”‚‘’…–—·°ºª€\u00a0\u202f"
DRAWN = ["Zoë", "Año", "Søren", "Łucja", "Οδυσσέας", "Наталья", "İpek Işık", "Nguyễn Thị", "<b>&#;", "Mi\u200da"]
LONG = [letter * LONGEST_NAME for letter in "WÉ"] + ["Mm Ww Mm Ww Mm W", "Anne-Christopher", "i\u0308" * 8]
NOT_DRAWN = ["小明", "Mia 🎉", "محمد", "\u200b\u2060", "\ufe0f", "\u3164", "\u0301", "a\u0301\u0302\u0303", "\ufdfa"]


def pixels(text, size=SMALL):
    mask = font.render(text, size)
    return mask.size, mask.tobytes()


def screens_with(name, colour):
    called = name or message(f"colour.{colour}")
    return (
        views.WhoseTurn(colour, name, robot=False),
        views.Podium((colour,), called, "again", message("podium.new-game")),
        views.Tally(message("winners.won", name=called), colour, tuple((face, 99_999) for face in "123456")),
        views.Item(message("set-up.starter"), "car", message(f"colour.{colour}"), name),
    )


def test_no_letter_is_lacking():
    assert font.lacking("".join(ALPHABETS.values()) + PUNCTUATION) == []
    assert font.lacking("a小b") == ["小"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_no_two_capitals_of_an_alphabet_look_alike(alphabet, size):
    alike = defaultdict(set)
    for char in ALPHABETS[alphabet]:
        capital = unicodedata.normalize("NFKD", char.upper())
        alike[pixels(char, size)].add(capital.replace("\u0301", "") if alphabet == "Greek" else capital)
    assert [group for group in alike.values() if len(group) > 1] == ([{"Ð", "Đ"}] if alphabet == "Latin" else [])


@pytest.mark.parametrize("size", SIZES)
def test_a_letter_is_the_same_composed_or_not_and_leaves_a_row_free_between_lines(size):
    for char in "".join(ALPHABETS.values()):
        assert pixels(char, size) == pixels(unicodedata.normalize("NFD", char), size)
        assert font.render(char, size).size == (font.width(char, size), size.height + font.rise(char, size))
        assert 0 <= font.rise(char, size) <= (typesetting.LEADING - 1 if size.row == 1 else 0)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("Μάιος", "ΜΑΪΟΣ"),
        ("Ἀθηνᾶ", "ΑΘΗΝΑ"),
        ("ışık", "IŞIK"),
        ("Groß", "GROSS"),
        ("ĳs", "IJS"),
    ],
)
def test_capitals_lose_no_letter(typed, shown):
    assert pixels(typed) == pixels(shown)


def test_lines_break_at_spaces_and_hyphens_but_not_at_a_no_break_space():
    assert typesetting.wrapped("et toi\u00a0? a\nb", SMALL, 30).lines == ["et", "toi\u00a0?", "a", "b"]
    assert typesetting.wrapped("Anne-Marie", SMALL, 30) == (["Anne-", "Marie"], SMALL, True)
    assert typesetting.wrapped("ii\u0308", SMALL, 3) == (["i", "i\u0308"], SMALL, False)


@pytest.mark.parametrize("code", languages())
def test_a_name_is_shown_in_full_on_every_screen(code):
    with in_language(code):
        for name in DRAWN + LONG:
            for view in screens_with(name, "yellow"):
                canvas = watched(showing(view))
                assert "".join(name.split()) in "".join("".join(text.split()) for text, *_ in canvas.texts)
                assert list(canvas.spoiled()) == []
                assert name in LONG or canvas.faults() == []


@pytest.mark.parametrize("name", NOT_DRAWN)
def test_a_name_that_cannot_be_drawn_is_the_colour(name):
    for colour in COLOURS:
        for named, nameless in zip(screens_with(name, colour), screens_with(None, colour), strict=True):
            assert watched(showing(named)).image == watched(showing(nameless)).image
