"""The sound check, with a stand-in aplay and a listener who hears only the device that has a speaker on it."""

from array import array

import pytest

from firmware.doctor import checkup
from firmware.doctor.person import Person
from firmware.doctor.sound import check_sound
from firmware.settings.model import SpeechSettings
from firmware.speech.clips import Sound, from_wav, to_wav
from firmware.speech.phrases import phrases
from firmware.wording import in_language, words
from tests.speech.bench import HDMI, JACK, MAX98357A, USB, WEBCAM, StandInEspeak, plug_in

ON_USB = "plughw:CARD=UACDemoV10,DEV=0"
ON_AMPLIFIER = "plughw:CARD=MAX98357A,DEV=0"
ON_JACK = "plughw:CARD=Headphones,DEV=0"

# Keeps what it is given in a file named for the device, unless a file says that the device is busy.
APLAY = """#!/bin/sh
cd "${0%/*}"
for argument; do case $argument in --device=*) device=${argument#*=} ;; esac; done
[ ! -e "busy $device" ] || { echo "aplay: main:831: audio open error: Device or resource busy" >&2; exit 1; }
/bin/cat >"played $device"
"""


class Listener(Person):
    def __init__(self, played):
        self.played, self.questions, self.heard = played, [], None

    def tell(self, message):
        pass

    def confirms(self, question):
        self.questions.append(question)
        if self.played.exists():
            self.heard = from_wav(self.played.read_bytes()).samples.strip(b"\0")
        return bool(self.heard)


class Bench:
    def __init__(self, root, programs):
        self.root, self.programs, self.clips = root, programs, root / "speech"
        self.clips.mkdir()
        for name in phrases():
            (self.clips / f"{name}.wav").write_bytes(to_wav(Sound(8000, 2 * name.encode())))
        (programs / "aplay").write_text(APLAY)
        (programs / "aplay").chmod(0o755)
        self.espeak = StandInEspeak(programs)
        plug_in(root, JACK, HDMI, MAX98357A, USB)

    def listener_at(self, device):
        return Listener(self.programs / f"played {device}")

    def check(self, person=None, enabled=True, device="default"):
        findings = check_sound(SpeechSettings(enabled, device), self.root, person, self.root)
        return {finding.subject: finding for finding in findings}

    def only_fault(self, subject, *args, **kwargs):
        faults = {name: finding for name, finding in self.check(*args, **kwargs).items() if finding.failed}
        assert list(faults) == [subject]
        return faults[subject]


@pytest.fixture
def bench(tmp_path, systemd):
    return Bench(tmp_path, systemd)


def test_a_speaker_that_works_is_named_and_heard(bench):
    listener = bench.listener_at(ON_USB)
    findings = bench.check(listener)
    assert {finding.verdict for finding in findings.values()} == {"ok"}
    assert findings["Sound card"].detail == f"{ON_USB}, because it is a USB speaker (UACDemoV1.0)"
    assert (listener.heard, listener.questions) == (2 * b"sound-check", ['Did you hear "This is the speaker"?'])


@pytest.mark.parametrize(("cards", "mentioned"), [([JACK, USB], True), ([JACK, WEBCAM, MAX98357A], False)])
def test_with_speech_off_it_only_mentions_a_usb_speaker(bench, cards, mentioned):
    plug_in(bench.root, *cards)
    [finding] = bench.check(bench.listener_at(ON_USB), enabled=False).values()
    assert (finding.verdict, "enabled = true" in finding.detail) == ("skip", mentioned)


def test_with_only_built_in_cards_it_says_where_speech_goes(bench):
    plug_in(bench.root, JACK, HDMI, HDMI)
    assert "default, which is the headphone jack or HDMI, because" in bench.check()["Sound card"].detail


def test_no_card_at_all(bench):
    plug_in(bench.root)
    assert "plug in" in bench.only_fault("Sound card", bench.listener_at("default")).fix


def test_no_aplay(bench, monkeypatch):
    monkeypatch.setenv("PATH", str(bench.clips))
    assert "alsa-utils" in bench.only_fault("aplay", bench.listener_at(ON_USB)).fix


