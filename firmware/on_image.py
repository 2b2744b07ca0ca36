"""Builds the box as it is on the card image: with its SD card's jobs, and with Wi-Fi for its page."""

from collections.abc import Callable
from pathlib import Path

from firmware.box import Box, Parts
from firmware.image.requests import AskHelper, ask_helper
from firmware.image.system import System
from firmware.outputs.sd_card import SdCardLink
from firmware.outputs.wifi import PageOverWifi
from firmware.outputs.worker import InBackground, start_worker


def make_box(
    parts: Parts,
    state: Path,
    system: System = System(),  # noqa: B008 - it is a tuple
    ask: AskHelper = ask_helper,
    worker: Callable[[str], InBackground] = start_worker,
) -> Box:
    assert parts.page
    sd_card = SdCardLink(system, ask, worker("sd-card"))
    page = PageOverWifi(parts.page, parts.settings.wifi, state, ask, worker("wifi"))
    box = Box(parts._replace(notices=[*sd_card.news, *parts.notices], page=page, sd_card=sd_card))
    sd_card.serve(box)
    page.serve(box)
    return box
