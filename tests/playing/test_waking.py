"""Another game with the same players, when the box wakes into an old one."""

from random import Random

import pytest

from engine.deck import OUR_DECK, deal
from firmware.match.commands import JustPop, LayTrack, Start
from firmware.match.track import BLANK
from firmware.settings.model import TableSettings
from firmware.storage.reader import past_games
from tests.rig import settings

NIGHT = 10 * 3600
AGAIN = "Start again"
TRACK = deal(OUR_DECK, Random(1))


def left_unfinished(rig, just_pop=False):
    rig.start()
    if rig.match.pieces.signs:
        rig.remote(LayTrack(TRACK))
    rig.play_until(lambda: sum(rig.match.faces().values()) >= 6)
    if just_pop:
        rig.remote(JustPop())
        rig.pop(2)
    return rig


def tap(rig, *buttons):
    for button in buttons:
        rig.wait(1)
        rig.press(button)
    rig.wait(1)


def sleep_for(rig, seconds):
    """In one leap, since nothing is due while the box sleeps."""
    rig.now += seconds
    rig.settle()


def game_of(rig):
    saved = rig.saved
    return saved.match.number, saved.match.actions, saved.just_pop and saved.just_pop.actions, saved.answers


@pytest.mark.parametrize("just_pop", [False, True])
@pytest.mark.parametrize("game", ["cars-trouble", "trouble-warp", "race-champions"])
def test_next_pop_and_the_first_pop_are_all_that_it_takes(boot, game, just_pop):
    rig = left_unfinished(boot(game, "red yellow blue", pace="relaxed"), just_pop)
    old = rig.match
    rig.restart()
    tap(rig, "next", "pop", "pop")
    assert (rig.match.number, sum(rig.match.faces().values()), rig.saved.just_pop) == (2, 1, None)
    assert (set(rig.match.game.players), rig.match.game.rules) == (set(old.game.players), old.game.rules)
    assert [past.record.actions for past in past_games(rig.folder)] == [old.actions]
    played = rig.actions
    rig.restart()
    assert (rig.match.number, rig.actions) == (2, played)


def test_one_button_holds_once_and_taps_twice(boot):
    rig = left_unfinished(boot(buttons=1, pace="relaxed"))
    rig.restart()
    rig.step()
    tap(rig, "pop", "pop")
    assert (rig.match.number, sum(rig.match.faces().values())) == (2, 1)


def test_each_step_is_spoken(boot):
    rig = left_unfinished(boot())
    rig.restart()
    tap(rig, "next")
    assert rig.voice.saying.startswith("A new game with the same players?")
    assert {"red", "green"} <= set(rig.voice.saying.lower().split())
    tap(rig, "pop")
    assert rig.voice.saying.startswith("New game Put your cars in place.")


@pytest.mark.parametrize("just_pop", [False, True])
@pytest.mark.parametrize("way_back", ["undo", "go back", "one button", "power cut"])
def test_a_stray_next_and_pop_lose_nothing(boot, way_back, just_pop):
    rig = left_unfinished(boot("race-champions", buttons=1 if way_back == "one button" else 3), just_pop)
    rig.restart()
    old = game_of(rig)
    rig.take(AGAIN)
    assert rig.screen == "line-up"
    {"undo": rig.undo, "power cut": rig.restart}.get(way_back, lambda: rig.take("Go back"))()
    assert (rig.screen, game_of(rig), past_games(rig.folder)) == ("just-pop" if just_pop else "resume", old, [])
    pops = sum(rig.saved.in_play.faces().values())
    rig.play_until(lambda: sum(rig.saved.in_play.faces().values()) > pops, limit=6)
    assert (rig.match.number, bool(rig.saved.just_pop)) == (1, just_pop)


def test_a_robot_that_starts_does_not_end_the_old_game_by_itself(boot):
    rig = boot(pace="relaxed").start()
    rig.remote(Start(rig.saved.answers._replace(drivers={"red": "normal", "green": "easy"})))
    rig.play_until(lambda: rig.actions)
    rig.restart()
    old = game_of(rig)
    tap(rig, "next", "pop")
    rig.wait(100)
    assert (rig.screen, game_of(rig)) == ("line-up", old)
    rig.pop(3)
    assert (rig.match.number, rig.actions[0], rig.match.drivers) == (3, "pop 3", {"red": "normal", "green": "easy"})


def test_the_line_up_is_drawn_on_the_new_games_board(boot):
    rig = left_unfinished(boot("race-champions"))
    rig.restart()
    rig.take(AGAIN)
    assert rig.scene.game_state.pieces.signs == BLANK
    assert {pawn.place for pawn in rig.scene.game_state.pieces.pawns} == {0}


