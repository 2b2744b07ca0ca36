"""Binds sheets into a PDF. Every sheet is drawn in one frame, which fits both A4 and Letter at full size."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from firmware.art.palette import INK, ROAD
from firmware.printing.pen import BOLD, PLAIN, RACING, Pen, text_width
from firmware.wording import words

PAPERS = {"a4": A4, "letter": LETTER}
WIDTH, HEIGHT = 190, 226  # what a sheet may draw on, in mm
HEAD, FOOT = 21, 12  # above and below that
RULER = 50


class Sheet(NamedTuple):
    name: str
    advice: str  # one line
    draw: Callable[[Pen], None]


def bind(title: str, sheets: Sequence[Sheet], paper: str) -> bytes:
    file = BytesIO()
    width, height = PAPERS[paper]
    fonts: dict[str, Any] = {"initialFontName": PLAIN}  # or each page names a Helvetica that is not embedded
    canvas = Canvas(file, (width, height), invariant=True, lang=words("language"), **fonts)
    canvas.setTitle(words("print.title", title=title))
    canvas.setAuthor(words("product"))
    canvas.setSubject(words("print.unofficial"))
    canvas.setViewerPreference("PrintScaling", "None")
    for number, sheet in enumerate(sheets, 1):
        canvas.translate((width - WIDTH * mm) / 2, (height + (HEIGHT + FOOT - HEAD) * mm) / 2)
        canvas.scale(mm, -mm)
        pen = Pen(canvas)
        _head(pen, title, sheet)
        _foot(pen, words("print.page", number=number, of=len(sheets)))
        sheet.draw(pen)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _head(pen: Pen, title: str, sheet: Sheet) -> None:
    y = 4 - HEAD
    pen.text(title, (0, y), 8, RACING)
    pen.text(sheet.name, (WIDTH, y), 5, BOLD, align="right")
    left, right = text_width(title, 8, RACING) + 5, WIDTH - text_width(sheet.name, 5, BOLD) - 5
    pen.chequers(left, y - 2, int((right - left) / 2), 2, 2)
    pen.text(sheet.advice, (0, y + 10), 3.3)


def _foot(pen: Pen, page: str) -> None:
    y = HEIGHT + FOOT - 6
    pen.line([(0, y - 1), (0, y), (RULER, y), (RULER, y - 1)], INK)
    pen.text(words("print.ruler", length=RULER), (RULER + 3, y - 0.5), 2.6, ink=ROAD)
    pen.text(words("print.unofficial"), (0, y + 4), 2.6, ink=ROAD)
    pen.text(page, (WIDTH, y + 4), 2.6, ink=ROAD, align="right")
