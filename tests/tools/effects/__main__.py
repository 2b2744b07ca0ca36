"""Writes the speaker's sound effects."""

from firmware.speech.clips import Sound, clip_path, to_wav
from firmware.speech.effects import FOLDER, RATE
from tests.tools.effects.files import synthesise

for stale in FOLDER.glob("*.wav"):
    stale.unlink()
for name, samples in synthesise():
    clip_path(FOLDER, name).write_bytes(to_wav(Sound(RATE, samples.tobytes())))
