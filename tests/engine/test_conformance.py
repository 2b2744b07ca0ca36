"""What every edition promises, checked at each step of seeded games with random rules, players, fixes and joins."""

import json
from collections import Counter
from functools import cache
from random import Random
from typing import get_args

import pytest

from engine import IllegalAction, Record, new_game, read_record, write_record
from engine.deck import SIGNS, road_block
from engine.drivers import choose, rank
from engine.editions import NAMED, editions
from engine.events import Kind
from engine.lap import LapGame
from engine.rules import COLOURS, DRIVERS
from engine.simulation import Step
from tests.engine.games import random_rules

SEEDS = range(40)
MOST_STEPS = 20_000
FIX_CHANCE = 0.05
NONSENSE = ("", "pop", "pop 0", "pop 7", "move", "move 99", "move -1", "sign", "sign ?", "fix", "honk", "POP 1", "\0")
TURN_ACTIONS = (
    *("enter", "stay", "again", "sign oil", "pop flag"),
    *(f"pop {number}" for number in range(1, 7)),
    *(f"move {number}" for number in range(32)),
)

BOARDS = {name: edition for name, edition in editions().items() if edition.kind.needs_players}
LAP_BOARDS = [name for name, edition in BOARDS.items() if issubclass(edition.kind, LapGame)]


def for_each(names):
    """Each game is in the quick tests, and its named editions are in the sweep."""
    cases = [pytest.param(name, marks=pytest.mark.sweep if name in NAMED else ()) for name in names]
    return pytest.mark.parametrize("name", cases)


every_game, lap_games = for_each(BOARDS), for_each(LAP_BOARDS)


def pawns(game, position):
    players = game.describe(position)["players"]
    return {colour: player["cars"] if "cars" in player else [player["space"]] for colour, player in players.items()}


def legal_actions(game, position):
    asks_for_a_sign = position.options and not game.is_choice(position)
    unnamed = ("sign ?", *["go"] * (game.rules["limit_roll"] == "landing")) if asks_for_a_sign else ()
    return (*position.options, *unnamed) or tuple(f"pop {face}" for face in game.faces)


def random_fix(game, position, chance):
    colour = chance.choice(game.seated(position))
    fix = f"fix {colour} {chance.choice(pawns(game, position)[colour])} {chance.randint(-1, 42)}"
    fixes = [fix, f"turn {colour}", f"card {chance.randint(1, 41)} {chance.choice(SIGNS)}", f"drop {colour}"]
    places = (str(chance.choice([car, chance.randint(-1, 32)])) for car in pawns(game, position)[colour])
    fixes += [" ".join(["place", colour, *places]), f"tokens {colour} {chance.randint(0, 2)}"]
    fixes += [f"join {chance.choice(game.free_seats(position) or COLOURS)}", "finish"]
    return chance.choices(fixes, [20, 5, 5, 3, 10, 2, 12, 0.7])[0]


def play_at_random(game, chance, fix_chance):
    position = game.start
    for _ in range(MOST_STEPS):
        fixing = chance.random() < fix_chance
        action = random_fix(game, position, chance) if fixing else chance.choice(legal_actions(game, position))
        try:
            after, events = game.play(position, action)
        except IllegalAction:
            if fixing:
                continue
            raise
        if road_block(
            game.pieces(after).signs
        ):  # no car can pass one under `detour_sign=on`, so the game could not end
            continue
        yield Step(position, action, after, events)
        if after.turn is None:
            return
        position = after


@cache
def played(name):
    """Games and their steps. Every second game has fixes in it, and a named edition's first few have no house rule."""
    games, edition = [], BOARDS[name]
    for seed in SEEDS if name == edition.game else SEEDS[:12]:
        chance = Random(f"{name} {seed}")
        rules = random_rules(name, chance) if name == edition.game or seed >= 4 else edition.rules
        game = new_game(edition.game, chance.sample(COLOURS, chance.randint(2, 4)), rules)
        games.append((game, list(play_at_random(game, chance, FIX_CHANCE * (seed % 2)))))
    return games


def each_step(name, every=1):
    return ((game, step) for game, steps in played(name) for step in steps[::every])


