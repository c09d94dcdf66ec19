# shellcheck shell=bash disable=SC2154  # the guest sets $notes
# What the guests' checks share. Each guest has a function `explain`, for what to show after a failure.

fails() { if "$@"; then return 1; fi; }
passed() { echo "ok, at $SECONDS s: $*"; }

soon() {
    local limit=$((SECONDS + ${patience:-400})) pause=0
    until "$@" 2> /dev/null; do
        ((SECONDS < limit)) && sleep $((pause < 4 ? ++pause : 4)) || return 1
    done
}

# Each goes on to its first failure, and the rest still run: a trial is too slow to find one fault at a time.
try() {
    local check
    for check; do
        (set -e; trap explain ERR; "$check")
        # shellcheck disable=SC2181  # as the condition of an `if`, the check would not stop at a failure
        (($? == 0)) || echo "$check" >> "$notes/failed"
    done
}
