#!/bin/sh
# Installs, upgrades or removes Boardside on a Raspberry Pi. See --help, and docs/running.md.
# Every line ends in a comment, which swallows the carriage return of a copy that came from Windows.
set -eu                                 # stop at a failure
export CALLED_FROM="$PWD"               # the path of a game or a voice may be relative
cd "$(dirname "$(realpath "$0")")/.."   # the project's folder
/usr/bin/python3 -c 'import tomllib' 2> /dev/null || { # new in 3.11
    echo "Boardside needs Python 3.11 or later: Raspberry Pi OS (64-bit), Bookworm or Trixie." >&2 #
    exit 1                              #
}                                       #
exec /usr/bin/python3 -B -u -m systemd.installer "$@" # -B: leave no files of root's in that folder
