"""The settings that the box starts with. A broken file never stops it."""

from contextlib import suppress
from pathlib import Path

from firmware.durable import write_file
from firmware.settings.model import Settings

LAST_GOOD = "last-good-settings.toml"


def load(path: Path | None, state: Path) -> tuple[Settings, str | None]:
    """The file's settings and None; or else the last good ones or the defaults, and the problem for the panel."""
    if path is None:
        return Settings(), None
    from firmware.settings.reader import LARGEST_FILE, parse_settings
    from firmware.textfile import TextError, read_text

    try:
        text = read_text(path, LARGEST_FILE)
        settings = parse_settings(text)
    except TextError as problem:
        with suppress(TextError):  # as UTF-8, the copy can be three times the size of the original
            return parse_settings(read_text(state / LAST_GOOD, 3 * LARGEST_FILE)), str(problem)
        return Settings(), str(problem)
    with suppress(OSError):
        _keep(text.encode(), state / LAST_GOOD)
    return settings, None


def _keep(data: bytes, copy: Path) -> None:
    """Writes only what has changed, to spare the card."""
    with suppress(OSError):
        if copy.stat().st_size == len(data) and copy.read_bytes() == data:
            return
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_file(copy, data)
