"""The box as a die: beside a game that nobody wants to fix, and as a game of its own."""

import pytest

from engine.record import read_record, write_record
from firmware.match import just_pop
from firmware.match.commands import Pop, Start
from firmware.match.perform import perform
from firmware.scene.views import Landed
from firmware.storage.reader import past_games, read_saved
from firmware.web import presenter
from tests.playing.setting_up import answer, open_more
from tests.rig import FOUR
from tests.sweeps import first_is_quick

both_layouts = pytest.mark.parametrize("buttons", [1, 3])


def turns(rig, *faces):
    seen = []
    for face in faces:
        rig.pop(face)
        assert isinstance(rig.picture, Landed)
        assert rig.picture.face == face
        seen.append(rig.scene.seat)
    return " ".join(seen)


@both_layouts
@pytest.mark.parametrize(
    ("game", "faces", "seats"),
    [
        ("cars-trouble", ("2", "flag", "5"), "green green red"),
        ("trouble", ("2", "6", "5"), "green green red"),
        ("race-champions", ("2", "6", "5"), "green red green"),
    ],
)
def test_just_pop_keeps_the_die_the_turns_and_the_face_that_pops_again(boot, game, faces, seats, buttons):
    rig = boot(game, buttons=buttons, drivers={"green": "hard"}).start()
    rig.menu("Just pop", True)
    assert turns(rig, *faces) == seats
    rig.wait(60)
    assert (rig.actions, len(rig.saved.just_pop.steps)) == ([], 3)


def check_the_board(rig):
    """Presses POP after each colour but the last, where it would roll."""
    for _ in rig.match.pieces.colours[1:]:
        assert rig.screen in ("following", "recap")
        rig.pop()


def test_it_outlasts_a_cut_and_follows_again_from_a_placed_board_with_the_turn(boot):
    rig = boot(players="red yellow green").start().arrange("fix red -1 9")
    rig.pop("3")
    rig.menu("Just pop", True)
    assert turns(rig, "1", "2") == "green red"
    rig.restart()
    assert rig.voice.clips == "last-move name-green face-2 was-made turn-red"
    rig.menu("Follow the cars again", "One of the cars", "red", 9, "Further on", 12, "done")
    assert (rig.state["turn"], rig.state["options"], rig.cars("red")) == ("red", [], [-1, -1, 0, 12])
    assert read_record(write_record(rig.match.record())).end() == rig.match.position
    assert rig.saved.archive_match().faces == {"flag": 0, "1": 1, "2": 1, "3": 1, "4": 0, "5": 0}
    check_the_board(rig)
    rig.pop("2")
    assert rig.screen == "choose"


def test_undo_fishes_for_nothing_and_then_takes_just_pop_back(boot):
    rig = boot().start()
    rig.menu("Just pop", True)
    rig.pop("4")
    rig.press("undo")
    rig.press("undo")
    check_the_board(rig)
    rig.pop("1")
    assert (rig.actions, rig.screen) == (["pop 4"], "move")


def test_the_board_is_checked_again_if_the_power_goes_just_after_undo_has_left_it(boot):
    rig = boot().start()
    rig.pop("3")
    rig.menu("Just pop", True)
    rig.undo()
    rig.restart()
    rig.take("play")
    assert rig.voice.clips.startswith("check cars-red")
    check_the_board(rig)
    rig.pop("1")
    rig.restart()
    rig.take("play")
    assert rig.voice.clips.startswith("last-move")


def test_whoever_left_meanwhile_has_left_the_game_too(boot):
    rig = boot(players=FOUR).start()
    rig.menu("Just pop", True)
    rig.menu("Drop out", "red", True)
    rig.menu("Follow the cars again", "done")
    assert (rig.state["dropped"], rig.state["turn"]) == (["red"], "yellow")


@both_layouts
def test_a_family_that_reads_the_signs_steps_to_whoever_rolls_again(boot, buttons):
    rig = boot("race-champions", FOUR, "relaxed", buttons)
    rig.play_until(lambda: rig.screen == "track")
    rig.take("Just pop")
    rig.pop("2")
    rig.ready()
    rig.step()
    assert rig.picture == Landed("red", "2")
    rig.step()
    assert rig.lit("red")
    rig.pop("5")
    assert (rig.picture, rig.scene.seat) == (Landed("red", "5"), "yellow")


@pytest.mark.parametrize(("players", "seats"), [("", "anyone anyone"), ("blue red", "red blue")])
def test_pop_alone_sets_up_the_die_with_turns_only_if_players_are_named(boot, players, seats):
    rig = boot("die", players, "brisk", buttons=1, rules={"die": "1,2,3"}).start()
    assert turns(rig, "3", "1") == seats
    rig.wait(20)
    assert isinstance(rig.picture, Landed) == (not players)
    rig.restart()
    rig.pop("2")
    assert read_record(write_record(rig.match.record())).actions == ("pop 3", "pop 1", "pop 2")
    assert presenter.live_game(rig.snapshots[-1], None)["scene"]["pop"]["face"] == "2"


