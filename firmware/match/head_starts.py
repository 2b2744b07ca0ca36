"""The head starts that set-up offers and remembers, and how they are placed in a game."""

from fractions import Fraction
from typing import Any

from engine.errors import BadSetup, unknown
from engine.events import find
from engine.game import Game
from engine.head_start import PARTS_OF_A_LAP, HeadStarts, check_size, sizes
from engine.lap import LapGame
from engine.rules import COLOURS
from firmware.match.history import Match
from firmware.match.saved import Answers
from firmware.match.track import has_track
from firmware.message import Message, message


def given(answers: Answers) -> dict[str, float]:
    """Those of the game that the answers would start. One that is too large for so few cars is cut down to fit."""
    game, remembered = answers.to_game(), _remembered(answers)
    fitted = {colour: max(size for size in sizes(game) if size <= remembered.get(colour, 0)) for colour in game.players}
    return {colour: size for colour, size in fitted.items() if size}


def with_head_starts(answers: Answers, changed: HeadStarts) -> Answers:
    """Other colours keep theirs, and 0 takes one away. Raises BadSetup."""
    game = answers.to_game()
    for colour, size in changed.items():
        if colour not in COLOURS:
            raise BadSetup(unknown("colour", colour, COLOURS))
        if size and colour not in game.players:
            raise BadSetup(f"{colour} is not playing, so it cannot have a head start")
        check_size(game, colour, size)
    merged = {colour: size for colour, size in {**_remembered(answers), **changed}.items() if size}
    return (
        answers._replace(race_head_starts=merged) if has_track(answers.game) else answers._replace(head_starts=merged)
    )


def _remembered(answers: Answers) -> HeadStarts:
    return answers.race_head_starts if has_track(answers.game) else answers.head_starts


def size_name(game: Game[Any], size: float) -> Message:
    """Such as "1 car", "1/2 lap" or "8 cards"."""
    if size in PARTS_OF_A_LAP:
        return message("head-start.size.lap", part=str(Fraction(size)))
    return message(f"head-start.size.{_unit(game)}", count=int(size)) if size else message("head-start.size.none")


def size_sentence(game: Game[Any], size: float) -> Message:
    if size in PARTS_OF_A_LAP:
        return message(f"say.head-start.quarters-{int(4 * size)}")
    return message(f"say.head-start.{_unit(game)}", count=int(size)) if size else message("say.head-start.none")


def _unit(game: Game[Any]) -> str:
    return "cars" if isinstance(game, LapGame) else "cards"


def line_up(match: Match, answers: Answers) -> Match:
    """A new game, with its head starts placed as a part of its opening."""
    match = _place(match._replace(head_starts=given(answers)))
    return match._replace(opening=len(match.steps))


def line_up_next_race(match: Match) -> Match:
    """Places the head starts again, if a race of Race Champions has just been won."""
    return _place(match) if find(match.last_events, "token") and not match.over else match


def _place(match: Match) -> Match:
    action = match.head_start_action(match.position)
    return match.play(action) if action else match
