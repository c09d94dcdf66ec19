#!/bin/sh
# Installs, upgrades or removes Boardside on a Raspberry Pi. See --help, and docs/install.md.
set -eu
export CALLED_FROM="$PWD" # the path of a game or a voice may be relative
cd "$(dirname "$(realpath "$0")")/.."
if ! /usr/bin/python3 -c 'import tomllib' 2> /dev/null; then
    echo "Boardside needs Python 3.11 or later: Raspberry Pi OS (64-bit), Bookworm or Trixie." >&2
    exit 1
fi
# -B: leave no files of root's in the checkout.
exec /usr/bin/python3 -B -u -m systemd.installer "$@"
