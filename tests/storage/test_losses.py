"""What the box says about a damaged save is true, and no loss goes untold that the files could show."""

import shutil
from contextlib import suppress

import pytest

from firmware.match.commands import Start
from firmware.storage import archive, journal, store
from firmware.storage.reader import past_games
from tests.rig import Rig
from tests.tools.damage import writes
from tests.tools.damage.evening import Evening
from tests.tools.damage.files import Fault, outcome
from tests.tools.damage.words import Truth, judge, read_notices

GAME_A, GAME_B = journal.COPIES


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return Evening(tmp_path_factory.mktemp("evening"), (12, 10, 10, 10, 10, 40))


@pytest.fixture(scope="module")
def old_evening(tmp_path_factory):
    return Evening(tmp_path_factory.mktemp("old"), format_1=True)


def start_with(evening, folder, *faults):
    shutil.copytree(evening.now, folder, dirs_exist_ok=True)
    for fault in faults:
        fault.strike(folder)
    return Rig(folder)


def cut(evening, name, share, between_lines=False):
    data = (evening.now / name).read_bytes()
    size = int(len(data) * share)
    return Fault("cut short", name, data.rfind(b"\n", 0, size) + 1 if between_lines else size)


@pytest.mark.parametrize("between_lines", [False, True])
def test_both_game_files_cut_short_is_never_called_harmless(evening, tmp_path, between_lines):
    rig = start_with(evening, tmp_path, cut(evening, GAME_A, 0.9, between_lines), cut(evening, GAME_B, 0.8))
    assert 0 < len(rig.actions) < 40
    assert read_notices(rig).endswith("the last moves may be lost. Check the board.")


def test_it_reassures_when_both_copies_end_with_the_move_that_it_resumes_at(evening, tmp_path):
    rig = start_with(evening, tmp_path, Fault("flipped", GAME_A, 9999))
    assert read_notices(rig).endswith("It has been repaired, and no move is lost.")


@pytest.mark.parametrize(
    ("torn", "other", "age", "is_told"),
    [(GAME_A, GAME_B, -1, False), (GAME_A, GAME_B, -2, True), (GAME_B, GAME_A, -1, True)],
)
def test_a_torn_line_is_damage_unless_a_power_cut_explains_it(evening, tmp_path, torn, other, age, is_told):
    rig = start_with(evening, tmp_path, cut(evening, torn, 0.9995), Fault("aged", other, evening.ages[age]))
    assert ("may be lost" in read_notices(rig)) == is_told


def test_a_line_that_lacks_only_its_newline_is_not_lost(evening, tmp_path):
    size = (evening.now / GAME_A).stat().st_size
    rig = start_with(evening, tmp_path, *(Fault("cut short", name, size - 1) for name in journal.COPIES))
    assert rig.match.actions == evening.played[-1][0]


@pytest.mark.parametrize("fault", [("wiped",), ("removed",), ("cut short", 0)])
def test_losing_both_past_files_is_told_once_and_the_totals_stay(evening, tmp_path, fault):
    whole = start_with(evening, tmp_path / "whole").saved
    rig = start_with(evening, tmp_path / "state", *(Fault(fault[0], name, *fault[1:]) for name in archive.COPIES))
    assert read_notices(rig) == "The save was damaged, and at least 5 past games are lost."
    rig.restart()
    assert (rig.screen, rig.saved.faces, rig.saved.totals) == ("resume", whole.faces, whole.totals)


def test_after_the_game_files_go_back_no_number_is_used_again_and_every_game_is_kept(evening, tmp_path):
    whole = start_with(evening, tmp_path / "whole").saved
    rig = start_with(evening, tmp_path / "state", *(Fault("aged", name, evening.ages[0]) for name in journal.COPIES))
    assert "the game is lost" in read_notices(rig)
    assert (rig.saved.faces, rig.saved.totals) == (whole.faces, whole.totals)
    for _ in range(4):
        rig.remote(Start(rig.saved.answers))
        rig.play_until(lambda: rig.actions)
    rig.restart()
    assert [game.number for game in past_games(rig.folder)] == [9, 8, 7, 5, 4, 3, 2, 1]
    assert (rig.screen, rig.match.number) == ("resume", 10)


