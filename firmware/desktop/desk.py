"""The box's hardware, modelled: mock pins for the buttons and lamps, and a panel behind the I2C bus."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware import launch
from firmware.box import Box
from firmware.controller.buttons import STEADY_SECONDS
from firmware.desktop.panel_model import PanelModel, behind_smbus
from firmware.message import ENGLISH, Colours
from firmware.scene.scene import Speech
from firmware.scene.sounds import Sounds
from firmware.settings.model import Settings
from firmware.speech.phrases import as_prose

if TYPE_CHECKING:
    from firmware.web.link import Link

TAP_SECONDS = 0.05

OnNote = Callable[[float | None, float], None]  # its frequency, or None for a silence, and its duty cycle


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that does not keep every state it has had, and can be watched."""

    changed: Callable[[], None] | None = None
    sounded: OnNote | None = None

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        del self.states[:-1]
        if changed and self.changed:
            self.changed()
        return changed

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if self.sounded:
            self.sounded(self.frequency, value)


class Captions:
    """Stands in for the speaker, and keeps the last words."""

    fault, plays_effects = None, False

    def __init__(self) -> None:
        self.words = ""

    def set_volume(self, level: int) -> None:
        """Captions have no volume."""

    def play(self, sounds: Sounds) -> None:
        """Effects have no caption."""

    def rest(self) -> None:
        """There is no stream to close."""

    def say(self, speech: Speech) -> None:
        self.words = as_prose(speech)

    def hush(self) -> None:
        self.words = ""

    def close(self) -> None:
        self.hush()


class Desk:
    def __init__(self, settings: Settings) -> None:
        # A keyboard has all three buttons, a screen is the right way up, and the modelled parts are the usual ones.
        table = settings.table._replace(buttons=settings.table.buttons or 3)
        driver = settings.panel.driver or "ssd1306"
        panel = settings.panel._replace(driver=driver, rotation=0, interface="i2c", reset_pin=None)
        pins = settings.pins._replace(inverted=(), active_buzzer=False)
        self.settings = settings._replace(table=table, panel=panel, pins=pins)
        self.panel = PanelModel(driver, panel.address)
        self.captions = Captions()
        self._box: Box | None = None
        self._factory = MockFactory(pin_class=_Pin)

    @contextmanager
    def opened(self, state: Path, problem: str | None = None, page: "Link | None" = None) -> Iterator[Box]:
        with (
            behind_smbus(self.panel),
            launch.opened(self.settings, problem, state, lambda: self._factory, self.captions, page) as box,
        ):
            self._box = box
            yield box

    @property
    def language(self) -> str:
        """The box's language, or the settings' until the box has read its save."""
        if self._box:
            return self._box.frame.snapshot.saved.preferences.language
        return self.settings.table.language or ENGLISH

    @property
    def colours(self) -> Colours:
        return self._box.frame.snapshot.saved.colours if self._box else ()

    def watch(self, changed: Callable[[], None], sounded: OnNote) -> None:
        """Sets what to call when the panel or a lamp changes, and for each note or silence of the buzzer."""
        self.panel.changed = changed
        for part, number in self.settings.pins.fitted.items():
            pin = self._factory.pin(number)
            pin.changed, pin.sounded = changed, sounded if part == "buzzer" else None

    def set(self, button: str, is_down: bool) -> None:
        number = getattr(self.settings.pins, button)
        if number is not None and (button == "pop" or self.settings.table.buttons != 1):
            pin = self._factory.pin(number)
            if is_down:
                pin.drive_low()
                time.sleep(2 * STEADY_SECONDS)  # a click can be so quick that the box would take it for noise
            else:
                pin.drive_high()

    def tap(self, button: str, seconds: float = TAP_SECONDS) -> None:
        """Presses a button now and lets go later, without waiting."""
        self.set(button, True)
        release = threading.Timer(seconds, self.set, (button, False))
        release.daemon = True
        release.start()

    def hold_for_menu(self) -> None:
        table = self.settings.table
        self.tap("pop" if table.buttons == 1 else "next", table.hold_seconds + 0.1)

    def is_lit(self, part: str) -> bool:
        number = getattr(self.settings.pins, part)
        return number is not None and bool(self._factory.pin(number).state)
