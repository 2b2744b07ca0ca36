"""Small marks laid over any screen."""

from firmware.screens import sprites
from firmware.screens.canvas import WIDTH, Canvas, one_line
from firmware.screens.font import SMALL

# The signs that a press was heard, as the eight column bytes of the top right corner. Each kind has two
# forms that take turns, so that a second press changes pixels even while the first one's sign is showing.
COUNTED = (bytes.fromhex("003c7e7e7e7e3c00"), bytes.fromhex("ffc381818181c3ff"))  # a dot
IGNORED = (bytes.fromhex("0042667a7a664200"), bytes.fromhex("ffbd99858599bdff"))  # an hourglass

_WARNING = "....#.... ...###... ...#.#... ..##.##.. ..##.##.. .#######. .###.###. ######### #########"


def draw_warning(canvas: Canvas, words: str, spelled: bool) -> None:
    """Draws the warning mark, and if `spelled` its words too. They cover the top, so they show only now and then."""
    x, y = canvas.badge
    canvas.fill((x, y, x + 11, y + 11), False)
    canvas.stamp(sprites.dots(_WARNING), x + 1, y + 1)
    if spelled:
        canvas.fill((0, 0, WIDTH, 16), False)
        canvas.outline((0, 0, WIDTH, 15))
        canvas.fit(words, one_line(2, 4, WIDTH - 2), (SMALL,))