def test_a_game_that_is_in_play_under_a_past_games_number_gets_a_new_one(evening, tmp_path):
    other = Evening(tmp_path / "other", (3, 20))
    rig = start_with(evening, tmp_path / "state", *(Fault("aged", name, other.now) for name in journal.COPIES))
    assert "may be lost" in read_notices(rig)
    rig.restart()
    assert (rig.screen, rig.match.number, rig.match.actions) == ("resume", 7, other.played[-1][0])


def test_a_power_cut_between_keeping_a_game_and_starting_the_next_is_no_damage(boot, tmp_path):
    rig = boot().start()
    rig.pop("1")
    before = {name: (tmp_path / name).read_bytes() for name in journal.COPIES}
    rig.remote(Start(rig.saved.answers))
    for name, data in before.items():
        (tmp_path / name).write_bytes(data)
    rig.restart()
    assert (rig.screen, rig.match.number) == ("resume", 1)
    rig.remote(Start(rig.saved.answers))
    rig.restart()
    assert (rig.screen, len(past_games(tmp_path)), sum(rig.saved.faces.values())) == ("resume", 1, 1)


def migrate(evening, folder, cut_at=None):
    """Returns how many writes and syncs there were."""
    opened = store.Store(shutil.copytree(evening.now, folder))
    saved, _ = opened.load()
    with writes.failing((), cut_at) as calls, suppress(writes.PowerCut):
        opened.write(saved)
    return len(calls)


def test_a_power_cut_anywhere_in_a_migration_is_no_damage(old_evening, tmp_path):
    calls = migrate(old_evening, tmp_path / "whole")
    assert calls > 10
    for call in range(1, calls + 1):
        migrate(old_evening, folder := tmp_path / str(call), call)
        saved, notices = store.Store(folder).load()
        assert (saved.match.actions, notices) == (old_evening.played[-1][0], []), call
        assert len(past_games(folder)) == len(past_games(old_evening.now)) > 0, call


def test_game_files_that_are_lost_after_a_migration_are_told_even_if_it_was_once_cut(old_evening, tmp_path):
    for call in range(1, migrate(old_evening, tmp_path / "whole") + 2):
        migrate(old_evening, folder := tmp_path / str(call), call)
        opened = store.Store(folder)
        opened.write(opened.load()[0])
        for name in journal.COPIES:
            (folder / name).unlink()
        assert [notice.key for notice in store.Store(folder).load()[1]] == ["save.may-be-lost"], call


def test_an_ordinary_start_decodes_no_past_game(evening, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "read_lines", None)
    assert start_with(evening, tmp_path).screen == "resume"


@pytest.mark.parametrize("kind", ["flipped", "aged"])
def test_the_last_writes_missing_from_format_1s_log_are_told(old_evening, kind):
    log, earlier = ((folder / "save.sqlite3-wal").read_bytes() for folder in (old_evening.now, old_evening.ages[-2]))
    changed = next(place for place, byte in enumerate(log) if earlier[place : place + 1] != bytes([byte]))
    found = outcome(
        old_evening, Fault(kind, "save.sqlite3-wal", old_evening.ages[-2] if kind == "aged" else 8 * changed)
    )
    assert (found.actions_lost, found.untold, found.untrue) == (2, False, False)


def test_a_whole_log_of_format_1_has_nothing_to_tell(old_evening):
    assert not outcome(old_evening).told


@pytest.mark.parametrize(
    ("said", "games_lost", "untrue_and_untold"),
    [
        ("", 0, (False, True)),
        ("It has been repaired, and no move is lost.", 0, (True, True)),
        ("At least 2 moves are lost. Check the board.", 0, (False, False)),
        ("At least 3 moves are lost. Check the board.", 0, (True, False)),
        ("The last moves may be lost. Check the board.", 1, (False, True)),
        ("Check the board. At least 2 past games are lost.", 1, (True, False)),
        ("Check the board. 1 past game is lost.", 2, (True, False)),
        ("So the game is lost.", 0, (True, True)),
    ],
)
def test_the_sweep_judges_the_words(said, games_lost, untrue_and_untold):
    assert judge(said, Truth(("pop 1", "pop 2", "move 3", "pop 4"), ("pop 1",), games_lost)) == untrue_and_untold


def test_the_sweep_notices_a_box_that_always_reassures(evening, monkeypatch):
    monkeypatch.setattr(store, "_about_game_in_play", lambda losses: [])
    assert outcome(evening, cut(evening, GAME_A, 0.9), cut(evening, GAME_B, 0.8)).untrue
