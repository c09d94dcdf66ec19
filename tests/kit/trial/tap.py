"""Plays a PN532 at /dev/serial0, and taps one tag on it."""

import shutil
import sys
from pathlib import Path

from firmware.emulators import Bench

with Bench() as bench:
    port = Path(bench.serial_port())
    shutil.chown(port, group="dialout")
    port.chmod(0o660)
    Path("/dev/serial0").symlink_to(port)
    bench.patience = 60
    sys.exit(not bench.tap(sys.argv[1], hurry=True))
