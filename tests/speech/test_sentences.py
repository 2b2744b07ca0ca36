"""Sentences from clips and a stand-in espeak-ng. The sound of each is its text."""

import pytest

from firmware.message import message
from firmware.speech import espeak, sentences
from firmware.speech.clips import Sound, to_wav
from firmware.speech.sentences import Sentences
from firmware.wording import in_language, text, words
from tests.speech.bench import StandInEspeak, said

TURN = message("say.turn", colour="red")
ANNAS_TURN = message("say.named.turn", colour="red", name="ANNA")


def heard(sound):
    return [part.decode().strip() for part in sound.samples.split(b"\0") if part]


def record(folder, rate=espeak.RATE):
    (folder / "en").mkdir(exist_ok=True)
    for name in ("face-4", "turn-red"):
        (folder / "en" / f"{name}.wav").write_bytes(to_wav(Sound(rate, f"clip {name}".ljust(20).encode())))


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    record(tmp_path)
    return StandInEspeak(tmp_path)


@pytest.fixture
def sound(tmp_path, program):
    return Sentences(tmp_path).sound


@pytest.fixture
def reads_names(monkeypatch):
    monkeypatch.setattr(espeak.Espeak, "pronounceable", lambda voice, name: name.title() if name.isascii() else None)


def test_only_a_phrase_with_no_clip_is_spoken_and_only_once(sound, program):
    for _ in range(2):
        assert heard(sound((*said("face-4", "menu"), TURN))) == ["clip face-4", words("say.menu"), "clip turn-red"]
    assert len(program.runs) == 1


def test_another_language_has_its_own_voice_and_never_an_english_clip(sound, program, tmp_path):
    with in_language("de"):
        assert heard(sound((TURN,))) == [text(TURN)]
        assert program.runs[0].startswith(f"-v de -b 1 -s {words('voice.espeak.speed')} ")
        (tmp_path / "espeak-ng").unlink()
        assert sound(said("face-4")) is None


def test_without_espeak_the_phrase_is_left_out_the_colour_stands_for_a_name_and_one_line_is_logged(
    sound, tmp_path, caplog
):
    (tmp_path / "espeak-ng").unlink()
    for _ in range(2):
        assert heard(sound((*said("menu", "face-4"), ANNAS_TURN))) == ["clip face-4", "clip turn-red"]
    [line] = caplog.messages
    assert "cannot start espeak-ng" in line


@pytest.mark.usefixtures("reads_names")
def test_a_name_is_spoken_if_the_voice_can_read_it_at_the_rate_of_the_clips(tmp_path, program):
    sound = Sentences(tmp_path).sound
    assert heard(sound((ANNAS_TURN,))) == [words("say.named.turn", name="Anna")]
    assert heard(sound((message("say.named.turn", colour="red", name="Саша"),))) == ["clip turn-red"]
    record(tmp_path, rate=16_000)
    assert heard(sound((*said("face-4"), ANNAS_TURN))) == ["clip face-4", "clip turn-red"]


def test_clips_that_cannot_be_joined_to_a_spoken_phrase_are_spoken_too(sound, tmp_path):
    record(tmp_path, rate=16_000)
    assert heard(sound(said("face-4", "menu"))) == [words("say.face-4"), words("say.menu")]


def test_free_text_is_no_file_no_option_and_no_markup(sound, program, tmp_path):
    (tmp_path / "en/no-page.why-x.wav").write_bytes((tmp_path / "en/face-4.wav").read_bytes())
    assert heard(sound((message("no-page.why", problem="x"),))) == ["x."]
    odd = "-w out [[h@loU]]\x01500S <audio src='x'/>\n\udcff\0"
    assert heard(sound((message("no-page.why", problem=odd),))) == ["-w out h@loU 500S audio src='x'/ ."]
    assert program.runs[0] == program.runs[1]


def test_the_phrases_used_longest_ago_are_forgotten(sound, program, monkeypatch):
    monkeypatch.setattr(sentences, "CACHE_BYTES", 25)
    for problem in (9 * letter for letter in "abaca"):
        sound((message("no-page.why", problem=problem),))
    assert len(program.runs) == 3
    sound((message("no-page.why", problem="bbbbbbbbb"),))
    assert len(program.runs) == 4


def test_a_sentence_that_is_no_longer_wanted_is_given_up(sound, program):
    assert sound(said("menu", "check"), is_wanted=lambda: not program.runs) is None
    assert len(program.runs) == 1
