"""The guest's SD card: a disk whose write cache is lost with the power.

Killing QEMU drops the guest's memory, but every write that had left the guest would live on in the host's page
cache, flushed or not. So QEMU gets its disk over NBD from this module, which logs each write and flush.
From the log, `lose_power` makes the card as a cut at any moment would have left it.
"""

import os
import random
import socket
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SECTOR = 512

# https://github.com/NetworkBlockDevice/nbd/blob/master/doc/proto.md
GREETING = b"NBDMAGICIHAVEOPT" + struct.pack(">H", 1)  # 1: fixed newstyle
OPTION, OPTION_REPLY = struct.Struct(">8sII"), struct.Struct(">QIII")
OPTION_REPLY_MAGIC, EXPORT_NAME, UNSUPPORTED = 0x3E889045565A9, 1, 0x80000001
HAS_FLAGS_AND_FLUSH = 0b101
REQUEST, REPLY, REPLY_MAGIC = struct.Struct(">IHHQQI"), struct.Struct(">IIQ"), 0x67446698
READ, WRITE, DISCONNECT, FLUSH = range(4)


class Event(NamedTuple):
    """A write that the card has taken, or with no data a flush that it has finished."""

    moment: int
    offset: int = 0
    data: bytes = b""

    @property
    def is_flush(self) -> bool:
        return not self.data


class SdCard:
    def __init__(self, image: Path, clock: Callable[[], int]) -> None:
        self.size = image.stat().st_size
        self.flush_seconds = 0.0  # a slow flush leaves time to show an action too early
        self.flushing = False
        self.has_power = True
        self.log: list[Event] = []
        self._clock = clock
        self._file = os.open(image, os.O_RDWR)

    def read(self, offset: int, length: int) -> bytes:
        return os.pread(self._file, length, offset)

    def write(self, offset: int, data: bytes) -> None:
        if offset % SECTOR or len(data) % SECTOR:
            raise ValueError("a card takes whole sectors")
        self.log.append(Event(self._clock(), offset, data))
        os.pwrite(self._file, data, offset)

    def flush(self) -> None:
        self.flushing = True
        time.sleep(self.flush_seconds)
        if not self.has_power:
            raise EOFError  # and the flush never happened
        self.log.append(Event(self._clock()))
        self.flushing = False

    def close(self) -> None:
        os.close(self._file)


def lose_power(image: Path, log: Sequence[Event], survival: float, chance: random.Random) -> int:
    """Turns the image from before the log into what a cut at the log's end leaves. Returns the sectors lost.

    Each sector that is not yet flushed survives by chance, which tears and reorders writes.
    """
    flushed = max((place for place, event in enumerate(log) if event.is_flush), default=0)
    sectors = [
        event._replace(offset=event.offset + start, data=event.data[start : start + SECTOR])
        for event in log[flushed:]
        for start in range(0, len(event.data), SECTOR)
    ]
    survivors = [sector for sector in sectors if chance.random() < survival]
    with image.open("r+b", buffering=0) as file:
        for event in (*log[:flushed], *survivors):
            os.pwrite(file.fileno(), event.data, event.offset)
    return len(sectors) - len(survivors)


def serve(card: SdCard, link: socket.socket) -> None:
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


def _negotiate(card: SdCard, link: socket.socket) -> None:
    link.sendall(GREETING)
    _receive(link, 4)
    while True:
        _, option, length = OPTION.unpack(_receive(link, OPTION.size))
        _receive(link, length)
        if option == EXPORT_NAME:
            link.sendall(struct.pack(">QH124x", card.size, HAS_FLAGS_AND_FLUSH))
            return
        link.sendall(OPTION_REPLY.pack(OPTION_REPLY_MAGIC, option, UNSUPPORTED, 0))


def _answer(card: SdCard, link: socket.socket) -> bool:
    _, _, command, cookie, offset, length = REQUEST.unpack(_receive(link, REQUEST.size))
    reply = REPLY.pack(REPLY_MAGIC, 0, cookie)
    if command == READ:
        link.sendall(reply + card.read(offset, length))
    elif command == WRITE:
        card.write(offset, _receive(link, length))
        link.sendall(reply)
    elif command == FLUSH:
        card.flush()
        link.sendall(reply)
    return bool(command != DISCONNECT)