def test_set_up_asks_for_the_dies_faces_turns_and_second_pop(boot):
    rig = boot(drivers={"green": "hard"})
    answer(rig, "Just a die", "flag,1,2,3,4,5")
    open_more(rig, "House rules", "again_on", "A flag")
    rig.start()
    assert turns(rig, "flag", "1") == "red green"
    assert rig.match.drivers == {}


@pytest.mark.parametrize("game", first_is_quick(["die", "trouble"]))
def test_it_never_grows_and_still_counts_every_face(boot, game, monkeypatch):
    monkeypatch.setattr(just_pop, "STEPS_KEPT_ALONE", just_pop.STEPS_KEPT_BESIDE)
    rig = boot(game, FOUR, "brisk").start()
    if game != "die":
        rig.menu("Just pop", True)
    rig.menu("Drop out", "yellow", True)
    for count in range(1, 101):
        rig.pop("2")
        assert len(rig.saved.in_play.steps) <= just_pop.STEPS_KEPT_BESIDE
        assert rig.scene.seat == ("red", "green", "blue")[count % 3]
    saved = read_saved(rig.folder)
    assert read_record(write_record(saved.in_play.record())).end() == saved.in_play.position
    assert (saved.in_play.position.turn, saved.archive_match().faces["2"]) == ("green", 100)


def test_twenty_thousand_pops_keep_a_thousand_steps_at_most(boot):
    rig = boot("die", "").start()
    saved = rig.saved
    for _ in range(20_000):
        saved = perform(saved, Pop(), rig.chance.choice, rig.chance)
    assert (len(saved.match.steps) <= 1000, sum(saved.match.faces().values())) == (True, 20_000)


@both_layouts
def test_chosen_during_a_choice_it_leaves_that_roll_to_be_played(boot, buttons):
    rig = boot(buttons=buttons).start().arrange("fix red -1 9")
    rig.pop("3")
    rig.menu("Just pop", True)
    assert (rig.picture, rig.voice.clips) == (
        Landed("red", "3"),
        "just-pop roll-still-counts name-red face-3 turn-green",
    )
    assert presenter.live_game(rig.snapshots[-1], None)["scene"]["pop"]["face"] == "3"
    rig.restart()
    assert rig.voice.clips == "last-move name-red face-3 was-made turn-green"
    assert rig.saved.archive_match().faces["3"] == 1


def test_chosen_when_a_driver_may_roll_again_it_leaves_them_the_turn(boot):
    rig = boot("race-champions", track=("oil",) * 41, rules={"extra_roll": "ask"}).start()
    rig.pop("3")
    rig.menu("Just pop", True)
    assert rig.voice.clips == "just-pop turn-red"


@pytest.mark.parametrize("game", ["trouble", "die"])
def test_a_roll_is_never_shown_or_spoken_as_new_twice(boot, game):
    rig = boot(game).start()
    if game != "die":
        rig.menu("Just pop", True)
    rig.pop("2", "4")
    rig.menu("Back to the game")
    assert rig.voice.clips == "turn-red"
    rig.restart()
    assert (rig.picture.symbols, rig.voice.clips) == (
        ("face-4", "query"),
        "last-move name-green face-4 was-made turn-red",
    )
    rig.press("undo")
    for _ in ("before a restart", "and after it"):
        assert rig.picture.symbols == ("face-4", "undo")
        assert rig.voice.clips == "roll-taken-back name-green face-4 turn-green"
        rig.restart()


def test_undo_returns_to_it_however_far_back_and_after_a_restart(boot):
    rig = boot(players=FOUR).start().arrange("fix red -1 9")
    rig.pop("3")
    states = []
    for place in (4, 6):
        rig.menu("Just pop", True)
        rig.pop("1", "2")
        rig.menu("Drop out", rig.scene.seat, True)
        states.append((rig.actions, rig.saved.just_pop.actions, rig.saved.just_pop.position))
        rig.place({"red": [-1, -1, -1, place]})
        check_the_board(rig)
        rig.pop("5")
    assert rig.match.faces() == {"flag": 0, "1": 2, "2": 2, "3": 1, "4": 0, "5": 2}
    for state in reversed(states):
        rig.restart()
        rig.press("undo")
        rig.press("undo")
        assert (rig.actions, rig.saved.just_pop.actions, rig.saved.just_pop.position) == state
        assert rig.voice.clips.startswith("undone just-pop")
        while rig.saved.just_pop:
            rig.press("undo")
    assert (rig.state["options"], rig.match.queued) == (["move 0", "move 9"], ("1", "2", "5") * 2)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_game_played_only_that_way_is_kept_with_its_pops(boot, restarts):
    rig = boot().start()
    rig.menu("Just pop", True)
    rig.pop("2", "4", "4")
    if restarts:
        rig.restart()
    rig.remote(Start(rig.saved.answers))
    [past] = past_games(rig.folder)
    assert (past.number, past.faces["4"], rig.saved.faces["4"]) == (1, 2, 2)
