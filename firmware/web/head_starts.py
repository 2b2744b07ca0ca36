"""Head starts on the page: Set up's choices, what the box suggests, and what a request asks for."""

from typing import Any

from engine.errors import BadSetup
from engine.head_start import HeadStarts, read_size
from engine.rules import COLOURS
from firmware.match.fairness import after_losses
from firmware.match.head_starts import given, size_name, which_head_start, with_head_starts
from firmware.match.rematch import rematch
from firmware.match.saved import Answers, Saved
from firmware.message import message
from firmware.scene.game_state import GameState
from firmware.web.boards import Json
from firmware.web.words import who
from firmware.wording import capitalised, text, words


def head_start_choices(answers: Answers) -> Json:
    """The sizes that any seat may take in this game, and the one that the box remembers for each seat."""
    everyone = answers._replace(players=COLOURS)
    game, present = everyone.to_game(), given(everyone)
    offered = {read_size(option.value) for option in which_head_start(everyone, COLOURS[0]).options}
    sizes = sorted({*offered, *present.values()})
    return {
        "choices": [[str(size), capitalised(text(size_name(game, size)))] for size in sizes],
        "values": {colour: str(present.get(colour, 0)) for colour in COLOURS},
    }


def described(answers: Answers, head_starts: HeadStarts) -> list[Json]:
    game = answers.to_game()
    return [
        {"colour": colour, "value": str(size), "label": capitalised(text(size_name(game, size)))}
        for colour, size in head_starts.items()
    ]


def fairer_rematch(saved: Saved, game_state: GameState) -> list[Json]:
    """The offer of a rematch with other head starts, if the box suggests any."""
    answers = rematch(saved)
    if not (suggested := after_losses(saved, answers)):
        return []
    changes = tuple(
        message("page.with-note", label=who(game_state.player(colour)), note=size_name(answers.to_game(), size))
        for colour, size in suggested.items()
    )
    label = words("page.verb.rematch.head-start", changes=changes)
    return [{"verb": "rematch", "head_start": suggested, "label": label, "art": "bolt"}]


def with_requested_head_starts(answers: Answers, body: dict[str, Any], for_others: HeadStarts) -> Answers:
    """`for_others` is for the colours that the request leaves out. Raises BadSetup."""
    asked = body.get("head_start", {})
    if not (isinstance(asked, dict) and all(type(size) in (int, float) for size in asked.values())):
        raise BadSetup("head_start must give each colour a number")
    whole = {colour: int(size) for colour, size in asked.items() if isinstance(size, float) and size.is_integer()}
    changed = {**for_others, **asked, **whole}
    return with_head_starts(answers, changed) if changed else answers
