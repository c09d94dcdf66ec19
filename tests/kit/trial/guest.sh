#!/bin/bash
# The trial's checks, run by the root of run.sh at each of its four boots.
set -Euo pipefail

clone=/srv/clone            # the project as the owner's computer has it
copy=/home/pi/boardside     # what docs/running.md puts on the Pi
trial=$clone/tests/kit/trial
notes=/var/lib/trial
cd /home/pi

# shellcheck source-path=SCRIPTDIR source=checking.sh
. $trial/checking.sh
# shellcheck source-path=SCRIPTDIR source=copies.sh
. $trial/copies.sh
# shellcheck source-path=SCRIPTDIR source=networks.sh
. $trial/networks.sh

as_pi() { runuser -u pi -- "$@"; }
installer() { as_pi sudo sh $copy/systemd/install.sh "$@" 2>&1 | tee $notes/said; }
said() { grep -qF -- "$1" $notes/said; }
service() { systemctl show boardside --value --property "$1"; }
key() { as_pi boardside key; }
api() { curl -fsS -m 60 -H "Authorization: Bearer $key" -H 'Content-Type: application/json' "${@:2}" "localhost:8080/api/$1"; }
lay() { api actions -d "{\"seq\": $(seq_now), \"action\": {\"type\": \"lay\", \"tile\": \"$1\"}}" > /dev/null; }
seq_now() { api state | jq .seq; }
holds() { api "$1" | jq --exit-status "$2" > /dev/null; }
is_laid() { [[ $(api record) == *"\"$1\""* ]]; }
is_as_before() { [[ $(key) == "$key" && $(api record) == "$(cat $notes/record)" ]]; }
logged() { [[ $(journalctl -b -u boardside) == *"$1"* ]]; }

# Restarts the table with these further lines in its unit, until the next call.
run_with() {
    mkdir -p /run/systemd/system/boardside.service.d
    printf '%s\n' '[Service]' "$@" > /run/systemd/system/boardside.service.d/trial.conf
    systemctl daemon-reload
    systemctl restart boardside
}
serve_with() { run_with ExecStart= "ExecStart=/opt/boardside/current/bin/boardside serve $*"; }

explain() {
    echo "FAILED at ${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: $BASH_COMMAND"
    grep -v █ $notes/said | tail
    journalctl -u boardside -u NetworkManager -n 25 | cat
} >&2

look_like_a_pi() {
    mkdir -p /boot/firmware
    ip netns add laptop
    ip link add lan type veth peer name switch netns laptop
    soon nmcli device set lan managed no
    ip address add 192.168.1.20/24 dev lan
    ip address add fd00::20/64 dev lan nodad
    ip link set lan up
    ip -n laptop address add fd00::21/64 dev switch nodad
    ip -n laptop link set switch up
    printf 'dtparam=audio=on\n[cm5]\ndtoverlay=dwc2\n[all]\n' > /boot/firmware/config.txt
    echo 'console=serial0,115200 console=tty1 root=/dev/mmcblk0p2 rootwait' > /boot/firmware/cmdline.txt
    cp -r /boot/firmware $notes/
}

first_install() {
    unpack_a_zip
    copy_to_the_pi /srv/download/boardside-main
    [[ ! -x $copy/systemd/install.sh && ! -e $copy/.venv && ! -e $copy/node_modules ]]
    grep -q $'\r' $copy/systemd/install.sh
    passed "the manual's commands copy a ZIP that has Windows' line ends, and no .venv"

    as_pi sh $copy/systemd/install.sh --dry-run > /dev/null
    installer --dry-run > /dev/null
    diff -r /boot/firmware $notes/firmware
    [[ ! -e /opt/boardside && ! -e /etc/boardside ]]
    passed "a dry run changes nothing"

    install_on_the_pi
    tail -n 24 $notes/said
    said "$(key)"
    said █
    said "sudo reboot"
    grep -q '^dtparam=spi=on' /boot/firmware/config.txt
    fails grep -q serial0 /boot/firmware/cmdline.txt
    [[ $(ps -o user:20= -p "$(service MainPID)") == boardside && $(stat -c %a /var/lib/boardside) == 700 ]]
    [[ -z $(find $copy -user root) ]]
    curl -fsS -o /dev/null http://boardside:8080/
    passed "one command installs it, and it serves as its own user"

    NetworkManager --print-config | grep -x wifi.powersave=2
    fails said "may still be on"
    passed "NetworkManager has read that Wi-Fi power saving is off"

    systemd-analyze security --offline=true --threshold=20 /etc/systemd/system/boardside.service | tail -n 1
}

