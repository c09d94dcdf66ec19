"""Runs the command that follows with a probe on the mock pins, and prints what they are left as."""

import json
import runpy
import sys

from firmware.emulators import Bench

benches = []


class Probed(Bench):
    def __enter__(self):
        benches.append(self)
        return super().__enter__()


if __name__ == "__main__":
    sys.modules["firmware.emulators"].Bench = Probed
    del sys.argv[0]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    finally:
        (bench,) = benches
        pins = bench.pins.pins.values()
        left = {
            "sounding": bench.sounding,
            "led": bench.led,
            "driven": [pin.info.name for pin in pins if pin.function != "input"],
            "listened to": [pin.info.name for pin in pins if pin.when_changed],
            "reserved": [info.name for info, users in bench.pins._reservations.items() if users],
        }
        print(json.dumps(left))
