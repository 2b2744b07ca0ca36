"""What the panel calls a player."""

from collections.abc import Callable

from firmware.scene.views import Name
from firmware.screens import font, typesetting
from firmware.screens.canvas import PixelRect
from firmware.screens.font import SMALL
from firmware.wording import text, words


def can_show(name: str, box: PixelRect) -> bool:
    """Whether the font has its letters, and they fit, if need be on two lines."""
    left, top, right, bottom = box
    if font.lacking(name) or font.is_blank(name):
        return False
    return typesetting.fitted(name, (SMALL,), right - left, bottom - top).height <= bottom - top


def name_to_show(name: Name | None, colour: str, box: PixelRect, sentence: Callable[[str], str] = str) -> str:
    """The sentence with the player's name; the name alone if that is too long; the colour if it cannot be drawn."""
    if not isinstance(name, str):
        return sentence(text(name) if name else words(f"colour.{colour}"))
    if not can_show(name, box):
        return sentence(words(f"colour.{colour}"))
    return sentence(name) if can_show(sentence(name), box) else name
