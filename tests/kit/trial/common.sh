# shellcheck shell=bash disable=SC2034  # the trials use these variables
# What both trials share. MIRROR names a Debian mirror; the default is this computer's.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/../../..")
cache=${TMPDIR:-/tmp}/boardside-trial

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
