"""What a long game costs to save and to open, and that it is still all there."""

from itertools import pairwise

import pytest

from engine.record import read_record, write_record
from firmware.match.numbers import numbers_of
from firmware.storage import archive, journal
from firmware.storage.reader import past_games, read_saved
from firmware.storage.store import Store
from firmware.web import wire
from tests.rig import FOUR
from tests.web.home import played, played_on, started, store


def long_game(actions):
    saved = started("cars-trouble", FOUR, rules={"side": "16", "die": "flag,flag,1,1,1,1"}, numbered_cars=True)
    return played_on(saved, 1, lambda match: len(match.steps) >= actions)


@pytest.mark.sweep
def test_a_long_game_opens_with_few_whole_steps_and_undo_still_reaches_its_start(boot, tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "WHOLE_STEPS", 25)
    whole = long_game(60).match
    store(tmp_path, long_game(60))
    rig = boot()
    assert (len(rig.match.steps), rig.match.actions, rig.match.faces()) == (25, whole.actions, whole.faces())
    assert numbers_of(rig.match).cars == numbers_of(whole).cars
    assert read_record(write_record(rig.match.record())).end() == whole.position
    for count in reversed(range(60)):
        rig.press("undo")
        if count % 7 == 0:
            rig.restart()
        assert (rig.match.actions, rig.match.position) == (whole.actions[:count], whole.before(count))


def test_the_page_is_sent_the_early_actions_once_and_keeps_them(boot, tmp_path):
    store(tmp_path, long_game(130))
    rig = boot()
    rig.play_until(lambda: len(rig.actions) > 130)
    first, last = rig.snapshots[0], rig.snapshots[-1]
    heard = wire.unpack_snapshot(wire.pack_snapshot(first, None), None)
    packet = wire.pack_snapshot(last, first)
    assert (packet["earlier"], wire.unpack_snapshot(packet, heard).saved.match.actions) == (None, rig.match.actions)


@pytest.mark.parametrize("before", [0, pytest.param(600, marks=pytest.mark.sweep)])
def test_an_action_adds_one_short_line_and_a_copy_never_grows_long(tmp_path, before):
    end, saver = long_game(before + journal.MOST_ENTRIES + 20), Store(tmp_path)
    sizes = []
    for count in range(before, len(end.match.steps)):
        saver.write(end._replace(match=end.match._replace(steps=end.match.steps[:count])))
        sizes.append((tmp_path / journal.COPIES[0]).stat().st_size)
    assert max(later - size for size, later in pairwise(sizes)) < 1000
    assert sizes[-1] < max(sizes) < 200_000
    assert read_saved(tmp_path).match.actions == end.match.actions[:-1]


def test_a_start_and_an_idle_hour_write_nothing(boot, tmp_path):
    rig = boot().start()
    rig.pop("3")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    rig.restart()
    rig.wait(3600)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before


def test_the_past_games_are_trimmed_to_the_newest(tmp_path):
    saved = played(started(), "pop 1")
    games = [saved.match._replace(number=number) for number in range(1, archive.GAMES_KEPT + 101)]
    store(tmp_path, saved._replace(match=saved.match._replace(number=2000)), games)
    assert [game.number for game in past_games(tmp_path)] == list(range(1100, 100, -1))
    assert (tmp_path / archive.COPIES[1]).read_bytes().count(b"\n") == archive.GAMES_KEPT
