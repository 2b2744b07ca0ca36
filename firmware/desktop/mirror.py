"""The desktop's modelled panel, lamps, buzzer and buttons, as `play --web` puts them on the page."""

from base64 import b64encode
from collections import deque
from collections.abc import Callable
from time import monotonic

from engine.rules import COLOURS
from firmware.desktop.desk import Desk
from firmware.web.wire import Packet


class DeskMirror:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # Notes are too short to be caught one at a time.
        self._notes: deque[tuple[float, float | None, float]] = deque(maxlen=16)

    def watch(self, changed: Callable[[], None]) -> None:
        def sounded(hertz: float | None, duty_cycle: float) -> None:
            self._notes.append((round(monotonic(), 4), hertz, duty_cycle))
            changed()

        self._desk.watch(changed, sounded)

    def state(self) -> Packet:
        desk = self._desk
        return {
            "bitmap": b64encode(desk.panel.bitmap()).decode(),
            "contrast": desk.panel.contrast,
            "lit": [part for part in ("lamp", *COLOURS) if desk.is_lit(part)],
            "colours": dict(desk.colours),
            "words": desk.captions.words,
            "notes": list(self._notes),
        }

    def press(self, button: str, is_down: bool) -> None:
        if button != "menu":
            self._desk.set(button, is_down)
        elif is_down:
            self._desk.hold_for_menu()
