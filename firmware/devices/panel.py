"""The OLED, through luma's drivers, sent only what has changed."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from luma.core.error import DeviceNotFoundError
from luma.oled import device as drivers

from firmware.devices import bitmaps, pins
from firmware.devices.bitmaps import COLUMNS, CORNER, PAGES, Window
from firmware.devices.links import NO_OPERATION, Link
from firmware.errors import BoxError, is_a_bug
from firmware.settings.model import PanelSettings

# luma reports a failed command as its own error, and failed data as an OSError. A BoxError is a bus that will not open.
PANEL_ERRORS = (DeviceNotFoundError, OSError, BoxError)

BRIGHT = 0xCF

_COLUMN_RANGE, _PAGE_RANGE = 0x21, 0x22  # SSD1306 and SSD1309
_PAGE, _COLUMN_HIGH, _SH1106_OFFSET = 0xB0, 0x10, 2  # SH1106, whose memory is 132 columns wide
_OFF, _ON, _CONTRAST = 0xAE, 0xAF, 0x81
_PAGE_MODE = (0x20, 0x02)  # has an SSD1306 or SSD1309 addressed as an SH1106 is
_STOP_SCROLLING, _NO_FADE, _NO_ZOOM, _UNLOCK = (0x2E,), (0x23, 0), (0xD6, 0), (0xFD, 0x12)
# Registers that luma's set-up does not write, but that noise can change.
_ALSO_SET: dict[str | None, tuple[int, ...]] = {
    "ssd1306": _STOP_SCROLLING + _NO_FADE + _NO_ZOOM,
    "ssd1309": _UNLOCK + _STOP_SCROLLING,
    "sh1106": (),
    None: _STOP_SCROLLING,
}
_MOST_OPERANDS = 7  # a command that was cut short, or begun by noise, may still be waiting for this many
_SLICE = 32  # bytes of a refresh that a press may have to wait for: 3 ms at 100 kHz
_log = logging.getLogger(__name__)


class Panel:
    """Raises one of PANEL_ERRORS when the panel does not answer; the next `show` then sets it up again.

    With `driver = "auto"`, it sends what all three chips understand: an SSD1306's set-up, and then page after page.
    They differ only in the column at which the picture begins.
    """

    def __init__(
        self, settings: PanelSettings, pin_factory: Callable[[], Any] = pins.pin_factory, waits_for_bus: bool = False
    ) -> None:
        """With `waits_for_bus`, a bus that will not open yet is no error, but a panel that does not answer."""
        self._settings = settings
        self._by_pages = settings.driver in ("sh1106", None)
        self._offset = _SH1106_OFFSET if settings.driver == "sh1106" else 0
        self._link = Link(settings, pin_factory)
        self._registers = _registers(settings.driver or "ssd1306", self._link) + (() if settings.driver else _PAGE_MODE)
        self._memory: bytes | None = None  # what the panel holds, if that is known
        self._doubted = range(0)  # pages that are sent whole, whatever they are thought to hold
        self._refresh: deque[Callable[[], None]] = deque()  # the steps that are left of the refresh
        self._addressed: tuple[int, ...] = ()  # an SSD1306's window, to whose start it goes back once that is full
        self._contrast: int | None = None
        self._has_status = False
        try:
            self._link.open()
        except BoxError:
            if not waits_for_bus:
                self._link.close()
                raise

    @property
    def has_bus(self) -> bool:
        return self._link.is_open

    @property
    def is_refreshing(self) -> bool:
        return bool(self._refresh) and self._memory is not None

    def use_chip(self, chip: str | None) -> None:
        """For `driver = "auto"`. It takes effect at the next `show`."""
        offset = _SH1106_OFFSET if chip == "sh1106" else 0
        if self._settings.driver is None and offset != self._offset:
            self._offset, self._doubted = offset, range(PAGES)

    def show(self, bitmap: bytes, contrast: int | None = BRIGHT, overtaken: Callable[[], bool] = bool) -> None:
        """Brings the panel to a bitmap; a contrast of None turns it off. Stops early once `overtaken()`."""
        try:
            if self._memory is None:
                self._start(bitmap, contrast)
            else:
                self._memory = self._update(self._memory, bitmap, contrast, overtaken)
        except PANEL_ERRORS:
            self._memory = None
            raise

    def probe(self) -> bool:
        """Whether the panel is still as it was left. One that lost power for a moment comes back off."""
        try:
            if self._link.is_searching:
                self._memory = None if self._link.finds_i2c_panel() else self._memory
            elif not self._has_status:
                self._link.command(NO_OPERATION)
            elif self._link.says_off() and self._contrast is not None:
                self._memory = None
        except PANEL_ERRORS:
            self._memory = None
        return self._memory is not None

    def begin_refresh(self) -> None:
        """Noise can change a panel undetectably, so everything is sent again. That causes no flicker.

        It is lit last, so that one which lost its power stays dark until its picture is whole.
        """
        starts = range(0, COLUMNS * PAGES, _SLICE)
        slices = [partial(self._send_again, start) for start in starts]
        self._refresh = deque([self._end_any_command, self._send_registers, *slices, self._send_light])

    def refresh(self, overtaken: Callable[[], bool] = bool) -> None:
        """Goes on with the refresh that was begun, until it is done or `overtaken()`."""
        try:
            while self.is_refreshing and not overtaken():
                self._refresh.popleft()()
        except PANEL_ERRORS:
            self._memory = None
            raise

    def close(self) -> None:
        if self._link.is_open:
            with suppress(*PANEL_ERRORS):
                self._link.command(_OFF)
        self._link.close()

    def _start(self, bitmap: bytes, contrast: int | None) -> None:
        self._link.open()
        self._refresh.clear()
        self._link.reset(at_power_on=True)
        self._end_any_command()
        self._link.command(_OFF, *self._registers)
        if self._by_pages:
            for page in range(PAGES):
                self._send_whole_page(bitmap, page)
        else:
            self._send(Window(0, 0, bitmap, PAGES))
        self._memory, self._doubted, self._contrast = bitmap, range(0), None
        self._light(contrast)
        try:
            self._has_status = self._link.says_off() == (contrast is None)
        except Exception as error:  # many modules cannot be read at all; they get a probe that only writes
            if is_a_bug(error):
                _log.exception("the panel's status cannot be read")
            self._has_status = False

    def _end_any_command(self) -> None:
        self._link.command(*[NO_OPERATION] * _MOST_OPERANDS, *_ALSO_SET[self._settings.driver])

    def _send_registers(self) -> None:
        """An SSD1309 has no charge pump, and takes the operand of luma's command for one as a column address."""
        self._addressed = ()
        self._link.command(*self._registers)

    def _send_again(self, start: int) -> None:
        assert self._memory
        self._send(Window(*divmod(start, COLUMNS), self._memory[start : start + _SLICE]))

    def _update(self, memory: bytes, bitmap: bytes, contrast: int | None, overtaken: Callable[[], bool]) -> bytes:
        """Sends the corner first, and returns what the panel then holds."""
        if self._contrast is None and contrast is not None:  # a panel that is off looks the same after a loss of power
            self._link.reset()
            self._send_registers()
            self._doubted = range(PAGES)
        if (corner := bitmap[CORNER]) != memory[CORNER]:
            self._send(Window(0, CORNER.start, corner))
            memory = bitmaps.with_corner(memory, corner)
        self._light(contrast)
        while self._doubted:
            if overtaken():
                return memory
            window = self._send_whole_page(bitmap, self._doubted.start)
            memory, self._doubted = bitmaps.patched(memory, [window]), self._doubted[1:]
        windows = bitmaps.changes(memory, bitmap, tall=not self._by_pages)
        for sent, window in enumerate(windows):
            if overtaken():
                return bitmaps.patched(memory, windows[:sent])
            self._send(window)
        return bitmap

    def _light(self, contrast: int | None) -> None:
        if contrast != self._contrast:
            self._contrast = contrast
            self._send_light()

    def _send_light(self) -> None:
        if self._contrast is None:
            self._link.command(_OFF)
        else:
            self._link.command(_CONTRAST, self._contrast)
            self._link.command(_ON)

    def _send_whole_page(self, bitmap: bytes, page: int) -> Window:
        """If the chip may be wrong, two columns that the picture misses are cleared, so that they show no noise."""
        if self._settings.driver is None:
            self._address_page(PAGES - 1 - page if self._settings.rotation else page, 0 if self._offset else COLUMNS)
            self._link.data(bytes(_SH1106_OFFSET))
        self._send(window := bitmaps.whole_page(bitmap, page))
        return window

    def _address_page(self, page: int, column: int) -> None:
        self._link.command(_PAGE + page, column & 0x0F, _COLUMN_HIGH + (column >> 4))

    def _send(self, window: Window) -> None:
        page, column, data, pages = window
        width = len(data) // pages
        if self._settings.rotation:
            page, column, data = PAGES - pages - page, COLUMNS - width - column, bitmaps.upside_down(data)
        if self._by_pages:
            self._address_page(page, column + self._offset)
        else:
            address = _COLUMN_RANGE, column, column + width - 1, _PAGE_RANGE, page, page + pages - 1
            if address != self._addressed or not _is_animation(window):
                self._link.command(*address)
            self._addressed = address
        self._link.data(data)


def _is_animation(window: Window) -> bool:
    """Anything else is addressed every time, so that noise which moves the panel's pointer spoils nothing more."""
    return 1 < window.pages < PAGES


def _registers(driver: str, link: Link) -> tuple[int, ...]:
    """The commands with which luma's driver sets a panel up, without those that turn it off and on or dim it.

    luma keeps every driver it builds until exit, so one is built only to record them.
    """
    recorded: list[tuple[int, ...]] = []
    overrides = {
        "command": lambda self, *codes: recorded.append(codes),
        "clear": lambda self: None,
        "cleanup": lambda self: None,  # `Panel.close` does that, also after a signal
    }
    type(driver, (getattr(drivers, driver),), overrides)(link)
    return tuple(recorded[0][1:])
