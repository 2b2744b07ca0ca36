"""Every award is held against a count that is made from the game's record alone."""

from collections import Counter
from random import Random

import pytest

from engine.deck import OUR_DECK, deal
from firmware.commentary.awards import ICONS, awards
from firmware.match.commands import Finish, Pop, Start, Stop
from firmware.match.compacting import compact
from firmware.match.perform import perform
from firmware.match.saved import Answers, Saved
from firmware.wording import patterns
from tests.commentary.test_highlights import ONE_CAR, played
from tests.sweeps import first_is_quick
from tests.tools.playtest.children import BOARDS

COLOURS = ("red", "green", "yellow", "blue")


def ended(edition, seed):
    """It is played out, stopped at the first winner, or finished at bedtime."""
    chance = Random(seed)
    players = COLOURS[: 2 + seed % 3]
    answers = Answers(edition, players, dict.fromkeys(players, "little"), track=deal(OUR_DECK, chance))
    saved = perform(Saved(), Start(answers), chance.choice, chance)
    while not saved.match.over:
        is_bedtime = seed % 5 == 0 and len(saved.match.steps) >= 4 * seed
        command = Finish() if is_bedtime else Stop() if saved.match.winner and seed % 2 else Pop()
        saved = perform(saved, command, chance.choice, chance)
    return saved


def tallies(match):
    counts = {kind: Counter() for kind in ("bumper", "brave", "sixes", "patient", "first-home", "home", "race")}
    for kind, colour, _, _, detail in match.events_since(0):
        counts["bumper"][detail] += kind == "bumped" and detail != colour
        counts["brave"][colour] += kind in ("bumped", "detour")
        counts["sixes"][colour] += (kind, detail) == ("popped", "6")
        counts["patient"][colour] += kind in ("passed", "missed")
        counts["first-home"][colour] += kind == "lane" and not counts["home"].total()
        counts["home"][colour] += kind == "lane"
        counts["race"][colour] += kind == "token"
    return counts


@pytest.mark.parametrize("edition", first_is_quick(BOARDS))
def test_every_player_gets_an_award_that_is_true(edition):
    given = set()
    for seed in range(20):
        saved = ended(edition, seed)
        match, counts = saved.match, tallies(saved.match)
        assert sorted(award.colour for award in awards(saved)) == sorted(match.players)
        assert awards(saved._replace(match=compact(match, 20))) == awards(saved)
        for colour, kind in awards(saved):
            given.add(kind)
            if kind in ("home", "race"):
                assert counts[kind][colour]
            elif kind in counts:
                assert all(counts[kind][colour] > counts[kind][other] for other in {*match.players} - {colour})
            elif kind == "unscratched":
                assert not counts["brave"][colour]
            elif kind in ("comeback", "close"):
                assert (colour == match.winner) == (kind == "comeback")
    assert len(given) >= 6


def awards_for(*actions, **more):
    return dict(awards(Saved(match=played(*actions, **more))))


def test_the_longest_lead_and_the_longest_drive_may_be_different_players():
    assert awards_for("pop 2", "pop 1", "pop 1", "pop 5", "finish") == {"green": "distance", "red": "leader"}


def test_a_count_that_is_level_earns_nobody_a_prize_for_the_most():
    assert awards_for("pop 5", "pop 5", "finish") == {"red": "leader", "green": "joined-in"}


def test_a_comeback_and_a_close_finish_come_before_the_counts():
    assert awards_for("fix green 0 25", "fix red 0 27", "pop 1", rules=ONE_CAR) == {"red": "comeback", "green": "close"}


def test_whoever_has_left_gets_none_and_nor_does_anybody_before_the_end():
    assert (awards_for("pop 1"), list(awards_for("pop 1", "drop green"))) == ({}, ["red"])


def test_nothing_is_claimed_to_be_the_most_if_some_of_the_game_was_dice_only():
    match = played("pop 5", "pop 1", "finish")
    assert {kind for _, kind in awards(Saved(match=match.with_dice_only(match, 1)))} == {"joined-in"}


def test_every_award_has_its_words():
    for prefix in ("podium.award.", "say.award."):
        assert {key.removeprefix(prefix) for key in patterns(prefix)} == set(ICONS)
