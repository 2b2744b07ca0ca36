"""What the page's menu offers now. A list of choices has a `title`, and each choice a `value` and a `label`."""

from collections.abc import Iterable

from engine.rules import LEVELS, LITTLE
from firmware.match import joining
from firmware.match.bedtime import are_last_rounds
from firmware.match.saved import Saved
from firmware.match.set_up import PERSON, sitter_name
from firmware.match.track import has_track
from firmware.message import Message, message
from firmware.scene.game_state import GameState, Player
from firmware.web.boards import Json
from firmware.web.players import standing_cards
from firmware.web.words import who
from firmware.wording import capitalised, text, words

SITTERS = (PERSON, LITTLE, *LEVELS)


def menu(saved: Saved, game_state: GameState) -> Json:
    assert saved.match
    offers, is_counting = game_state.offers, are_last_rounds(saved)
    joiners = [_joiner(saved, game_state, colour) for colour in offers.free_seats]
    sitters = [_sitter(saved, game_state, colour) for colour in offers.swappable]
    no_seat = _choice(None, message("page.menu.no-seat"))
    no_seat |= {"drivers": _list("page.menu.played-by", [_choice(PERSON, sitter_name(PERSON)) | {"name": ""}])}
    return {
        "canCallLastRounds": offers.can_finish and not is_counting,
        "canPlayOn": is_counting,
        "canFinish": offers.can_finish,
        "canStartAgain": saved.answers_played and bool(game_state.board.pawns_each),
        "hasTrack": has_track(game_state.game),
        "standing": standing_cards(game_state, saved.match),
        "standingNote": _standing_note(game_state),
        "join": _list("join.who", joiners or [no_seat | {"places": _places(can_catch_up=False)}]),
        "swap": _list("swap.which", sitters or [no_seat]),
    }


def _standing_note(game_state: GameState) -> str:
    if game_state.follows_pawns:
        return ""
    return words("page.menu.cars-unknown" if game_state.board.pawns_each else "page.game.only-pops")


def _joiner(saved: Saved, game_state: GameState, colour: str) -> Json:
    drivers = _drivers(saved, colour, SITTERS if game_state.board.pawns_each else (PERSON,))
    places = _places(can_catch_up=bool(joining.catch_up_places(saved, colour)))
    return _choice(colour, message(f"colour.{colour}")) | {"drivers": drivers, "places": places}


def _sitter(saved: Saved, game_state: GameState, colour: str) -> Json:
    """Whoever plays the seat now comes last, and is there for a change of name."""
    player = game_state.player(colour)
    present = player.level or PERSON
    drivers = _drivers(saved, colour, sorted(SITTERS, key=lambda kind: kind == present))
    called = message("page.menu.named", name=player.name, colour=colour) if player.name else message(f"colour.{colour}")
    return _choice(colour, message("page.with-note", label=called, note=sitter_name(present))) | {"drivers": drivers}


def _drivers(saved: Saved, colour: str, kinds: Iterable[str]) -> Json:
    """Each has the `name` that the seat goes by unless one is typed."""
    choices = []
    for kind in kinds:
        driver = None if kind == PERSON else kind
        name = who(Player(colour, joining.name_for(saved, colour, driver), driver))
        choices.append(_choice(kind, sitter_name(kind)) | {"name": name})
    return _list("page.menu.played-by", choices)


def _places(can_catch_up: bool) -> Json:
    near, at_start = _choice(True, message("join.near-last")), _choice(False, message("join.at-start"))
    return _list("join.where", [near, at_start] if can_catch_up else [at_start])


def _choice(value: str | bool | None, label: Message) -> Json:
    return {"value": value, "label": capitalised(text(label))}


def _list(title_key: str, choices: list[Json]) -> Json:
    return {"title": words(title_key), "choices": choices}
