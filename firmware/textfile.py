"""Reads text as people save it: UTF-8, Windows-1252, or UTF-16 with a byte-order mark, and with any line ending."""

import codecs
import os
import stat
from pathlib import Path
from typing import BinaryIO

from firmware.errors import BoxError

_UNMARKED_ENCODINGS = ["utf-8", "windows-1252"]  # tried in this order when there is no byte-order mark
_REFUSED_FORMATS = (
    (b"{\\rtf", "this is rich text (RTF): in TextEdit choose Format > Make Plain Text, and save it again"),
    (b"PK\x03\x04", "this is a word processor's document or a zip file: save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "this is a Word document: save it as plain text"),
    (b"%PDF-", "this is a PDF, not plain text"),
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "this is UTF-32: save it again as UTF-8"),
)
_LINE_ENDS = ("\r\r\n", "\r\n", "\r")
_RARE_LINE_ENDS = str.maketrans(dict.fromkeys("\x85\u2028\u2029", "\n"))
_DOS_END_OF_FILE = "\x1a"


class TextError(BoxError):
    """What is wrong with a text, and on which line. The caller knows the file's name."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason if line is None else f"line {line}: {reason}")
        self.reason = reason
        self.line = line


def read_text(path: Path, limit: int) -> str:
    """The text of a file or a pipe of at most `limit` bytes. Raises TextError."""
    return decode(read_bytes(path, limit))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with open(path, "rb", opener=_open_without_waiting) as file:
            return _read_opened(file, limit)
    except FileNotFoundError:
        raise TextError("there is no such file") from None
    except IsADirectoryError:
        raise TextError("this is a folder, not a file") from None
    except OSError as error:
        raise TextError(f"cannot be read: {error.strerror}") from None


def _open_without_waiting(path: str, flags: int) -> int:
    """A plain open waits for ever on a named pipe that nobody writes to."""
    return os.open(path, flags | os.O_NONBLOCK | os.O_NOCTTY)


def _read_opened(file: BinaryIO, limit: int) -> bytes:
    status = os.fstat(file.fileno())
    is_pipe = stat.S_ISFIFO(status.st_mode)
    if not (is_pipe or stat.S_ISREG(status.st_mode) or os.path.samestat(status, os.stat(os.devnull))):
        raise TextError("this is a device, not a file")
    os.set_blocking(file.fileno(), True)
    data = _read_up_to(file, limit)
    if is_pipe and not data:
        raise TextError("nothing came through this pipe")
    return data


def read_stream(stream: BinaryIO, limit: int) -> str:
    """The text of a buffered stream. An endless one is refused as soon as it passes `limit` bytes."""
    return decode(_read_up_to(stream, limit))


def _read_up_to(stream: BinaryIO, limit: int) -> bytes:
    try:
        data = stream.read(limit + 1)
    except OSError as error:
        raise TextError(f"cannot be read: {error.strerror or error}") from None
    if len(data) > limit:
        raise TextError(f"the file is larger than the limit of {limit // 1024} KiB")
    return data


def decode(data: bytes) -> str:
    """The text that the bytes hold, with no byte-order mark and with LF between its lines."""
    from bs4.dammit import UnicodeDammit  # slow to import, and a start with unchanged settings decodes nothing

    for signature, reason in _REFUSED_FORMATS:
        if data.startswith(signature):
            raise TextError(reason)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # an emptied file
        return ""
    decoded = UnicodeDammit(data, user_encodings=_UNMARKED_ENCODINGS)
    marked = decoded.detector.sniffed_encoding
    if decoded.original_encoding not in ([marked] if marked else _UNMARKED_ENCODINGS):  # it only guessed
        raise TextError("the text is damaged, cut short or in an unknown encoding: save it again as UTF-8")
    text = _normalise_line_ends(decoded.unicode_markup or "").lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise TextError("there is a zero byte, so this is damaged, or UTF-16 or UTF-32: save it as UTF-8", line)
    return text


def _normalise_line_ends(text: str) -> str:
    """In a text that has the usual line ends, the rare ones stay: TOML allows them in a string or a comment."""
    for ending in _LINE_ENDS:
        text = text.replace(ending, "\n")
    return text if "\n" in text else text.translate(_RARE_LINE_ENDS)
