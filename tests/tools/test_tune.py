"""The command that makes the weights."""

import pytest

from engine import weights
from engine.simulation import seated
from tests.tools import tune


def test_the_weights_file_is_in_the_form_that_the_command_writes():
    tuned = {(table, name): getattr(weights, table)[name] for table in tune.TABLES for name in tune.GAMES}
    assert tune.source(tuned) == tune.OUT.read_text()


@pytest.mark.sweep
def test_a_short_run_learns_that_being_hunted_is_bad_and_that_the_next_pop_is_good():
    learned = tune.tune(seated("trouble", 2), rounds=(8000,))
    assert learned.hunted_now_stake < 0 < learned.to_pop
