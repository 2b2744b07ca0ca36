"""Speech: the card that it goes to, aplay, the clips, espeak-ng, and whether anybody hears it."""

import math
import shutil
import subprocess
from array import array
from collections.abc import Iterator
from pathlib import Path

from firmware.doctor.findings import Finding, fault, good, skipped
from firmware.doctor.person import Person
from firmware.errors import BoxError
from firmware.message import message
from firmware.settings.model import SpeechSettings
from firmware.speech import aplay, espeak
from firmware.speech.cards import AUTOMATIC, Card, Kind, device_for, sound_cards, speaker_among
from firmware.speech.clips import Sound, clips_folder, language_folder, read_clip, silence, to_wav
from firmware.speech.phrases import phrases
from firmware.speech.sentences import Sentences
from firmware.wording import language, text, words

ALSAS_DEFAULT = "plug:default"  # reaches ALSA's own default, since "default" makes the box choose
TONE_RATE = 22_050
TONE_HERTZ = 440
TONE_PEAK = 10_000  # of 32,767
WAKING_SECONDS = 0.5  # of silence first, since a speaker may miss the start of a stream
PATIENCE_SECONDS = 15
_SAMPLE = message("say.sound-check")
_RENDER = "sudo -u victory-lane victory-lane speech"
_CONNECT = "plug in a USB speaker, or for a MAX98357A run sudo systemd/install.sh --speaker from the clone and reboot"
_WIRES = "check the speaker's power and wires (BCLK to GPIO 18, LRC to 19, DIN to 21), and its level in alsamixer"


def check_sound(settings: SpeechSettings, state: Path, person: Person | None, root: Path) -> Iterator[Finding]:
    """In the language in force. The service must be paused, because it keeps the card open."""
    cards = sound_cards(root)
    if not settings.enabled:
        yield skipped("Sound", _why_off(cards))
        return
    clips = clips_folder(settings, state)
    yield _check_card(settings.device, cards)
    synthesiser = _check_espeak()
    yield _check_clips(language_folder(clips, language()), is_covered=synthesiser.verdict == "ok")
    yield synthesiser
    if not shutil.which("aplay"):
        yield fault("aplay", "not installed", "sudo apt install alsa-utils")
        return
    yield good("aplay", "installed")
    device = device_for(settings.device, root)
    if not cards and device == AUTOMATIC:
        yield skipped("Sound", "there is no card to try")
    elif person:
        yield _listen(device, _other_devices(device, cards, root), clips, person)
    else:
        yield _try_in_silence(device, cards)


def _why_off(cards: list[Card]) -> str:
    speaker = speaker_among(cards)
    if speaker and speaker.kind is Kind.USB:
        return f"speech is off, though {_described(speaker)} is plugged in: set enabled = true under [speech] to use it"
    return "speech is off, by the settings"


def _described(card: Card) -> str:
    return f"{card.kind.value} ({card.name})"


def _check_card(setting: str, cards: list[Card]) -> Finding:
    if setting != AUTOMATIC:
        return good("Sound card", f"{setting}, by the settings")
    if speaker := speaker_among(cards):
        return good("Sound card", f"{speaker.device}, because it is {_described(speaker)}")
    if not cards:
        return fault("Sound card", "there is none", _CONNECT)
    kinds = " or ".join(dict.fromkeys(card.kind.value for card in cards))
    return good("Sound card", f"ALSA's default, which is {kinds}, because there is no USB speaker or I2S amplifier")


def _check_espeak() -> Finding:
    if not espeak.is_installed():
        without = "names, notices and languages without clips are not spoken"
        return skipped("espeak-ng", f"not installed, so {without}: sudo apt install espeak-ng")
    try:
        espeak.Espeak.of_the_language().speak(text(_SAMPLE))
    except BoxError as error:
        return fault("espeak-ng", str(error), "sudo apt install --reinstall espeak-ng espeak-ng-data")
    return good("espeak-ng", f"speaks {words('language.in-english')}")


def _check_clips(folder: Path, is_covered: bool) -> Finding:
    names = list(phrases())
    missing = [name for name in names if read_clip(folder, name) is None]
    if not missing:
        return good("Speech clips", f"all {len(names)} are in {folder}")
    detail = f"{len(missing)} of {len(names)} missing or damaged in {folder}, such as {missing[0]}.wav"
    if is_covered:
        return good("Speech clips", f"{detail}; espeak-ng stands in, but for quicker speech run {_RENDER}")
    return fault("Speech clips", detail, f"run {_RENDER}")


def _other_devices(device: str, cards: list[Card], root: Path) -> dict[str, str]:
    """What each is, by its name for the settings."""
    others = {card.device: _described(card) for card in cards if not _names(device, card)}
    if (root / "etc/asound.conf").exists() and device not in (AUTOMATIC, ALSAS_DEFAULT):
        others[ALSAS_DEFAULT] = "the default of /etc/asound.conf"
    return others


def _names(device: str, card: Card) -> bool:
    return card.device in (device, f"{device},DEV=0")


def _try_in_silence(device: str, cards: list[Card]) -> Finding:
    complaint = _play(device, Sound(TONE_RATE, b""))
    if complaint is None:
        return skipped("Sound", f"{device} opens, but hearing it needs a person")
    speaker = speaker_among(cards)
    if not speaker:
        fix = f'{_CONNECT}; then set device = "{AUTOMATIC}" under [speech]'
    elif not _names(device, speaker):
        fix = _use(speaker.device)
    else:
        fix = "stop any other program that is using the card, and run sudo victory-lane doctor at a keyboard"
    return fault("Sound", f"aplay cannot play on {device}: {complaint}", fix)


def _listen(device: str, others: dict[str, str], clips: Path, person: Person) -> Finding:
    sentence = Sentences(clips).sound((_SAMPLE,))
    sound = sentence or _tone()
    question = f'Did you hear "{text(_SAMPLE).rstrip(".")}"?' if sentence else "Did you hear a tone?"
    complaint = _play(device, sound)
    if complaint is None and person.confirms(question):
        return good("Sound", f"heard on {device}")
    detail = f"aplay cannot play on {device}: {complaint}" if complaint else f"nothing was heard on {device}"
    for other, description in others.items():
        person.tell(f"Trying {description}.")
        if _play(other, sound) is None and person.confirms(question):
            return fault("Sound", f"{detail}, but {description} was heard", _use(other))
    return fault("Sound", detail, _WIRES)


def _use(device: str) -> str:
    return f'set device = "{device}" under [speech]'


def _tone() -> Sound:
    """One second long."""
    turn = math.tau * TONE_HERTZ / TONE_RATE
    samples = array("h", (round(TONE_PEAK * math.sin(turn * index)) for index in range(TONE_RATE)))
    return Sound(TONE_RATE, samples.tobytes())


def _play(device: str, sound: Sound) -> str | None:
    """Plays to the end, or says why it could not."""
    wav = to_wav(Sound(sound.rate, silence(sound.rate, WAKING_SECONDS) + sound.samples))
    try:
        done = subprocess.run(aplay.command(device), input=wav, capture_output=True, timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        return "it takes no sound"
    except OSError as error:
        return str(error.strerror)
    return aplay.failure(done.returncode, done.stderr) if done.returncode else None
