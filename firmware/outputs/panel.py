"""Draws each frame on the panel. For a moment after a touch, a small mark covers the corner."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil, inf
from typing import NamedTuple

from firmware.controller.beats import SLACK, count_beats
from firmware.controller.frame import FaultWarning, Frame, Touch
from firmware.devices import bitmaps
from firmware.devices.panel import BRIGHT
from firmware.outputs.output import Output
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene
from firmware.scene.script import Script
from firmware.scene.sounds import TICK_SECONDS
from firmware.scene.views import TUMBLE_STEPS, Tumble
from firmware.screens import acting, marks, presenter
from firmware.screens.canvas import Canvas
from firmware.wording import in_language, text

MARK_SECONDS = 0.3
TUMBLE_STEP_SECONDS = 0.022
STEP_SECONDS = TICK_SECONDS / 10  # of any other animation: a picture falls on every tick, and 31 in a second
CONTRASTS = (0x18, 0x60, BRIGHT)  # for each brightness in the menu
DIM_CONTRAST = 0x01


class _Drawing(NamedTuple):
    """All that a picture is drawn from."""

    scene: Scene
    moment: Moment
    language: str
    warning: FaultWarning | None

    def still(self) -> Canvas:
        canvas = Canvas(self.moment)
        with in_language(self.language):
            presenter.draw(canvas, self.scene)
        return canvas

    def finish(self, canvas: Canvas) -> bytes:
        if self.warning:
            with in_language(self.language):
                marks.draw_warning(canvas, text(self.warning.words), self.warning.shows_words)
        return bitmaps.pack(canvas.image)


@lru_cache(maxsize=96)  # every colour's tumble, and the screens between them
def _render(drawing: _Drawing) -> bytes:
    return drawing.finish(drawing.still())


class _Film:
    """The panel's worker plays it alone, because waking the game for each picture would double what that costs.

    It keeps only its latest picture. After the last step it stands still.
    """

    def __init__(self, draw: Callable[[int], bytes], began_at: float, step_seconds: float, seconds: float) -> None:
        self._draw, self._began_at, self._step_seconds, self._seconds = draw, began_at, step_seconds, seconds
        self._latest = -1, b""

    def bitmap_at(self, now: float, mark: bytes = b"") -> tuple[bytes, float]:
        """Also returns when it next changes. Either thread may call it."""
        step, until = count_beats(self._began_at, now, self._step_seconds)
        if step * self._step_seconds >= self._seconds:
            step, until = ceil(self._seconds / self._step_seconds), inf
        drawn, bitmap = self._latest
        if step != drawn:
            bitmap = self._draw(step)
            self._latest = step, bitmap
        return bitmaps.with_corner(bitmap, mark) if mark else bitmap, until


def _tumble(drawing: _Drawing, thrown_at: float) -> _Film:
    steps = [drawing._replace(moment=Moment(page=step)) for step in range(TUMBLE_STEPS)]
    return _Film(lambda step: _render(steps[step % TUMBLE_STEPS]), thrown_at, TUMBLE_STEP_SECONDS, inf)


def _acted(drawing: _Drawing, script: Script, shown_at: float) -> _Film:
    animation = acting.animate(drawing.still(), drawing.scene, script)

    def draw(step: int) -> bytes:
        return drawing.finish(animation.at(step * STEP_SECONDS + SLACK if step else 0))

    return _Film(draw, shown_at, STEP_SECONDS, animation.seconds)


class PanelOutput(Output):
    _bitmap = bitmaps.BLANK
    _drawing: _Drawing | None = None
    _film: _Film | None = None
    _thrown_at: float | None = None
    _contrast: int | None = BRIGHT  # None switches the panel off
    _mark = b""
    _touch: Touch | None = None
    _stamp: str | None = None
    _chip: str | None = None
    _sent: tuple[bytes, int | None, _Film | None, str | None] | None = None

    def show(self, frame: Frame, now: float) -> float:
        if frame.touch and frame.touch != self._touch:
            self._acknowledge(frame.touch)
        mark_ends_at = self._touch.at + MARK_SECONDS if self._touch and self._mark else inf
        if now >= mark_ends_at:
            self._mark, mark_ends_at = b"", inf
        if self._stamp not in (None, frame.snapshot.stamp):  # the page plays too, without a touch
            self.devices.display.keep_refreshing()
        self._stamp, self._chip = frame.snapshot.stamp, frame.preferences.panel_chip
        if frame.light == "blank":  # it holds no picture, so that a touch can light its mark alone
            self._bitmap, self._contrast, self._drawing, self._film = bitmaps.BLANK, None, None, None
        else:
            self._bitmap = self._draw(frame, now)
            self._contrast = DIM_CONTRAST if frame.is_asleep else CONTRASTS[frame.preferences.brightness]
        self._send()
        return mark_ends_at

    def _draw(self, frame: Frame, now: float) -> bytes:
        script = frame.script
        moment = frame.moment if script else frame.moment._replace(shown_at=None)
        drawing = _Drawing(frame.scene, moment, frame.preferences.language, frame.warning)
        if drawing != self._drawing:
            self._drawing, self._film = drawing, self._film_of(drawing, script, now)
        return self._film.bitmap_at(now)[0] if self._film else _render(drawing)

    def _film_of(self, drawing: _Drawing, script: Script, now: float) -> _Film | None:
        if isinstance(drawing.scene.picture_at(drawing.moment), Tumble):
            self._thrown_at = self._thrown_at or now
            return _tumble(drawing, self._thrown_at)
        self._thrown_at, shown_at = None, drawing.moment.shown_at
        return None if shown_at is None else _acted(drawing, script, shown_at)

    def _acknowledge(self, touch: Touch) -> None:
        """The mark goes out over the old picture, before any time is spent on drawing the new one."""
        self._touch = touch
        self._mark = (marks.COUNTED if touch.counts else marks.IGNORED)[touch.number % 2]
        self._send(urgent=True)
        self.devices.display.keep_refreshing()

    def _send(self, urgent: bool = False) -> None:
        wanted = self._bitmap, self._contrast
        if self._mark:
            wanted = bitmaps.with_corner(self._bitmap, self._mark), self._contrast or DIM_CONTRAST
        if (*wanted, self._film, self._chip) != self._sent:
            self._sent = *wanted, self._film, self._chip
            animation = partial(self._film.bitmap_at, mark=self._mark) if self._film else None
            self.devices.display.show(*wanted, urgent, animation, self._chip)
