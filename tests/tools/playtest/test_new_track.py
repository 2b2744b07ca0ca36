"""A few seeded first races on an unknown track, and proof that the playtest notices a box that asks badly."""

import pytest

from firmware.controller.narration import race as narration
from firmware.match.unknown_cards import answers_to_offer
from tests.tools.playtest.new_track import MOST_PRESSES_A_ROLL, POP_ALONE, FirstRace, presses_a_roll, race


@pytest.mark.parametrize(("players", "buttons"), [(2, 3), (4, 3), (3, 1)])
def test_children_who_match_pictures_get_true_rulings_in_three_presses_a_roll(players, buttons):
    races = [race(FirstRace(players=players, buttons=buttons, seed=seed)) for seed in (1, 2)]
    assert presses_a_roll(races) <= MOST_PRESSES_A_ROLL
    assert all(each.cards_learned and not (each.ruled_wrongly or each.false_cards) for each in races)


def test_a_masher_teaches_no_false_card_and_pop_alone_teaches_none_at_all():
    mashed, popped = race(FirstRace(habit="masher", players=2)), race(FirstRace(habit=POP_ALONE, players=2))
    assert mashed.cards_learned
    assert not (mashed.ruled_wrongly)
    assert not (mashed.false_cards)
    assert (popped.presses, popped.cards_learned) == (2 * popped.rolls - 1, 0)


def test_it_notices_a_box_whose_first_answer_teaches_it_something(monkeypatch):
    monkeypatch.setattr(narration, "answers_to_offer", lambda match, deck: answers_to_offer(match, deck)[::-1][1:])
    monkeypatch.setattr("tests.tools.playtest.new_track._Racers._is_over", lambda racers: racers.tally.pops == 6)
    assert race(FirstRace(habit=POP_ALONE)).false_cards
