"""A new setting, or a whole new section, is one declaration in model.py."""

import json
from typing import Annotated, NamedTuple

import pytest

from firmware.settings.declaration import Setting, collect_declarations
from firmware.settings.kinds import BOOLEAN, PIN
from tests.changed_copy import ChangedCopy

MODEL = "firmware/settings/model.py"
STRIP = """

class StripSettings(NamedTuple):
    enabled: Annotated[bool, Setting(BOOLEAN, "An LED strip is fitted.")] = False
    pin: Annotated[int, Setting(PIN, "The strip's data pin.", used_if=lambda strip: strip.enabled)] = 16
"""
TRY_IT = r"""
import io, json, pathlib
from contextlib import redirect_stdout
from firmware.commands.cli import main
from firmware.settings.reader import check_text, parse_settings
from tests.tools import settings_docs

pathlib.Path("strip.toml").write_text("[Strip]\nEnabled = yes\npin = GPIO4")
with redirect_stdout(io.StringIO()) as printed:
    main(["check-config", "strip.toml"])
texts = {
    "on a button": "[strip]\nenabled = true\npin = 17",
    "on the bus": "[strip]\nenabled = true\npin = 2",
    "at its default": "[strip]\nenabled = true\n[pins]\nlamp = 16",
    "switched off": "[strip]\npin = 17",
    "misspelt": "[strip]\nenabeld = true",
}
print(json.dumps({
    "read": parse_settings("[strip]\nenabled = true").strip._asdict(),
    "mistakes": {name: [str(mistake) for mistake in check_text(text).mistakes] for name, text in texts.items()},
    "check-config": printed.getvalue(),
    "template": settings_docs.write_template(),
    "manual": settings_docs.write_manual(),
}))
"""


def test_a_new_section_is_read_checked_printed_and_documented(tmp_path):
    project = ChangedCopy(tmp_path)
    project.add_lines(MODEL, after="    port: Annotated", lines=STRIP)
    project.add_lines(MODEL, after="    web: WebSettings", lines="    strip: StripSettings = StripSettings()")
    seen = json.loads(project.run(TRY_IT))
    assert seen["read"] == {"enabled": True, "pin": 16}
    assert seen["mistakes"] == {
        "on a button": ["line 3: strip.pin cannot use GPIO 17: it is taken by pop, unless you set pop too"],
        "on the bus": ["line 3: strip.pin cannot use GPIO 2: it is taken by the panel's I2C bus"],
        "at its default": ["line 4: lamp cannot use GPIO 16: it is taken by strip.pin, unless you set strip.pin too"],
        "switched off": [],
        "misspelt": ["line 2: unknown key 'enabeld': did you mean enabled?"],
    }
    assert "[strip]\nenabled = true\npin = 4\n" in seen["check-config"]
    assert "[strip]\n\n# An LED strip is fitted. Use true or false.\n# enabled = false\n" in seen["template"]
    assert "| `pin=16` | The strip's data pin. |" in seen["manual"].partition("### [strip]")[2]


def test_a_field_with_no_declaration_stops_the_reader_from_loading(tmp_path):
    project = ChangedCopy(tmp_path)
    project.add_lines(MODEL, after="    port: Annotated", lines="    secure: bool = False")
    with pytest.raises(AssertionError, match=r"TypeError: WebSettings\.secure must be declared as Annotated"):
        project.run("import firmware.settings.reader")


class NoDescription(NamedTuple):
    enabled: Annotated[bool, Setting(BOOLEAN, "")] = False


class NoDefault(NamedTuple):
    enabled: Annotated[bool, Setting(BOOLEAN, "It is fitted.")]


class WrongKind(NamedTuple):
    enabled: Annotated[bool, Setting(PIN, "It is fitted.")] = False


@pytest.mark.parametrize(
    ("section", "cause"),
    [(NoDescription, "must be declared as"), (NoDefault, "needs a default"), (WrongKind, "default that is not a GPIO")],
)
def test_an_incomplete_declaration_is_refused_by_name(section, cause):
    with pytest.raises(TypeError, match=rf"{section.__name__}\.enabled .*{cause}"):
        collect_declarations(section)
