import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("flags", [["--no-input"], pytest.param([], marks=pytest.mark.sweep)])
def test_with_no_hardware_each_failure_has_advice_and_the_menu_is_named(tmp_path, systemd, flags):
    (tmp_path / "settings.toml").write_text("panel.bus = 22")
    command = [sys.executable, "-m", "firmware", "doctor", *flags, "--config", tmp_path / "settings.toml"]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "none-such"}
    done = subprocess.run(
        [*command, "--state-dir", tmp_path / "none"], env=environment, input="", capture_output=True, text=True
    )
    lines = done.stdout.splitlines()
    failures = [place for place, line in enumerate(lines) if line.startswith("FAIL")]
    assert {"I2C", "Save folder", "Panel", "Pins"} <= {lines[place][6:].split(":")[0] for place in failures}
    assert all(lines[place + 1].lstrip().startswith("Fix: ") for place in failures)
    assert "Check the box" in lines[-1]
    assert (done.returncode, done.stderr) == (1, f"victory-lane: doctor found {len(failures)} faults\n")
    assert (systemd / "log").read_text().split() == ["stop", "start"]
