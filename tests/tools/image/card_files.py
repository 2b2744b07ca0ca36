"""A card image as a family's computer sees it, and as a failing card changes it."""

from pathlib import Path

from hardware.image.card import BOOT, Partition
from hardware.image.host import run


def _mtools(program: str, card: Path, *arguments: str | Path) -> str:
    return run(program, "-i", f"{card}@@{BOOT.offset}", *arguments)


def list_files(card: Path) -> list[str]:
    return [line.removeprefix("::/") for line in _mtools("mdir", card, "-b", "-a", "::").splitlines()]


def read_file(card: Path, name: str) -> str:
    return _mtools("mtype", card, f"::{name}")


def copy_out(card: Path, name: str, folder: Path) -> Path:
    _mtools("mcopy", card, "-n", f"::{name}", folder / name)
    return folder / name


def copy_in(card: Path, file: Path) -> None:
    _mtools("mcopy", card, "-o", file, "::")


def write_file(card: Path, name: str, text: str) -> None:
    (file := card.with_name(name)).write_text(text)
    copy_in(card, file)


def overwrite(card: Path, partition: Partition, start: int, data: bytes) -> None:
    with card.open("r+b") as file:
        file.seek(partition.offset + start)
        file.write(data)


def read_bytes(card: Path, partition: Partition, part: slice) -> bytes:
    with card.open("rb") as file:
        file.seek(partition.offset + part.start)
        return file.read(part.stop - part.start)
