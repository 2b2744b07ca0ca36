"""The gallery holds what the panel shows today. After a wanted change, run `make pictures` and look."""

import re

import pytest
from PIL import Image

from tests.tools.pictures.gallery import DOCS, SCREENS, enlarged, section
from tests.tools.pictures.journeys import JOURNEYS, pictures

PAGE = (DOCS / "gallery.md").read_text()


@pytest.mark.parametrize("journey", JOURNEYS)
def test_the_panel_shows_the_golden_images(journey):
    shots = list(pictures(journey))
    changed = []
    for name, _, image in shots:
        with Image.open(SCREENS / f"{name}.png") as golden:
            changed += [name] * (golden.tobytes() != enlarged(image).tobytes())
    assert changed == []
    assert section(journey, shots) in PAGE


def test_the_gallery_names_each_picture_once_and_no_two_are_alike():
    files = sorted(SCREENS.glob("*.png"))
    assert sorted(re.findall(r"screens/(.+?\.png)", PAGE)) == [path.name for path in files]
    assert len({path.read_bytes() for path in files}) == len(files)
