"""Saves that earlier releases wrote open whole. The files in `format-1/` are never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.lap import LapGame
from engine.record import read_record
from firmware.match.saved import Preferences
from firmware.storage.reader import SAVE, past_games, read_saved
from tests.web.home import played, started, store

FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.fixture
def save(tmp_path):
    return Path(shutil.copy(FORMAT_1 / SAVE, tmp_path))


def essentials(record):
    return record.game.name, record.game.players, record.actions, dict(record.names), dict(record.drivers)


def written(number):
    return read_record((FORMAT_1 / f"game-{number}.txt").read_text(encoding="utf-8"))


def test_format_1_holds_all_that_it_did(save):
    saved = read_saved(save)
    assert saved.preferences == Preferences(three_buttons=True, sound="off", brightness=1, turns=1)
    assert [(result.number, result.winner) for result in saved.results] == [(2, "green"), (1, "yellow")]
    assert (saved.answers.names, len(saved.answers.track)) == ({"red": "Zoë #1"}, 41)
    records = {game.number: game.record for game in past_games(save)} | {3: saved.match.record()}
    assert sorted(records) == [1, 2, 3]
    for number, record in records.items():
        assert essentials(record) == essentials(written(number))
        assert record.game.rules.items() >= written(number).game.rules.items()


def test_the_box_plays_on_from_format_1_with_its_undone_pops(save, boot):
    rig = boot()
    assert (rig.screen, rig.cars("red"), rig.cars("yellow")) == ("resume", [-1, 27], [-1, 14])
    rig.play_until(lambda: rig.screen == "podium")
    assert [action for action in rig.actions[38:] if action.startswith("pop")][:3] == ["pop 3", "pop 1", "pop 5"]
    rig.play_until(lambda: rig.match.number == 4)
    assert [game.number for game in past_games(save)] == [3, 2, 1]


def test_a_game_that_format_1_marks_as_stopped_opens_with_its_stop_and_is_saved_whole(tmp_path, boot):
    won = played(started(players="red yellow green", rules={"cars": "1"}), "fix red 0 27", "pop 1")
    store(tmp_path, won)
    with closing(sqlite3.connect(tmp_path / SAVE)) as database, database:
        database.execute("UPDATE box SET memory = json_set(memory, '$.match.stopped', json('true'))")
        database.execute("UPDATE box SET memory = json_remove(memory, '$.optional')")
    assert boot().screen == "podium"
    assert read_saved(tmp_path / SAVE).match.record().actions == ("fix red 0 27", "pop 1", "stop")


def test_opening_a_save_replays_no_rule(save, monkeypatch):
    """So that a later correction to the rules cannot lock a game."""
    monkeypatch.setattr(LapGame, "play", None)
    assert len(read_saved(save).match.steps) == 38
    assert len(past_games(save)) == 2


def test_what_format_1_has_gained_stands_apart_from_what_its_first_release_reads(save, boot):
    """That release refuses a field that it does not know, and the installer may roll back to it."""

    def memory():
        with closing(sqlite3.connect(save)) as database:
            return json.loads(database.execute("SELECT memory FROM box").fetchone()[0])

    first = memory()
    rig = boot(numbered=True)
    rig.pop()
    rig.menu("Hints", "Show the best car")
    rig.menu("New game", True)
    rig.play_until(lambda: rig.match.number == 4)
    for part in ("preferences", "answers", "match"):
        assert memory()[part].keys() == first[part].keys()
    saved = read_saved(save)
    assert (saved.preferences.hints, saved.answers.numbered_cars, saved.match.numbered) == (True, True, True)
