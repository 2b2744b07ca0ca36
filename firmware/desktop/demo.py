"""A few turns played through the mock buttons and printed, for when there is no terminal to play in."""

import sys
import tempfile
import threading
import time
from pathlib import Path

from firmware.box import Box
from firmware.desktop import glyphs
from firmware.desktop.desk import TAP_SECONDS, Desk
from firmware.outputs.panel import MARK_SECONDS
from firmware.settings.model import Settings, WebSettings
from firmware.wording import in_language, words

_SCREENS = 7
_MOST_PRESSES = 60


def demonstrate(settings: Settings) -> None:
    """Plays in a folder of its own, so that no saved game is touched."""
    desk = Desk(settings._replace(table=settings.table._replace(pace="instant", buttons=3), web=WebSettings()))
    with in_language(desk.language):
        _print(words("terminal.demonstration"))
    with tempfile.TemporaryDirectory() as folder, desk.opened(Path(folder)) as box:
        game = threading.Thread(target=box.run, name="game", daemon=True)
        game.start()
        try:
            _press_on(desk, box)
        finally:
            box.stop()
            game.join()


def _press_on(desk: Desk, box: Box) -> None:
    shown = 0
    for _ in range(_MOST_PRESSES):
        desk.tap("pop")
        time.sleep(2 * TAP_SECONDS)
        if box.frame.snapshot.saved.match:
            time.sleep(MARK_SECONDS)
            _print("", *glyphs.framed(glyphs.braille(desk.panel.bitmap())), desk.captions.words)
            shown += 1
        if shown == _SCREENS:
            return


def _print(*lines: str) -> None:
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
    sys.stdout.buffer.flush()