def test_scanning_never_lands_on_a_new_game(boot):
    rig = left_unfinished(boot(table=TableSettings("relaxed", 1, scan=True)))
    rig.restart()
    seen = set()
    for _ in range(5):
        rig.step()
        seen.add(rig.choice.value)
    assert seen == {"play", "board"}


def test_changed_settings_go_through_set_up(boot):
    rig = left_unfinished(boot())
    rig.restart(settings(players="yellow blue"))
    assert [choice.value for choice in rig.scene.choices] == ["play", "board", "new"]
    rig.take("New game")
    assert [choice.value for choice in rig.scene.choices] == [False, True]


class TestTheTrack:
    def test_it_is_learned_afresh_and_the_line_up_says_so(self, boot):
        rig = left_unfinished(boot("race-champions"))
        rig.restart()
        rig.take(AGAIN)
        assert "We lay it" in rig.voice.saying
        rig.pop(3)
        assert (rig.match.pieces.signs, rig.actions) == (BLANK, ["pop 3"])

    def test_the_old_one_is_kept_when_asked_for(self, boot):
        rig = left_unfinished(boot("race-champions"))
        rig.restart()
        for answer in (AGAIN, "The track", "Keep it"):
            rig.take(answer)
        assert (rig.screen, rig.match.number) == ("line-up", 1)
        rig.pop(3)
        assert (rig.match.number, rig.match.pieces.signs, rig.actions[1]) == (2, TRACK, "pop 3")

    def test_a_dealt_one_is_saved_and_then_shown(self, boot):
        rig = left_unfinished(boot("race-champions"))
        rig.restart()
        for answer in (AGAIN, "The track", "Deal printed"):
            rig.take(answer)
        assert (rig.screen, rig.match.number, sorted(rig.match.pieces.signs)) == ("cards", 2, sorted(OUR_DECK))

    @pytest.mark.parametrize(("seconds", "track"), [(0, TRACK), (NIGHT, BLANK)])
    def test_a_rematch_keeps_it_only_on_the_same_evening(self, boot, seconds, track):
        rig = left_unfinished(boot("race-champions")).arrange("tokens red 2")
        rig.play_until(lambda: rig.screen == "podium")
        sleep_for(rig, seconds)
        tap(rig, "pop")
        rig.play_until(lambda: rig.match.number == 2, limit=4)
        assert rig.match.pieces.signs == track


class TestLeftPluggedIn:
    def test_after_a_night_it_wakes_as_after_power_on(self, boot):
        rig = left_unfinished(boot(pace="relaxed"))
        old = game_of(rig)
        sleep_for(rig, NIGHT)
        tap(rig, "pop")
        assert (rig.screen, game_of(rig), rig.voice.saying) == ("resume", old, "Welcome back. Play on?")
        tap(rig, "next", "pop", "pop")
        assert (rig.match.number, sum(rig.match.faces().values())) == (2, 1)

    def test_after_a_meal_it_wakes_where_it_was(self, boot):
        rig = left_unfinished(boot())
        screen = rig.screen
        sleep_for(rig, 3600)
        tap(rig, "next")
        assert rig.screen == screen != "resume"

    def test_a_line_up_that_a_child_left_gives_way_to_the_old_game(self, boot):
        rig = left_unfinished(boot())
        rig.restart()
        rig.take(AGAIN)
        sleep_for(rig, NIGHT)
        tap(rig, "pop")
        assert (rig.screen, rig.match.number) == ("resume", 1)


class TestTheMenu:
    def test_it_starts_again_with_the_same_players(self, boot):
        rig = left_unfinished(boot(players="red yellow blue"))
        rig.menu("New game", AGAIN)
        assert (rig.screen, rig.match.number, rig.match.was_played) == ("line-up", 2, False)
        assert (set(rig.match.game.players), len(past_games(rig.folder))) == ({"red", "yellow", "blue"}, 1)

    def test_it_asks_about_the_track(self, boot):
        rig = left_unfinished(boot("race-champions"))
        rig.menu("New game", AGAIN)
        assert (rig.screen, rig.match.number) == ("track", 1)
        rig.take("Keep it")
        assert (rig.match.number, rig.match.pieces.signs) == (2, TRACK)

    def test_a_die_alone_has_no_game_to_start_again(self, boot):
        rig = boot("die").start()
        rig.menu("New game")
        assert [choice.value for choice in rig.scene.choices] == [False, True]


@pytest.mark.parametrize("detour", ["Show board", AGAIN, "New game"])
def test_a_fix_that_comes_before_the_last_move_is_shown_again_has_every_pawn_checked(boot, detour):
    rig = left_unfinished(boot())
    rig.restart()
    rig.take(detour)
    rig.arrange("place red 3 -1 -1 -1")
    rig.play_until(lambda: "Here is Green." in rig.voice.saying, limit=3)
