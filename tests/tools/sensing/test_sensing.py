"""A sample of `make sensing`, and proof that its figures can be missed."""

import pytest

from firmware.sensing import verdict
from firmware.table.following import Following
from tests.tools.sensing import family
from tests.tools.sensing.__main__ import games, rows
from tests.tools.sensing.family import play
from tests.tools.sensing.referee import Tally


def missed(planned, folder=None):
    tally = sum((play(game, folder) for game in planned), Tally())
    assert tally.slips
    return [what for what, *_, met in rows(tally) if met is False]


def test_a_game_on_each_board_meets_every_target():
    assert missed(list(games(30))[::6] + list(games(5))) == []


@pytest.mark.sweep
def test_every_board_and_table_meets_every_target():
    assert missed(games(60)) == []


def test_the_whole_box_plays_through_smbus2_and_the_chip(tmp_path, monkeypatch):
    monkeypatch.setattr(family, "SLIPS", 0.3)
    tally = play(next(games(1))._replace(most_pops=60), tmp_path)
    assert (tally.counts["pops"], tally.wrongs) == (60, [])
    assert tally.counts["objections"]


def test_a_box_with_no_patience_objects_falsely(monkeypatch):
    monkeypatch.setattr(verdict, "PATIENCE_SECONDS", 0.7)
    assert "Moves with a false objection" in missed(games(5))


def test_a_box_that_lets_a_press_past_a_slip_misses_it(monkeypatch):
    monkeypatch.setattr(Following, "_is_only_in_hand", lambda self, amiss: True)
    monkeypatch.setattr(family, "IMPATIENT", 1)
    monkeypatch.setattr(family, "SLIPS", 0.5)
    assert "Slips that switches can show, left unnoticed" in missed(games(3))
