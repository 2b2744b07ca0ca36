"""Records all that the speaker plays in a seeded game, and measures it. It needs espeak-ng.

The real mixer and stream feed a modelled sound card on a fake clock. The players have the playtest's hands.
"""

import argparse
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageOps

from engine.deck import OUR_DECK, deal
from engine.rules import COLOURS
from firmware.match.preferences import LOUDEST
from firmware.settings.model import SpeechSettings
from firmware.speech.clips import SAMPLE_BYTES, Sound, endless_header, to_wav
from firmware.speech.effects import RATE
from firmware.speech.levels import PEAK
from firmware.speech.playback import Playback
from firmware.speech.sentences import Sentences
from firmware.wording import languages
from tests.rig import FOUR, Rig, Voice, settings
from tests.tools.playtest.children import BOARDS, HANDS
from tests.tools.speech.reports import hands_seconds

WINDOW = RATE // 4  # about a syllable
SPEAKING = PEAK / 20  # the root mean square of a window that holds speech, rather than a pause


class ModelledCard:
    """Stands in for aplay, and takes samples from its pipe in real time."""

    failure = None

    def __init__(self, clock):
        self.data, self._clock, self._opened_at = bytearray(), clock, clock()

    @property
    def bytes_read(self):
        due = len(endless_header(RATE)) + SAMPLE_BYTES * int((self._clock() - self._opened_at) * RATE)
        return min(due, len(self.data))

    def write(self, data):
        self.data += data
        return len(data)

    def take_unread(self):
        unread = bytes(self.data[self.bytes_read :])
        del self.data[self.bytes_read :]
        return unread

    def has_ended(self):
        return False

    def samples(self):
        return np.frombuffer(bytes(self.data[len(endless_header(RATE)) : self.bytes_read]), "<i2")


class Recorder(Voice):
    """Plays on two cards at full volume: one gets everything, and the other the voice alone."""

    def __init__(self, folder):
        self.now, self.cards = 0.0, []
        self.sentences = []  # when each began and ended
        self.remarks_made = self.remarks_begun = self.remarks_whole = 0
        self._sentences, self._remark_lasts = Sentences(folder), None
        self._playbacks = [Playback("card", folder, lambda: self.now) for _ in range(2)]
        with patch("firmware.speech.stream.Aplay", self._open_card):
            for playback in self._playbacks:
                playback.speak(Sound(RATE, b""), LOUDEST)
        self.clock = lambda: 0.0  # the box's, once it has started
        super().__init__()

    def say(self, speech):
        super().say(speech)
        sound = self._sentences.sound(speech)
        for playback in self._playbacks:
            playback.speak(sound, LOUDEST)
        self.sentences.append((self.now, self.now + sound.seconds))
        if self.remark:
            self._remark_lasts = self.now + self._sentences.sound(self.speech).seconds, self.now + sound.seconds

    def play(self, sounds):
        self.catch_up()
        self._playbacks[0].play(sounds, LOUDEST)

    def hush(self):
        super().hush()
        self.catch_up()
        for playback in self._playbacks:
            playback.hush()
        self.sentences[-1:] = [(began, min(ends, self.now)) for began, ends in self.sentences[-1:]]
        if self._remark_lasts:
            (begins_at, ends_at), self._remark_lasts = self._remark_lasts, None
            self.remarks_made += 1
            self.remarks_begun += self.now > begins_at
            self.remarks_whole += self.now >= ends_at

    def catch_up(self):
        until = self.clock()
        while self.now < until:
            self.now = min(self.now + self._playbacks[0].feed_seconds, until)
            for playback in self._playbacks:
                playback.feed()

    def _open_card(self, device):
        self.cards.append(ModelledCard(lambda: self.now))
        return self.cards[-1]


