"""The sound cards that the kernel lists, and which of them is the box's speaker. `root` is / except in tests."""

import os
import re
from enum import Enum
from pathlib import Path
from time import sleep
from typing import NamedTuple

AUTOMATIC = "default"

# In /proc/asound/cards: " 1 [UACDemoV10     ]: USB-Audio - UACDemoV1.0"
_CARD = r"(?m)^ ?(\d+) \[(\S+) *\]: (.*?) - (.*)$"
# In /proc/asound/pcm: "01-00: USB Audio : USB Audio : playback 1 : capture 1"
_OUTPUT = r"(?m)^(\d+)-(\d+): (.*) : playback \d+"
_I2S_NAMES = r"(?i)i2s|rpi|simple-card|max98357|hifiberry|iqaudio|justboom|wm8960|seeed"


class Kind(Enum):
    """In order of preference. An overlay lists an I2S card even with nothing wired to it, so USB comes first."""

    USB = "a USB speaker"
    I2S = "an I2S amplifier"
    JACK = "the headphone jack"
    HDMI = "HDMI"
    OTHER = "a sound card"


class SoundCard(NamedTuple):
    kind: Kind
    name: str
    device: str  # by the card's name, because its number depends on the order in which the cards were found


def list_sound_cards(root: Path) -> list[SoundCard]:
    """The sound cards that can play, the likeliest speaker first. A webcam or a microphone is left out."""
    outputs: dict[int, tuple[int, str]] = {}
    for card, output, description in re.findall(_OUTPUT, _read_asound(root, "pcm")):
        outputs.setdefault(int(card), (int(output), description))
    cards = []
    for card, identifier, driver, name in re.findall(_CARD, _read_asound(root, "cards")):
        if int(card) in outputs:
            output, description = outputs[int(card)]
            kind = _kind(driver, f"{name} {description}")
            cards.append(SoundCard(kind, name.strip(), f"plughw:CARD={identifier},DEV={output}"))
    return sorted(cards, key=lambda card: list(Kind).index(card.kind))


def find_speaker(cards: list[SoundCard]) -> SoundCard | None:
    return next((card for card in cards if card.kind in (Kind.USB, Kind.I2S)), None)


def wait_for_speaker(root: Path) -> None:
    """Until its driver has loaded and udev has given it to the audio group, but for at most 20 seconds."""
    for _ in range(80):
        if find_speaker(list_sound_cards(root)) and all(os.access(each, os.W_OK) for each in root.glob("dev/snd/pcm*")):
            return
        sleep(0.25)


def choose_device(setting: str, root: Path) -> str:
    """The ALSA device that the `device` setting stands for, with the sound cards that are plugged in now."""
    speaker = find_speaker(list_sound_cards(root)) if setting == AUTOMATIC else None
    return speaker.device if speaker else setting


def _read_asound(root: Path, name: str) -> str:
    try:
        return (root / "proc/asound" / name).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _kind(driver: str, words: str) -> Kind:
    if driver == "USB-Audio":
        return Kind.USB
    if "hdmi" in driver.lower():
        return Kind.HDMI
    if driver.startswith("bcm2835"):
        return Kind.JACK
    return Kind.I2S if re.search(_I2S_NAMES, f"{driver} {words}") else Kind.OTHER
