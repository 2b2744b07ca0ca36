"""Random two-player classic Trouble against the figures of "Dave Computes Trouble Strategy" (2017)."""

import pytest

from tests.tools.figures import random_play


@pytest.mark.sweep
def test_random_play_gives_the_articles_figures():
    # Each margin is the article's rounding plus about two standard errors of this many games.
    assert random_play(games=6000) == {
        "first player wins": pytest.approx(0.51, abs=0.018),
        "pops": pytest.approx(55, abs=0.9),
        "bumps": pytest.approx(1.1, abs=0.07),
        "entries": pytest.approx(4.7, abs=0.07),
        "passes": pytest.approx(15, abs=0.7),
        "choices": pytest.approx(16, abs=0.7),
    }