sandbox() {
    local kind group
    for kind in gpiochip:gpio spi:spi i2c:i2c ttyS:dialout ttyUSB:dialout ttyACM:dialout alsa:audio misc:gpio; do
        group=${kind#*:} kind=${kind%:*}
        mknod -m 660 "/dev/trial-$kind" c "$(awk -v kind="$kind" '$2 == kind { print $1 }' /proc/devices)" 120
        chgrp "$group" "/dev/trial-$kind"
    done
    install -m 644 $trial/devices.py /opt/devices.py
    # The rule is the one that Raspberry Pi OS has. The kernel's stub is a chip at the tray's address.
    echo 'SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"' > /etc/udev/rules.d/99-com.rules
    udevadm control --reload
    modprobe i2c-stub chip_addr=0x70
    udevadm settle
    run_with "ExecStartPre=/opt/boardside/current/bin/python /opt/devices.py"
    journalctl -u boardside -o cat | grep ^forbidden
    passed "the rig's kinds of device are open to it, another is not, and a chip on I2C answers"
}

play() {
    printf '[reader]\nconnection = "uart:/dev/serial0"\n' > /etc/boardside/pins.toml
    installer > /dev/null
    said "It is up to date"
    passed "a second run builds nothing"

    api games -d '{"game": "tutankhamun", "players": ["North", "South"], "options": {}}' > /dev/null
    api tags/04A1B2C3D4E580 -X PUT -d '{"piece": "tutankhamun/6b"}' > /dev/null
    /opt/boardside/current/bin/python $trial/tap.py 04A1B2C3D4E580
    soon is_laid 6b
    passed "a tag on an emulated reader, plugged in after the start, lays its tile"

    api games -d '{"game": "tutankhamun", "players": ["North", "South"], "actions": [
        {"type": "lay", "tile": "8a"}, {"type": "lay", "tile": "8b"}, {"type": "start"}]}' > /dev/null
    api 'hint?ms=3000' -o /dev/null
    pgrep --parent "$(service MainPID)" > /dev/null
    passed "the bots' process runs in the sandbox"
}

# The drivers read emulated chips, whose field is that of a crystal on a board.
tray() {
    local section shows main
    serve_with --reader sim --simulated-tray
    api games -d '{"game": "kobolde", "players": ["North", "South"], "options": {"mode": "tray"}}' > /dev/null
    soon holds state '.tray == {calibrated: true, works: true}'
    sleep 5 # the crystal comes to rest in the centre, of which the table says nothing
    for section in 6 13; do
        api sim/button -d '{"button": "red"}' > /dev/null
        shows=$(api sim/crystal -d "{\"section\": $section}" | jq .tray.shows)
        soon holds state ".at == $section and .shown == $shows and (.events[0].code == \"wrong\") == ($shows != \"red\")"
    done
    main=$(service MainPID)
    grep -q numpy "/proc/$main/maps"
    grep -q 'Seccomp:.2' "/proc/$main/status"
    [[ $(service MemoryDenyWriteExecute) == yes ]]
    passed "in the sandbox, numpy finds the crystal's section and goblin on the emulated tray, to a verdict"
}

commands() {
    api games -d '{"game": "tutankhamun", "players": ["North", "South"]}' > /dev/null
    lay 8a
    api record > $notes/record
    as_pi boardside backup mine.db
    [[ $(stat -c %U:%a mine.db) == pi:600 ]]
    lay 4c
    as_pi boardside restore mine.db
    soon is_as_before
    as_pi boardside doctor > $notes/said 2>&1 < /dev/null || true
    cat $notes/said
    fails said Traceback
    fails logged "$key"
    passed "backup, restore and doctor work from the owner's home, and the key is not in the journal"
}

watchdog() {
    api games -d '{"game": "tutankhamun", "players": ["North", "South"]}' > /dev/null
    lay 8a
    systemctl stop boardside
    [[ $(service Result) == success ]]
    mount /dev/vdb /mnt
    cp -a /var/lib/boardside /mnt/
    mount --bind /mnt/boardside /var/lib/boardside
    systemctl start boardside
    sleep 45
    fails logged "Watchdog timeout"
    fsfreeze --freeze /mnt
    lay 2a 2> /dev/null &
    soon logged "Watchdog timeout"
    fsfreeze --unfreeze /mnt
    soon logged "Scheduled restart"
    systemctl start boardside
    is_laid 8a
    systemctl stop boardside
    umount /var/lib/boardside /mnt
    systemctl start boardside
    passed "the watchdog leaves an idle table alone, and restarts one whose disk hangs"
}

