"""The one way in which files are replaced."""

import errno
import os

import pytest

from firmware.durable import write_file


def test_the_data_is_synced_before_the_rename_and_the_folder_after(tmp_path, monkeypatch):
    file, synced = tmp_path / "file", []
    file.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.fstat(handle).st_ino, file.read_bytes())))
    write_file(file, b"new")
    assert synced == [(file.stat().st_ino, b"old"), (tmp_path.stat().st_ino, b"new")]


def test_a_full_card_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "full")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        write_file(tmp_path / "file", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"old"}


def test_a_draft_left_by_a_power_cut_is_cleared(tmp_path):
    (tmp_path / ".file.new").write_bytes(b"half of a longer file")
    write_file(tmp_path / "file", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"new"}


@pytest.mark.parametrize(("private", "mode"), [(False, 0o664), (True, 0o600)])
def test_permissions_are_kept_unless_the_file_is_private(tmp_path, private, mode):
    file = tmp_path / ("é" * 127)
    file.touch()
    file.chmod(0o664)
    write_file(file, b"new", private)
    assert file.stat().st_mode & 0o777 == mode
