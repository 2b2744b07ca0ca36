"""Quick checks of the installer. Its full runs are in test_install.py, which the sweep takes."""

import subprocess

from tests.programs import need
from tests.systemd.scratch_pi import INSTALLER, REPO, STAND_IN, ScratchPi


def test_the_scripts_pass_shellcheck():
    scripts = [INSTALLER, STAND_IN, REPO / "tests/tools/vm/guest/agent.sh"]
    scripts += [REPO / "systemd/image/init", REPO / "systemd/image/root/usr/lib/victory-lane/write-report"]
    done = subprocess.run([need("shellcheck"), *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_dry_run_reaches_its_last_step_and_changes_nothing(tmp_path):
    pi = ScratchPi(tmp_path)
    before = pi.files()
    done = pi.install("--dry-run")
    assert done.returncode == 0, done.stderr
    assert "nothing was changed" in done.stdout
    assert pi.files() == before
