"""The commentator on the real box: when he speaks, and when he must not."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from engine.deck import CARDS
from firmware.commentary.lines import LINES, with_remark
from firmware.match.commands import JustPop, Start
from firmware.match.remarks import Remarks
from firmware.message import message
from firmware.scene.views import Podium, Prize, Winner
from firmware.settings.model import SpeechSettings
from firmware.wording import in_language, languages, patterns
from tests.rig import FOUR
from tests.sweeps import first_is_quick
from tests.tools.commentary import new_lines, play_games
from tests.tools.playtest.children import BOARDS

SPEAKER = SpeechSettings(enabled=True)
COMFORT = (message("say.name", colour="green"), message("say.remark.bump.1"))


@pytest.fixture
def before_a_bump(boot):
    """Red's next 1 bumps green, and the remark on the start is three pops old by then."""

    def make(**more):
        rig = boot(**more).start()
        rig.pop("1", "1", "1", "1")
        rig.voice.remarks.clear()
        return rig.arrange("fix green 2 17")

    return make


def test_the_remark_follows_the_same_instructions_as_without_it(before_a_bump):
    rig = before_a_bump()
    rig.pop("1")
    with_remark = rig.voice.clips, rig.voice.remark
    undo_and_pop_again(rig)
    assert with_remark == (rig.voice.clips, COMFORT)


def test_the_next_press_cuts_it_off(before_a_bump):
    rig = before_a_bump(pace="brisk")
    rig.pop("1")
    rig.ready()
    assert rig.voice.remark
    rig.down()
    assert not rig.voice.remark


def look_at_the_last_move(rig):
    rig.press("next")
    rig.undo()


def undo_and_pop_again(rig):
    rig.undo()
    rig.play_until(lambda: rig.screen == "bump")


def undo_restart_and_pop_again(rig):
    rig.undo()
    rig.restart()
    rig.play_until(lambda: rig.screen == "bump")


def restart(rig):
    rig.restart()
    rig.play_until(lambda: rig.screen == "recap")


def sleep_and_wake(rig):
    rig.wait(700)
    rig.press()


@pytest.mark.parametrize(
    "upset",
    [
        look_at_the_last_move,
        undo_and_pop_again,
        undo_restart_and_pop_again,
        restart,
        sleep_and_wake,
        lambda rig: rig.menu("Back to the game"),
        lambda rig: rig.prefer("language", "de"),
    ],
)
def test_it_is_made_once_whatever_happens_next(before_a_bump, upset):
    rig = before_a_bump()
    rig.pop("1")
    upset(rig)
    assert rig.voice.remarks == [COMFORT]


def test_a_bump_too_soon_after_a_remark_gets_none(boot):
    rig = boot().start()
    rig.pop("1", "1")
    rig.arrange("fix green 1 16").pop("1")
    assert (rig.screen, rig.voice.remark) == ("bump", ())


def test_after_a_choice_it_comes_with_the_pick(before_a_bump):
    rig = before_a_bump().arrange("fix red -1 0")
    rig.pop("1")
    assert rig.voice.remarks == []
    rig.take("move 2")
    assert rig.voice.remark == COMFORT


def test_a_player_is_called_by_name_and_a_seat_by_the_colour_of_its_pawns(boot):
    rig = boot().start()
    for answers, name in (
        (rig.saved.answers._replace(names={"green": "Mia"}), message("say.named.name", colour="green", name="Mia")),
        (rig.saved.answers.with_colours({"green": "black"}), message("say.name", colour="black")),
    ):
        rig.remote(Start(answers))
        rig.pop("1", "1", "1", "1")
        rig.arrange("fix green 2 17").pop("1")
        assert rig.voice.remark[0] == name


@pytest.mark.parametrize(("speech", "seconds"), [(SPEAKER, 10), (SpeechSettings(), 3)])
def test_a_robot_lets_it_be_heard_but_does_not_wait_on_a_silent_box(boot, speech, seconds):
    rig = boot(drivers={"green": "easy"}, speech=speech).start()
    rig.pop("1")
    began = rig.now
    while len(rig.actions) == 1:
        rig.wait(0.1)
    assert rig.now - began == pytest.approx(seconds, abs=1.5)


def test_under_dice_only_he_has_nothing_to_say(boot):
    rig = boot().start()
    rig.remote(JustPop())
    rig.pop(*"5" * 8)
    assert rig.voice.remarks == []


def test_a_fix_or_a_correction_of_the_pop_earns_no_remark(before_a_bump):
    rig = before_a_bump().arrange("fix red 2 28")
    assert rig.voice.remarks == []


def test_the_menu_turns_him_off_and_on_and_a_restart_keeps_that(before_a_bump):
    rig = before_a_bump()
    rig.menu("Sound", "Instructions only")
    rig.restart()
    rig.rolls.append("1")
    rig.play_until(lambda: rig.screen == "bump")
    assert (rig.voice.remarks, bool(rig.voice.saying)) == ([], True)
    rig.menu("Sound", "Cheer us on")
    assert rig.saved.preferences.commentary


