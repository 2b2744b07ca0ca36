"""A card that is full or read-only, and saves that are damaged, too new or very large."""

import errno
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from firmware.errors import BoxError
from firmware.storage import codec
from firmware.storage.lock import locked
from firmware.storage.reader import SAVE, past_games, read_saved
from firmware.storage.saver import RETRY_SECONDS
from firmware.storage.store import BACKUP, GAMES_KEPT, Store
from firmware.table.keeper import SAVE_PATIENCE
from firmware.wording import text


class Card:
    """Makes SQLite itself refuse, as it does on a card that is full or read-only."""

    def __init__(self, monkeypatch):
        self.fault = None
        opened = Store._open

        def _open(store):
            database = opened(store)
            database.execute(f"PRAGMA query_only = {self.fault == 'read-only'}")
            if self.fault == "full":
                database.execute("CREATE TABLE IF NOT EXISTS filler (bytes)")
                database.execute("PRAGMA max_page_count = 1")
                database.execute("INSERT INTO filler VALUES (zeroblob(1000000))")
            if self.fault == "gone":
                raise OSError(errno.EIO, "Input/output error")
            return database

        monkeypatch.setattr(Store, "_open", _open)


def warning(rig):
    return text(rig.look.warning or "")


def notice(rig):
    return text(rig.view.words)


def play(rig, actions):
    rig.play_until(lambda: rig.match and len(rig.actions) >= actions)
    return rig


def saved_actions(folder, name=SAVE):
    return [step.action for step in read_saved(folder / name).match.steps]


@pytest.mark.parametrize("fault", ["full", "read-only", "gone"])
def test_play_goes_on_with_a_mark_and_saving_resumes(boot, monkeypatch, fault):
    card = Card(monkeypatch)
    rig = play(boot(), 5)
    rig.wait(9)
    card.fault = fault
    play(rig, 20).wait(9)
    marked = rig.model.frame()
    assert (warning(rig), len(saved_actions(rig.folder))) == ("Not saving", 5)
    card.fault = None
    rig.wait(RETRY_SECONDS + 0.1)
    assert (warning(rig), saved_actions(rig.folder)) == ("", rig.actions)
    assert rig.model.frame() != marked
    assert not list(rig.folder.glob("damaged-*"))