def test_without_espeak_clips_from_an_older_release_are_a_fault_and_a_tone_is_played(bench, monkeypatch):
    (bench.programs / "espeak-ng").unlink()
    monkeypatch.setenv("PATH", str(bench.programs))
    (bench.clips / "sound-check.wav").unlink()
    (bench.clips / "turn-red.wav").write_bytes(b"RIFF")
    listener = bench.listener_at(ON_USB)
    assert bench.only_fault("Speech clips", listener).detail.startswith(f"2 of {len(phrases())} missing")
    assert listener.questions == ["Did you hear a tone?"]
    assert max(array("h", from_wav(listener.played.read_bytes()).samples)) > 5000


def test_espeak_stands_in_for_a_language_with_no_clips(bench):
    listener = bench.listener_at(ON_USB)
    with in_language("de"):
        findings, sentence = bench.check(listener), words("say.sound-check")
    assert {finding.verdict for finding in findings.values()} == {"ok"}
    assert f"missing or damaged in {bench.clips / 'de'}" in findings["Speech clips"].detail
    assert listener.heard.rstrip() == sentence.encode()
    assert listener.questions == [f'Did you hear "{sentence.rstrip(".")}"?']


def test_an_espeak_that_fails_is_a_fault_and_covers_nothing(bench):
    bench.espeak.becomes("echo no such voice >&2; exit 1")
    assert "no such voice" in bench.only_fault("espeak-ng").detail
    (bench.clips / "turn-red.wav").unlink()
    assert bench.check()["Speech clips"].failed


@pytest.mark.parametrize(("setting", "speaker"), [("default", ON_AMPLIFIER), ("default", ON_JACK), ("hw:7", ON_USB)])
def test_the_other_cards_are_tried_and_the_fix_works(bench, setting, speaker):
    finding = bench.only_fault("Sound", bench.listener_at(speaker), device=setting)
    assert finding.fix == f'set device = "{speaker}" under [speech]'
    (bench.programs / f"played {speaker}").unlink()
    assert bench.check(bench.listener_at(speaker), device=speaker)["Sound"].verdict == "ok"


@pytest.mark.parametrize("setting", ["default", "plughw:CARD=MAX98357A"])
def test_nothing_heard_anywhere_asks_once_for_each_card_that_plays(bench, setting):
    (bench.programs / f"busy {ON_JACK}").touch()
    listener = bench.listener_at("nowhere")
    assert "alsamixer" in bench.only_fault("Sound", listener, device=setting).fix
    assert len(listener.questions) == 3


def test_a_card_that_is_shared_through_asound_conf(bench):
    plug_in(bench.root, MAX98357A)
    (bench.programs / f"busy {ON_AMPLIFIER}").touch()
    (bench.root / "etc").mkdir()
    (bench.root / "etc/asound.conf").touch()
    finding = bench.only_fault("Sound", bench.listener_at("plug:default"))
    assert "resource busy" in finding.detail
    assert 'device = "plug:default"' in finding.fix


def test_with_nobody_there_the_card_is_opened_in_silence(bench):
    assert bench.check()["Sound"].verdict == "skip"
    assert set(from_wav((bench.programs / f"played {ON_USB}").read_bytes()).samples) == {0}


@pytest.mark.parametrize(
    ("cards", "device", "fix"),
    [([USB], "hw:7", ON_USB), ([USB], ON_USB, "other program"), ([HDMI], "default", "plug in")],
)
def test_a_device_that_does_not_open_is_a_fault_with_nobody_there(bench, cards, device, fix):
    plug_in(bench.root, *cards)
    (bench.programs / f"busy {device}").touch()
    assert fix in bench.only_fault("Sound", device=device).fix


def test_doctor_checks_held_pins_and_tries_the_card_while_the_service_is_paused(bench, systemd, monkeypatch):
    for check in ("check_panel", "check_parts"):
        monkeypatch.setattr(checkup, check, lambda *arguments: [])
    (bench.root / "settings.toml").write_text("speech.enabled = true\ntable.language = 'fr'")
    service, details = {}, {}

    def report(finding):
        details[finding.subject] = finding.detail
        service[finding.subject] = (systemd / "state").read_text().strip()

    checkup.examine(bench.root / "settings.toml", bench.root, None, report, bench.root)
    assert (service["Held pins"], service["Sound"]) == ("active", "inactive")
    assert details["espeak-ng"] == "speaks French"