@every_game
def test_every_game_ends_and_then_refuses_everything(name):
    for game, steps in played(name):
        end = steps[-1].after
        assert (end.turn, end.options, end.face) == (None, (), None)
        assert end.finished
        for action in (*TURN_ACTIONS, f"turn {game.players[0]}"):
            with pytest.raises(IllegalAction, match="over"):
                game.play(end, action)


@every_game
def test_the_turn_is_always_with_someone_who_is_racing(name):
    for game, step in each_step(name):
        assert step.before.turn in game.racing(step.before)


@every_game
def test_a_question_has_two_or_more_different_answers_and_a_pop_behind_it(name):
    for game, (position, *_) in each_step(name):
        assert len(set(position.options)) == len(position.options) != 1
        assert position.face in (game.faces if position.options else [None])


@every_game
def test_the_box_asks_only_when_the_answers_lead_to_different_positions(name):
    for game, (position, *_) in each_step(name, every=3):
        moves = [game.play(position, action) for action in position.options]
        # On a lap of 8 or 12, a car can warp back to where it stood.
        ends = [after for after, (move, *_) in moves if move.detail != "warp" or move.start != move.end]
        assert len(set(ends)) == len(ends)
        assert position.options or not game.is_choice(position)


def unlisted_actions(game, position):
    """A sign that the box asks about may be left unknown, although that is not among the options."""
    return ["sign ?"] if position.options and not game.is_choice(position) else []


@every_game
def test_an_illegal_action_raises_one_line_and_changes_nothing(name):
    for game, step in each_step(name, every=100):
        for action in {*NONSENSE, *TURN_ACTIONS} - {
            *legal_actions(game, step.before),
            *unlisted_actions(game, step.before),
        }:
            with pytest.raises(IllegalAction) as refusal:
                game.play(step.before, action)
            assert str(refusal.value).isprintable()
        assert game.play(step.before, step.action) == (step.after, step.events)


@pytest.mark.sweep
@every_game
def test_the_same_actions_give_the_same_end_in_a_new_game(name):
    for game, steps in played(name):
        twin = new_game(game.name, game.players, game.rules)
        position = twin.start
        for step in steps:
            position, _ = twin.play(position, step.action)
        assert position == steps[-1].after


@every_game
def test_a_position_survives_json(name):
    for game, step in each_step(name, every=3):
        restored = game.restore(json.loads(json.dumps(step.after._asdict())))
        assert (restored, hash(restored)) == (step.after, hash(step.after))


@every_game
def test_a_description_is_plain_json_with_the_stable_keys(name):
    for game, step in each_step(name, every=20):
        described = game.describe(step.after)
        assert json.loads(json.dumps(described)) == described
        assert {"turn", "options", "finished", "players"} <= set(described)


@every_game
def test_moving_pawns_as_the_events_say_gives_the_next_position(name):
    for game, step in each_step(name):
        waiting = [-1] * game.board.pawns_each if isinstance(game, LapGame) else [0]
        moved = {event.colour: waiting for event in step.events if event.kind == "joined"} | pawns(game, step.before)
        for event in step.events:
            if event.moves_pawn:
                moved[event.colour].remove(event.start)
                moved[event.colour].append(event.end)
        assert {colour: sorted(cars) for colour, cars in moved.items()} == pawns(game, step.after)


@every_game
def test_every_action_reports_something_and_every_place_is_announced(name):
    for _, step in each_step(name):
        assert step.events
        placed = [colour for colour in step.after.finished if colour not in step.before.finished]
        announced = [(event.colour, event.detail) for event in step.events if event.kind == "finished"]
        assert announced == [(colour, str(step.after.finished.index(colour) + 1)) for colour in placed]


@every_game
def test_the_last_player_left_wins(name):
    game = new_game(BOARDS[name].game, ["red", "green"], BOARDS[name].rules)
    end, _ = game.play(game.start, "drop red")
    assert (end.turn, end.finished, end.dropped) == (None, ("green",), ("red",))


def steps_of(name, verb):
    return [(game, step) for game, step in each_step(name) if step.action.split()[0] == verb]


@every_game
def test_a_join_moves_nobody_else_and_leaves_the_turn_and_its_roll(name):
    joins = steps_of(name, "join")
    assert len(joins) >= 2
    for game, (before, action, after, _) in joins:
        colour = action.split()[1]
        assert (after.turn, after.options, after.face) == (before.turn, before.options, before.face)
        assert set(game.racing(after)) - set(game.racing(before)) == {colour}
        assert pawns(game, after) == pawns(game, before) | {colour: pawns(game, after)[colour]}
        assert max(pawns(game, after)[colour]) <= 0
        assert colour not in game.pieces(after).tokens


