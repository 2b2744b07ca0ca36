"""Prints true if the settings name an SPI panel, or else false. The installer asks at every run.

Usage: needs_spi.py FILE STATE_FOLDER
"""

import sys
from contextlib import suppress
from pathlib import Path

from firmware.settings.reader import LARGEST_FILE, check_text
from firmware.settings.review import review
from firmware.textfile import TextError, read_text


def needs_spi(file: Path, state: Path) -> bool:
    """If the file has a mistake, both count: the last good settings, and the file as it will be once corrected."""
    candidates = [review(file, state).settings]
    with suppress(TextError):
        candidates.append(check_text(read_text(file, LARGEST_FILE)).settings)
    return any(settings.panel.may_be_spi for settings in candidates)


if __name__ == "__main__":
    print("true" if needs_spi(*map(Path, sys.argv[1:])) else "false")
