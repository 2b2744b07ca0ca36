import re
from random import Random

import pytest

from engine.rules import LEVELS
from firmware.settings.model import Settings
from firmware.settings.reader import SettingsError, parse_settings, read_settings
from firmware.textfile import TextError
from tests.settings.sample import CLEAN, UNDERSTOOD

TYPED = {
    "clean": CLEAN,
    "capitals": CLEAN.upper(),
    "title case": CLEAN.title(),
    "tabs": CLEAN.replace(" ", "\t"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": CLEAN.replace(" ", "\u200b "),
    "no spaces": CLEAN.replace(" ", "").rstrip(),
    "stray spaces": re.sub(r'([][="\n])', r" \1 ", CLEAN),
    "curly quotes": re.sub('"(.*?)"', "\u201c\\1\u201d", CLEAN),
    "curly single quotes": re.sub('"(.*?)"', "\u2018\\1\u2019", CLEAN),
    "one curly quote": re.sub('"(.*?)"', '"\\1\u201d', CLEAN),
    "unquoted words": re.sub(r'"(\w+)"', r"\1", CLEAN),
    "quoted numbers": re.sub(r"= ([\w.]+)\n", r'= "\1"\n', CLEAN),
    "lists without brackets": re.sub(r"= \[(.*)\]", r"= \1", CLEAN),
    "lists as words": CLEAN.replace('", "', " ").replace('["', "").replace('"]', ""),
    "lists over lines": CLEAN.replace(", ", ",  # next\n  ").replace('"]', '",\n]'),
    "hyphens in keys": CLEAN.replace("_", "-"),
    "spaces in keys": CLEAN.replace("_", " "),
    "on and off": CLEAN.replace("true", "on").replace("false", "No"),
    "full-width letters": CLEAN.replace("hard", "\uff48ard"),
    "a heading given twice": CLEAN.replace("step_", "[table]\nstep_"),
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_typed_file_reads_like_a_clean_one(text):
    assert parse_settings(text) == UNDERSTOOD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_like_a_clean_one(tmp_path, encoding):
    file = tmp_path / "settings.toml"
    file.write_text(TYPED["curly quotes"], encoding=encoding, newline="\r\n")
    assert read_settings(file) == UNDERSTOOD


def test_an_empty_file_means_the_defaults():
    assert parse_settings("") == Settings()


@pytest.mark.parametrize(
    ("text", "section", "key", "value"),
    [
        ('table.pace = "brisk"', "table", "pace", "brisk"),
        ('table = { "pace" = "br\\u0069sk", buttons = 1 }', "table", "pace", "brisk"),
        ("Table = {Pace = Brisk, hold seconds = \u201c3\u201d}", "table", "hold_seconds", 3),
        ('["table"]\n"buttons" = 3', "table", "buttons", 3),
        ("[table]\ndim_seconds = 1_200", "table", "dim_seconds", 1200),
        ("[table]\nstep_seconds = .5", "table", "step_seconds", 0.5),
        ("[game]\nname = Classic Trouble", "game", "name", "trouble"),
        ('[game]\ntrack = """\n' + "Oil mater\n" * 20 + '?"""', "game", "track", ("oil", "mater") * 20 + ("?",)),
        ("[panel]\naddress = 3d", "panel", "address", 0x3D),
        ("[pins]\npop = GPIO 4", "pins", "pop", 4),
        ("[pins]\npop = 27\nnext = 17", "pins", "next", 17),
        ("[pins]\npop = 5\nred = false", "pins", "pop", 5),
        ("[pins]\npop = 18", "pins", "pop", 18),
        ("[panel]\nbus = 3\n[pins]\npop = 2", "pins", "pop", 2),
        ("[speech]\ndevice = PlugHW:CARD=Set,DEV=0 # USB", "speech", "device", "plughw:CARD=Set,DEV=0"),
        ('[speech]\nclips = "/srv/Mum\u2019s \u2013 #1"', "speech", "clips", "/srv/Mum\u2019s \u2013 #1"),
        ("[web]\nhost = 0.0.0.0", "web", "host", "0.0.0.0"),
        ('[web]\nhost = "::1"', "web", "host", "::1"),
        ("[web]\nhost = LocalHost", "web", "host", "localhost"),
    ],
)
def test_other_ways_to_write_a_value(text, section, key, value):
    assert getattr(getattr(parse_settings(text), section), key) == value


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_drive_and_a_person_is_no_driver(level):
    assert parse_settings(f"[drivers]\nred = {level}\nblue = person\ngreen = false").drivers == {"red": level}


def test_rules_become_the_records_text():
    text = "[rules]\ntrouble.one_enters = false\n[rules.cars_trouble]\ndie = [Flag, 1, 2, 3, 4, '6']"
    assert parse_settings(text).rules == {"trouble": {"one_enters": "off"}, "cars-trouble": {"die": "flag,1,2,3,4,6"}}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n[tabel]", 2, "unknown section 'tabel': did you mean table?"),
        ("[rules.truble]\ncars = 2", 1, "did you mean rules.trouble?"),
        ("[[table]]", 1, "one pair of brackets"),
        ("[table] pace = 1", 1, "alone on its line"),
        ("[table\npace = 'brisk'\n[web]", 1, "a bracket is not closed"),
        ("[table]\npace: brisk", 2, "is not key = value"),
        ("[table]\npace =  # later", 2, "no value"),
        ('[table]\npace = "brisk\nbuttons = "1"', 2, "quotation mark is not closed"),
        ('[table]\npace = """brisk', 2, "quotation mark is not closed"),
        ('[game]\nplayers = ["red" "green"]', 2, "check its quotes, commas and brackets"),
        ("[game]\nplayers = " + "[" * 3000, 2, "a bracket is not closed"),
        ("game = {" + "a." * 1500 + "a = 1}", 1, "that deep"),
        ("[game]\nplayers = [\n'red',\n'blue']\nnmae = 1", 5, "did you mean name?"),
        ("pace = 'brisk'", 1, "pace belongs under [table]"),
        ("pase = 'brisk'", 1, "did you mean pace?"),
        ("game = 'trouble'", 1, "write [game]"),
        ("[game]\ncars = 2", 2, "belongs under [rules.cars-trouble] or [rules.trouble]"),
        ("[table]\npace = 'brisk'\nPace = 'instant'", 3, "already set on line 2"),
        ("[table]\npace = 'fast'", 2, "pace cannot be 'fast': use relaxed, brisk or instant"),
        ("[table]\nbuttons = true", 2, "use 1, 3 or auto"),
        ("[table]\nstep_seconds = 0", 2, "from 0.2 to 60"),
        ("[table]\nstep_seconds = 1,5", 2, "written like 2.5"),
        ("[table]\ndim_seconds = nan", 2, "from 1 to 86400"),
        ("[table]\nblank_seconds = 1e999", 2, "from 1 to 86400"),
        ("[panel]\naddress = 0x78", 2, "use 0x3C for a panel marked 0x78"),
        ("[panel]\naddress = '0x60'", 2, "0x3C or 0x3D"),
        ("[panel]\nrotation = 90", 2, "0 or 180"),
        ("[web]\nport = 65536", 2, "from 1 to 65535"),
        ("[web]\nport = " + "9" * 50, 2, "from 1 to 65535"),
        ("[web]\nport = " + "9" * 4001, 2, "longer than 4000 characters"),
        ("[web]\nenabled = 'maybe'", 2, "true or false"),
        ("[web]\nhost = '0.0.0.0:80'", 2, "without a port"),
        ("[web]\nhost = '192.168.1.300'", 2, "an address"),
        ("[speech]\nclips = 'clips'", 2, "full path"),
        ('[speech]\ndevice = "a\\u0000"', 2, "an ALSA device"),
        ("[game]\nname = 'chess'", 2, "unknown game 'chess'"),
        ("[game]\nplayers = ['red', 'RED']", 2, "red is named twice"),
        ("[game]\ntrack = ['oil']", 2, "41 signs, not 1"),
        ("[drivers]\ngren = 'hard'", 2, "did you mean green?"),
        ("[drivers]\nred = 'expert'", 2, "person, little, easy, normal or hard"),
        ("[rules.trouble]\ncars = 5", 2, "from 1 to 4"),
        ("[rules.trouble]\ncars = true", 2, "from 1 to 4"),
        ("[rules.trouble]\nseats = 'red green'", 2, "once each"),
        ("[pins]\npop = false", 2, "pop cannot be 'false': use a GPIO (BCM) number from 2 to 27"),
        ("[pins]\nlamp = 0", 2, "or false if it is not fitted"),
        ("[pins]\nundo = 4\npop = 4", 3, "pop cannot use GPIO 4: it is taken by undo on line 2"),
        ("[pins]\npop = 5", 2, "taken by red, unless you set red too"),
        ("[pins]\nlamp = 3", 2, "I2C"),
        ("[pins]\nlamp = 8\n[panel]\ninterface = 'spi'", 2, "the panel's SPI bus"),
        ("[panel]\ninterface = 'spi'\n[pins]\nlamp = 25", 4, "taken by reset_pin, unless you set reset_pin too"),
        ("[panel]\nreset_pin = 17", 2, "taken by pop"),
        ("[panel]\ndc_pin = false", 2, "use a GPIO (BCM) number"),
        ("[pins]\ninverted = ['pop', 'buzer']", 2, "any of pop, next, undo, buzzer, lamp"),
        ("[pins]\ninverted = true", 2, "a list of"),
        ("[pins]\nlamp = 19\n[speech]\nenabled = true", 2, "I2S"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_names_the_file_the_line_and_the_cause(tmp_path, text, line, cause):
    file = tmp_path / "settings.toml"
    file.write_text(text)
    with pytest.raises(SettingsError, match=f"^{re.escape(str(file))}: line {line}: .*{re.escape(cause)}"):
        read_settings(file)


def test_a_file_over_the_limit_is_refused(tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text("#" * (64 * 1024 + 1))
    with pytest.raises(SettingsError, match="limit of 64 KiB"):
        read_settings(file)


@pytest.mark.parametrize("rounds", [100, pytest.param(3000, marks=pytest.mark.sweep)])
def test_random_slips_never_crash_and_are_blamed_on_a_line_that_exists(rounds):
    chance, problems = Random(1), []
    for _ in range(rounds):
        at = chance.randrange(len(CLEAN))
        slip = "".join(chance.choices("[]{}=,.\"'\\#\n 0-e\u201c\u00b2\x7f", k=chance.randint(0, 3)))
        text = CLEAN[:at] + slip + CLEAN[at + chance.randint(0, 6) :]
        try:
            parse_settings(text)
        except TextError as problem:
            problems.append((problem, text.count("\n") + 1))
    assert len(problems) > rounds / 2
    assert [
        problem for problem, lines in problems if not (1 <= problem.line <= lines and str(problem).isprintable())
    ] == []


@pytest.mark.parametrize(
    ("lines", "scans"),
    [("", False), ("scan = true", True), ("step_seconds = 5", False)],
)
def test_scanning_is_on_only_when_asked_for(lines, scans):
    assert parse_settings(f"[table]\n{lines}").table.scan is scans


@pytest.mark.parametrize("typed", ['["pop", "buzzer"]', "Buzzer, POP", "[\u201cpop\u201d, \u201cbuzzer\u201d, pop]"])
def test_inverted_parts_as_people_type_them(typed):
    assert parse_settings(f"[pins]\ninverted = {typed}").pins.inverted == ("pop", "buzzer")


@pytest.mark.parametrize(
    ("text", "fitted"),
    [
        ("pins.lamp = 24\npins.red = 25\npins.blue = 10", {}),
        ("panel.reset_pin = 4", {"reset_pin": 4}),
        ("panel.interface = 'SPI'\npins.lamp = 2", {"dc_pin": 24, "reset_pin": 25}),
        ("panel.interface = 'spi'\npanel.reset_pin = false\npins.lamp = 25", {"dc_pin": 24}),
    ],
)
def test_the_panel_takes_only_the_pins_of_its_own_interface(text, fitted):
    assert parse_settings(text).panel.fitted == fitted
