"""The buttons, lamps and buzzer on the header."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from gpiozero import DigitalInputDevice, DigitalOutputDevice, TonalBuzzer
from gpiozero.tones import Tone

from engine.rules import COLOURS
from firmware.errors import BoxError
from firmware.settings.model import Pins

BUTTONS = ("pop", "next", "undo")
_GLITCH_SECONDS = 0.001  # lgpio delays every edge by this; the real debouncing is in `Gestures`
_log = logging.getLogger(__name__)


class PinFault(NamedTuple):
    part: str  # as the settings name it
    pin: int
    cause: str

    def __str__(self) -> str:
        return f"GPIO {self.pin} ({self.part}) could not be opened: {self.cause}"


class Controls:
    """Only POP is essential: any other part that cannot be opened is named in `faults` and left out."""

    def __init__(self, pins: Pins, factory: Any, on_edge: Callable[[str, bool], None]) -> None:
        self.faults: list[PinFault] = []
        self._parts: dict[str, Any] = {}
        self._lights: tuple[bool, str | None] = False, None
        # gpiozero's Button is this class plus a thread for holds, which wakes ten times a second.
        button = partial(DigitalInputDevice, pull_up=True, bounce_time=_GLITCH_SECONDS)
        buzzer = partial(TonalBuzzer, mid_tone=Tone(note="A5"), octaves=2)
        kinds = dict.fromkeys(BUTTONS, button) | dict.fromkeys(("lamp", *COLOURS), DigitalOutputDevice)
        for name, kind in (kinds | {"buzzer": buzzer}).items():
            if (pin := getattr(pins, name)) is not None:
                self._open(name, pin, partial(kind, pin, pin_factory=factory))
        for name in BUTTONS:
            if part := self._parts.get(name):
                # These run in lgpio's one thread, so they do nothing but pass the edge on.
                part.when_activated = partial(on_edge, name, True)
                part.when_deactivated = partial(on_edge, name, False)

    def _open(self, name: str, pin: int, make: Callable[[], Any]) -> None:
        try:
            self._parts[name] = make()
        except Exception as error:  # lgpio's errors share no base class with gpiozero's
            fault = PinFault(name, pin, str(error) or type(error).__name__)
            if name == "pop":
                raise BoxError(str(fault)) from None
            _log.warning("%s", fault)
            self.faults.append(fault)

    def is_down(self, button: str) -> bool:
        return button in self._parts and bool(self._parts[button].is_active)

    def light(self, lamp: bool, seat: str | None) -> None:
        if (lamp, seat) == self._lights:
            return
        self._lights = lamp, seat
        for name in ("lamp", *COLOURS):
            lit = lamp if name == "lamp" else name == seat
            if name in self._parts:
                self._parts[name].value = lit

    def sound(self, hertz: int | None) -> None:
        if buzzer := self._parts.get("buzzer"):
            buzzer.play(hertz and Tone(frequency=hertz))

    def close(self) -> None:
        self.light(False, None)
        for part in self._parts.values():
            part.close()
        self._parts.clear()