class Recording(NamedTuple):
    mix: np.ndarray
    voice: np.ndarray
    sentences: list[tuple[float, float]]  # when each began and ended
    remarks: tuple[int, int, int]  # made, begun and heard to the end

    @property
    def clipped(self):
        """How many samples at full scale follow another."""
        at_the_limit = np.abs(self.mix.astype(int)) >= 32_767
        return int((at_the_limit[1:] & at_the_limit[:-1]).sum())

    def margins(self):
        """By how many dB the voice is louder than the effects, in each window of a sentence that holds both."""
        spans = [slice(round(began * RATE), round(ended * RATE)) for began, ended in self.sentences]
        tracks = self.voice, self.mix.astype(float) - self.voice
        voice, effects = (np.concatenate([_levels(track[span]) for span in spans]) for track in tracks)
        both = (voice > SPEAKING) & (effects > 1)
        return 20 * np.log10(voice[both] / effects[both])


def _levels(samples):
    windows = samples[: len(samples) // WINDOW * WINDOW].reshape(-1, WINDOW).astype(float)
    return np.sqrt((windows**2).mean(axis=1))


def record(edition, hands="slow", language="en", seed=1, cars=None):
    """Four little drivers play until somebody has won, and listen to the podium."""
    chance, drivers = Random(seed), dict.fromkeys(COLOURS, "little")
    more = {"drivers": drivers, "speech": SpeechSettings(True), "rules": {"cars": str(cars)} if cars else {}}
    given = settings(edition, FOUR, "relaxed", track=deal(OUR_DECK, chance), language=language, **more)
    with TemporaryDirectory() as folder:
        recorder = Recorder(Path(folder))
        with closing(Rig(Path(folder), given, seed, voice=recorder).start()) as rig:
            recorder.clock = lambda began_at=rig.now: rig.now - began_at
            while not rig.match.winner:
                rig.pop()
                rig.wait(hands_seconds(rig.match, HANDS[hands], chance))
            rig.wait(8)
            rig.pop()
            if rig.screen != "podium":
                rig.take(False)
            rig.wait(40)
            recorder.hush()
    remarks = recorder.remarks_made, recorder.remarks_begun, recorder.remarks_whole
    return Recording(*(card.samples() for card in recorder.cards), recorder.sentences, remarks)


def spectrogram(samples, seconds_a_row=40):
    """Each row runs from 0 to 5.5 kHz. Black is 70 dB below full scale."""
    size = 512
    width = seconds_a_row * RATE // size
    padded = np.pad(samples, (0, -len(samples) % (width * size))).reshape(-1, width, size)
    decibels = 20 * np.log10(
        np.abs(np.fft.rfft(padded * np.hanning(size)))[..., : size // 4] / (32_768 * size / 4) + 1e-9
    )
    rows = np.clip(255 * (1 + decibels / 70), 0, 255).transpose(0, 2, 1)[:, ::-1].reshape(-1, width)
    return ImageOps.colorize(Image.fromarray(rows.astype("u1")), "black", "white", "orangered")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for game.wav and game.png")
    parser.add_argument("--game", choices=BOARDS, default="cars-trouble")
    parser.add_argument("--hands", choices=HANDS, default="slow")
    parser.add_argument("--language", choices=languages(), default="en")
    args = parser.parse_args()
    recording = record(args.game, args.hands, args.language)
    args.folder.mkdir(parents=True, exist_ok=True)
    (args.folder / "game.wav").write_bytes(to_wav(Sound(RATE, recording.mix.tobytes())))
    spectrogram(recording.mix).save(args.folder / "game.png")
    peak, margins = np.abs(recording.mix.astype(int)).max(), recording.margins()
    print(f"{len(recording.mix) / RATE / 60:.1f} minutes; peak {20 * np.log10(peak / 32_768):.1f} dBFS")
    print(f"samples clipped: {recording.clipped}")
    print(f"the voice over the effects: median {np.median(margins):.1f} dB, least {margins.min():.1f} dB")
    print("remarks: {} made, {} begun, {} heard to the end".format(*recording.remarks))


if __name__ == "__main__":
    main()