upgrades() {
    echo '[buttons]' >> /etc/boardside/pins.toml
    echo 'red = 14' >> /etc/boardside/pins.toml
    fails installer
    said "buttons.red: GPIO 14"
    sed -i '$d' /etc/boardside/pins.toml
    passed "a mistake in the settings is named, and stops the installer"

    echo 'raise SystemExit("This version is broken.")' >> $copy/companion/cli/__init__.py
    fails installer > /dev/null
    said "the old one is running again"
    is_as_before
    passed "an upgrade that does not start is taken back"

    local before installed=(/opt/boardside/current/lib/*/site-packages/companion)
    before=$(readlink /opt/boardside/current)
    [[ -e ${installed[0]}/dropped.py ]]
    echo '# Newer.' >> $clone/companion/__init__.py
    copy_to_the_pi $clone
    install_on_the_pi
    grep -q Newer "${installed[0]}/__init__.py"
    [[ ! -e ${installed[0]}/dropped.py && ! -e $before ]]
    [[ $(echo /opt/boardside/*) == "$(readlink /opt/boardside/current) /opt/boardside/current" ]]
    is_as_before
    passed "the manual's commands upgrade from a clone: the game and the key stay, and a dropped file goes"
}

# The code of the docs' block in this language.
example() { awk -v start="\`\`\`$1" '$0 == "```" && on { exit } on; $0 == start { on = 1 }' $clone/docs/add-a-game.md; }
is_offered() { [[ $(api catalog) == *"\"$1\""* ]]; }

extra_games() {
    as_pi mkdir -p good/pebbles
    example python | as_pi tee good/pebbles/__init__.py > /dev/null
    example toml | as_pi tee good/pyproject.toml > /dev/null
    cp -a good bad
    sed -i 's/^name = .*/name = "stones"/; s/^pebbles =/stones =/' bad/pyproject.toml
    printf '[tool.hatch.build]\nonly-include = ["pebbles"]\n' >> bad/pyproject.toml
    echo 'import os; os.abort()' > bad/pebbles/__init__.py
    fails installer --game good --game bad > /dev/null
    said "/home/pi/bad does not install or does not load"
    is_offered pebbles
    [[ -z $(find good -user root) ]]
    passed "an extra game is installed, and a broken one that overwrites its files is left out"

    rm -r good bad
    installer > /dev/null
    said "It is up to date"
    echo '# Newer still.' >> $copy/companion/__init__.py
    installer > /dev/null
    said "Extra games: pebbles"
    is_offered pebbles
    installer --no-game pebbles > /dev/null
    fails is_offered pebbles
    is_as_before
    passed "an upgrade keeps the extra game without its source, until it is removed"
}

children() {
    local main
    api games -d '{"game": "tutankhamun", "players": ["North", "South"], "actions": [
        {"type": "lay", "tile": "8a"}, {"type": "lay", "tile": "8b"}, {"type": "start"}]}' > /dev/null
    api 'hint?ms=3000' -o /dev/null
    main=$(service MainPID)
    pgrep --list-full --parent "$main" | tee $notes/children
    [[ -s $notes/children ]]
    # Stopped, they cannot end by themselves.
    cut -d ' ' -f 1 $notes/children | xargs kill -STOP
    kill -KILL "$main"
    soon eval "! cut -d ' ' -f 1 $notes/children | xargs ps -p > /dev/null"
    soon api state -o /dev/null
    systemctl stop boardside
    [[ $(service Result) == success ]]
    fails pgrep -u boardside
    systemctl start boardside
    passed "its child processes end with it, when it is killed and when it is stopped"
}

speaks_with() {
    truncate --no-create --size=0 /var/lib/boardside/heard # the player may hold it open
    api voice/test -X POST -o /dev/null
    soon eval "[[ \$(api doctor) == *'$1 speaks on trial'* ]]"
    soon eval "grep -qE '[0-9]{4}' <(od -An -td2 /var/lib/boardside/heard)" # louder than the hiss between lines
}

