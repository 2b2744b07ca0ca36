"""Valid TOML means what tomllib says, however it is spelled, and no text makes the reader crash."""

import json
import tomllib
from random import Random

import pytest

from firmware.settings.reader import check_text, parse_settings
from firmware.settings.spelling import QUOTES

ODD = "ab /#=,.[]{}\\\"'\u201c\u201d\u2018\u2019\u201e\u00a0\u200b\u00ad\u2013\u2028\x85\u00e9\u59b9\U0001f697"
ROUNDS = [150, pytest.param(5000, marks=pytest.mark.sweep)]


def odd_text(chance):
    return "".join(chance.choices(ODD, k=chance.randint(0, 8)))


def some_sections(chance):
    return {
        "game": {"name": "trouble", "players": chance.sample(["red", "green", "blue"], 2)},
        "table": {"pace": "brisk", "scan": chance.random() < 0.5, "dim_seconds": chance.randint(8, 80_000) / 8},
        "panel": {"address": chance.choice((0x3C, 0x3D)), "rotation": chance.choice((0, 180))},
        "speech": {"clips": f"/{odd_text(chance)}x"},
        "web": {"port": chance.randint(1, 65535), "host": "::1"},
    }


def string(text, chance, multiline=True):
    basic = json.dumps(text, ensure_ascii=False)
    ways = [basic, '"' + "".join(f"\\U{ord(character):08x}" for character in text) + '"']
    ways += [f"'{text}'"] * ("'" not in text)
    if multiline:
        ways += [f'""{basic}""', f'"""\\\n  {basic[1:]}""', *[f"'''\n{text}'''"] * ("'''" not in text)]
    return chance.choice(ways)


def write_value(value, chance):
    match value:
        case bool():
            return str(value).lower()
        case int():
            prefix, digits = chance.choice(
                [("", "d"), ("+", "d"), ("0x", "X"), ("0x", "030x"), ("0o", "o"), ("0b", "b")]
            )
            return prefix + chance.choice(("", "_")).join(format(value, digits))
        case float():
            return chance.choice((str(value), f"+{value:.30f}", f"{value * 1000:_.0f}E-0_3", f"{value:.9e}"))
        case list():
            gap = chance.choice(("", " ", "\n", f" #{odd_text(chance)}\n"))
            return (
                f"[{gap}" + f",{gap}".join(write_value(item, chance) for item in value) + chance.choice(("]", ",\n]"))
            )
    return string(value, chance)


def document(chance):
    def key(name):
        return chance.choice((name, string(name, chance, multiline=False)))

    top, below = [], []
    for section, keys in some_sections(chance).items():
        equals = chance.choice(("=", " = ", "\t=\t"))
        pairs = [key(name) + equals + write_value(value, chance) for name, value in keys.items()]
        match chance.randrange(3):
            case 0:
                top += [f"{key(section)} . {pair}" for pair in pairs]
            case 1:
                top.append(f"{key(section)} = {{{', '.join(pairs)}}}")
            case 2:
                below += [f"[ {key(section)}]", *pairs]
    return "".join(line + chance.choice(("\n", "\n\n\t", f" #{odd_text(chance)}\n")) for line in top + below)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_valid_toml_reads_as_tomllib_reads_it(rounds):
    chance = Random(rounds)
    for _ in range(rounds):
        text = document(chance)
        settings = parse_settings(text)
        for section, keys in tomllib.loads(text).items():
            for key, value in keys.items():
                assert getattr(getattr(settings, section), key) == (tuple(value) if key == "players" else value), text


@pytest.mark.parametrize("rounds", ROUNDS)
def test_mangled_toml_has_mistakes_on_its_own_lines_or_means_what_tomllib_says(rounds):
    chance, valid = Random(rounds), 0
    for _ in range(rounds):
        text = document(chance)
        at = chance.randrange(len(text))
        text = (
            text[:at]
            + "".join(chance.choices(ODD + "\n0_e", k=chance.randint(0, 2)))
            + text[at + chance.randrange(3) :]
        )
        found = check_text(text)
        assert all(1 <= error.line <= text.count("\n") + 1 and str(error).isprintable() for error in found.mistakes)
        try:
            sections = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        if any(set(name) & set(QUOTES) for name in names(sections)):  # a name's stray quotes are forgiven
            continue
        plain = check_text(
            "".join(f"{write_plainly(name)} = {write_plainly(value)}\n" for name, value in sections.items())
        )
        assert bool(found.mistakes) == bool(plain.mistakes), text
        assert found.mistakes or found.values == plain.values, text
        valid += 1
    assert valid > rounds / 10


def names(sections):
    return [*sections, *(key for keys in sections.values() if isinstance(keys, dict) for key in keys)]


def write_plainly(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{write_plainly(key)} = {write_plainly(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\U{ord(character):08x}" for character in value) + '"'
    return f"[{', '.join(map(write_plainly, value))}]" if isinstance(value, list) else str(value).lower()


@pytest.mark.parametrize(
    ("text", "place", "value"),
    [
        ("panel.address = 0x3_D", ("panel", "address"), 0x3D),
        ('speech.clips = "/srv/\u201cCars\u201d"', ("speech", "clips"), "/srv/\u201cCars\u201d"),
        ("speech.clips = '/srv/Mum\u2019s'", ("speech", "clips"), "/srv/Mum\u2019s"),
        ('game.players = ["green\u201d, \u201cred"]', ("game", "players"), ("green", "red")),
        ('speech.device = "\u200edefault"', ("speech", "device"), "default"),
    ],
)
def test_values_that_are_both_valid_and_like_a_slip(text, place, value):
    assert check_text(text).values == {place: value}


@pytest.mark.parametrize(
    "value", ["0x" + "f" * 3900, "[{" + "a." * 1900 + "a = 1}]", '["\u201d, " ,' + "[" * 3000 + "\u201c]"], ids=len
)
def test_a_value_too_big_for_python_to_print_is_an_ordinary_mistake(value):
    [mistake] = check_text(f"speech.clips = {value}").mistakes
    assert "cannot" in mistake.reason
