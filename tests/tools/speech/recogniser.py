"""Whisper, which hears each sound with no prompt and no list of phrases. What it heard is kept by the sound's hash."""

import hashlib
import json

import numpy
import torch
from scipy.signal import resample_poly
from tqdm import tqdm
from transformers import WhisperForConditionalGeneration, WhisperProcessor
from transformers.utils import logging

from tests.tools.speech.reports import KEPT

MODEL = "openai/whisper-base"
RATE = 16_000
LEAD_SECONDS = 0.3  # of silence, as the box is silent before it speaks
BATCH = 4
TOKENS_A_SECOND = 10  # far more than is spoken, but it ends a transcript that repeats itself


def transcripts(sounds, threads):
    kept = KEPT / "heard.jsonl"
    KEPT.mkdir(parents=True, exist_ok=True)
    heard = dict(map(json.loads, kept.read_text().splitlines())) if kept.exists() else {}
    new = sorted({sound for sound in sounds if _hash(sound) not in heard}, key=lambda sound: sound.seconds)
    if new:
        torch.set_num_threads(threads)
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        processor = WhisperProcessor.from_pretrained(MODEL)
        model = WhisperForConditionalGeneration.from_pretrained(MODEL)
        for start in tqdm(range(0, len(new), BATCH), unit="batch", leave=False, disable=None):
            batch = new[start : start + BATCH]
            found = dict(zip(map(_hash, batch), _hear(batch, processor, model), strict=True))
            heard |= found
            with kept.open("a") as file:
                file.writelines(f"{json.dumps(pair)}\n" for pair in found.items())
    return {sound: heard[_hash(sound)] for sound in sounds}


def _hear(sounds, processor, model):
    features = processor([_resampled(sound) for sound in sounds], sampling_rate=RATE, return_tensors="pt")
    most = round(TOKENS_A_SECOND * (1 + max(sound.seconds for sound in sounds)))
    tokens = model.generate(features.input_features, language="en", task="transcribe", max_new_tokens=most)
    return [words.strip() for words in processor.batch_decode(tokens, skip_special_tokens=True)]


def _resampled(sound):
    samples = resample_poly(numpy.frombuffer(sound.samples, "<i2") / 32_768, RATE, sound.rate)
    return numpy.pad(samples, (round(LEAD_SECONDS * RATE), 0)).astype("float32")


def _hash(sound):
    return hashlib.sha256(f"{MODEL} {sound.rate}".encode() + sound.samples).hexdigest()
