"""The panel in a terminal, with keys as buttons."""

import os
import re
import select
import shutil
import sys
import termios
import textwrap
import threading
import tty
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from engine.rules import COLOURS
from firmware.desktop import glyphs
from firmware.desktop.desk import Desk
from firmware.message import Message
from firmware.wording import colour_of, in_language, text, with_colours, words

_KEYS = {
    **dict.fromkeys((b" ", b"\n", b"\r", b"p"), "pop"),
    **dict.fromkeys((b"n", b"\t", b"\x1b[c", b"\x1boc"), "next"),
    **dict.fromkeys((b"u", b"\x7f", b"\x08", b"\x1b[d", b"\x1bod"), "undo"),
}
_KEY = re.compile(rb"\x1b[\[o][0-9;]*.|.", re.DOTALL)
_ANSI = {"red": 31, "yellow": 33, "green": 32, "blue": 34, "black": 90, "orange": 91, "purple": 35, "white": 97}
_REDRAW_SECONDS = 0.03


@contextmanager
def shown(desk: Desk, stop: Callable[[], None], notes: Sequence[Message] = ()) -> Iterator[None]:
    """Takes over the terminal on a thread of its own, and gives it back as it was."""
    done, keys = threading.Event(), sys.stdin.fileno()
    thread = threading.Thread(target=_attend, args=(desk, keys, stop, done, notes), name="terminal", daemon=True)
    before = termios.tcgetattr(keys)
    tty.setcbreak(keys)
    _write("\x1b[?1049h\x1b[?25l\x1b[?7l")  # a spare screen, no cursor, no wrapping
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        with suppress(OSError, termios.error):
            _write("\x1b[?7h\x1b[?25h\x1b[?1049l")
            termios.tcsetattr(keys, termios.TCSAFLUSH, before)


def _attend(desk: Desk, keys: int, stop: Callable[[], None], done: threading.Event, notes: Sequence[Message]) -> None:
    showing = None
    with suppress(OSError):  # the terminal has gone
        while not done.is_set():
            with in_language(desk.language), with_colours(desk.colours):
                footer = [words("terminal.keys"), *map(text, notes)]
                state = desk.panel.bitmap(), _lamps(desk), desk.captions.words, shutil.get_terminal_size(), footer
            if state != showing:
                showing = state
                _write("\x1b[H" + "\x1b[K\n".join(_screen(*state)) + "\x1b[J")
            if select.select([keys], [], [], _REDRAW_SECONDS)[0] and not _typed(desk, os.read(keys, 64)):
                break
    stop()


def _typed(desk: Desk, typed: bytes) -> bool:
    """Returns whether to go on."""
    for key in _KEY.findall(typed.lower()):
        if key in (b"q", b"\x04"):
            return False
        if key == b"m":
            desk.hold_for_menu()
        elif key in _KEYS:
            desk.tap(_KEYS[key])
    return bool(typed)


def _lamps(desk: Desk) -> str:
    pop = words("button.pop")
    lamps = [f"\x1b[7m {pop.upper()} \x1b[0m" if desk.is_lit("lamp") else f" {pop} "]
    for colour in filter(desk.is_lit, COLOURS):
        name = words(f"colour.{colour}")
        lamps.append(f"\x1b[1;{_ANSI[colour_of(colour)]}m● {name}\x1b[0m")
    return "  ".join(lamps)


def _screen(bitmap: bytes, lamps: str, captions: str, size: os.terminal_size, footer: Sequence[str]) -> list[str]:
    roomy = size.columns >= 130 and size.lines >= 37 + len(footer)
    panel = glyphs.framed(glyphs.blocks(bitmap) if roomy else glyphs.braille(bitmap))
    spoken = [*textwrap.wrap(captions, max(size.columns, 20), max_lines=2), "", ""][:2]
    return [*panel, lamps, *spoken, *footer][: size.lines]


def _write(output: str) -> None:
    sys.stdout.buffer.write(output.encode())
    sys.stdout.buffer.flush()
