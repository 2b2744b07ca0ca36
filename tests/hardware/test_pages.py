"""The maker's pages point at files that exist, show every picture, add up, and give commands that work."""

import re
import subprocess

import pytest

from firmware.settings.reader import parse_settings
from hardware.generated import HARDWARE, PICTURES

PAGES = sorted(HARDWARE.glob("*.md"))
GUIDE = (HARDWARE / "README.md").read_text(encoding="utf-8")
INSTALLING, IMAGE = ((HARDWARE.parent / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("install", "image"))


def targets(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    return {(HARDWARE / link).resolve() for link in links}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_folder_leads_somewhere(page):
    assert [path for path in targets(page) if path.is_relative_to(HARDWARE.resolve()) and not path.exists()] == []


def test_every_picture_is_shown():
    assert {path.resolve() for path in PICTURES.iterdir()} <= set().union(*map(targets, PAGES))


def test_each_build_costs_what_its_rows_add_up_to():
    _, *sections = (HARDWARE / "parts.md").read_text(encoding="utf-8").split("\n## ")
    shared, *builds = (sum(map(int, re.findall(r"\| \$(\d+) \|", section))) for section in sections[:3])
    totals = [int(total) for section in sections for total in re.findall(r"\*\*\$(\d+)\*\*", section)]
    assert totals == [shared + build for build in builds]


def test_the_guide_begins_flash_wire_plug_in_and_needs_no_terminal():
    assert re.findall(r"(?m)^## \d\. (.*)", GUIDE)[:3] == ["Flash", "Wire", "Plug in"]
    assert not re.search("sudo|ssh", GUIDE)


def test_the_manual_gives_options_that_the_installer_has():
    script = HARDWARE.parent / re.findall(r"^sudo (\S+\.sh)", INSTALLING, re.MULTILINE)[0]
    usage = subprocess.run([script, "--help"], capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"--[a-z][\w-]+", INSTALLING)) == set(re.findall(r"--[\w-]+", usage))


def test_the_settings_for_a_home_network_are_understood():
    [settings] = re.findall(r"```toml\n(.*?)```", IMAGE, re.DOTALL)
    assert parse_settings(settings).wifi == ("Our house", "our password", "DE")


def test_the_settings_for_other_parts_are_understood_and_leave_the_full_build_its_pins():
    page = (HARDWARE / "other-parts.md").read_text(encoding="utf-8")
    lines = re.findall(r"`(\w+ = [^`]+)`", page)
    full = 'panel.interface = "spi"\nspeech.enabled = true\n[pins]\n'
    assert lines
    assert [line for line in lines if parse_settings(full + line) == parse_settings(full)] == []
