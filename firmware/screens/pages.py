"""Screens that fill the panel: questions, notices and the podium."""

from firmware import symbols
from firmware.art import icons
from firmware.art.library import picture
from firmware.art.shapes import FACES, SIGNS
from firmware.message import Message
from firmware.scene.views import Faces, Item, LineUp, Notice, PanelCheck, Seating, SignCards, Stretch, Tally
from firmware.screens import font, names, parts, sprites, typesetting
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas, PixelRect, around, one_line
from firmware.screens.font import SMALL
from firmware.wording import text, words

_CENTRE = WIDTH // 2
_NOTICE_LINES = 5
_BOLT = "..#. .#.. #### ..#. .#.."
_NOTE = (40, 40, WIDTH, 56)


def draw_title(canvas: Canvas, title: Message | str, colour: str | None = None) -> None:
    """The white band and the dots that mark a question."""
    canvas.fill((0, 0, WIDTH, 16))
    canvas.badge = (WIDTH - 11, HEIGHT - 11)
    if colour:
        canvas.seat(colour, 2, 2, 12, False)
    canvas.fit(text(title), _title_box(colour), ink=False)
    parts.draw_pager(canvas, _CENTRE, WIDTH - 24)


def _title_box(colour: str | None) -> PixelRect:
    return 16 if colour else 1, 1, WIDTH - 1, 15


def draw_item(canvas: Canvas, view: Item) -> None:
    """A note that is a player's name is left out if it cannot be drawn; the label already gives their colour."""
    has_note = names.can_show(view.note, _NOTE) if isinstance(view.note, str) else True
    draw_title(canvas, view.title, view.colour)
    if view.icon.startswith("seat-"):  # a player's shape is as large here as in play
        parts.draw_symbol(canvas, view.icon, 0, 17, 40)
    else:
        canvas.art(picture(view.icon), 3, 21, 32)
    if view.row:
        canvas.fit(text(view.label), (40, 18, WIDTH, 35))
        parts.draw_row(canvas, view.row, (40, 36, WIDTH, 56))
    elif view.note and has_note:
        canvas.fit(text(view.label), (40, 18, WIDTH, 39))
        canvas.fit(text(view.note), _NOTE, (SMALL,))
    else:
        canvas.fit(text(view.label), (40, 18, WIDTH, 56))


def draw_panel_check(canvas: Canvas, view: PanelCheck) -> None:
    """The wrong panel driver loses an edge: an SH1106 has no window commands, and its picture starts two columns in."""
    canvas.outline((0, 0, WIDTH, HEIGHT))
    if view.driver is None:
        canvas.art(icons.POP, 8, 14, 32)
        canvas.fit(words("check.panel.whole"), (46, 5, WIDTH - 5, HEIGHT - 5), (SMALL,))
        return
    canvas.fit(words("check.panel.top"), one_line(4, 4, WIDTH - 4), (SMALL,))
    canvas.fit(view.driver.upper(), (4, 18, WIDTH - 4, HEIGHT - 4))


def draw_line_up(canvas: Canvas, view: LineUp) -> None:
    draw_title(canvas, view.title)
    for index, (colour, sitter) in enumerate(zip(view.players, view.sitters, strict=True)):
        x = _CENTRE - 15 * len(view.players) + 30 * index + 3
        canvas.seat(colour, x + 2, 17, 20)
        who, _, bolts = sitter.partition("-")  # a robot comes with its strength
        canvas.art(picture(who), x + 3, 38, 18)
        for bolt in range(int(bolts or 0)):
            canvas.stamp(sprites.dots(_BOLT), x + 22, 51 - 6 * bolt)