def test_the_setting_turns_him_off_until_the_menu_or_the_line_changes(boot):
    rig, states = boot(speech=SpeechSettings(commentary=False)).start(), []
    for change in (
        lambda: rig.pop("1"),
        lambda: rig.menu("Sound", "Cheer us on"),
        rig.restart,
        lambda: rig.menu("Sound", "Instructions only"),
        lambda: rig.restart(rig.settings._replace(speech=SpeechSettings())),
    ):
        change()
        states.append(rig.saved.preferences.commentary)
    assert (states, rig.voice.remarks) == ([False, True, True, False, True], [])


def win(rig, pops=3):
    rig.pop(*"11" * (pops - 1))
    rig.arrange(f"fix red {pops - 1} 27").pop("1")


def test_the_winning_move_is_celebrated_with_no_further_press(boot):
    rig = boot(rules={"cars": "1"}).start()
    win(rig)
    assert (rig.scene.sounds, rig.voice.clips) == (("tick", "win"), "face-1 land.any-lane move-only wins-red then-pop")
    assert rig.voice.remark[-1].key == "say.remark.win.1"
    rig.next_picture()
    assert rig.picture == Winner("red", message("colour.red"))


def test_so_is_the_winning_race(boot):
    rig = boot("race-champions").start().arrange("tokens red 1", f"fix red 0 {CARDS}")
    rig.pop("6")
    assert (rig.scene.sounds[-1], "wins-red" in rig.voice.clips, type(rig.pictures[1])) == ("win", True, Winner)


def test_the_podium_shows_and_says_an_award_each_and_then_stays(boot):
    rig = boot(rules={"cars": "1"}).start()
    win(rig)
    rig.pop()
    assert rig.voice.clips == "wins-red name-red award.first-home name-green award.joined-in rematch"
    shown = [type(rig.picture)]
    for _ in range(3):
        rig.next_picture()
        shown.append(type(rig.picture))
    rig.wait(60)
    assert [*shown, type(rig.picture)] == [Podium, Prize, Prize, Podium, Podium]
    rig.menu("Back to the game")
    assert rig.voice.clips == "rematch"
    rig.restart()
    assert rig.voice.clips == "wins-red rematch"


def test_a_power_cut_at_the_winning_move_loses_no_award(boot):
    rig = boot(rules={"cars": "1"}).start()
    win(rig)
    rig.restart()
    rig.play_until(lambda: rig.screen == "podium")
    assert rig.voice.clips.count("award.") == 2


def test_without_commentary_the_podium_has_no_awards(boot):
    rig = boot(rules={"cars": "1"}, speech=SpeechSettings(commentary=False)).start()
    win(rig)
    rig.pop()
    assert (type(rig.view), rig.voice.clips) == (Podium, "wins-red rematch")


def test_a_personal_best_outlasts_a_restart_and_a_win_that_was_undone_sets_none(boot):
    rig = boot(rules={"cars": "1"}).start()
    answers = rig.saved.answers
    win(rig, 2)
    rig.undo()
    for pops in (5, 4):
        rig.remote(Start(answers))
        rig.restart()
        rig.play_until(lambda: rig.screen == "line-up")
        rig.rolls.clear()
        win(rig, pops)
    assert rig.voice.remark[-1].key == "say.remark.best.1"


@pytest.mark.parametrize(
    ("sample", "volume"),
    [("storage/format-1/trouble", 3), ("storage/format-2/trouble", 5), ("released/kimble-b01e66f", 5)],
)
def test_an_old_save_opens_with_the_commentator_on_and_any_volume_that_it_holds(boot, tmp_path, sample, volume):
    shutil.copytree(Path(__file__).parents[1] / sample, tmp_path, dirs_exist_ok=True)
    saved = boot().saved
    assert (bool(saved.match), saved.preferences.volume) == (True, volume)
    assert (saved.preferences.commentary, saved.remarks, saved.personal_bests) == (True, Remarks(), ())


@pytest.mark.parametrize("code", languages())
def test_every_kind_has_at_least_six_lines_of_its_own(code):
    with in_language(code):
        lines = patterns("say.remark.")
    assert set(lines) == {f"say.remark.{kind}.{n}" for kind, count in LINES.items() for n in range(1, count + 1)}
    assert (len(set(lines.values())), min(LINES.values())) == (len(lines), 6)


@pytest.mark.parametrize("kind", LINES)
def test_no_line_comes_twice_running_and_the_fifth_game_has_one_left(kind):
    remarks, games = Remarks(), []
    for earlier_games in range(7):
        games.append([])
        for _ in range(13):
            remarks = with_remark(remarks._replace(earlier_games=earlier_games), kind, None)
            games[-1].append(remarks.current.line)
    assert all(one != other for one, other in pairwise(line for game in games for line in game))
    assert [LINES[kind] in game for game in games] == [False] * 4 + [True] * 3


@pytest.mark.parametrize("players", ["red green", pytest.param(FOUR, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("edition", first_is_quick(BOARDS))
def test_over_five_games_remarks_keep_their_distance_and_the_fifth_brings_five_new_lines(edition, players):
    games = play_games(edition, players, seed=1)
    for game in games:
        assert all(later.pop - earlier.pop >= 3 for earlier, later in pairwise(game.remarks))
    assert all(one.line != other.line for one, other in pairwise(said for game in games for said in game.remarks))
    assert new_lines(games)[-1] >= 5
