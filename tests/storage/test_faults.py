"""A card that is full, read-only or silent, and a save that is too new."""

import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from firmware.controller.session import SAVE_PATIENCE
from firmware.errors import BoxError
from firmware.storage import archive, codec, journal, lines
from firmware.storage.lock import locked
from firmware.storage.reader import past_games, read_saved
from firmware.storage.saver import RETRY_SECONDS
from firmware.storage.store import Store
from firmware.wording import text


class Card:
    """Makes the calls that write fail, with the errno in `fault`: those to every file, or to the one named."""

    def __init__(self, monkeypatch):
        self.fault, self.only, self.refused = None, "", 0
        really_open = os.open

        def open_file(path, flags, *more, **named):
            if self.fault and flags & os.O_WRONLY and self.only in str(path):
                self.refused += 1
                raise OSError(self.fault, os.strerror(self.fault))
            return really_open(path, flags, *more, **named)

        monkeypatch.setattr(os, "open", open_file)


def warning(rig):
    return text(rig.frame.warning.words) if rig.frame.warning else ""


def notice(rig):
    return text(rig.view.words)


def play(rig, actions):
    rig.play_until(lambda: rig.match and len(rig.actions) >= actions)
    return rig


def saved_actions(folder):
    return list(read_saved(folder).match.actions)


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS, errno.EIO])
def test_play_goes_on_with_a_mark_and_saving_resumes(boot, monkeypatch, fault):
    card = Card(monkeypatch)
    rig = play(boot(), 5)
    rig.wait(9)
    card.fault = fault
    play(rig, 20).wait(9)
    marked = rig.model.bitmap()
    assert (warning(rig), len(saved_actions(rig.folder))) == ("Not saving", 5)
    card.fault = None
    rig.wait(30)
    assert (warning(rig), saved_actions(rig.folder)) == ("", rig.actions)
    assert rig.model.bitmap() != marked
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


@pytest.mark.parametrize("lost", [None, *journal.COPIES])
def test_a_card_that_is_full_at_power_on_still_resumes_the_game_and_harms_no_copy(boot, tmp_path, lost):
    rig = play(boot(), 10)
    if lost:
        (tmp_path / lost).write_text("rubbish\n")
    with no_room():
        for _ in range(2):
            rig.restart()
            resumed = len(rig.actions)
            play(rig, 15)
        shown = warning(rig)
    assert (resumed, shown) == (10, "Not saving")
    rig.wait(RETRY_SECONDS + 0.1)
    assert (warning(rig), saved_actions(rig.folder)) == ("", rig.actions)


@pytest.mark.parametrize("name", [journal.COPIES[1], archive.COPIES[0]])
def test_with_room_for_one_copy_it_warns_backs_off_and_leaves_the_other_alone(boot, monkeypatch, tmp_path, name):
    card = Card(monkeypatch)
    rig = play(boot(), 5)
    card.fault, card.only = errno.ENOSPC, name
    rig.menu("New game", True)
    rig.play_until(lambda: rig.match.number == 2 and len(rig.actions) > 3)
    before, card.refused = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}, 0
    rig.wait(3600)
    assert (warning(rig), card.refused < 15) == ("No backup", True)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before
    card.fault = None
    rig.wait(901)
    rig.restart()
    assert (rig.screen, warning(rig), len(past_games(tmp_path))) == ("resume", "", 1)


def test_each_short_evening_is_in_both_copies(boot, tmp_path):
    rig = boot()
    for evening in range(1, 4):
        play(rig, 7 * evening).restart()
    (tmp_path / journal.COPIES[0]).unlink()
    assert len(saved_actions(tmp_path)) == 21


def test_a_game_that_ended_while_the_card_was_full_reaches_the_history(boot, monkeypatch):
    card = Card(monkeypatch)
    rig = boot(rules={"cars": "1"}).start()
    card.fault = errno.ENOSPC
    rig.play_until(lambda: rig.screen == "podium")
    actions = rig.actions
    rig.pop()
    card.fault = None
    rig.wait(30)
    assert [list(game.record.actions) for game in past_games(rig.folder)] == [actions]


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


def test_a_save_from_a_newer_version_is_left_untouched(boot):
    rig = play(boot(), 5)
    rig.close()
    lines.append(rig.folder / journal.COPIES[0], lines.line_of({"format": codec.FORMAT + 1}))
    before = {path.name: path.read_bytes() for path in rig.folder.iterdir()}
    rig.restart()
    assert "newer version" in notice(rig)
    play(rig, 50).close()
    assert warning(rig) == "Not saving"
    assert {path.name: path.read_bytes() for path in rig.folder.iterdir()} == before


def test_a_second_copy_is_refused_until_the_first_has_gone(tmp_path):
    with locked(tmp_path), pytest.raises(BoxError, match="another copy is already using"), locked(tmp_path):
        pass
    with locked(tmp_path):
        assert list(tmp_path.iterdir()) == []


def test_both_copies_are_synced_before_a_write_returns(boot, monkeypatch):
    rig, synced = boot().start(), []
    monkeypatch.setattr(
        os, "fdatasync", lambda handle: synced.append(Path(os.readlink(f"/proc/self/fd/{handle}")).name)
    )
    rig.pop("3")
    assert tuple(synced) == journal.COPIES


def test_two_damaged_copies_stay_in_place_while_there_is_no_room_to_repair_them(boot, tmp_path):
    rig = play(boot(), 10)
    for name, line in zip(journal.COPIES, (3, 6), strict=True):
        whole = (tmp_path / name).read_bytes().splitlines(keepends=True)
        (tmp_path / name).write_bytes(b"".join([*whole[:line], b"rubbish\n", *whole[line + 1 :]]))
    with no_room():
        rig.restart()
        rig.restart()
    assert len(rig.actions) == 10
