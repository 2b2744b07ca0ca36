"""Settings that a family wrote either apply, or the box says why not. The last good copy outlives them."""

import pytest

from firmware import paths
from firmware.settings import review
from firmware.settings.model import Settings
from firmware.settings.review import LAST_GOOD
from firmware.settings.startup import load
from tests.settings.sample import CLEAN, UNDERSTOOD

TEMPLATE = review.TEMPLATE.read_text(encoding="ascii")
BRISK = TEMPLATE.replace('# pace = "relaxed"', 'pace = "brisk"')
TXT = "victory-lane.toml.txt"
TXT_ADVICE = f"'{TXT}' is not read: save it as plain text named victory-lane.toml, or delete it"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "boot").mkdir()
    return tmp_path / "boot/victory-lane.toml"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "state" / LAST_GOOD


@pytest.fixture
def start(file, copy):
    """Starts the box twice, because a problem must be reported at every start."""

    def start(text=None):
        if text is not None:
            file.write_text(text)
        first = load(file, copy.parent)
        assert load(file, copy.parent) == first
        return first

    return start


def test_settings_saved_as_txt_beside_the_template_or_no_file(start, file, copy):
    start(CLEAN)
    file.with_name(TXT).write_text(BRISK)
    assert start(TEMPLATE) == start("[game]") == (UNDERSTOOD, TXT_ADVICE)
    file.unlink()
    assert start() == (UNDERSTOOD, f"there is no such file, and {TXT_ADVICE}")
    assert copy.read_text() == CLEAN


def test_a_file_that_sets_something_applies_although_a_txt_file_is_reported(start, file):
    file.with_name(TXT).write_text(BRISK)
    assert start(CLEAN) == (UNDERSTOOD, TXT_ADVICE)


@pytest.mark.parametrize(
    ("name", "text", "reported"),
    [
        (TXT, r"{\rtf1 [table]}", True),
        (TXT, "[table]\npase = 1", True),
        (TXT, TEMPLATE, False),
        ("victory-lane.toml.bak", CLEAN, False),
        ("victory-lane copy.toml", CLEAN, False),
    ],
    ids=lambda value: str(value)[:24],
)
def test_only_a_txt_file_that_holds_other_settings_is_reported(start, file, name, text, reported):
    file.with_name(name).write_text(text)
    assert (start(TEMPLATE)[1] is not None) is reported


def test_a_txt_file_with_the_same_settings_is_left_alone(start, file):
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
    assert start() == (UNDERSTOOD, "there is no such file, as the SD card's boot partition is not mounted")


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
    ids=["one line", "added line", "commented out", "commented out and retyped", "deleted", "end deleted"],
)
def test_a_deliberate_return_to_the_defaults(start, copy, text):
    start(BRISK)
    assert start(text) == (Settings(), None)
    assert copy.read_text() == text


@pytest.mark.parametrize("comment", ['# language = "de"', "#Pace=instant", "# [web]"])
def test_a_comment_gets_no_notice(start, comment):
    assert start(f"[table]\n{comment}\n") == (Settings(), None)
