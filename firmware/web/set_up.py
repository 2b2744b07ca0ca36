"""Set-up's questions as a form, and what its answers mean."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any

from engine import deck
from engine.catalogue import new_game
from engine.editions import editions
from engine.errors import BadSetup, either, quoted, unknown
from engine.record import check_name
from engine.rules import COLOURS, LEVELS, LITTLE, OTHER_COLOURS
from firmware.match import track
from firmware.match.game_length import length_of
from firmware.match.head_starts import given
from firmware.match.saved import Answers, Saved
from firmware.match.seats import reseat
from firmware.match.set_up import (
    NOBODY,
    PERSON,
    Option,
    SetUpQuestion,
    board_rules,
    rule_questions,
    which_colour,
    which_game,
    which_pawns,
    which_spaces,
    who_sits,
    who_starts,
    with_game,
)
from firmware.scene.game_state import Player, game_state_of
from firmware.web import guard
from firmware.web.boards import Json
from firmware.web.head_starts import head_start_choices, suggested_in_set_up, with_requested_head_starts
from firmware.web.words import signs
from firmware.wording import capitalised, text, words


def form(last: Answers, pop_seconds: float | None = None) -> Json:
    return {
        "games": [_game(with_game(last, game.value), game, pop_seconds) for game in which_game(last).options],
        "game": last.game,
        "colours": {colour: _colour(colour) for colour in (*COLOURS, *OTHER_COLOURS)},
        "separator": words("list.separator"),
        "pawns": _question(which_pawns(last)),
        "track": last.track or track.BLANK,
        "signs": signs(),
        "known": [words("page.track.known", count=count, cards=deck.CARDS) for count in range(deck.CARDS + 1)],
    }


def game_in_play(saved: Saved) -> Json | None:
    """The race that could be given a track, and the tracks that it has been given and that have not been undone."""
    match = saved.in_play
    if match is None or match.over or not track.has_track(match.game.name):
        return None
    return {"number": match.number, "tracks": [action for action in match.actions if action.startswith("track ")]}


def unfinished_game(saved: Saved) -> int | None:
    """The number of the game that a new one would cut short. A game in which nothing has happened is no loss."""
    whole, game_state = saved.without_just_pop().match, game_state_of(saved)
    return whole.number if whole and whole.was_played and game_state and game_state.turn is not None else None


def _game(answers: Answers, game: Option, pop_seconds: float | None) -> Json:
    on_board, questions = ["seats", "die", *board_rules(answers)], rule_questions(answers, pop_seconds)
    return {
        "name": game.value,
        "title": text(game.label),
        "hasTrack": track.has_track(game.value),
        "hasPicture": bool(board_rules(answers)),
        "asksPawns": any(question.kind == "cars" for question in questions),
        "spaces": _question(which_spaces(answers.has_pictures)) if answers.may_have_pictures else None,
        "seats": [_seat(answers, colour) for colour in COLOURS],
        "headStarts": _head_starts(answers, questions),
        "starter": _question(who_starts(answers)),
        "rules": [
            _question(question)
            | {"onBoard": question.name in on_board, "needs": question.needs, "listsSeats": question.kind == "seats"}
            | {"diceFor": dict(question.dice_for)}
            for question in questions
        ],
        "colours": {seat: _question(which_colour(answers, seat)) for seat in COLOURS},
    }


def _head_starts(answers: Answers, questions: Sequence[SetUpQuestion]) -> Json:
    """By the number of cars, or under "" for a game that does not ask it. Just a die has none."""
    if counts := [option.value for question in questions if question.kind == "cars" for option in question.options]:
        return {count: head_start_choices(answers.with_rule("cars", count)) for count in counts}
    return {"": head_start_choices(answers)} if answers.to_game().board.pawns_each else {}


def _seat(last: Answers, colour: str) -> Json:
    question = who_sits(last, colour)
    occupants = {option.value: _occupant(last, colour, option.value) for option in question.options}
    return {"colour": colour, "kind": _question(question), "occupants": occupants}


def _occupant(last: Answers, colour: str, kind: str) -> Json:
    """What follows from giving the seat to that kind of player, including the name that the box would keep for it."""
    seated = reseat(last, () if kind == NOBODY else (colour,), {} if kind in (PERSON, NOBODY) else {colour: kind})
    driver = seated.drivers.get(colour)
    return {
        "plays": kind != NOBODY,
        "driver": driver,
        "role": "robot" if Player(colour, None, driver).is_robot else "person",
        "name": seated.names.get(colour, ""),
    }


def _colour(colour: str) -> Json:
    """The labels for a seat whose pawns have that colour."""
    return {
        "word": words(f"colour.{colour}"),
        "kindTitle": capitalised(words("set-up.seat", colour=colour)),
        "headStartTitle": words("page.head-start-for", colour=colour),
        "nameTitle": words("page.name", colour=colour),
        "unnamed": {"person": words("page.person", colour=colour), "robot": words("page.robot", colour=colour)},
    }


def _question(question: SetUpQuestion) -> Json:
    choices = [[option.value, capitalised(_label(option))] for option in question.options]
    title = capitalised(text(question.title))
    return {"name": question.name, "title": title, "value": question.present, "choices": choices}


def _label(option: Option) -> str:
    return words("page.with-note", label=option.label, note=option.note) if option.note else text(option.label)


def answers(body: dict[str, Any], last: Answers) -> Answers:
    """What the form says, on top of what the box remembers about other games. Raises BadSetup."""
    board, given_rules = guard.read_text(body, "game"), guard.read_text_map(body, "rules")
    if not (edition := editions().get(board)):
        raise BadSetup(unknown("game", board, editions()))
    game = new_game(edition.game, guard.read_text_list(body, "players"), {**edition.rules, **given_rules})
    names, drivers = guard.read_text_map(body, "names"), guard.read_text_map(body, "drivers")
    for kind, typed, known in (
        ("colour", [*names, *drivers], COLOURS),
        ("driver", drivers.values(), (LITTLE, *LEVELS)),
    ):
        for word in typed:
            if word not in known:
                raise BadSetup(unknown(kind, word, known))
    if laid := guard.read_text_list(body, "track"):
        deck.check_track(laid)
        last = track.with_track(last, laid)
    names = _checked_names(names, game.players)
    last = last._replace(numbered_cars=guard.read_yes_or_no(body, "numbered_cars", last.numbered_cars))
    rules = {**last.rules, board: dict(game.rules)}
    last = with_game(last, board)._replace(players=game.players, names=names, drivers=drivers, rules=rules)
    last = last.with_pictures(guard.read_yes_or_no(body, "picture_spaces", last.has_pictures))
    if "colours" in body:
        last = last.with_colours(_checked_colours(guard.read_text_map(body, "colours")))
    last = with_requested_head_starts(last, body, for_others=dict.fromkeys(given(last), 0))
    return last.with_board_matched() if given_rules.keys() >= set(board_rules(last)) else last


def _checked_colours(colours: Mapping[str, str]) -> Mapping[str, str]:
    """Raises BadSetup."""
    for seat, colour in colours.items():
        if seat not in COLOURS:
            raise BadSetup(unknown("seat", seat, COLOURS))
        if colour not in (seat, *OTHER_COLOURS):
            raise BadSetup(f"{seat} cannot be called {quoted(colour)}: use {either((seat, *OTHER_COLOURS))}")
        if list(colours.values()).count(colour) > 1:
            raise BadSetup(f"two seats are called {colour}", why="colour-twice", colour=colour)
    return colours


def _checked_names(typed: Mapping[str, str], players: Sequence[str]) -> dict[str, str]:
    """An empty seat's name is remembered if it is valid, and never stops a game. Raises BadSetup."""
    names = {}
    for colour, name in typed.items():
        try:
            names[colour] = check_name(name)
        except BadSetup:
            if colour in players:
                raise
    return {colour: name for colour, name in names.items() if name}


def advice(body: dict[str, Any], saved: Saved) -> Json:
    """What follows from the form's players and rules: the minutes, and the head starts to suggest. Raises BadSetup."""
    asked = answers(body, saved.answers)
    questions = [question for question in rule_questions(asked, saved.pop_seconds) if question.kind == "cars"]
    length = length_of(asked, saved.pop_seconds)
    return {
        "rules": [_question(question) for question in questions],
        "length": words("page.length", length=length) if length else "",
        "headStarts": suggested_in_set_up(saved, asked),
    }


def hint(body: dict[str, Any]) -> Json:
    """A likely mistake in a track, under the form's rules, and the card to underline. Raises BadSetup."""
    laid = guard.read_text_list(body, "track")
    deck.check_track(laid)
    if not (found := track.hint(laid, guard.read_text_map(body, "rules"))):
        return {"hint": "", "card": None}
    return {"hint": words(f"page.{found.key}"), "card": dict(found.arguments)["card"]}


def deal_track(body: dict[str, Any]) -> Json:
    """The cards given, or else the printed deck, with no two of a kind side by side. Raises BadSetup."""
    return {"track": deck.deal(guard.read_text_list(body, "cards") or deck.OUR_DECK, SystemRandom())}
