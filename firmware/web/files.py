"""The page's files: those in `static`, with the catalogue's words and the shared pictures put in."""

import html
import json
import re
from pathlib import Path

from engine.editions import editions
from firmware import symbols
from firmware.art.library import PICTURES, picture
from firmware.art.vector import Art
from firmware.wording import patterns, words

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC = Path(__file__).with_name("static")
_FOR_SCRIPTS = ("ui.", "face.", "language")  # the beginnings of the keys that scripts use


def files() -> dict[str, str]:
    """In the language that is in force."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in _STATIC.iterdir() if path.suffix in TYPES}
    pages = {name: _with_words(text) for name, text in texts.items() if name.endswith(".html")}
    pictures = {name: _plain(picture(name)) for name in (*PICTURES, *map(symbols.game, editions()))}
    return texts | pages | {"pictures.js": _module(pictures), "catalogue.js": _module(patterns(*_FOR_SCRIPTS))}


def _with_words(page: str) -> str:
    """Fills each `{{key}}`. Words between asterisks are set in bold."""
    return re.sub(r"\{\{(.+?)\}\}", lambda key: re.sub(r"\*(.+?)\*", r"<b>\1</b>", html.escape(words(key[1]))), page)


def _module(value: object) -> str:
    return f"export default {json.dumps(value)};"


def _plain(art: Art) -> dict[str, object]:
    layers = [[layer.ink, " ".join(f"{x:.1f},{y:.1f}" for x, y in layer.points)] for layer in art.layers]
    return {"layers": layers, "label": art.label, "labelY": art.label_y}
