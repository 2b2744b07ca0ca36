"""`victory-lane doctor`: checks the Pi and the wiring, and says how to put each fault right."""

import logging
import os
from argparse import Namespace
from tempfile import TemporaryDirectory

from firmware.doctor.checkup import examine
from firmware.doctor.findings import Finding
from firmware.errors import BoxError
from firmware.paths import expected_settings_file, state_folder


def main(args: Namespace) -> int:
    findings: list[Finding] = []

    def report(finding: Finding) -> None:
        findings.append(finding)
        print(finding, flush=True)

    logging.getLogger("firmware").addHandler(logging.NullHandler())  # whatever it would log becomes a finding
    with TemporaryDirectory(prefix="victory-lane-") as folder:
        os.environ.setdefault("LG_WD", folder)  # or lgpio leaves a pipe in the working directory
        examine(expected_settings_file(args.config), state_folder(args.state_dir), report)
    print("To try the panel, buttons, lamps, buzzer and speaker yourself, choose Check the box in the menu.")
    if faults := sum(finding.failed for finding in findings):
        raise BoxError(f"doctor found {faults} fault{'s' if faults > 1 else ''}")
    print("No faults found.")
    return 0
