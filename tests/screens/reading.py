"""Reads the words off a picture as it is drawn."""

from itertools import product

from firmware.scene.moment import Moment
from firmware.scene.views import Asking, Instruction, Notice, Podium, Telling
from firmware.screens import font
from firmware.screens.canvas import Canvas


class Watched(Canvas):
    def __init__(self, moment):
        super().__init__(moment)
        self.texts = []

    def text(self, text, x, y, size=font.SMALL, ink=True):
        self.texts.append((text, x, y, size, ink))
        super().text(text, x, y, size, ink)


def pictures_of(scene):
    """The scene at each choice, page and blink. One that shows no board is the same picture in any game."""
    for cursor, choice in enumerate(scene.choices):
        shown = getattr(choice.view, "pictures", (choice.view,))
        pages = 3 if isinstance(choice.view, Notice) else len(shown)
        blinks = {False, any(isinstance(view, Telling | Podium) for view in shown)}
        needs_board = any(isinstance(view, Telling | Asking | Instruction) for view in shown)
        alone = scene if needs_board else scene._replace(tabletop=None)
        for page, blink in product(range(pages), blinks):
            yield alone, Moment(blink, page, cursor, len(scene.choices), hold=4 if cursor % 2 else None)
