"""The guest's card, without a guest: if it kept what was never flushed, the cuts would prove nothing."""

import random
import socket
import threading
from contextlib import closing

import pytest

from tests.tools.vm import card as nbd

OLD, NEW = bytes(nbd.SECTOR), b"x" * nbd.SECTOR


@pytest.fixture
def card(tmp_path):
    (tmp_path / "card.img").write_bytes(OLD * 64)
    with closing(nbd.Card(tmp_path / "card.img")) as card:
        yield card


def ask(link, command, offset=0, length=0, data=b""):
    link.sendall(nbd.REQUEST.pack(0x25609513, 0, command, 7, offset, length) + data)
    assert nbd.REPLY.unpack(link.recv(nbd.REPLY.size, socket.MSG_WAITALL)) == (nbd.REPLY_MAGIC, 0, 7)
    return link.recv(length, socket.MSG_WAITALL) if command == nbd.READ else None


def test_a_cut_keeps_what_was_flushed_and_drops_the_rest(card):
    link, theirs = socket.socketpair()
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
    assert card.lose_power(0, random.Random(1)) == 1
    assert card.read(0, 3 * nbd.SECTOR) == NEW + OLD + OLD


def test_a_cut_can_tear_one_write(card):
    card.write(0, NEW * 64)
    lost = card.lose_power(0.5, random.Random(1))
    assert 0 < lost < 64
    assert card.read(0, card.size).count(b"x") == (64 - lost) * nbd.SECTOR
