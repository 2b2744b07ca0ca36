"""The die as a game of its own."""

import pytest

from engine import BadSetup, new_game, read_record, write_record
from firmware.commands.cli import main
from tests.engine.games import fresh


@pytest.mark.parametrize(("rules", "turns"), [("", "green blue red green"), ("again_on=6", "green green blue red")])
def test_turns_go_round_by_seat_and_one_face_may_give_another_pop(rules, turns):
    scene = fresh("die", "red blue green", rules)
    assert [scene.play(f"pop {face}").turn for face in "1625"] == turns.split()


def test_without_players_it_is_always_anyones_turn():
    record = read_record("game: die\nrules: die=flag,1,2\n\npop flag\npop 2\n")
    assert record.game.describe(record.end()) == {
        "game": "die", "turn": "anyone", "options": [], "finished": [], "dropped": [], "players": {},
    }  # fmt: skip
    assert "players" not in write_record(record)
    assert read_record(write_record(record)).actions == record.actions


@pytest.mark.parametrize("faces", ["1", "2,2", "1,7", "1,2,3,4,5,6,flag", ""])
def test_a_die_needs_two_to_six_known_faces(faces):
    with pytest.raises(BadSetup, match="two to six faces"):
        new_game("die", [], {"die": faces})


def test_a_die_takes_turn_and_drop_and_has_no_pawns_or_winner():
    scene = fresh("die", "red yellow green", "die=1,2").play("turn green", "drop green")
    assert (scene.turn, scene.play("pop 1", "pop 1").turn) == ("red", "red")
    for action, reason in [
        ("pop 3", "not on this die"),
        ("drop red", "two to four"),
        ("place red 1", "no pawns"),
        ("fix red 0 1", "no pawns"),
        ("stop", "nobody has won"),
    ]:
        scene.refuses(action, reason)


@pytest.mark.parametrize(
    "words", [["simulate", "die", "--drivers", "easy,hard", "--games", "1"], ["print", "die", "--out", "die.pdf"]]
)
def test_there_is_nothing_to_simulate_or_print(words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 1
    assert "there is nothing to" in capsys.readouterr().err
