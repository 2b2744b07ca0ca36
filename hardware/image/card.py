"""The card's four partitions, which are packed with no loop device and no mount."""

import os
from pathlib import Path
from typing import NamedTuple

from firmware.image.saves import EXT4_OPTIONS, GAMES
from firmware.image.system import System
from hardware.image.host import empty, run

MIB = 1 << 20


class Partition(NamedTuple):
    start: int  # in MiB
    size: int

    @property
    def offset(self) -> int:
        return self.start * MIB


BOOT = Partition(4, 508)  # has room for three update files
ROOT = Partition(512, 768)
SAVES = Partition(1280, 256)
UPDATES = Partition(1536, 512)  # has room for the update that runs, one on trial and one that is being copied
CARD_BYTES = 2048 * MIB  # QEMU takes only a power of two


def pack(card: Path, boot: Path, root: Path, work: Path) -> None:
    card.unlink(missing_ok=True)
    with card.open("wb") as file:
        file.truncate(CARD_BYTES)
    kinds = {BOOT: "c", ROOT: "83", SAVES: "83", UPDATES: "83"}  # FAT32, and Linux
    table = "".join(f"{start}M,{size}M,{kind}\n" for (start, size), kind in kinds.items())
    run("sfdisk", "--quiet", card, given=f"label: dos\n{table}")

    place = ("--offset", str(BOOT.offset // 512), card, str(BOOT.size * 1024))
    run("mkfs.vfat", "-F", "32", "-s", "8", "-n", "VICTORYLANE", *place)
    run("mcopy", "-s", "-i", f"{card}@@{BOOT.offset}", *sorted(boot.iterdir()), "::")

    games, owner = empty(empty(work / "saves") / GAMES), System(root).state.stat()
    os.chown(games, owner.st_uid, owner.st_gid)
    _make_ext4(card, ROOT, "-L", "root", "-O", "^has_journal", "-d", root)
    _make_ext4(card, SAVES, *EXT4_OPTIONS, "-d", games.parent)
    _make_ext4(card, UPDATES, "-L", "updates", "-b", "4096", "-T", "largefile", "-m", "0")


def _make_ext4(card: Path, partition: Partition, *options: str | Path) -> None:
    extended = f"offset={partition.offset},nodiscard,lazy_itable_init=0,lazy_journal_init=0"
    run("mkfs.ext4", "-q", "-F", *options, "-E", extended, card, f"{partition.size}M")
