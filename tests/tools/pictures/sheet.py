"""Checks one language on the panel, and draws its screens on contact sheets."""

import argparse
import logging
import re
import sys
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from firmware.message import ENGLISH
from firmware.screens import font, presenter, typesetting
from firmware.screens.canvas import HEIGHT, WIDTH
from firmware.wording import in_language, languages, text
from tests.rig import scenes_shown
from tests.screens.reading import Fault, pictures_of, watched
from tests.tools.pictures import journeys, places
from tests.tools.pictures.gallery import SCALE, enlarged

_COLUMNS, _ROWS = 6, 8
_MARGIN, _CAPTION = 8, 14


def audit():
    """In the language in force: what does not fit, and what fits only in condensed letters. Each is a line to print."""
    faults, condensed = {}, {}
    for place, said, picture, moments in places.samples():
        canvases, own = [watched(picture, moment) for moment in moments], text(said)
        where = f"{said.key} ({place.name})"
        for words, problem in _faults(canvases, own):
            is_its_own = words in own or not place.view  # or else it is of a word that the screen always has
            key, blamed = (where, where) if is_its_own else (words, place.name)
            faults.setdefault(key, f"{blamed}: {words!r} {problem}")
        for words, block, width, _ in canvases[0].fitted:
            if block.size.condensed and words == own and where not in faults:
                condensed.setdefault(where, f"{where}: {words!r} in {width} px")
    return list(faults.values()), list(condensed.values())


def _faults(canvases, own):
    """Of the pages that show one message."""
    for canvas in canvases:
        yield from canvas.faults()
    if not typesetting.wrapped(own, font.SMALL, WIDTH).is_whole:
        yield Fault(own, f"has a word broken: the room is {WIDTH} px")
    headings = 1 if canvases[1:] else 0  # each page of a notice repeats its heading
    written = "".join(words for canvas in canvases for words, *_ in canvas.texts[headings:])
    if "".join(own.split()) not in "".join(written.split()):
        yield Fault(own, "is not all shown")


def scenes_of(journey):
    """Every scene that reaches the panel on the way, in order."""
    with scenes_shown() as shown, in_language(ENGLISH):  # journeys find choices by their English labels
        list(journeys.pictures(journey))
    return list(shown)


def screens():
    """A caption and a picture for each screen that the journeys reach, then for each message that they miss.

    Screens that differ only in their numbers, or in their pictures, are shown once.
    """
    kinds, written = set(), set()
    for journey in journeys.JOURNEYS:
        for scene, moment in (shown for each in scenes_of(journey) for shown in pictures_of(each)):
            canvas = watched(partial(presenter.draw, scene=scene), moment)
            kind = frozenset(re.sub(r"\d", "", words) for words, *_ in canvas.texts)
            written |= {words for words, *_ in canvas.fitted}
            if kind not in kinds:
                kinds.add(kind)
                yield scene.name, canvas.image
    drawn = set()
    for _, said, picture, moments in places.samples():
        if text(said) not in written and said.key not in drawn and not said.key.startswith("refusal."):
            drawn.add(said.key)
            yield from ((said.key, watched(picture, moment).image) for moment in moments)


def contact_sheets(shots):
    wide, tall = WIDTH * SCALE + _MARGIN, HEIGHT * SCALE + _MARGIN + _CAPTION
    for first in range(0, len(shots), _COLUMNS * _ROWS):
        sheet = Image.new("L", (_COLUMNS * wide + _MARGIN, _ROWS * tall + _MARGIN), 90)
        for index, (caption, image) in enumerate(shots[first : first + _COLUMNS * _ROWS]):
            x, y = _MARGIN + index % _COLUMNS * wide, _MARGIN + index // _COLUMNS * tall
            sheet.paste(enlarged(image), (x, y))
            ImageDraw.Draw(sheet).text((x, y + HEIGHT * SCALE + 1), caption, 220, ImageFont.load_default(12))
        yield sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=languages())
    parser.add_argument("folder", type=Path, nargs="?", help="where to write the sheets; without it, only check")
    asked = parser.parse_args()
    logging.disable()  # one journey damages a save
    with in_language(asked.language):
        faults, condensed = audit()
        for line in condensed:
            print("Condensed, which is allowed:", line)
        print(*faults or ["Everything fits."], sep="\n")
        if asked.folder:
            asked.folder.mkdir(parents=True, exist_ok=True)
            for number, sheet in enumerate(contact_sheets(list(screens())), 1):
                sheet.save(path := asked.folder / f"{asked.language}-{number}.png")
                print(path)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
