"""The reasoning alone, fed with spaces and times, as any sensor could feed it."""

import pytest

from engine.catalogue import new_game
from engine.rules import COLOURS
from firmware.match.history import Match
from firmware.match.outcomes import other_outcomes
from firmware.sensing.spaces import by_space, place_on, sensed_spaces, space_at
from firmware.sensing.trail import Trail
from firmware.sensing.verdict import Made, Outcome, Unsure, judge


@pytest.mark.parametrize("side", ["2", "7", "10"])
def test_each_place_has_the_number_of_its_space(side):
    board = new_game("trouble", COLOURS, {"side": side}).board
    spaces = sensed_spaces(board)
    assert len(spaces) == 4 * int(side) + 16
    for colour in COLOURS:
        for place in range(board.places.stop):
            number = space_at(board, colour, place)
            assert (spaces[number].point, place_on(board, colour, number)) == (board.space(colour, place).point, place)


def verdict(faulty, *changes):
    """Red has cars on spaces 25 and 26, and either reaches the lane with its 4."""
    match = Match(1, new_game("cars-trouble", ("red", "green"), {}), {}, {})
    for action in ("fix red 0 25", "fix red -1 26", "pop 4"):
        match = match.played(action)
    board, pawns = match.game.board, match.pieces.pawns
    trail = Trail(pawns, frozenset(by_space(board, pawns)) - faulty, frozenset(faulty))
    for now, space in enumerate(changes):
        trail = trail.felt(trail.closed ^ {space}, now)
    return judge(board, trail, Outcome(pawns), other_outcomes(match))


@pytest.mark.parametrize(("faulty", "changes", "action"), [(set(), (25, 30), "move 25"), ({25}, (26, 30), "move 26")])
def test_the_space_that_was_left_says_which_car_is_in_the_lane(faulty, changes, action):
    found = verdict(faulty, *changes)
    assert (type(found), found.outcome.action) == (Made, action)


def test_two_moves_that_look_alike_are_both_asked_about():
    found = verdict({25, 26}, 30)
    assert isinstance(found, Unsure)
    assert {reading.outcome.action for reading in found.readings} == {"move 25", "move 26"}
