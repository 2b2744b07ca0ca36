"""The decoder that settings and records share."""

import os
from pathlib import Path

import pytest

from firmware.textfile import TextError, decode, read_text

TEXT = "# Bébé\u2019s box\n[table]\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"], ids=ascii)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_usual_encoding_and_line_ending_gives_the_same_text(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_mark_decides_for_text_with_no_latin_letters(encoding):
    assert decode("\ufeff妹妹".encode(encoding)) == "妹妹"


@pytest.mark.parametrize("name", ["Zoë", "Søren", "ÅÄÖ", "€", "Łucja", "Дима", "Ελένη", "妹妹", "José 🚗"], ids=ascii)
def test_an_unusual_name_is_read_in_every_encoding(name):
    for pops in (0, 1, 4, 400):
        text = f"game: trouble\nplayers: red blue\nname: red {name}\n\n" + "pop 1\n" * pops
        for encoding in ENCODINGS:
            if text.encode(encoding, "ignore").decode(encoding) == text:
                assert decode(text.encode(encoding)) == text


def test_utf_8_that_begins_with_emoji_keeps_its_names():
    text = "# 🚗🚗🚗\ngame: trouble\nplayers: red blue\nname: red Zoë\n"
    assert decode(text.encode()) == text


def test_windows_1252_that_begins_with_a_row_of_hashes_is_read():
    text = "#" * 40 + "\n# Zoë\u2019s box\n[table]\n"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["[table]\n", TEXT], ids=["ascii", "accents"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_utf_32_and_unmarked_utf_16_are_refused_with_advice(text, encoding):
    with pytest.raises(TextError, match=r"UTF-32: save it .*as UTF-8"):
        decode(text.encode(encoding))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_emptied_file_is_empty_even_with_its_mark(encoding):
    assert decode("".encode(encoding)) == ""


def test_the_end_mark_of_dos_is_dropped():
    assert decode(b"[table]\r\n\x1a") == "[table]\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (rb"{\rtf1\ansi [table]}", "rich text .RTF.*Make Plain Text"),
        (b"PK\x03\x04\x14\x00", "word processor"),
        (b"%PDF-1.7", "PDF"),
        (bytes(512), "line 1: there is a zero byte"),
        (b"[table]\n" + bytes(512), "line 2: there is a zero byte"),
        (TEXT.encode("utf-16")[:-3], "damaged, cut short"),
        ("Zoë".encode("utf-8-sig")[:-1], "damaged, cut short"),
        ("ラーメン、ください。".encode("shift-jis"), "unknown encoding"),
    ],
    ids=["rtf", "docx", "pdf", "zeroed", "half zeroed", "cut UTF-16", "cut UTF-8", "Shift JIS"],
)
def test_what_is_not_plain_text_is_refused_by_name(data, message):
    with pytest.raises(TextError, match=message):
        decode(data)


def test_the_limit_is_exact(tmp_path):
    file = tmp_path / "file"
    file.write_text("#" * 1024)
    assert read_text(file, 1024) == "#" * 1024
    file.write_text("#" * 1025)
    with pytest.raises(TextError, match="limit of 1 KiB"):
        read_text(file, 1024)


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such file"), (".", "a folder"), ("/dev/zero", "a device"), ("pipe", "pipe"), ("loop", "links")],
)
def test_what_is_not_a_file_is_refused_without_waiting(tmp_path, name, message):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(TextError, match=message):
        read_text(tmp_path / name, 1024)


def test_a_pipe_from_the_shell_and_the_null_device_are_read():
    out, into = os.pipe()
    os.write(into, b"[table]\r\n")
    os.close(into)
    assert read_text(Path(f"/dev/fd/{out}"), 1024) == "[table]\n"
    os.close(out)
    assert read_text(Path(os.devnull), 1024) == ""


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_curly_quotes_at_the_start_are_read_in_every_encoding(encoding):
    text = "# \u201cCars\u201d\n[web]\nport=81\n"
    assert decode(text.encode(encoding)) == text


def test_a_rare_line_end_counts_only_in_a_text_that_has_no_other():
    assert decode("# a\u2028[web]".encode("utf-8-sig")) == "# a\n[web]"
    assert decode("# a\u2028b\n[web]".encode("utf-8-sig")) == "# a\u2028b\n[web]"
