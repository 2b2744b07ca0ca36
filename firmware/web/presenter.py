"""Turns the game's state into the JSON that the page draws, including the moves that led to it."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from engine.events import Move, find, legs, moves
from engine.layouts import WAITING
from firmware.match.history import Match, Step, steps_in_common
from firmware.match.numbers import number_at
from firmware.match.offers import Option
from firmware.match.saved import Saved, Snapshot
from firmware.scene.game_state import GameState, game_state_of
from firmware.web.boards import Drawing, Json, Spot, drawing_of
from firmware.web.cars import cars_by_id, spots_by_id
from firmware.web.commentary import award_cards, remark
from firmware.web.fixes import fixes_on_offer
from firmware.web.head_starts import fairer_rematch
from firmware.web.landmarks import landmark
from firmware.web.last_move import last_move
from firmware.web.menu import menu
from firmware.web.move_list import move_list
from firmware.web.players import countdown, player_cards, podium
from firmware.web.targets import targets_of
from firmware.web.truths import truths_on_offer
from firmware.web.unknown_cards import sign_groups
from firmware.web.words import car_label, move_label, option_label, sign_of, who
from firmware.wording import with_colours, words

LISTED_MOVES = 40
_MOST_ANIMATED_STEPS = 8  # a larger change is shown at once
_LONGEST_WAY = 12  # spaces; a car that goes further jumps straight there


def layout(snapshot: Snapshot) -> Json | None:
    game_state = game_state_of(snapshot.saved)
    return drawing_of(game_state, snapshot.saved.preferences.turns).layout() if game_state else None


def live_game(snapshot: Snapshot, previous: Snapshot | None) -> Json:
    """The live game, and what the page may do to it."""
    with with_colours(snapshot.saved.colours):
        return _live_game(snapshot, previous)


def _live_game(snapshot: Snapshot, previous: Snapshot | None) -> Json:
    view: Json = {"stamp": snapshot.stamp, "since": previous and previous.stamp, "saving": snapshot.saving}
    match, game_state = snapshot.saved.match, game_state_of(snapshot.saved)
    if not (match and game_state):
        return view | {"scene": None}
    drawing = drawing_of(game_state, snapshot.saved.preferences.turns)
    earlier = previous and previous.saved.match
    seen = earlier.steps if earlier and earlier.number == match.number else match.steps
    shown = scene(game_state, drawing, match, seen)
    shown |= {"remark": remark(snapshot.saved, game_state), "awards": award_cards(snapshot.saved, game_state)}
    if die := snapshot.saved.just_pop:
        shown["moves"] = list(islice(chain(move_list(game_state, die), shown["moves"]), LISTED_MOVES))
    return view | {
        "scene": shown,
        "robotWaits": game_state.turn and words("page.robot-waits", name=who(game_state.player(game_state.turn))),
        "canJustPop": game_state.offers.can_just_pop,
        "offers": list(_offers(snapshot.saved, game_state, drawing)),
        "canFollowAgain": not game_state.follows_pawns and bool(game_state.pieces.pawns),
        "canUndo": game_state.offers.can_undo,
        "truths": truths_on_offer(game_state, match),
        "menu": menu(snapshot.saved, game_state),
        "fixes": fixes_on_offer(game_state, match),
    }


def activity(snapshot: Snapshot) -> Json:
    return {
        "rolling": snapshot.activity.rolling,
        "robotWaits": snapshot.activity.robot_waits,
        "lookSeconds": snapshot.activity.look_seconds,
        "quietSeconds": snapshot.activity.quiet_seconds,
    }


def scene(game_state: GameState, drawing: Drawing, match: Match, seen: tuple[Step, ...]) -> Json:
    """The board, the players and the move list. A car that has moved since the `seen` steps has a `way` to animate."""
    return {
        "number": game_state.number,
        "title": words(f"game.{game_state.game}"),
        "colours": dict(match.colours),
        "over": game_state.turn is None,
        "colour": game_state.turn or next(iter(game_state.finished), None),
        "headline": _headline(game_state),
        "news": _news(game_state, match),
        "follows": game_state.follows_pawns,
        "pop": _last_pop(game_state),
        "players": player_cards(game_state, match),
        "podium": podium(game_state, match),
        "countdown": countdown(game_state),
        "cars": _cars(game_state, drawing, _moves_between(seen, match.steps)),
        "lastMove": last_move(game_state, drawing, match),
        "cards": drawing.cards(game_state.pieces),
        "moves": list(islice(move_list(game_state, match), LISTED_MOVES)),
    }


def _is_time_up(game_state: GameState) -> bool:
    """Under Just pop the last rounds can run out, and the game then waits to be told where the cars stand."""
    return bool(game_state.turns_left) and not any(count for _, count in game_state.turns_left)


def _headline(game_state: GameState) -> str:
    if _is_time_up(game_state):
        return words("bedtime.over")
    if game_state.turn:
        return words(f"page.due.{game_state.offers.due}", name=who(game_state.player(game_state.turn)))
    if game_state.finished:
        return words("podium.wins", name=who(game_state.player(game_state.finished[0])))
    return words("page.over")


def _news(game_state: GameState, match: Match) -> str:
    """A second line for a win or for Just pop, while the headline says whose turn it is."""
    if game_state.turn is None:
        return ""
    if _is_time_up(game_state):
        return words("page.news.time-is-up")
    if not game_state.follows_pawns:
        return words("page.news.just-pop") if game_state.pieces.pawns else ""
    if token := find(match.events_since(match.last_pop()), "token"):
        return words("page.news.race", name=who(game_state.player(token.colour)))
    return words("page.news.winner", name=who(game_state.player(game_state.finished[0]))) if game_state.finished else ""


def _last_pop(game_state: GameState) -> Json | None:
    if not (pop := game_state.last_pop):
        return None
    return pop._asdict() | {"words": words("page.popped", name=who(game_state.player(pop.colour)), face=pop.face)}


def _moves_between(old: tuple[Step, ...], new: tuple[Step, ...]) -> tuple[Move, ...]:
    kept = steps_in_common(old, new)
    if len(old) + len(new) - 2 * kept > _MOST_ANIMATED_STEPS:
        return ()
    undone, made = (legs(event for step in steps[kept:] for event in step.events) for steps in (old, new))
    return (*(Move(colour, end, start) for colour, start, end in reversed(undone)), *made)


def _cars(game_state: GameState, drawing: Drawing, moved: Sequence[Move]) -> list[Json]:
    journeys: dict[tuple[str, int], tuple[int, list[Spot]]] = {}
    for order, (colour, start, end) in enumerate(moved):
        # In an own bump, and in its undo, the car that has just arrived stays and another one leaves.
        arrives_later = any((later.colour, later.end) == (colour, start) for later in moved[order:])
        stays = start != WAITING and start in game_state.pieces.places(colour) and not arrives_later
        order, so_far = (order, []) if stays else journeys.pop((colour, start), (order, []))
        way = drawing.way(colour, start, end)
        if len(way) > _LONGEST_WAY:
            way = [way[0], way[-1]]
        journeys[colour, end] = order, so_far[:-1] + way
    cars, shown = cars_by_id(game_state), []
    spots = spots_by_id(drawing, cars)
    for car_id, (colour, number, at) in cars.items():
        spot = spots[car_id]
        car: Json = {
            "id": car_id,
            "colour": colour,
            "at": at,
            "place": game_state.board.distinct_place(at),
            "spot": spot,
        }
        if game_state.cars:
            car["number"] = number
        car["name"] = car_label(game_state, colour, at, car.get("number"))
        if journey := journeys.pop((colour, at), None):
            car |= {"order": journey[0], "way": [*journey[1][:-1], spot]}
        shown.append(car)
    return shown


def _offers(saved: Saved, game_state: GameState, drawing: Drawing) -> Iterator[Json]:
    offers = game_state.offers
    if offers.can_rematch:
        yield _button("rematch", "again")
        yield from fairer_rematch(saved, game_state)
    if offers.due == "drive":
        yield _button("drive", "robot")
    if offers.due == "sign":
        yield from sign_groups(saved)
    if offers.due in ("choice", "sign"):
        moving = [option for option in offers.options if option.events[0].moves_pawn and not sign_of(option)]
        targets = dict(zip(moving, targets_of(game_state.board, drawing, moving), strict=True))
        yield from (_option(game_state, option, targets.get(option)) for option in offers.options)
    if offers.due == "pop" and not _is_time_up(game_state):
        yield _button("pop", "pop")
    if offers.due == "pop" and offers.can_stop:
        yield _button("stop", "stop")


def _button(verb: str, art: str) -> Json:
    return {"verb": verb, "label": words(f"page.verb.{verb}"), "art": art}


def _option(game_state: GameState, option: Option, targets: list[Json] | None) -> Json:
    offer: Json = {"verb": "play", "action": option.action, "label": option_label(game_state, option)}
    first = option.events[0]
    if option.action == game_state.offers.hint:
        offer["hint"] = True
    if sign := sign_of(option):
        return offer | {"sign": sign}
    if targets:
        [(colour, start, end)] = moves([first])
        name = move_label(game_state, first, number_at(game_state.cars, colour, start))
        if number := number_at(game_state.cars, colour, start):
            offer |= {"number": number, "label": words("page.option.numbered", number=number, label=offer["label"])}
        to = game_state.board.distinct_place(end)
        via = legs(option.events)[0].end  # the same, unless that is a Warp
        car = {"colour": colour, "name": name, "at": start, "to": to, "via": via, "targets": targets}
        return offer | {"car": car, "landmark": landmark(game_state, colour, end)}
    return offer | {"art": "again" if first.kind == "again" else "stop"}
