"""Tells of the last rounds, and of who is ahead."""

from firmware import symbols
from firmware.controller.narration.narrator import Report, ReportKind
from firmware.controller.narration.pages import parts_of, report_in_parts
from firmware.match.history import Match
from firmware.match.last_turns import ROUNDS
from firmware.match.standing import Rank, standing
from firmware.message import message
from firmware.scene.scene import Speech
from firmware.scene.views import Consequence, Picture, Placed, Standing
from firmware.symbols import Symbol


def call(on: bool, is_undo: bool) -> Report:
    """The last rounds have been called, or called off."""
    if on:
        picture = Consequence(None, symbols.repeated("moon", ROUNDS), message("menu.last-rounds"))
        speech: Speech = (message("say.last-rounds"),)
    else:
        picture = Consequence(None, ("undo" if is_undo else "no", "moon"), message("menu.last-rounds-off"))
        speech = (message("say.last-rounds-off"),)
    report = Report("last-rounds", (picture,), speech, page_speech=(speech,))
    return report._replace(sounds=("undo",), kind=ReportKind.UNDO) if is_undo else report


def finish_undone() -> Report:
    picture, speech = Consequence(None, ("undo", "car"), message("story.undone.stopped")), (message("say.undone"),)
    return Report("put-back", (picture,), speech, ("undo",), kind=ReportKind.UNDO, page_speech=(speech,))


def followed_by(news: Report, report: Report) -> Report:
    first, *more = parts_of(report)
    return report_in_parts(news.name, [(*parts_of(news)[0], *first), *more])


def say_turns_left(turns: int) -> Speech:
    return (message(f"say.turns-left.{turns}"),) if turns else ()


def say_places(order: tuple[str, ...]) -> list[Speech]:
    return [(message(f"say.place.{place}"), message("say.name", colour=each)) for place, each in enumerate(order, 1)]


def standing_pages(match: Match) -> list[tuple[Picture, Speech]]:
    """Everybody in order, and then each player with the reason for that place."""
    ranks, has_tokens = standing(match), bool(match.board.tokens_to_win)
    prize: Symbol = "cup" if has_tokens else "car"
    order = tuple(said for place in say_places(tuple(rank.colour for rank in ranks)) for said in place)
    each = [(Placed(place, rank, prize), _say_rank(rank, has_tokens)) for place, rank in enumerate(ranks, 1)]
    return [(Standing(ranks, prize), order), *each]


def _say_rank(rank: Rank, has_tokens: bool) -> Speech:
    tie_break = (message(f"say.ahead.{rank.tie_break}"),) if rank.tie_break else ()
    if has_tokens:
        return message(f"say.holds-{rank.home}", colour=rank.colour), *tie_break
    in_lane = message("say.cars-in-lane", count=rank.home) if rank.home else message("say.none-in-lane")
    return message("say.name", colour=rank.colour), in_lane, *tie_break
