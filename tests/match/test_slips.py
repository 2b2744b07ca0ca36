"""The likely slips that the box offers."""

from firmware.match.history import Match
from firmware.match.saved import Answers
from firmware.match.slips import slips


def test_a_slip_that_would_have_won_another_pop_is_still_offered_after_the_next_turn():
    match = Match(1, Answers("trouble-warp", ("red", "green")).to_game(), {}, {})
    for action in ("fix red -1 1", "fix red -1 9", "pop 2", "move 9", "pop 2"):
        match = match.play(action)
    assert match.game.board.space("red", 3).mark == "double"
    [slip] = slips(match)
    assert sorted(car.place for car in slip.cars if car.colour == "red") == [-1, -1, 3, 9]
