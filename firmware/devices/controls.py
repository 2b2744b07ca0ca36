"""The buttons, lamps and buzzer on the header."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from gpiozero import DigitalInputDevice, DigitalOutputDevice

from firmware.devices.buzzers import Buzzer, open_buzzer
from firmware.errors import BoxError, is_a_bug
from firmware.settings.model import BUTTONS, LAMPS, Pins

_GLITCH_SECONDS = 0.001  # lgpio delays every edge by this; the real debouncing is in `Debouncer`
_log = logging.getLogger(__name__)

OnEdge = Callable[[str, bool, float], None]  # the button, whether it is now down, and how many seconds ago that was


class PinFault(NamedTuple):
    part: str  # as the settings name it
    pin: int
    cause: str

    def __str__(self) -> str:
        return f"GPIO {self.pin} ({self.part}) could not be opened: {self.cause}"


class Controls:
    """Only POP is essential: any other part that cannot be opened is named in `faults` and left out."""

    def __init__(self, pins: Pins, factory: Any, on_edge: OnEdge) -> None:
        self.faults: list[PinFault] = []
        self._pins, self._factory, self._on_edge = pins, factory, on_edge
        self._parts: dict[str, Any] = {}
        self._lit: Collection[str] = ()
        for name, pin in pins.fitted.items():
            try:
                self._parts[name] = self._open(name, pin)
            except Exception as error:  # lgpio's errors share no base class with gpiozero's
                fault = PinFault(name, pin, str(error) or type(error).__name__)
                if name == "pop" and is_a_bug(error):
                    raise
                if name == "pop":
                    raise BoxError(str(fault)) from None
                _log.warning("%s", fault, exc_info=is_a_bug(error))
                self.faults.append(fault)
        self._buzzer: Buzzer | None = self._parts.get("buzzer")

    def _open(self, name: str, pin: int) -> Any:
        inverted = name in self._pins.inverted
        if name == "buzzer":
            return open_buzzer(pin, self._factory, inverted, self._pins.active_buzzer)
        if name not in BUTTONS:
            return DigitalOutputDevice(pin, active_high=not inverted, pin_factory=self._factory)
        # gpiozero's Button is this class plus a thread for holds, which wakes ten times a second.
        # An inverted button keeps the pull-up: a normally closed switch needs it, and a touch pad overrides it.
        button = DigitalInputDevice(pin, pull_up=True, bounce_time=_GLITCH_SECONDS, pin_factory=self._factory)
        button.when_activated = partial(self._pass_on, name, not inverted)
        button.when_deactivated = partial(self._pass_on, name, inverted)
        return button

    def _pass_on(self, name: str, is_down: bool, button: Any) -> None:
        """Runs in lgpio's one thread, perhaps late. The kernel's own time for the edge tells a pulse from a press."""
        self._on_edge(name, is_down, max(button.active_time or button.inactive_time or 0, 0))

    def is_down(self, button: str) -> bool:
        return button in self._parts and bool(self._parts[button].is_active) != (button in self._pins.inverted)

    def light(self, lit: Collection[str]) -> None:
        """Turns those lamps on, and all others off."""
        if lit != self._lit:
            self._lit = lit
            for name in self._parts.keys() & LAMPS:
                self._parts[name].value = name in lit

    def sound(self, hertz: int | None, seconds: float, is_quiet: bool = False) -> None:
        if self._buzzer:
            self._buzzer.sound(hertz, seconds, is_quiet)

    def hush(self) -> None:
        if self._buzzer:
            self._buzzer.hush()

    def close(self) -> None:
        self.light(())
        for part in self._parts.values():
            part.close()
        self._parts.clear()
        self._buzzer = None
