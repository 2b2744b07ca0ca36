"""Everything that a family needs on paper for one game."""

from collections.abc import Mapping
from typing import Any

from engine.game import Game
from firmware.match.saved import NOTHING
from firmware.printing import cards, lap_board, number_stickers, pieces, rules_card, rules_text
from firmware.printing.lap_layout import Layout
from firmware.printing.sheets import Sheet


def sheets_for(game: Game[Any], usual: Mapping[str, str] = NOTHING) -> list[Sheet]:
    """All four colours are drawn, whoever is playing. `usual` has the rules that belong to the edition."""
    rules = rules_card.sheet(game, rules_text.topics(game), usual)
    board, numbers = game.board, []
    if board.shape == "ring":
        track, space = cards.sheets(board), float(cards.CAR_SPACE)
    else:
        layout = Layout(board)
        track, space = lap_board.sheets(layout), layout.space
    if board.pawns_each > 1:
        numbers = [number_stickers.sheet(board)]
    cars = pieces.sheet(board.seats, board.pawns_each, space)
    return [*track, cars, *numbers, rules]
