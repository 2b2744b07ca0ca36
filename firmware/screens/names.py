"""What the panel calls a player."""

from collections.abc import Callable

from firmware.scene.views import Name
from firmware.screens import font, typesetting
from firmware.screens.canvas import Box
from firmware.screens.font import SMALL
from firmware.wording import text, words


def can_show(name: str, box: Box) -> bool:
    """Whether the font has its letters, and they fit, if need be on two lines."""
    left, top, right, bottom = box
    if font.lacking(name) or font.is_blank(name):
        return False
    return typesetting.fitted(name, (SMALL,), right - left, bottom - top).height <= bottom - top


def called(name: Name | None, colour: str, box: Box, sentence: Callable[[str], str] = str) -> str:
    """A sentence about the player. A name too long for it stands alone, and one that cannot be shown is the colour."""
    if not isinstance(name, str):
        return sentence(text(name) if name else words(f"colour.{colour}"))
    if not can_show(name, box):
        return sentence(words(f"colour.{colour}"))
    return sentence(name) if can_show(sentence(name), box) else name
