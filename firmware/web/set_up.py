"""Set-up's questions as a form, and what its answers mean."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any

from engine import deck
from engine.catalogue import new_game
from engine.errors import BadSetup, unknown
from engine.record import check_name
from engine.rules import COLOURS, LEVELS, LITTLE
from firmware.match import track
from firmware.match.saved import Answers
from firmware.match.set_up import Option, SetUpQuestion, rule_questions, which_game, which_pawns, who_sits, who_starts
from firmware.web import guard
from firmware.web.boards import Json
from firmware.web.words import signs
from firmware.wording import capitalised, text, words


def form(last: Answers) -> Json:
    return {
        "games": [_game(last._replace(game=game.value), game) for game in which_game(last).options],
        "game": last.game,
        "seats": [_seat(last, colour) for colour in COLOURS],
        "robots": LEVELS,
        "starter": _question(who_starts(last)),
        "pawns": _question(which_pawns(last)),
        "track": last.track or track.BLANK,
        "signs": signs(),
        "known": [words("page.track.known", count=count, cards=deck.CARDS) for count in range(deck.CARDS + 1)],
    }


def _game(answers: Answers, game: Option) -> Json:
    rules = [_question(question) for question in rule_questions(answers)]
    return {"name": game.value, "title": text(game.label), "hasTrack": track.has_track(game.value), "rules": rules}


def _seat(answers: Answers, colour: str) -> Json:
    owner = "robot" if answers.drivers.get(colour) in LEVELS else "person"
    return {
        "colour": colour,
        "kind": _question(who_sits(answers, colour)),
        "names": {"person": "", "robot": "", owner: answers.names.get(colour, "")},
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
    game = new_game(guard.text(body, "game"), guard.texts(body, "players"), guard.named_texts(body, "rules"))
    names, drivers = guard.named_texts(body, "names"), guard.named_texts(body, "drivers")
    for kind, given, known in (
        ("colour", [*names, *drivers], COLOURS),
        ("driver", drivers.values(), (LITTLE, *LEVELS)),
    ):
        for word in given:
            if word not in known:
                raise BadSetup(unknown(kind, word, known))
    if laid := guard.texts(body, "track"):
        deck.check_track(laid)
        last = track.with_track(last, laid)
    names = _checked_names(names, game.players)
    if not isinstance(numbered := body.get("numbered_cars", last.numbered_cars), bool):
        raise BadSetup("numbered_cars must be true or false")
    last = last._replace(numbered_cars=numbered)
    rules = {**last.rules, game.name: dict(game.rules)}
    return last._replace(game=game.name, players=game.players, names=names, drivers=drivers, rules=rules)


def _checked_names(typed: Mapping[str, str], players: Sequence[str]) -> dict[str, str]:
    """An empty seat's name is remembered if it will do, and never stops a game. Raises BadSetup."""
    names = {}
    for colour, name in typed.items():
        try:
            names[colour] = check_name(name)
        except BadSetup:
            if colour in players:
                raise
    return {colour: name for colour, name in names.items() if name}


def lengths(body: dict[str, Any], last: Answers) -> Json:
    """The question about the game's length, whose minutes follow the form's players and rules. Raises BadSetup."""
    questions = [question for question in rule_questions(answers(body, last)) if question.kind == "cars"]
    return {"rules": [_question(question) for question in questions]}


def hint(body: dict[str, Any]) -> Json:
    """What may be a slip in a track, under the form's rules. Raises BadSetup."""
    laid = guard.texts(body, "track")
    deck.check_track(laid)
    return {"hint": text(track.hint(laid, guard.named_texts(body, "rules")) or "")}


def dealt(body: dict[str, Any]) -> Json:
    """The cards given, or else the printed deck, with no two of a kind side by side. Raises BadSetup."""
    return {"track": deck.deal(guard.texts(body, "cards") or deck.OUR_DECK, SystemRandom())}
