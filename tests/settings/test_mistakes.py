"""Every mistake is reported once, and a guess is offered only for a slip."""

from itertools import combinations

import pytest

from firmware.settings.entries import MOST_MISTAKES
from firmware.settings.reader import check_text
from tests.settings.sample import CLEAN

SLIPS = [
    ('"trouble"', '"trouble'),
    ('["green", "red"]', '["green", "red"'),
    ("[drivers]", "[drivers"),
    ('"hard"', '"expert"'),
    ("[rules.trouble]", "[rules.truble]"),
    ("cars = 2", "cars = 9"),
    ("three_tries =", "three_tries:"),
    ('["red", "blue", "green", "yellow"]', '["red", "blue"'),
    ("[table]", "[table)"),
    ("pace", "pase"),
    ("= 1.5", "="),
    ("[panel]", "[[panel]]"),
    ("lamp = false", "lamp = 30"),
    ('""', '"""'),
    ("[web]", "[web] on"),
    ("8081", "{"),
]


def mistakes(text):
    return [str(mistake) for mistake in check_text(text).mistakes]


@pytest.mark.sweep
def test_any_two_slips_give_the_message_that_each_gives_alone():
    alone = {slip: mistakes(CLEAN.replace(*slip)) for slip in SLIPS}
    assert {len(found) for found in alone.values()} == {1}
    for first, second in combinations(SLIPS, 2):
        both = mistakes(CLEAN.replace(*first).replace(*second))
        assert [found.partition(":")[0] for found in both] == [alone[s][0].partition(":")[0] for s in (first, second)]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("[wlan]\nssid = home\npsk = secret", [1]),
        ("tabel = {pace = 'brisk', scan = true}", [1]),
        ("[game]\ntable\npace = 1\nscan = true", [2, 3]),
        ("[game]\nplayers = [red, blue\nname = trouble\nweb]\nport = 81", [2, 4]),
        ("[game]\nplayers = [\n'red',\n'blue'\n[web]\nport = 0", [2, 6]),
        ("[game]\nplayers = [\n'red,\n'blue'\n]\nname = chess", [3, 6]),
        ("[pins]\npop = 5\nred = nothing", [3]),
        ("[pins]\npop = 5\nred = 'false", [3]),
        ("[panel]\nbus = three\n[pins]\npop = 2", [2]),
        ("[panel]\ninterface = spy\n[pins]\npop = 2", [2]),
        ("[panel]\ndriver = lcd\n[pins]\npop = 2", [2, 4]),
        ("[pins]\npop = 5\nnext = 6\n[web]\nport = 0", [2, 3, 5]),
    ],
)
def test_one_mistake_neither_hides_another_nor_is_blamed_twice(text, lines):
    assert [mistake.line for mistake in check_text(text).mistakes] == lines


def test_a_file_of_something_else_is_not_read_to_its_end():
    found = mistakes("junk = 1\n" * 7000)
    assert found[MOST_MISTAKES:] == ["line 101: there are too many mistakes to list more"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("pins.reset = 4", None),
        ("pins.bluetooth = 4", None),
        ("table.wait_seconds = 4", None),
        ("[rules.ludo]", None),
        ("[speed]", None),
        ("pins.rde = 4", "red"),
        ("pins.buzzer_pin = 4", "buzzer"),
        ("pins.buzz = 4", "buzzer"),
        ("panel.rotate = 180", "rotation"),
        ("panel.adres = 60", "address"),
        ("[trouble]", "rules.trouble"),
    ],
)
def test_only_a_slip_gets_a_guess(text, guess):
    [message] = mistakes(text)
    assert message.partition("did you mean ")[2] == (f"{guess}?" if guess else "")


@pytest.mark.parametrize(
    ("typed", "size"), [("1", 1), ('"2"', 2), ("1.0", 1), ("0.5", 0.5), ("0", None), ("false", None), ('"None"', None)]
)
def test_a_head_start_is_read_as_people_type_it(typed, size):
    checked = check_text(f"[head_start]\nRed = {typed}\n")
    assert (checked.mistakes, checked.settings.head_start.get("red")) == ([], size)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("red = -1", "a whole number from 0 to 41"),
        ("red = 1.5", "a whole number from 0 to 41"),
        ("red = true", "a whole number from 0 to 41"),
        ("red = [1, 2]", "a whole number from 0 to 41"),
        ("red = 4", "in cars-trouble, red cannot have a head start of 4: with 4 cars each"),
        ("red = 2\n[rules.cars-trouble]\ncars = 2", "with 2 cars each, use 0, 0.25, 0.5, 0.75 or 1"),
        ('red = 0.5\n[game]\nname = "race-champions"', "use a whole number of cards"),
    ],
)
def test_a_head_start_that_cannot_be_given_names_its_line(lines, reason):
    [mistake] = mistakes(f"[head_start]\n{lines}\n")
    assert mistake.startswith("line 2: ")
    assert reason in mistake