@every_game
def test_the_turn_goes_clockwise_through_everyone_who_is_racing(name):
    for game, (before, action, after, events) in each_step(name):
        kinds = {event.kind for event in events}
        is_plain = not (before.options or after.options or kinds & {"again", "missed", "token"})
        if action.startswith("pop") and is_plain and after.turn:
            at = game.seats.index(before.turn)
            later = [game.seats[(at + step) % 4] for step in (1, 2, 3)]
            assert after.turn == next(colour for colour in later if colour in game.racing(after))


def how_far(game, position, colour):
    player = game.describe(position)["players"][colour]
    if "cars" not in player:
        return player["tokens"], player["space"]
    in_lane = [car for car in player["cars"] if car in game.board.lane]
    return len(in_lane), sum(player["cars"]) - sum(in_lane)


@every_game
def test_a_finish_at_any_moment_ranks_everyone_by_progress_and_moves_nothing(name):
    for game, (before, *_) in each_step(name, every=7):
        end, _ = game.play(before, "finish")
        assert (end.turn, end.options, end.face) == (None, (), None)
        assert end.finished[: len(before.finished)] == before.finished
        others = end.finished[len(before.finished) :]
        assert sorted(others) == sorted(game.racing(before))
        starter = game.seats.index(game.players[0])
        marks = [(how_far(game, before, colour), (game.seats.index(colour) - starter) % 4) for colour in others]
        assert marks == sorted(marks, reverse=True)
        assert pawns(game, end) == pawns(game, before)


@every_game
def test_a_record_with_joins_and_a_finish_is_read_back_with_every_name(name):
    for game, steps in played(name)[1::4]:
        names = {colour: colour.title() for colour in game.seated(steps[-1].after)}
        record = read_record(write_record(Record(game, tuple(step.action for step in steps), names)))
        assert (record.end(), record.names) == (steps[-1].after, names)


def choices(name):
    return [(game, step.before) for game, step in each_step(name, every=5) if game.is_choice(step.before)]


@pytest.mark.sweep
@for_each(["cars-trouble", "race-champions", "trouble", *NAMED])
def test_the_games_that_have_choices_reach_many(name):
    assert len(choices(name)) > 50


@pytest.mark.sweep
@every_game
def test_every_driver_has_a_legal_answer_to_every_choice(name):
    for game, position in choices(name):
        assert sorted(rank(game, position)) == sorted(position.options)
        assert {choose(driver, game, position, Random(0)) for driver in DRIVERS} <= set(position.options)


@lap_games
def test_no_car_is_lost_and_no_two_share_a_space(name):
    for game, step in each_step(name):
        taken = Counter()
        for colour, cars in pawns(game, step.after).items():
            assert len(cars) == int(game.rules["cars"])
            assert -1 <= min(cars) <= max(cars) <= game.last
            taken.update(game.space(colour, car) if car < game.lap else (colour, car) for car in cars if car >= 0)
        assert set(taken.values()) <= {1}


@lap_games
def test_a_bump_happens_only_where_a_move_ends_or_warps(name):
    for game, step in each_step(name):
        reached = []
        for event in step.events:
            if event.kind == "bumped":
                assert not event.is_own_bump or game.rules["own_bump"] == "on"
                assert (event.detail, game.space(event.colour, event.start)) in reached
            elif event.end is not None:
                reached = [
                    *(reached if event.kind == "warped" else []),
                    (event.colour, game.space(event.colour, event.end)),
                ]


@lap_games
def test_exactly_those_with_every_car_home_have_finished(name):
    for game, step in each_step(name):
        if step.action == "finish":
            continue
        home = {colour for colour, cars in pawns(game, step.after).items() if min(cars) >= game.lap}
        assert set(step.after.finished[: None if step.after.turn else -1]) == home


@pytest.mark.sweep
def test_the_games_above_reach_every_kind_of_event_but_a_new_track_and_a_stop():
    seen = {event.kind for name in BOARDS for _, step in each_step(name) for event in step.events}
    assert seen == set(get_args(Kind)) - {"track", "stopped"}
