"""Settings that a family wrote either apply, or the box says why not. The last good copy outlives them."""

import re
from pathlib import Path

import pytest

from firmware import paths
from firmware.settings.hashed import template
from firmware.settings.model import Settings
from firmware.settings.review import LAST_GOOD
from firmware.settings.startup import load
from tests.settings.sample import CLEAN, UNDERSTOOD

TEMPLATE = template()
BRISK = TEMPLATE.replace('# pace = "relaxed"', 'pace = "brisk"')
PACE_LINE = BRISK.split("\n").index('pace = "brisk"') + 1
MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")


def names_in_the_manual(row):
    return re.findall("`(.*?)`", re.search(rf"^\| {row} \|.*", MANUAL, re.MULTILINE)[0])


COPIES = [*names_in_the_manual("Reported only .*?"), "Copy of victory-lane.toml", "victory-lane Kopie 2.toml"]
MISNAMED = [
    *names_in_the_manual("Reported"),
    *("victory-lane.txt", "victory-lane", "VICTORY-LANE.TOML", "victory lane.toml", "victorylane.toml"),
    *("victory-lane 2.toml", "victory-lane.toml (2).txt", "victory-lane.tml", "victory\u2013lane.toml "),
]
HARMLESS = [
    *names_in_the_manual("Left alone"),
    *("victory-lane.toml.save", "victory-lane.old.toml", ".victory-lane.toml.new", "._victory-lane.toml"),
    *(".victory-lane.toml.swp", "#victory-lane.toml#", "~$victory-lane.toml", "victory-lane.pdf", "config.txt"),
]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boot").mkdir()
    return tmp_path / "boot/victory-lane.toml"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "state" / LAST_GOOD


@pytest.fixture
def start(file, copy):
    """Starts the box twice, as nothing may be reported only once."""

    def start(text=None):
        if text is not None:
            file.write_text(text)
        first = load(file, copy.parent)
        assert load(file, copy.parent) == first
        return first

    return start


@pytest.mark.parametrize("name", MISNAMED + COPIES)
def test_settings_under_another_name_beside_the_template_or_no_file(start, file, copy, name):
    start(CLEAN)
    file.with_name(name).write_text(BRISK)
    advice = f"{name.strip()!r} is not read: save it as plain text named victory-lane.toml, or delete it"
    assert start(TEMPLATE) == start("[game]") == (UNDERSTOOD, advice)
    file.unlink()
    assert start() == (UNDERSTOOD, f"there is no such file, and {advice}")
    assert copy.read_text() == CLEAN


@pytest.mark.parametrize("name", MISNAMED + COPIES)
def test_a_file_in_use_applies_and_only_a_copy_of_it_passes_as_a_backup(start, file, name):
    file.with_name(name).write_text(BRISK)
    settings, problem = start(CLEAN)
    assert (settings, problem is None) == (UNDERSTOOD, name in COPIES)


@pytest.mark.parametrize(
    ("name", "text", "reported"),
    [
        ("victory-lane.rtf", r"{\rtf1 [table]}", True),
        ("victory-lane.txt", "[table]\npase = 1", True),
        ("victory-lane.txt", BRISK.replace('pace = "brisk"', '# pace = "brisk"'), True),
        ("victory-lane.txt", TEMPLATE, False),
        ("victory-lane.txt", "game: die\n\npop 1\n", False),
        *((name, CLEAN, False) for name in HARMLESS),
    ],
    ids=lambda value: str(value)[:24],
)
def test_only_a_file_that_holds_other_settings_is_reported(start, file, name, text, reported):
    file.with_name(name).write_text(text)
    assert (start(TEMPLATE)[1] is not None) is reported


def test_a_stray_with_the_same_settings_is_left_alone(start, file):
    file.with_name("victory-lane.toml.txt").write_text(CLEAN.upper())
    assert start(CLEAN) == (UNDERSTOOD, None)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "the file is empty: put your settings back, or add the line # defaults"),
        ("\r\n \n", "the file is empty"),
        ("\0" * 4096, "zero byte"),
        (TEMPLATE, "the file is the blank template again"),
        (BRISK[:1024], "the file is cut short"),
    ],
    ids=["emptied", "blank", "zeroed", "template", "cut short"],
)
def test_a_file_that_has_lost_its_settings_does_not_replace_the_copy(start, copy, text, problem):
    brisk, _ = start(BRISK)
    settings, told = start(text)
    assert settings == brisk != Settings()
    assert problem in told
    assert copy.read_text() == BRISK


def test_a_boot_partition_that_is_not_mounted(start, file, monkeypatch):
    monkeypatch.setattr(paths, "INSTALLED_SETTINGS", file)
    start(CLEAN)
    file.unlink()
    assert start() == (UNDERSTOOD, "there is no such file, as the card's boot partition is not mounted")


def test_only_an_installed_box_expects_a_file(file, copy, monkeypatch):
    monkeypatch.setattr(paths, "INSTALLED_SETTINGS", file)
    monkeypatch.setattr(paths, "INSTALLED_STATE", copy.parent)
    assert paths.expected_settings_file(None) is None
    copy.parent.mkdir()
    assert paths.expected_settings_file(None) == file


@pytest.mark.parametrize(
    "text",
    [
        "# defaults",
        TEMPLATE + "# defaults\n",
        BRISK.replace('pace = "brisk"', '# pace = "brisk"'),
        BRISK.replace('pace = "brisk"', "#Pace = brisk"),
        BRISK.replace('pace = "brisk"', ""),
        BRISK[: BRISK.index('pace = "brisk"')],
    ],
    ids=["one line", "added line", "hashed", "hashed and retyped", "deleted", "end deleted"],
)
def test_a_deliberate_return_to_the_defaults(start, copy, text):
    start(BRISK)
    assert start(text) == (Settings(), None)
    assert copy.read_text() == text


@pytest.mark.parametrize("base", [TEMPLATE, TEMPLATE.replace("# port = 8080", "port = 81")], ids=["alone", "with more"])
def test_a_value_typed_behind_a_hash_is_reported_until_it_is_mended(start, base):
    settings, _ = start(base)
    problem = f"line {PACE_LINE}: pace is not set while its line starts with #: delete the #, or the line"
    assert start(base.replace('# pace = "relaxed"', '# pace = "brisk"')) == (settings, problem)
    settings, problem = start(base.replace('# pace = "relaxed"', 'pace = "brisk"'))
    assert (settings.table.pace, problem) == ("brisk", None)


@pytest.mark.parametrize(
    "lines",
    [
        "#Pace=Relaxed",
        "## pace = brisk",
        "# pace = how fast",
        "# Ann = red",
        "# pace = instant\npace = brisk",
        "# [web]",
    ],
)
def test_comments_that_are_no_lost_setting(start, lines):
    assert start(f"[table]\n{lines}\n")[1] is None


def test_a_key_that_falls_to_the_table_above_a_hashed_heading(start):
    start("[speech]\n# [web]\n")
    assert (
        start("[speech]\n# [web]\nenabled = true")[1] == "line 2: [web] starts with #, so enabled counts for [speech]"
    )
