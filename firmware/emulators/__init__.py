"""The rig's hardware in software, under the same drivers that run on a Pi."""

from firmware.emulators.bench import Bench
from firmware.emulators.clock import SteppedClock
from firmware.emulators.pins import EmulatedADC, Tones
from firmware.emulators.pn532 import EmulatedPN532
from firmware.emulators.replay import replay_traffic
from firmware.emulators.wand import Wand

__all__ = ["Bench", "EmulatedADC", "EmulatedPN532", "SteppedClock", "Tones", "Wand", "replay_traffic"]
