"""How a cut is judged, without a guest."""

import pytest

from tests.tools.vm.player import History


@pytest.mark.parametrize(("resumed", "lost"), [("d", 0), ("c", 0), ("b", 1), ("a", 2), ("another game", 2)])
def test_only_the_last_game_shown_or_a_later_one_is_no_loss(resumed, lost):
    history = History()
    for game in "abc":
        history.note("played", game)
        history.note("shown", game)
    history.note("played", "d")
    assert history.lost(resumed) == lost


def test_a_game_that_was_never_played_is_a_loss_even_before_the_first_action():
    history = History()
    history.note("played", "a")
    history.note("shown", "a")
    assert history.lost("no game") == 1
