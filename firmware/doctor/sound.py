"""Speech: the sound card that it goes to, the clips, espeak-ng and aplay."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from firmware.doctor.findings import Finding, by_system, fault, good, skipped
from firmware.errors import BoxError
from firmware.settings.model import SpeechSettings
from firmware.speech import aplay, espeak
from firmware.speech.clip_files import read_clip
from firmware.speech.clips import Sound, clips_folder, silence, to_wav
from firmware.speech.phrases import phrases
from firmware.speech.sound_cards import AUTOMATIC, Kind, SoundCard, choose_device, find_speaker, list_sound_cards
from firmware.wording import language, words

ALSAS_DEFAULT = "plug:default"  # reaches ALSA's own default, since "default" makes the box choose
SILENCE_SECONDS = 0.5
TIMEOUT_SECONDS = 15
_RENDER = by_system(
    "run sudo -u victory-lane victory-lane speech", "make clips on a computer, and name them with clips"
)
_CONNECT = by_system(
    "plug in a USB speaker, or for a MAX98357A run sudo systemd/install.sh --speaker from the clone and reboot",
    "plug in a USB speaker",
)
_LEVEL = by_system("its level in alsamixer", "Volume in the menu")
_WIRES = f"check the speaker's power and wires (BCLK to GPIO 18, LRC to 19, DIN to 21), and {_LEVEL}"


def check_sound(settings: SpeechSettings, state: Path, root: Path) -> Iterator[Finding]:
    """Checks the current language. The service must be paused, because it keeps the sound card open."""
    sound_cards = list_sound_cards(root)
    if not settings.enabled:
        yield skipped("Sound", _explain_speech_is_off(sound_cards))
        return
    yield _check_sound_card(settings.device, sound_cards)
    espeak_finding = _check_espeak()
    yield _check_clips(clips_folder(settings, state) / language(), espeak_works=espeak_finding.verdict == "ok")
    yield espeak_finding
    if not shutil.which("aplay"):
        yield fault("aplay", "not installed", by_system("sudo apt install alsa-utils"))
        return
    yield good("aplay", "installed")
    yield _check_device(choose_device(settings.device, root), sound_cards, root)


def _explain_speech_is_off(sound_cards: list[SoundCard]) -> str:
    speaker = find_speaker(sound_cards)
    if speaker and speaker.kind is Kind.USB:
        return f"speech is off, though {_describe(speaker)} is plugged in: set enabled = true under [speech] to use it"
    return "speech is off, by the settings"


def _describe(sound_card: SoundCard) -> str:
    return f"{sound_card.kind.value} ({sound_card.name})"


def _check_sound_card(setting: str, sound_cards: list[SoundCard]) -> Finding:
    if setting != AUTOMATIC:
        return good("Sound card", f"{setting}, by the settings")
    if speaker := find_speaker(sound_cards):
        return good("Sound card", f"{speaker.device}, because it is {_describe(speaker)}")
    if not sound_cards:
        return fault("Sound card", "there is none", _CONNECT)
    kinds = " or ".join(dict.fromkeys(sound_card.kind.value for sound_card in sound_cards))
    return good("Sound card", f"ALSA's default, which is {kinds}, because there is no USB speaker or I2S amplifier")


def _check_espeak() -> Finding:
    if not espeak.is_installed():
        without = "names, notices and languages without clips are not spoken"
        return skipped("espeak-ng", f"not installed, so {without}: " + by_system("sudo apt install espeak-ng"))
    try:
        espeak.Espeak.for_current_language().speak(words("say.sound-check"))
    except BoxError as error:
        return fault("espeak-ng", str(error), by_system("sudo apt install --reinstall espeak-ng espeak-ng-data"))
    return good("espeak-ng", f"speaks {words('language.in-english')}")


def _check_clips(folder: Path, espeak_works: bool) -> Finding:
    clips = ((name, read_clip(folder, name, said)) for name, said in phrases().items())
    kinds = {name: clip.kind if clip else "missing or damaged" for name, clip in clips}
    problems = []
    for problem in ("missing or damaged", "outdated"):
        if names := [name for name, kind in kinds.items() if kind == problem]:
            problems.append(f"{len(names)} of {len(kinds)} {problem} in {folder}, such as {names[0]}.wav")
    if not problems:
        return good("Speech clips", f"all {len(kinds)} are in {folder}")
    detail = "; ".join(problems)
    if espeak_works:
        return good("Speech clips", detail, f"espeak-ng stands in, but for quicker speech {_RENDER}")
    return fault("Speech clips", detail, _RENDER)


def _check_device(device: str, sound_cards: list[SoundCard], root: Path) -> Finding:
    if not sound_cards and device == AUTOMATIC:
        return skipped("Sound", "there is no sound card to try")
    others = _other_devices(device, sound_cards, root)
    try_another = f"; or under [speech] set {', or '.join(others)}" if others else ""
    error = _play_silence(device)
    if error is None:
        return good("Sound", f"{device} opens", f"If you hear nothing, {_WIRES}{try_another}.")
    if find_speaker(sound_cards):
        advice = "stop any other program that is using the sound card"
    else:
        advice = f'{_CONNECT}, then set device = "{AUTOMATIC}" under [speech]'
    return fault("Sound", f"aplay cannot play on {device}: {error}", advice + try_another)


def _other_devices(device: str, sound_cards: list[SoundCard], root: Path) -> list[str]:
    """The other values of the `device` setting that are worth trying, the likeliest first."""
    others = {each.device: _describe(each) for each in sound_cards if each.device not in (device, f"{device},DEV=0")}
    if (root / "etc/asound.conf").exists() and device not in (AUTOMATIC, ALSAS_DEFAULT):
        others[ALSAS_DEFAULT] = "the default of /etc/asound.conf"
    return [f'device = "{name}" for {description}' for name, description in others.items()]


def _play_silence(device: str) -> str | None:
    """Returns the reason if aplay could not."""
    wav = to_wav(Sound(espeak.RATE, silence(espeak.RATE, SILENCE_SECONDS)))
    try:
        done = subprocess.run(aplay.command(device), input=wav, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return "it takes no sound"
    except OSError as error:
        return str(error.strerror)
    return aplay.describe_exit(done.returncode, done.stderr) if done.returncode else None
