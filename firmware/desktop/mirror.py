"""The desktop's modelled panel, lamps, buzzer, buttons and pawns, as `play --web` puts them on the page."""

import threading
from base64 import b64encode
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from time import monotonic

from engine.rules import COLOURS
from firmware.desktop.desk import Desk
from firmware.desktop.pawn_model import PawnModel
from firmware.web.wire import Packet


class DeskMirror:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._notes: deque[tuple[float, float | None]] = deque(maxlen=16)  # too short to be caught one at a time
        self._pawns = PawnModel(desk.chip)
        self._pawns_lock = threading.Lock()  # the link reads on one thread, and writes on another
        self._changed: Callable[[], None] = lambda: None

    def watch(self, changed: Callable[[], None]) -> None:
        self._changed = changed

        def sounded(hertz: float | None) -> None:
            self._notes.append((round(monotonic(), 4), hertz))
            changed()

        self._desk.watch(changed, sounded)

    def state(self) -> Packet:
        desk = self._desk
        with self._pawns_lock:
            self._pawns.follow(*desk.sensed_game)
            pawns = list(map(asdict, self._pawns.pawns))
        return {
            "frame": b64encode(desk.panel.frame()).decode(),
            "contrast": desk.panel.contrast,
            "lit": [part for part in ("lamp", *COLOURS) if desk.is_lit(part)],
            "colours": dict(desk.colours),
            "words": desk.captions.words,
            "notes": list(self._notes),
            "senses": desk.senses,
            "pawns": pawns,
        }

    def press(self, button: str, is_down: bool) -> None:
        if button != "menu":
            self._desk.set(button, is_down)
        elif is_down:
            self._desk.hold_for_menu()

    def handle(self, verb: str, pawn: int, space: int | None) -> None:
        """Plugs the modelled sensing board in or unplugs it, or lifts or drops one of its pawns."""
        with self._pawns_lock:
            if verb == "lift":
                self._pawns.lift(pawn)
            elif verb == "drop":
                self._pawns.drop(pawn, space)
            else:
                self._desk.sense(verb == "plug", self._changed)
        self._changed()
