"""Writes generated files. Each carries a digest of its sources, so a test can tell when it is stale."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, PngImagePlugin

HARDWARE = Path(__file__).parent
PICTURES = HARDWARE / "pictures"


def digest(sources: Iterable[Path], recipe: str = "") -> str:
    """A hash of the sources' text and of how they were used. Line endings make no difference."""
    texts = [recipe, *(source.read_text(encoding="utf-8") for source in sources)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def save_picture(picture: Image.Image, path: Path, stamp: str) -> None:
    """Saves a palette PNG, which is about a third of the size."""
    notes = PngImagePlugin.PngInfo()
    notes.add_text("sources", stamp)
    palette = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.save(path, optimize=True, pnginfo=notes)


def picture_stamp(path: Path) -> str | None:
    with Image.open(path) as picture:
        return picture.info.get("sources")


def with_section(page: str, name: str, body: str) -> str:
    """The Markdown page with the text between the two marks of that name replaced."""
    start, end = f"<!-- generated: {name} -->", f"<!-- end: {name} -->"
    before, rest = page.split(start)
    _, after = rest.split(end)
    return f"{before}{start}\n{body}\n{end}{after}"


def table(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    titles = list(heading)
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (titles, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(titles), *lines[1:]])
