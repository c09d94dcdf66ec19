#!/bin/bash
# The `boardside` command on a Pi. What concerns the table runs as the table's user, who alone may read its data.
set -euo pipefail

program=/opt/boardside/current/bin/boardside
data=/var/lib/boardside

as_table() {
    sudo --user=boardside env --chdir="$data" \
        BOARDSIDE_DATA="$data" BOARDSIDE_SETTINGS=/etc/boardside/pins.toml "$@"
}

# That user cannot enter your home folder, so a file of yours is handed over in a folder of its own.
hand_over() {
    folder=$(as_table mktemp --directory "$data/handover-XXXXXX")
    trap 'as_table rm -rf "$folder"' EXIT
    copy=$folder/$(basename -- "$1")
}

save_to() {
    [[ ! -e $1 ]] || { echo "$1 exists already. Choose another name." >&2 && exit 1; }
    hand_over "$1"
    as_table "$program" "$2" "$copy" "${@:3}" | sed '/^The [a-z]* is \//d'
    (umask 077 && as_table cat "$copy" > "$1")
    sync -- "$1"
    echo "The $2 is in $1."
}

read_from() {
    hand_over "$1"
    as_table tee "$copy" < "$1" > /dev/null
    as_table "$program" "$2" "$copy" "${@:3}"
}

if [[ $# == 2 && $1 == backup && $2 != -* ]]; then
    if [[ -d $2 ]]; then save_to "${2%/}/boardside-backup.sqlite" backup; else save_to "$2" backup; fi
elif [[ $# -ge 2 && $1 == report && $2 != -* ]]; then
    if [[ -d $2 ]]; then file=${2%/}/boardside-report.json; else file=$2; fi
    save_to "$file" report "${@:3}"
elif [[ $# -ge 2 && $1 =~ ^(import|restore)$ && -f $2 ]]; then
    read_from "$2" "$1" "${@:3}"
elif [[ ${1-} =~ ^(address|backup|doctor|import|key|report|restore|serve)$ ]]; then
    as_table "$program" "$@"
else
    exec "$program" "$@"
fi
