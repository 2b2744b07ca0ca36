"""`victory-lane speech`, with the real espeak-ng and with stand-ins for Piper and its download."""

import sys
from array import array
from pathlib import Path

import pytest

from firmware.commands import speech
from firmware.commands.cli import main
from firmware.speech.clips import from_wav
from firmware.speech.phrases import phrases
from tests.programs import need

PIPER = """
from types import SimpleNamespace

class PiperVoice:
    config = SimpleNamespace(sample_rate=16000)

    @classmethod
    def load(cls, model):
        return cls()

    def synthesize(self, text):
        return [SimpleNamespace(audio_int16_bytes=b"@@" * len(part)) for part in text.split()]
"""
HUB = """
from pathlib import Path

def hf_hub_download(repository, name):
    path = Path(__file__).with_name(Path(name).name)
    path.write_text(f"{repository}/{name}")
    return str(path)
"""


@pytest.fixture(autouse=True)
def no_piper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in ("piper", "huggingface_hub"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture
def one_phrase(monkeypatch):
    monkeypatch.setattr(speech, "phrases", lambda: {"go": "Red to go"})


@pytest.fixture
def piper(tmp_path, monkeypatch, no_piper, one_phrase):
    monkeypatch.syspath_prepend(tmp_path)
    for module, source in (("piper", PIPER), ("huggingface_hub", HUB)):
        Path(f"{module}.py").write_text(source)
        monkeypatch.delitem(sys.modules, module)


@pytest.mark.sweep
def test_without_piper_espeak_says_every_phrase_in_one_format(capsys):
    need("espeak-ng")
    assert main(["speech", "--out", "clips"]) == 0
    assert capsys.readouterr().out == f"{len(phrases())} clips spoken by espeak-ng are in clips\n"
    sounds = {path.stem: from_wav(path.read_bytes()) for path in Path("clips").iterdir()}
    assert sounds.keys() == phrases().keys()
    for key, (rate, data) in sounds.items():
        samples, edge = array("h", data), rate // 20
        assert rate == 22050
        assert 0.15 < len(samples) / rate < 10, key
        assert min(max(map(abs, samples[:edge])), max(map(abs, samples[-edge:]))) > 500, key


@pytest.mark.usefixtures("piper")
def test_piper_is_preferred_when_it_is_installed(capsys):
    assert main(["speech", "--out", "clips"]) == 0
    assert "Piper (en_US-ljspeech-medium)" in capsys.readouterr().out
    assert Path("en_US-ljspeech-medium.onnx.json").read_text().startswith("rhasspy/piper-voices/en/en_US/")
    sound = from_wav(Path("clips/go.wav").read_bytes())
    assert (sound.rate, len(sound.samples)) == (16000, 2 * len("Redtogo"))


@pytest.mark.usefixtures("piper")
def test_a_failed_download_names_the_way_round(capsys):
    Path("huggingface_hub.py").write_text("def hf_hub_download(*_): raise RuntimeError('no route')")
    assert main(["speech", "--out", "clips"]) == 1
    assert "use --voice espeak-ng (no route)" in capsys.readouterr().err


@pytest.mark.usefixtures("piper")
def test_clips_go_where_the_box_looks(tmp_path):
    command = ["speech", "--config", "box.toml", "--state-dir", "state"]
    Path("box.toml").touch()
    assert main(command) == 0
    Path("box.toml").write_text(f"[speech]\nclips = '{tmp_path}/elsewhere'")
    assert main(command) == 0
    assert set(Path().rglob("*.wav")) == {Path("state/speech/go.wav"), Path("elsewhere/go.wav")}


@pytest.mark.usefixtures("piper")
def test_a_file_in_the_folders_place_is_named(capsys):
    Path("clips").touch()
    assert main(["speech", "--out", "clips"]) == 1
    assert capsys.readouterr().err == "victory-lane: cannot write clips to clips: it is a file\n"


@pytest.mark.parametrize(
    ("voice", "cause"),
    [
        ("robot", "unknown voice 'robot'"),
        ("piper", "Piper is not installed"),
        ("espeak-ng", "apt install espeak-ng"),
        ("absent.onnx", "absent.onnx: there is no such file"),
    ],
)
def test_a_voice_that_cannot_be_used_says_why(voice, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["speech", "--out", "clips", "--voice", voice]) == 1
    assert cause in capsys.readouterr().err
    assert not Path("clips").exists()
