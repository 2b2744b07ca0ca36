"""The guest's card, without a guest: if it kept what was never flushed, the cuts would prove nothing."""

import random
import socket
import threading
from contextlib import closing
from itertools import count

import pytest

from tests.tools.vm import cuts
from tests.tools.vm import sd_card as nbd

OLD, NEW = bytes(nbd.SECTOR), b"x" * nbd.SECTOR


@pytest.fixture
def image(tmp_path):
    (tmp_path / "before.img").write_bytes(OLD * 64)
    return tmp_path / "before.img"


def ask(link, command, offset=0, length=0, data=b""):
    link.sendall(nbd.REQUEST.pack(0x25609513, 0, command, 7, offset, length) + data)
    assert nbd.REPLY.unpack(link.recv(nbd.REPLY.size, socket.MSG_WAITALL)) == (nbd.REPLY_MAGIC, 0, 7)
    return link.recv(length, socket.MSG_WAITALL) if command == nbd.READ else None


def test_a_cut_keeps_what_was_flushed_and_drops_the_rest(image):
    live = image.with_name("live.img")
    live.write_bytes(image.read_bytes())
    link, theirs = socket.socketpair()
    with closing(nbd.SdCard(live, count().__next__)) as card:
        server = threading.Thread(target=nbd.serve, args=(card, theirs))
        server.start()
        with link:
            link.sendall(bytes(4) + nbd.OPTION.pack(b"IHAVEOPT", nbd.EXPORT_NAME, 0))
            link.recv(len(nbd.GREETING) + 134, socket.MSG_WAITALL)
            ask(link, nbd.WRITE, 0, nbd.SECTOR, NEW)
            ask(link, nbd.FLUSH)
            ask(link, nbd.WRITE, nbd.SECTOR, nbd.SECTOR, NEW)
            assert ask(link, nbd.READ, 0, 3 * nbd.SECTOR) == NEW + NEW + OLD
        server.join()
    assert [event.moment for event in card.log] == [0, 1, 2]
    assert nbd.lose_power(image, card.log, 0, random.Random(1)) == 1
    assert image.read_bytes().startswith(NEW + OLD + OLD)


def test_a_flush_that_the_power_does_not_outlast_never_happened(image):
    with closing(nbd.SdCard(image, count().__next__)) as card:
        card.has_power = False
        with pytest.raises(EOFError):
            card.flush()
    assert (card.log, card.flushing) == ([], True)


def test_a_cut_can_tear_one_write(image):
    lost = nbd.lose_power(image, [nbd.Event(0, 0, NEW * 64)], 0.5, random.Random(1))
    assert 0 < lost < 64
    assert image.read_bytes().count(b"x") == (64 - lost) * nbd.SECTOR


LOG = [nbd.Event(1, 0, NEW), nbd.Event(2), nbd.Event(3, nbd.SECTOR, NEW), nbd.Event(9)]


def left_by(cut):
    cut.leave(after := cut.source.with_name("after.img"), 0, random.Random(1))
    return after.read_bytes()[: 2 * nbd.SECTOR]


def test_a_cut_in_a_flush_has_the_card_from_before_it_and_the_panel_from_its_end(image):
    cut = cuts.just_before(image, LOG, 3)
    assert (left_by(cut), cut.moment, cut.in_a_flush) == (NEW + OLD, 9, True)


def test_the_control_ignores_only_the_later_flushes(image):
    cut = cuts.Cut(image, LOG, 9, False)
    assert left_by(cut) == NEW + NEW
    assert left_by(cuts.with_flushes_ignored(cut, 2)) == NEW + OLD


def test_no_place_is_cut_twice_while_another_is_left():
    assert cuts.choose(LOG, range(4), 4, random.Random(1)) == [0, 1, 2, 3]
