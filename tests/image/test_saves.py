"""The saves partition, and backups."""

import json
import shutil
import socket
from pathlib import Path
from threading import Thread
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from firmware import durable
from firmware.image import backups, helper, requests
from tests.image.test_updates import PowerCut

OURS = {"game-a.save": b"ours", "past-a.save": b"past", "browsers.json": b"{}"}


def fill(card, files=OURS):
    for name, data in files.items():
        (card.games / name).write_bytes(data)


def held(card):
    return {path.name: path.read_bytes() for path in card.system.state.iterdir()}


def test_the_saves_are_checked_before_they_are_mounted(card):
    device = str(card.system.partition("saves"))
    assert [command[0] for command in card.commands if device in command] == ["e2fsck", "mount"]


def test_saves_beyond_repair_are_left_alone_until_they_are_wiped(card):
    fill(card)
    card.broken.add("saves")
    assert card.power_on().saves_are_damaged
    assert (held(card), (card.games / "game-a.save").read_bytes()) == ({}, b"ours")
    assert card.ask("wipe").problem is None
    status = card.start_game()
    assert (status.saves_are_damaged, status.news, list(card.games.iterdir())) == (False, ("wiped",), [])


def test_sound_saves_cannot_be_wiped(card):
    fill(card)
    assert card.ask("wipe").problem == "failed"
    card.power_on()
    assert held(card) == OURS


def test_games_that_a_repair_moved_to_lost_and_found_come_back(card):
    fill(card)
    (lost := card.partitions["saves"] / "lost+found").mkdir()
    card.games.rename(lost / "#12")
    assert not card.power_on().saves_are_damaged
    assert held(card) == OURS


def test_games_that_a_repair_lost_are_not_passed_over_in_silence(card):
    card.games.rmdir()
    assert card.power_on().saves_are_damaged


def test_no_backup_is_overwritten_and_the_boot_partition_is_writable_only_meanwhile(card):
    fill(card, OURS | {"crash-1.mark": b"", "last-good-settings.toml": b"", "damaged-1": b""})
    (card.games / "link.save").symlink_to("/etc/passwd")
    names = [card.ask("back-up").file for _ in range(11)]
    assert names == [f"victory-lane-backup-{number}.zip" for number in range(1, 12)]
    assert backups.find_backup(card.boot).name == names[-1]
    assert set(ZipFile(card.boot / names[-1]).namelist()) == {*OURS, "victory-lane.toml", "contents.txt"}
    assert ["mount", "-o", "remount,rw", str(card.system.boot)] in card.commands
    assert not card.is_boot_writable


def test_a_restore_first_backs_up_what_it_replaces_and_keeps_edited_settings(card):
    fill(card)
    card.system.settings.write_text("# old")
    card.ask("back-up")
    fill(card, {"game-a.save": b"newer", "game-b.save": b"newer"})
    card.system.settings.write_text("# new")
    assert card.ask("restore").problem is None
    assert card.start_game().news == ("restored",)
    assert (held(card), card.system.settings.read_text()) == (OURS, "# new")
    assert ZipFile(card.boot / "victory-lane-before-restore-1.zip").read("game-b.save") == b"newer"


def test_a_power_cut_at_any_point_of_a_restore_leaves_the_old_games_or_the_new(card):
    fill(card)
    card.ask("back-up")
    outcomes = []
    for syncs in range(20):
        shutil.rmtree(card.games)
        card.games.mkdir()
        fill(card, {"game-b.save": b"other"})
        try:
            with patch.object(durable, "_sync", side_effect=[*[None] * syncs, PowerCut]):
                card.ask("restore")
                card.start_game()
        except PowerCut:
            pass
        assert not card.power_on().saves_are_damaged
        outcomes.append(held(card) == OURS)
        assert outcomes[-1] or held(card) == {"game-b.save": b"other"}
    assert outcomes == sorted(outcomes) != [outcomes[0]] * 20


def test_every_cut_or_changed_byte_of_a_backup_restores_it_whole_or_changes_nothing(card, tmp_path):
    fill(card)
    card.system.settings.unlink()
    path = card.boot / card.ask("back-up").file
    whole, refused = path.read_bytes(), 0
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]):
            path.write_bytes(data)
            try:
                assert backups.read_backup(path, "victory-lane.toml") == (OURS, None)
            except backups.DamagedBackup:
                refused += 1
    assert refused > len(whole)


@pytest.mark.parametrize("members", [{"holiday.jpg": b"x"}, {"game-a.save": bytes(backups.LARGEST_BYTES + 1)}], ids=len)
def test_some_other_zip_file_changes_nothing(card, members):
    fill(card)
    with ZipFile(card.boot / "victory-lane-backup-1.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in (members | {"contents.txt": "".join(members)}).items():
            archive.writestr(name, data)
    assert card.ask("restore").problem == "damaged"
    assert (card.start_game().news, held(card), card.restarts) == ((), OURS, 0)


def test_a_backup_that_was_unpacked_and_packed_again_restores_and_no_name_leads_out(card):
    with ZipFile(card.boot / "Victory-Lane-Backup-2 (1).ZIP", "w") as archive:
        for name in ("backup/game-a.save", "__MACOSX/backup/._game-a.save", "../../past-a.save", "backup/"):
            archive.writestr(name, b"" if name.endswith("/") else b"x")
        archive.writestr("backup/contents.txt", "game-a.save\r\npast-a.save\r\n")
    card.ask("restore")
    card.start_game()
    assert held(card) == {"game-a.save": b"x", "past-a.save": b"x"}


@pytest.mark.parametrize("line", ["", "{", "[]", '{"job": "reboot"}', '{"job": "wifi-on", "name": 1}', "[" * 4000])
def test_the_helper_runs_nothing_for_a_request_that_it_does_not_know(card, line):
    card.commands.clear()
    assert (helper.answer(card.system, line).problem, card.commands) == ("failed", [])


def test_a_request_and_its_answer_cross_the_socket(card, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setattr(requests, "SOCKET", Path("helper.socket"))
    assert requests.ask_helper("back-up").problem == "failed"

    def serve():
        with listener.accept()[0] as link, link.makefile("rw") as lines:
            lines.write(json.dumps(helper.answer(card.system, lines.readline())._asdict()))

    with socket.create_server("helper.socket", family=socket.AF_UNIX) as listener:
        Thread(target=serve).start()
        assert requests.ask_helper("back-up") == (None, "victory-lane-backup-1.zip")
