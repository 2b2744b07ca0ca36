"""Binds sheets into a PDF. Every sheet is drawn in the same area, which fits both A4 and Letter at full size."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from firmware.art.palette import INK, ROAD
from firmware.errors import BoxError
from firmware.printing.pen import Pen
from firmware.printing.typeface import BOLD, PLAIN, RACING, font_name, text_width
from firmware.wording import words

PAPERS = {"a4": A4, "letter": LETTER}
WIDTH, HEIGHT = 190, 226  # what a sheet may draw on, in mm
HEAD, FOOT = 21, 12  # above and below that
RULER = 50


class Sheet(NamedTuple):
    name: str
    advice: str
    draw: Callable[[Pen], None]


def _refuse(fault: str) -> None:
    raise BoxError(f"the {words('language.in-english')} words cannot be printed: {fault}")


def bind(title: str, sheets: Sequence[Sheet], paper: str, complain: Callable[[str], None] = _refuse) -> bytes:
    file = BytesIO()
    width, height = PAPERS[paper]
    fonts: dict[str, Any] = {"initialFontName": font_name(PLAIN)}  # or each page names an unembedded Helvetica
    canvas = Canvas(file, (width, height), invariant=True, lang=words("language"), **fonts)
    canvas.setTitle(words("print.title", title=title))
    canvas.setAuthor(words("product"))
    canvas.setSubject(words("print.unofficial"))
    canvas.setViewerPreference("PrintScaling", "None")
    for number, sheet in enumerate(sheets, 1):
        canvas.translate((width - WIDTH * mm) / 2, (height + (HEIGHT + FOOT - HEAD) * mm) / 2)
        canvas.scale(mm, -mm)
        pen = Pen(canvas, complain)
        _draw_head(pen, title, sheet)
        _draw_foot(pen, words("print.page", number=number, of=len(sheets)))
        sheet.draw(pen)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw_head(pen: Pen, title: str, sheet: Sheet) -> None:
    """The title and the sheet's name take the room that they need, and chequers fill what is left between them."""
    top = -1 - HEAD
    title_room = min(text_width(title, 8, RACING), 0.55 * WIDTH)
    name_room = min(text_width(sheet.name, 5, BOLD), WIDTH - title_room - 10)
    pen.write(title, (0, top, title_room, 10), 8, RACING)
    pen.write(sheet.name, (WIDTH - name_room, top, name_room, 10), 5, BOLD, align="right")
    pen.chequers(title_room + 5, top + 3, int((WIDTH - title_room - name_room - 10) / 2), 2, 2)
    pen.write(sheet.advice, (0, top + 10.5, WIDTH, 9), 3.3)


def _draw_foot(pen: Pen, page: str) -> None:
    y = HEIGHT + FOOT - 6
    pen.line([(0, y - 1), (0, y), (RULER, y), (RULER, y - 1)], INK)
    pen.write(words("print.ruler", length=RULER), (RULER + 3, y - 2.5, WIDTH - RULER - 3, 4), 2.6, ink=ROAD)
    pen.write(words("print.unofficial"), (0, y + 2, WIDTH - 26, 4), 2.6, ink=ROAD)
    pen.write(page, (WIDTH - 24, y + 2, 24, 4), 2.6, ink=ROAD, align="right")