def draw_seating(canvas: Canvas, view: Seating) -> None:
    """The colours at the corners of the board, clockwise."""
    draw_title(canvas, view.title)
    canvas.art(icons.AGAIN, 54, 27, 20)
    for colour, (right, y) in zip(view.seats, ((False, 19), (True, 19), (True, 43), (False, 43)), strict=True):
        name = words(f"colour.{colour}")
        canvas.seat(colour, 77 if right else 38, y, 13)
        if right:
            canvas.fit(name, one_line(92, y + 3, WIDTH), (SMALL,), align="left")
        else:
            canvas.fit(name, one_line(0, y + 3, 36), (SMALL,), align="right")


def draw_stretch(canvas: Canvas, view: Stretch) -> None:
    """The steps are numbered as a finger would count them. Where numbers would overlap, the later one is shown."""
    draw_title(canvas, view.title)
    xs = [6 + round((WIDTH - 13) * step / view.steps) for step in range(view.steps + 1)]
    for x in xs[1:-1]:
        canvas.art(icons.DOT, x - 3, 21, 7)
    first, second = map(symbols.start, view.starts)
    for step, symbol in ((0, first), (view.steps, second), *view.marks):
        box = around((xs[step], 24), 13)
        canvas.fill(box, False)
        parts.draw_symbol(canvas, symbol, box[0], box[1], 13)
    taken_from = WIDTH
    for step in range(view.counted, 0, -1):
        half = (font.width(str(step), SMALL) + 1) // 2
        if xs[step] + half < taken_from:
            canvas.centred(str(step), xs[step], 33)
            taken_from = xs[step] - half
    canvas.fit(text(view.label), (0, 42, WIDTH, 57))


def draw_sign_cards(canvas: Canvas, view: SignCards) -> None:
    """Up to four sign cards in a row, each under its number."""
    draw_title(canvas, view.title)
    for index, sign in enumerate(view.signs):
        canvas.centred(str(view.first + index), 16 + 32 * index, 19)
        canvas.art(SIGNS[sign], 2 + 32 * index, 28, 28)


def draw_faces(canvas: Canvas, view: Faces) -> None:
    draw_title(canvas, view.title)
    for index, face in enumerate(view.faces):
        canvas.art(FACES[face], 2 + 21 * index, 27, 19)


def draw_notice(canvas: Canvas, view: Notice) -> None:
    """A message of any length: what does not fit comes on following pages."""
    canvas.art(icons.WARNING, 0, 0, 14)
    canvas.fit(text(view.heading), (19, 0, WIDTH - 12, 14), align="left")
    pages = notice_pages(view)
    for row, line in enumerate(pages[canvas.moment.page % len(pages)]):
        canvas.text(line, 0, 19 + 9 * row)


def notice_pages(view: Notice) -> list[list[str]]:
    lines = typesetting.wrapped(text(view.words), SMALL, WIDTH).lines or [""]
    return [lines[first : first + _NOTICE_LINES] for first in range(0, len(lines), _NOTICE_LINES)]


def draw_tally(canvas: Canvas, view: Tally) -> None:
    draw_title(canvas, _tally_title(view), view.colour)
    most, pitch = max([1, *(count for _, count in view.counts)]), WIDTH // max(len(view.counts), 1)
    for index, (face, count) in enumerate(view.counts):
        x = index * pitch + pitch // 2
        height = round(15 * count / most)
        canvas.fit(_brief(count), one_line(x - pitch // 2, 34 - height, x + pitch // 2), (SMALL,))
        canvas.fill((x - 4, 42 - height, x + 5, 43))
        canvas.art(FACES[face], x - 6, 44, 13)


def _tally_title(view: Tally) -> str:
    name = dict(view.title.arguments).get("name")
    if not (isinstance(name, str) and view.colour):
        return text(view.title)
    return names.name_to_show(
        name, view.called or view.colour, _title_box(view.colour), lambda name: words(view.title.key, name=name)
    )


def _brief(count: int) -> str:
    """At most three characters."""
    if count < 1000:
        return str(count)
    return words("panel.thousands", number=count // 1000) if count < 100_000 else "99+"
