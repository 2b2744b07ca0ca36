"""A copy of the project with a newcomer's change in it, for tests that prove how small such a change is."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parent.parent


class ChangedCopy:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "firmware", folder / "firmware")

    def add_file(self, name, source):
        (self.folder / name).write_text(source, encoding="utf-8")

    def add_lines(self, name, after, lines):
        """Inserts them below the one line of that file which contains `after`."""
        old = (self.folder / name).read_text(encoding="utf-8").splitlines()
        [index] = [index for index, line in enumerate(old, 1) if after in line]
        self.add_file(name, "\n".join([*old[:index], *lines.splitlines(), *old[index:], ""]))

    def add_words(self, language, words):
        folder = self.folder / "firmware" / "wording" / language
        with (folder / "messages.po").open("rb") as source:
            catalogue = read_po(source)
        for key, text in words.items():
            catalogue.add(key, text)
        with (folder / "messages.mo").open("wb") as compiled:
            write_mo(compiled, catalogue)

    def run(self, script):
        """Runs Python on the changed firmware, with the real engine and test helpers. Returns what it printed."""
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(self.folder), str(ROOT)])}
        done = subprocess.run(
            [sys.executable, "-c", script], cwd=self.folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
