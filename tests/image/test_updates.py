"""Update files, and root's choice of the release. `make image-test` does the same with real mounts."""

import shutil
from unittest.mock import patch

import pytest

from firmware import durable
from firmware.image.prepare import MOST_FAILED_STARTS
from firmware.image.update_file import HEADER_BYTES, DamagedUpdate, find_update, read_header, verify
from tests.image.scratch_card import FACTORY, ScratchCard


def install(card, name, made=2000):
    card.add_update(name, made)
    assert card.ask("update").problem is None
    assert card.start_game().is_on_trial
    card.ask("keep-update")


def test_every_changed_byte_and_every_cut_is_noticed(card):
    path = card.add_update("new")
    whole = path.read_bytes()
    verify(read_header(path))
    places = [*range(200), *range(200, len(whole), 97), len(whole) - 1]
    spoiled = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places] + [whole[:at] for at in places]
    for data in [*spoiled, whole + b"\0"]:
        path.write_bytes(data)
        with pytest.raises(DamagedUpdate, match=r"new\.update is damaged or cut short"):
            verify(read_header(path))


def test_the_newest_file_counts_however_a_computer_has_named_it(card):
    card.add_update("old", 1500)
    card.add_update("new", 3000).rename(card.boot / "A copy (1).UPDATE")
    (card.boot / "._new.update").write_bytes(b"\0\5\26\7")
    assert find_update(card.boot).version.name == "new"


def test_an_update_that_says_it_works_is_kept(card):
    card.add_update("new")
    card.ask("update")
    assert (card.running, card.restarts) == (FACTORY.name, 1)
    assert card.start_game().news == ("updated",)
    card.ask("keep-update")
    for _ in range(3):
        status = card.power_on()
        assert (card.running, status.is_on_trial, status.is_factory, status.news) == ("new", False, False, ())


@pytest.mark.parametrize("restart", [ScratchCard.power_on, lambda card: card.start_game(gets_ready=False)])
def test_one_that_does_not_gets_two_tries_and_gives_way_to_the_one_before(card, restart):
    install(card, "good")
    bad = read_header(card.add_update("bad", 3000))
    card.ask("update")
    statuses = [restart(card) for _ in range(3)]
    assert [status.version for status in statuses] == ["bad", "bad", "good"]
    assert (statuses[-1].news, statuses[-1].set_aside) == (("rolled-back",), (bad.checksum,))
    assert (card.power_on().news, card.running) == ((), "good")


def test_the_old_release_cannot_vouch_for_one_that_has_not_run(card):
    card.add_update("new")
    card.ask("update")
    card.ask("keep-update")
    assert card.start_game().is_on_trial


@pytest.mark.parametrize("length", [0, 30, HEADER_BYTES, HEADER_BYTES + 1999])
def test_a_cut_short_file_changes_nothing(card, length):
    install(card, "good")
    before = {path: path.read_bytes() for path in card.partitions["updates"].iterdir()}
    path = card.add_update("later", 3000)
    path.write_bytes(path.read_bytes()[:length])
    assert card.ask("update").problem == "damaged"
    assert {path: path.read_bytes() for path in card.partitions["updates"].iterdir()} == before
    assert card.restarts == 1


def test_an_update_for_another_system_is_refused(card):
    card.add_update("new", system="debian-99")
    assert card.ask("update").problem == "failed"
    assert card.power_on().is_factory


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("syncs", range(4))
def test_a_power_cut_at_any_sync_of_an_install_leaves_a_release_that_runs(card, syncs):
    install(card, "good")
    card.add_update("later", 3000)
    with patch.object(durable, "_sync", side_effect=[*[None] * syncs, PowerCut]), pytest.raises(PowerCut):
        card.ask("update")
    assert card.power_on().version == ("later" if syncs == 3 else "good")


def test_old_updates_make_room(card):
    for number in range(5):
        install(card, f"v{number}", 2000 + number)
    assert len(list(card.partitions["updates"].glob("*.update"))) == 2


def test_the_factory_copy_stands_in_for_an_update_that_has_stopped_working(card):
    install(card, "good")
    statuses = [card.start_game(gets_ready=False) for _ in range(MOST_FAILED_STARTS + 1)]
    assert [status.version for status in statuses] == ["good"] * MOST_FAILED_STARTS + [FACTORY.name]
    assert statuses[-1].news == ("rolled-back",)
    assert card.power_on().version == "good"


@pytest.mark.parametrize("harm", ["partition", "file", "choice"])
def test_the_factory_copy_runs_whatever_has_happened_to_the_updates_and_a_new_one_installs(card, harm):
    install(card, "good")
    if harm == "partition":
        card.broken.add("updates")
    elif harm == "file":
        next(card.partitions["updates"].glob("*.update")).unlink()
    else:
        (card.partitions["updates"] / "choice.json").write_text('{"cur')
    status = card.power_on()
    assert (card.running, status.is_factory, status.saves_are_damaged) == (FACTORY.name, True, False)
    install(card, "later", 3000)
    assert card.power_on().version == "later"


def test_going_back_to_the_factory_copy_sets_the_update_aside(card):
    install(card, "good")
    card.ask("factory")
    assert card.start_game().set_aside == (find_update(card.boot).checksum,)
    assert card.running == FACTORY.name


def test_a_full_partition_is_named(card):
    card.add_update("new")
    with patch.object(shutil, "copyfile", side_effect=OSError(28, "No space left on device")):
        assert card.ask("update").problem == "full"