voice() {
    echo 'pcm.trial { type file; slave.pcm null; file "/var/lib/boardside/heard" }' > /etc/asound.conf
    run_with Environment=BOARDSIDE_SPEAKER=trial
    speaks_with espeak-ng
    passed "espeak-ng and aplay speak in the sandbox"

    installer --piper /var/cache/voices > /dev/null
    speaks_with 'Piper (en_US-ljspeech-medium)'
    grep -q 'Seccomp:.2' "/proc/$(pgrep -u boardside -f bin/piper)/status"
    [[ $(service MemoryDenyWriteExecute) == yes ]]
    passed "one option installs Piper, and it speaks in the sandbox"

    echo '# With a voice.' >> $copy/companion/__init__.py
    installer > /dev/null
    speaks_with 'Piper (en_US-ljspeech-medium)'
    pgrep -u boardside -f bin/piper > $notes/children
    xargs kill -STOP < $notes/children
    kill -KILL "$(service MainPID)"
    soon eval "! xargs ps -p < $notes/children > /dev/null"
    passed "an upgrade keeps Piper, which ends when the table is killed"

    installer --no-piper > /dev/null
    [[ ! -e /opt/boardside-piper ]]
    speaks_with espeak-ng
    run_with
    passed "without Piper, espeak-ng speaks again"
}

small_pi() {
    fails installer --piper /var/cache/voices
    said "Piper needs a Pi with 1 GB"
    [[ ! -e /opt/boardside-piper ]]
    passed "Piper is refused where the memory is too small"
}

# The last check of a boot, whose shutdown ends this script with a signal.
power_off() {
    way=$1
    trap 'going_down; exit' TERM
    "$way"
    sleep 120 &
    wait $!
    echo "FAILED: the table did not switch the computer off" | tee -a $notes/failed
}

by_phone() { api power-off -X POST -o /dev/null; }

by_buttons() {
    serve_with --reader sim
    soon holds state '.parts | has("pins") and .pins == null'
    api sim/button -d '{"button": "undo", "how": "down"}' -o /dev/null
    api sim/button -d '{"button": "no", "how": "down"}' -o /dev/null
}

going_down() {
    [[ $(systemctl list-jobs) == *poweroff.target* ]] || return
    passed "the table switches the computer off, ${way/_/ }"
    cat $notes/failed 2> /dev/null || echo "Boot $boot passed"
}

pull_the_plug() {
    fails systemd-detect-virt --quiet --container # a namespace shares its kernel with the computer that runs the trial
    api games -d '{"game": "tutankhamun", "players": ["North", "South"]}' > /dev/null
    sync
    lay 1c || true
    echo b > /proc/sysrq-trigger
}

power_cut() {
    soon is_laid 1c
    passed "after a power cut it starts by itself, with the last action"
}

removal() {
    installer --uninstall
    diff -r /boot/firmware $notes/firmware
    fails pgrep -u boardside
    [[ -z $(find /opt /usr/local /etc/systemd /etc/avahi /etc/NetworkManager -iname '*boardside*') ]]
    installer > /dev/null
    is_as_before
    passed "uninstalling restores the boot files to the byte, and keeps the data for the next install"
}

purge() {
    installer --uninstall --purge
    [[ -z $(find /etc/systemd /etc/NetworkManager -iname '*boardside*') ]]
    fails nmcli connection show boardside-hotspot 2> /dev/null
    [[ ! -e /var/lib/boardside && ! -e /etc/boardside && ! -e /var/lib/boardside-games ]]
    fails id boardside 2> /dev/null
    passed "--purge leaves nothing"
}

mkdir -p $notes
echo >> $notes/boots
boot=$(wc -l < $notes/boots)
if ((boot == 1)); then
    look_like_a_pi
    try first_install
else
    soon systemctl --quiet is-active boardside
fi
key=$(key) || exit

case $boot in
    1)
        checks=(play announced children voice commands upgrades extra_games removal from_an_older_one port_80)
        [[ ! -e /etc/trial-checks ]] || read -ra checks < /etc/trial-checks
        try "${checks[@]}"
        power_off by_phone
        ;;
    2)
        try tray
        power_off by_buttons
        ;;
    3) try hotspot phone_is_led with_a_cable small_pi sandbox watchdog pull_the_plug ;;
    4)
        try power_cut no_hotspot purge
        cat $notes/failed 2> /dev/null ||
            echo "The trial passed: Debian $(cat /etc/debian_version), $(systemctl --version | head -n 1)"
        ;;
esac
