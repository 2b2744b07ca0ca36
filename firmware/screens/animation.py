"""An animation is a still picture, which is drawn once, and the acts that are played over it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PIL import Image

from firmware.screens import parts, sprites
from firmware.screens.canvas import Canvas, PixelRect

_LEAST_FIGURE = 18  # anything smaller is no part of an instruction


class Act(NamedTuple):
    begins: float
    seconds: float
    draw: Callable[[Canvas, float], None]  # is given the seconds since it began
    in_front: bool = False  # or else it passes behind all that the still picture shows
    takes_over: tuple[PixelRect, ...] = ()  # here it passes behind the figures only, and may draw the rest anew

    @property
    def ends(self) -> float:
        return self.begins + self.seconds


class Animation:
    """It begins and ends with the still picture."""

    def __init__(self, still: Canvas, acts: Iterable[Act]) -> None:
        self._still, self._acts = still, tuple(acts)
        self.seconds = max((act.ends for act in self._acts), default=0)
        self._cover: Image.Image | None = None

    def at(self, seconds: float) -> Canvas:
        canvas = self._still.copy()
        playing = [act for act in self._acts if seconds > 0 and act.begins <= seconds < act.ends]
        if behind := [act for act in playing if not act.in_front]:
            for act in behind:
                act.draw(canvas, seconds - act.begins)
            self._cover = self._cover or self._make_cover()
            canvas.image.paste(self._still.image, mask=self._cover)
        for act in playing:
            if act.in_front:
                act.draw(canvas, seconds - act.begins)
        return canvas

    def _make_cover(self) -> Image.Image:
        """The pixels that stay as they are: the ink, the gaps in each figure and word, and a margin."""
        cover = self._still.copy()
        for box in (box for act in self._acts for box in act.takes_over):
            cover.fill(box, ink=False)
        for box in self._still.lettering:
            cover.fill(box)
        for symbol, left, top, size in self._still.figures:
            if size >= _LEAST_FIGURE:
                cover.stamp(sprites.silhouette(parts.art_of(symbol), size), left, top)
        return sprites.widened(cover.image).crop((1, 1, cover.image.width + 1, cover.image.height + 1))
