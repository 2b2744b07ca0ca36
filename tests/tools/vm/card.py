"""The guest's SD card: a disk whose write cache is lost with the power.

Killing QEMU drops the guest's memory, but every write that had left the guest would live on in the host's page
cache, flushed or not. So QEMU gets its disk over NBD from this module, which holds writes back until a flush.
"""

import os
import random
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path

SECTOR = 512

# https://github.com/NetworkBlockDevice/nbd/blob/master/doc/proto.md
GREETING = b"NBDMAGICIHAVEOPT" + struct.pack(">H", 1)  # 1: fixed newstyle
OPTION, OPTION_REPLY = struct.Struct(">8sII"), struct.Struct(">QIII")
OPTION_REPLY_MAGIC, EXPORT_NAME, UNSUPPORTED = 0x3E889045565A9, 1, 0x80000001
HAS_FLAGS_AND_FLUSH = 0b101
REQUEST, REPLY, REPLY_MAGIC = struct.Struct(">IHHQQI"), struct.Struct(">IIQ"), 0x67446698
READ, WRITE, DISCONNECT, FLUSH = range(4)


class Card:
    def __init__(self, image: Path) -> None:
        self.size = image.stat().st_size
        self.flush_seconds = 0.0  # a slow flush leaves time to cut the power in the middle of a save
        self.flushing = False
        self._file = os.open(image, os.O_RDWR)
        self._cache: dict[int, bytes] = {}

    def read(self, offset: int, length: int) -> bytes:
        data = bytearray(os.pread(self._file, length, offset))
        for start in range(0, length, SECTOR):
            if cached := self._cache.get(offset + start):
                data[start : start + SECTOR] = cached
        return bytes(data)

    def write(self, offset: int, data: bytes) -> None:
        if offset % SECTOR or len(data) % SECTOR:
            raise ValueError("a card takes whole sectors")
        for start in range(0, len(data), SECTOR):
            self._cache[offset + start] = data[start : start + SECTOR]

    def flush(self) -> None:
        for offset, sector in self._cache.items():
            os.pwrite(self._file, sector, offset)
        self._cache.clear()

    def lose_power(self, survival: float, chance: random.Random) -> int:
        """Each sector not yet flushed survives by chance, which tears and reorders writes. Returns the number lost."""
        cached = len(self._cache)
        self._cache = {offset: sector for offset, sector in self._cache.items() if chance.random() < survival}
        lost = cached - len(self._cache)
        self.flush()
        return lost

    def close(self) -> None:
        os.close(self._file)


def serve(card: Card, link: socket.socket) -> None:
    """Answers one NBD client until it goes away."""
    with link, suppress(EOFError, ConnectionError):
        _negotiate(card, link)
        while _answer(card, link):
            pass


def _receive(link: socket.socket, length: int) -> bytes:
    data = link.recv(length, socket.MSG_WAITALL) if length else b""
    if len(data) < length:
        raise EOFError
    return data


def _negotiate(card: Card, link: socket.socket) -> None:
    link.sendall(GREETING)
    _receive(link, 4)
    while True:
        _, option, length = OPTION.unpack(_receive(link, OPTION.size))
        _receive(link, length)
        if option == EXPORT_NAME:
            link.sendall(struct.pack(">QH124x", card.size, HAS_FLAGS_AND_FLUSH))
            return
        link.sendall(OPTION_REPLY.pack(OPTION_REPLY_MAGIC, option, UNSUPPORTED, 0))


def _answer(card: Card, link: socket.socket) -> bool:
    _, _, command, cookie, offset, length = REQUEST.unpack(_receive(link, REQUEST.size))
    reply = REPLY.pack(REPLY_MAGIC, 0, cookie)
    if command == READ:
        link.sendall(reply + card.read(offset, length))
    elif command == WRITE:
        card.write(offset, _receive(link, length))
        link.sendall(reply)
    elif command == FLUSH:
        card.flushing = True
        time.sleep(card.flush_seconds)
        link.sendall(reply)  # raises if the power went meanwhile, and then the flush never happened
        card.flush()
        card.flushing = False
    return command != DISCONNECT
