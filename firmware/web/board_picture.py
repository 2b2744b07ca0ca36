"""The picture in Set up that a family checks against its board: the colour order, the lap and the die together."""

from random import Random
from typing import Any

from engine.rules import COLOURS
from firmware.match.commands import Start
from firmware.match.history import RED_ONE
from firmware.match.perform import perform
from firmware.match.saved import Saved
from firmware.scene.game_state import game_state_of
from firmware.web import set_up
from firmware.web.boards import Json, drawing_of


def board_picture(body: dict[str, Any], saved: Saved) -> Json:
    """The board that the form describes, with every seat, the same way up as on the table. Raises BadSetup."""
    answers, chance = set_up.answers(body | {"players": list(COLOURS)}, saved.answers), Random(0)
    game_state = game_state_of(perform(Saved(), Start(answers), chance.choice, chance))
    assert game_state
    is_red = game_state.board.red_one
    return {
        "layout": drawing_of(game_state, saved.preferences.turns).scenery(),
        "faces": [RED_ONE if is_red and face == "1" else face for face in answers.to_game().faces],
    }
