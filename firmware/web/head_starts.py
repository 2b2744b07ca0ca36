"""Head starts on the page: Set up's choices, what the box suggests, and what a request asks for."""

from typing import Any

from engine.errors import BadSetup
from engine.head_start import HeadStarts, read_size
from engine.rules import COLOURS
from firmware.match.fairness import after_losses, for_the_players
from firmware.match.head_starts import given, size_name, with_head_starts
from firmware.match.rematch import rematch
from firmware.match.saved import Answers, Saved
from firmware.match.set_up import which_head_start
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


def suggested_in_set_up(saved: Saved, form: Answers) -> list[Json]:
    """A run of losses moves on from the last game's head starts, or else each yes would bring a larger offer."""
    last, game = saved.answers, form.to_game()
    as_before = form._replace(head_starts=last.head_starts, race_head_starts=last.race_head_starts)
    return [
        {"colour": colour, "value": str(size), "label": capitalised(text(size_name(game, size)))}
        for colour, size in (after_losses(saved, as_before) or for_the_players(form)).items()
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
    gives_more = any(size > given(answers).get(colour, 0) for colour, size in suggested.items())
    key = "page.verb.rematch.head-start" if gives_more else "page.verb.rematch.less-head-start"
    return [{"verb": "rematch", "head_start": suggested, "label": words(key, changes=changes), "art": "bolt"}]


def with_requested_head_starts(answers: Answers, body: dict[str, Any], for_others: HeadStarts) -> Answers:
    """`for_others` is for the colours that the request leaves out. Raises BadSetup."""
    asked = body.get("head_start", {})
    if not (isinstance(asked, dict) and all(type(size) in (int, float) for size in asked.values())):
        raise BadSetup("head_start must give each colour a number")
    whole = {colour: int(size) for colour, size in asked.items() if isinstance(size, float) and size.is_integer()}
    changed = {**for_others, **asked, **whole}
    return with_head_starts(answers, changed) if changed else answers
