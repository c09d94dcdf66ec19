#!/bin/bash
# Checks that every library has a wheel for a 64-bit Pi, and loads those of Bookworm in an arm64 Debian.
#
#   sudo tests/kit/trial/arm64.sh
#
# Needs debootstrap, qemu-user-static and uv.
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$0")/common.sh"

work=$cache/bookworm-arm64
[[ -e $work/made ]] || { bootstrap bookworm arm64 "$work/root" && touch "$work/made"; }

for suite in trixie bookworm; do
    rm -rf "$work/root/opt/$suite"
    uv pip install --quiet --python-version "$(python_of $suite)" --python-platform aarch64-manylinux_2_36 \
        --only-binary :all: --no-binary boardside --constraint "$checkout/requirements.lock" \
        --target "$work/root/opt/$suite" "$checkout"
    echo "ok: $(find "$work/root/opt/$suite" -maxdepth 1 -name '*.dist-info' | wc -l) packages for $suite, none to compile"
    env --chdir="$checkout" python3 -Bc 'from systemd.piper import VERSIONS; print(*VERSIONS, sep="\n")' |
        uv pip compile --quiet --python-version "$(python_of $suite)" --python-platform aarch64-manylinux_2_36 \
            --only-binary :all: - > /dev/null
    echo "ok: Piper's libraries too"
done

# The forced board makes Blinka load what it loads on a Pi 4. The processor is the oldest, a Pi 3's.
QEMU_CPU=cortex-a53 chroot "$work/root" env --chdir=/tmp PYTHONPATH=/opt/bookworm \
    BLINKA_FORCECHIP=BCM2XXX BLINKA_FORCEBOARD=RASPBERRY_PI_4B /usr/bin/python3 -c '
import platform, lgpio, gpiod, gpiozero.pins.lgpio, companion.cli.serve
assert lgpio.gpiochip_open
print("ok: the server, lgpio and gpiod load on", platform.machine())
from firmware.reader.transports import BUSES, load_driver
print("ok:", *(load_driver(bus).__name__ for bus in BUSES))
import numpy, firmware.tray.follower
assert numpy.linalg.solve(2 * numpy.eye(3), numpy.ones(3)).sum() == 1.5
print("ok: the tray loads, and numpy computes")'
