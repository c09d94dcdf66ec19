"""Prints Whisper's transcripts of WAV files of up to 30 s, as JSON. It has an environment of its own."""

import json
import sys
import wave

import numpy
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-small"
RATE = 16000
BATCH = 16


def samples_of(path):
    """At Whisper's rate: the spectrum is cut off at its half."""
    with wave.open(path) as file:
        samples = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 32768
        count = len(samples) * RATE // file.getframerate()
    return numpy.fft.irfft(numpy.fft.rfft(samples), count) * count / len(samples)


def transcripts(paths):
    """Greedy, with no prompt and no list of words. It is told only that this is English."""
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.float32)
    for start in range(0, len(paths), BATCH):
        yield from _batch(processor, model, paths[start : start + BATCH])


def _batch(processor, model, paths):
    sounds = processor(list(map(samples_of, paths)), sampling_rate=RATE, return_tensors="pt")
    with torch.inference_mode():
        tokens = model.generate(sounds.input_features, language="en", task="transcribe")
    return processor.batch_decode(tokens, skip_special_tokens=True)


if __name__ == "__main__":
    print(json.dumps(list(transcripts(sys.argv[1:]))))
