"""Shows and says the head starts at each line-up, so that they are open for all to see."""

from typing import Any

from engine.game import Game
from engine.head_start import PARTS_OF_A_LAP
from engine.lap import LapGame
from firmware import symbols
from firmware.controller.narration.arrangement import arrangement_of, differences
from firmware.controller.narration.pages import Page, Part
from firmware.controller.narration.pawn_pages import Reason, moving_page
from firmware.match.head_starts import size_sentence
from firmware.match.history import Match
from firmware.message import message
from firmware.scene.views import Consequence
from firmware.symbols import Symbol

_HEAD_START = Reason(None, message("story.head-start"))


def size_symbols(game: Game[Any], size: float) -> tuple[Symbol, ...]:
    if not size:
        return ("car", "garage" if isinstance(game, LapGame) else "lane")
    if size in PARTS_OF_A_LAP or not isinstance(game, LapGame):
        return ("car", "hop")
    return (*symbols.repeated("car", int(size)), "lane")


def head_start_pages(match: Match) -> Part:
    """For a game or a race that has just been lined up: who has a head start, and where each of those cars goes."""
    now = arrangement_of(match)
    set_out = differences(now._replace(cars=()), now)
    pages = []
    for colour in now.pieces.colours:
        if not (size := match.head_starts.get(colour)):
            continue
        speech = (message("say.head-start", colour=colour), size_sentence(match.game, size))
        pages.append(Page(Consequence(colour, size_symbols(match.game, size), _HEAD_START.caption), speech))
        sentence_says_where = size not in PARTS_OF_A_LAP and not now.numbered
        for pawn in set_out:
            if pawn.colour == colour and pawn.move.end > 0:
                page = moving_page(now, pawn, _HEAD_START)
                pages.append(page._replace(speech=() if sentence_says_where else page.speech[1:]))
    return tuple(pages)
