import subprocess
import sys

import pytest

from firmware.settings.reader import read_settings
from tests.systemd.scratch_pi import REPO


def open_the_page(path):
    command = [sys.executable, REPO / "systemd/edit_settings.py", path, "web.enabled=true", 'web.host="0.0.0.0"']
    return subprocess.run(command, capture_output=True, text=True)


def test_a_default_that_follows_from_a_change_is_not_written_down(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text("[panel]\n# reset_pin = false\n")
    subprocess.run([sys.executable, REPO / "systemd/edit_settings.py", path, 'panel.interface="spi"'], check=True)
    assert path.read_text() == '[panel]\ninterface = "spi"\n# reset_pin = false\n'


def test_the_template_changes_in_just_the_two_lines(tmp_path):
    template = (REPO / "firmware/settings/template.toml").read_text()
    path = tmp_path / "settings.toml"
    path.write_text(template)
    open_the_page(path)
    lines = zip(template.splitlines(), path.read_text().splitlines(), strict=True)
    assert [new for old, new in lines if new != old] == ["enabled = true", 'host = "0.0.0.0"']


@pytest.mark.sweep
@pytest.mark.parametrize(
    "saved",
    [
        b"",
        b"[web]",
        b"web.enabled = false\n[table]\npace = 'brisk'",
        b"[web]\nport = 81\n[speech]\n# enabled = false\n",
        b"\xef\xbb\xbf[ Web ]\r\nEnabled = False\r\n",
        "[speech]\r\nenabled = false\r\n[web]\r\nhost = \u201c127.0.0.1\u201d\r\n".encode("utf-16"),
    ],
)
def test_settings_as_people_save_them_keep_their_other_values(tmp_path, saved):
    path = tmp_path / "settings.toml"
    path.write_bytes(saved)
    before = read_settings(path)
    assert open_the_page(path).stderr == ""
    assert read_settings(path) == before._replace(web=before.web._replace(enabled=True, host="0.0.0.0"))


@pytest.mark.parametrize(
    ("saved", "cause"), [("[table]\npase = 'brisk'\n", "line 2"), ("web = {enabled = false, port = 81}\n", "one line")]
)
def test_a_file_that_cannot_be_edited_safely_is_left_alone(tmp_path, saved, cause):
    path = tmp_path / "settings.toml"
    path.write_text(saved)
    done = open_the_page(path)
    assert done.returncode == 1
    assert cause in done.stderr
    assert path.read_text() == saved
