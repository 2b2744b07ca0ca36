"""The page's files: those in `static` with their words filled in, and three scripts made from the firmware's data."""

import html
import json
import re
from pathlib import Path
from string import Template

from engine.deck import UNKNOWN
from engine.editions import editions
from engine.rules import OFF
from firmware import symbols
from firmware.art.library import PICTURES, picture
from firmware.art.vector import Art
from firmware.match.set_up import NUMBERED, WITH_PICTURES
from firmware.speech.mix import UNDER_THE_VOICE
from firmware.web import limits, live
from firmware.wording import capitalised, patterns, words

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC = Path(__file__).with_name("static")
# Of the catalogue's keys that the scripts use.
_SCRIPT_KEY_PREFIXES = ("ui.", "face.", "head-start.offer", "menu.", "language")
_CONSTANTS = {
    "unknownSign": UNKNOWN,
    "ruleOff": OFF,
    "numberedPawns": NUMBERED,
    "pictureSpaces": WITH_PICTURES,
    "forgottenCloseCode": live.FORGOTTEN,
    "heartbeatSeconds": limits.HEARTBEAT_SECONDS,
    "answerSeconds": limits.ANSWER_SECONDS,
    "underTheVoice": UNDER_THE_VOICE,
}


def build_files() -> dict[str, str]:
    """Each file's text by its name, in the current language."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in _STATIC.iterdir() if path.suffix in TYPES}
    pages = {name: _with_words(text) for name, text in texts.items() if name.endswith(".html")}
    pictures = {name: _as_json(picture(name)) for name in (*PICTURES, *map(symbols.game, editions()))}
    data = {"pictures.js": pictures, "catalogue.js": patterns(*_SCRIPT_KEY_PREFIXES), "constants.js": _CONSTANTS}
    return texts | pages | {name: f"export default {json.dumps(value)};" for name, value in data.items()}


def refusal_page(files: dict[str, str], reason: str, address: str) -> str:
    """It needs no other file, because under a wrong host name those are refused too."""
    sentence = html.escape(f"{capitalised(reason)}.")
    return Template(files["refused.html"]).safe_substitute(reason=sentence, address=html.escape(address))


def _with_words(page: str) -> str:
    """Fills each `{{key}}`. Words between asterisks are set in bold."""
    return re.sub(r"\{\{(.+?)\}\}", lambda key: re.sub(r"\*(.+?)\*", r"<b>\1</b>", html.escape(words(key[1]))), page)


def _as_json(art: Art) -> dict[str, object]:
    layers = [[layer.ink, " ".join(f"{x:.1f},{y:.1f}" for x, y in layer.points)] for layer in art.layers]
    return {"layers": layers, "label": art.label, "labelY": art.label_y}
