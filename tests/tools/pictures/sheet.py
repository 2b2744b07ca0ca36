"""Checks one language on the panel, and draws its screens on contact sheets."""

import argparse
import logging
import re
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageDraw, ImageFont

from firmware.box import Box
from firmware.screens import font, presenter
from firmware.screens.canvas import HEIGHT, WIDTH
from firmware.wording import in_language, languages, text
from tests.screens.reading import pictures_of, watched
from tests.tools.pictures import journeys, places
from tests.tools.pictures.gallery import SCALE, enlarged

_COLUMNS, _ROWS = 6, 8
_MARGIN, _CAPTION = 8, 14


def audit():
    """In the language in force: what does not fit, and what fits only in condensed letters. Each is a line to print."""
    faults, condensed = {}, {}
    for place, said, picture, moment in places.samples():
        canvas, own = watched(picture, moment), text(said)
        where = f"{said.key} ({place.name})"
        for words, problem in canvas.faults():
            # A colour that is at fault beside another message is reported under its own key.
            if words in own or own in words or not place.view:
                faults.setdefault(where, f"{where}: {words!r} {problem}")
            else:
                faults.setdefault(words, f"{place.name}: {words!r} {problem}")
        if lacking := font.lacking(own.replace("\n", " ")):
            faults[where] = f"{where}: the font lacks {' '.join(lacking)}"
        for words, block, width, _ in canvas.fitted:
            if block.size.condensed and words == own and where not in faults:
                condensed.setdefault(where, f"{where}: {words!r} in {width} px")
    return list(faults.values()), list(condensed.values())


def scenes_of(journey):
    """Every scene that reaches the panel on the way, in order."""
    shown, look = {}, Box.look

    def noted(box, now):
        seen = look(box, now)
        shown[seen.scene] = None
        return seen

    with patch.object(Box, "look", noted):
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
    drawn = Counter()
    for _, said, picture, moment in places.samples():
        if text(said) not in written and not drawn[said.key] and not said.key.startswith("refusal."):
            drawn[said.key] += 1
            yield said.key, watched(picture, moment).image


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
