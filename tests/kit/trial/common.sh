# shellcheck shell=bash disable=SC2034  # the trials use these variables
# What the trials share. MIRROR names a Debian mirror; the default is this computer's.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/../../..")
cache=${TMPDIR:-/tmp}/boardside-trial
unset TMPDIR # no root has that folder
piper=${BOARDSIDE_PIPER:-$checkout/.piper}

# work_in NAME: the fresh root there is kept for the next trial, and a copy of it is used.
work_in() { work=$cache/$1 fresh=$cache/$1/root root=$cache/$1/used; }

# bootstrap SUITE ARCHITECTURE ROOT
bootstrap() {
    # shellcheck disable=SC2016  # apt expands it
    local mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
    rm -rf "$3"
    mkdir -p "$3"
    debootstrap --variant=minbase --include=python3 --arch="$2" "$1" "$3" "$mirror"
}

python_of() {
    case $1 in
        bookworm) echo 3.11 ;;
        trixie) echo 3.13 ;;
        *) echo "There is no trial for $1: take bookworm or trixie." >&2 && return 2 ;;
    esac
}

apt_install() {
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$fresh/usr/sbin/policy-rc.d"
    DEBIAN_FRONTEND=noninteractive chroot "$fresh" apt-get install -y -qq --no-install-recommends "$@"
    rm "$fresh/usr/sbin/policy-rc.d"
}

# make_root SUITE ARCHITECTURE PACKAGE ...
make_root() {
    python_of "$1" > /dev/null
    [[ -e $work/made ]] || bootstrap "$1" "$2" "$fresh"
    touch "$work/made"
    [[ $(< "$work/made") == "$*" ]] || apt_install "${@:3}"
    echo "$*" > "$work/made"
}

fetch_voice() {
    [[ -e $piper/voices ]] || env --chdir="$checkout" python3 -B -m systemd.piper "$piper" en_US-ljspeech-medium
    cp -ruT "$piper/voices" "$1"
}

# fetch_wheels SUITE PROCESSOR FOLDER ["REQUIREMENT ..."]
fetch_wheels() {
    local for_pi=(--python-version "$(python_of "$1")" --only-binary :all:)
    echo "hatchling ${4-}" | tr ' ' '\n' | uv pip compile --quiet "${for_pi[@]}" --python-platform "$2-manylinux_2_36" \
        --constraint "$checkout/requirements.lock" "$checkout/pyproject.toml" - > "$work/wheels.txt"
    # shellcheck disable=SC2046  # one option for each C library that a wheel may ask for
    pip download -qq --no-deps "${for_pi[@]}" --platform "manylinux2014_$2" $(seq -f "--platform=manylinux_2_%g_$2" 17 36) \
        --dest "$3" --requirement "$work/wheels.txt"
}

# use_fresh_root UNIT: with the project in /srv/clone, and with this unit, which runs the checks.
use_fresh_root() {
    rm -rf "$root"
    cp -a "$fresh" "$root"
    mkdir "$root/srv/clone"
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -C "$checkout" --null --ignore-failed-read -cT - | tar -C "$root/srv/clone" -x
    install -m 644 "$checkout/tests/kit/trial/$1" "$root/etc/systemd/system/"
    systemctl --quiet --root="$root" enable "$1"
}

boot_in_namespace() {
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 timeout 1h systemd-nspawn --quiet --directory="$root" --machine="trial-${work##*/}" \
        --hostname=boardside --private-network --register=no --keep-unit --console=read-only \
        --boot systemd.show_status=0 systemd.mask=console-getty.service
}