@contextmanager
def no_room():
    """The kernel refuses every byte that this process writes to a file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("left", [[""], ["", "-wal"], ["", "-wal", "-shm"]], ids=["tidy", "log", "log and index"])
def test_a_card_that_is_full_at_power_on_still_resumes_the_game(boot, tmp_path, left):
    rig = play(boot(), 10)
    if left == [""]:
        rig.close()
    rig.folder = tmp_path / "as it was left"
    rig.folder.mkdir()
    for ending in left:
        shutil.copy(tmp_path / f"{SAVE}{ending}", rig.folder)
    with no_room():
        rig.restart()
        seen = rig.screen, len(rig.actions), warning(rig)
        play(rig, 15)
    assert seen == ("resume", 10, "Not saving")
    rig.wait(RETRY_SECONDS + 0.1)
    assert (warning(rig), saved_actions(rig.folder)) == ("", rig.actions)


def test_a_game_that_ended_while_the_card_was_full_reaches_the_history(boot, monkeypatch):
    card = Card(monkeypatch)
    rig = boot(rules={"cars": "1"}).start()
    card.fault = "full"
    rig.play_until(lambda: rig.screen == "podium")
    actions = rig.actions
    rig.pop()
    card.fault = None
    rig.wait(RETRY_SECONDS + 0.1)
    assert [list(game.record.actions) for game in past_games(rig.folder / SAVE)] == [actions]


def test_a_card_that_never_answers_holds_the_game_up_only_once(boot):
    rig = boot().start()
    rig.saving = False
    rig.pop("3")
    rig.wait(SAVE_PATIENCE + 0.1)
    assert (rig.screen, warning(rig)) == ("move", "Not saving")
    rig.pop("2")
    assert not rig.busy


def test_a_state_folder_that_cannot_be_made(boot, tmp_path):
    (tmp_path / "file").write_text("")
    rig = play(boot(parts={"store": lambda folder: Store(folder / "file" / "state")}), 5)
    assert warning(rig) == "Not saving"


def _noise(data):
    return data[:4096] + Random(1).randbytes(len(data) - 4096)


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"not a database\n" * 99,
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "noise": _noise,
    "bad json": lambda data: data.replace(b'"preferences":{', b'"preferences":['),
    "bad position": lambda data: data.replace(b'"cars":[[', b'"vans":[['),
}


@pytest.mark.sweep
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("backup", ["good", "damaged", "missing"])
def test_a_damaged_save_is_set_aside_and_the_backup_opens_or_else_a_new_game(boot, damage, backup):
    rig = play(boot(), 60)
    rig.close()
    backed_up, broken = saved_actions(rig.folder, BACKUP), DAMAGE[damage]((rig.folder / SAVE).read_bytes())
    assert 0 < len(backed_up) <= 60
    (rig.folder / SAVE).write_bytes(broken)
    if backup == "damaged":
        (rig.folder / BACKUP).write_bytes(b"rubbish" * 99)
    elif backup == "missing":
        (rig.folder / BACKUP).unlink()
    rig.restart()
    if broken or backup != "missing":  # an empty file alone is what a first start leaves when the power goes
        assert "damaged, and is set aside" in notice(rig)
        assert (rig.folder / f"damaged-1-{SAVE}").read_bytes() == broken
    assert rig.actions == backed_up if backup == "good" else rig.match is None
    if backup == "damaged":
        assert (rig.folder / f"damaged-1-{BACKUP}").read_bytes() == b"rubbish" * 99
    play(rig, 70).restart()
    assert (rig.screen, len(rig.actions)) == ("resume", 70)


def test_a_second_damaged_save_does_not_replace_the_first(boot):
    rig = play(boot(), 3)
    for rubbish in (b"first" * 99, b"second" * 99):
        rig.close()
        (rig.folder / SAVE).write_bytes(rubbish)
        rig.restart()
    assert [path.read_bytes()[:5] for path in sorted(rig.folder.glob(f"damaged-*-{SAVE}"))] == [b"first", b"secon"]


def test_a_save_from_a_newer_version_is_left_untouched(boot):
    rig = play(boot(), 5)
    rig.close()
    with closing(sqlite3.connect(rig.folder / SAVE)) as database:
        database.execute(f"PRAGMA user_version = {codec.FORMAT + 1}")
    before = {path.name: path.read_bytes() for path in rig.folder.iterdir()}
    rig.restart()
    assert "newer version" in notice(rig)
    play(rig, 50).close()
    assert warning(rig) == "Not saving"
    assert {path.name: path.read_bytes() for path in rig.folder.iterdir()} == before


def test_start_up_does_no_more_work_with_ten_thousand_games_and_the_history_is_then_trimmed(boot, monkeypatch):
    def work_to_open():
        """SQLite's own count of the steps it takes."""
        steps, connect = [], sqlite3.connect

        def counting(*args, **more):
            database = connect(*args, **more)
            database.set_progress_handler(lambda: steps.append(1), 1)
            return database

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            rig.restart()
        return len(steps)

    rig = boot(rules={"cars": "1"})
    rig.play_until(lambda: rig.screen == "podium")
    with_none = work_to_open()
    rig.close()
    with closing(sqlite3.connect(rig.folder / SAVE)) as database, database:
        rows = ((-number, *codec.game_row(rig.match)[1:]) for number in range(10_000))
        database.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?)", rows)
    assert 0 < work_to_open() <= with_none
    rig.pop()
    numbers = [game.number for game in past_games(rig.folder / SAVE)]
    assert (len(numbers), numbers[0]) == (GAMES_KEPT, 1)


def test_a_second_copy_is_refused_until_the_first_has_gone(tmp_path):
    with locked(tmp_path), pytest.raises(BoxError, match="another copy is already using"), locked(tmp_path):
        pass
    with locked(tmp_path):
        assert list(tmp_path.iterdir()) == []


def test_the_save_is_a_versioned_write_ahead_log_with_full_syncs(boot):
    database = boot().store._open()
    pragmas = [
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous", "user_version")
    ]
    assert pragmas == ["wal", 2, codec.FORMAT]
