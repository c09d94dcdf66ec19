"""Prints Whisper's transcripts of WAV files of up to 30 s, as JSON. It has an environment of its own."""

import json
import sys
import wave

import numpy
import torch
from transformers import EncoderDecoderCache, WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-small"
RATE = 16000


def samples_of(path):
    """At Whisper's rate: the spectrum is cut off at its half."""
    with wave.open(path) as file:
        samples = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 32768
        count = len(samples) * RATE // file.getframerate()
    return numpy.fft.irfft(numpy.fft.rfft(samples), count) * count / len(samples)


def transcripts(paths):
    """With five beams, as Whisper's own command has, and no prompt. It is told only that this is English."""
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.float32)
    # All beams hear the same sound, and shuffling its copies at each word would take most of the time.
    EncoderDecoderCache.reorder_cache = lambda cache, beams: cache.self_attention_cache.reorder_cache(beams)
    for path in paths:
        sound = processor(samples_of(path), sampling_rate=RATE, return_tensors="pt").input_features
        with torch.inference_mode():
            tokens = model.generate(sound, language="en", task="transcribe", num_beams=5, max_new_tokens=200)
        yield processor.batch_decode(tokens, skip_special_tokens=True)[0]


if __name__ == "__main__":
    print(json.dumps(list(transcripts(sys.argv[1:]))))
