"""Plays a PN532 on the serial port that is named, and taps one tag on it."""

import subprocess
import sys

from firmware.emulators import Bench

port, uid = sys.argv[1:]
with Bench() as bench, subprocess.Popen(["socat", f"{port},rawer", f"{bench.serial_port()},rawer"]) as wire:
    bench.patience = 60
    was_read = bench.tap(uid, hurry=True)
    wire.terminate()
sys.exit(not was_read)
