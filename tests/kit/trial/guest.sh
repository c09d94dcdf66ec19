#!/bin/bash
# The trial's checks, run by the root of run.sh at each of its three boots.
set -Euo pipefail

checkout=/home/pi/boardside
trial=$checkout/tests/kit/trial
notes=/var/lib/trial
cd /home/pi

as_pi() { runuser -u pi -- "$@"; }
installer() { as_pi sudo "$checkout/systemd/install.sh" "$@" 2>&1 | tee $notes/said; }
said() { grep -qF -- "$1" $notes/said; }
fails() { if "$@"; then return 1; fi; }
passed() { echo "ok, at $SECONDS s: $*"; }
service() { systemctl show boardside --value --property "$1"; }
key() { as_pi boardside key; }
api() { curl -fsS -m 60 -H "Authorization: Bearer $key" -H 'Content-Type: application/json' "${@:2}" "localhost:8080/api/$1"; }
lay() { api actions -d "{\"seq\": $(seq_now), \"action\": {\"type\": \"lay\", \"tile\": \"$1\"}}" > /dev/null; }
seq_now() { api state | python3 -c 'import json, sys; print(json.load(sys.stdin)["seq"])'; }
is_laid() { [[ $(api record) == *"\"$1\""* ]]; }
is_as_before() { [[ $(key) == "$key" && $(api record) == "$(cat $notes/record)" ]]; }
logged() { [[ $(journalctl -b -u boardside) == *"$1"* ]]; }
wifi_is() { [[ $(nmcli -g GENERAL.STATE connection show "$1") == activated ]]; }

explain() {
    echo "FAILED at line ${BASH_LINENO[0]}: $BASH_COMMAND"
    grep -v █ $notes/said | tail
    journalctl -u boardside -u NetworkManager -n 25 | cat
} >&2

soon() {
    local limit=$((SECONDS + 400))
    until "$@" 2> /dev/null; do
        ((SECONDS < limit)) && sleep 4 || return 1
    done
}

look_like_a_pi() {
    mkdir -p /boot/firmware $notes
    ip link add lan type veth peer name switch
    ip address add 192.168.1.20/24 dev lan
    ip link set lan up
    ip link set switch up
    printf 'dtparam=audio=on\n[cm5]\ndtoverlay=dwc2\n[all]\n' > /boot/firmware/config.txt
    echo 'console=serial0,115200 console=tty1 root=/dev/mmcblk0p2 rootwait' > /boot/firmware/cmdline.txt
    cp -r /boot/firmware $notes/
}

first_install() {
    as_pi "$checkout/systemd/install.sh" --dry-run > /dev/null
    installer --dry-run > /dev/null
    diff -r /boot/firmware $notes/firmware
    [[ ! -e /opt/boardside && ! -e /etc/boardside ]]
    passed "a dry run changes nothing"

    (umask 077 && installer > /dev/null)
    tail -n 24 $notes/said
    said "$(key)"
    said █
    said "sudo reboot"
    grep -q '^dtparam=spi=on' /boot/firmware/config.txt
    fails grep -q serial0 /boot/firmware/cmdline.txt
    [[ $(ps -o user:20= -p "$(service MainPID)") == boardside && $(stat -c %a /var/lib/boardside) == 700 ]]
    [[ -z $(find $checkout -user root) ]]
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
    mkdir -p /run/systemd/system/boardside.service.d
    printf '[Service]\nExecStartPre=/opt/boardside/current/bin/python /opt/devices.py\n' \
        > /run/systemd/system/boardside.service.d/devices.conf
    systemctl daemon-reload
    systemctl restart boardside
    journalctl -u boardside -o cat | grep ^forbidden
    rm -r /run/systemd/system/boardside.service.d
    systemctl daemon-reload
    passed "the rig's kinds of device are open to it, and another is not"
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

    apt-get -qq install --no-install-recommends avahi-utils busybox dnsmasq-base > /dev/null 2>&1
    soon eval "avahi-browse -rpt _http._tcp | grep 'Boardside.*;boardside.local;.*;8080;'"
    passed "it is announced by mDNS"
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

    cp $checkout/companion/__init__.py $notes/
    echo 'raise SystemExit("This version is broken.")' >> $checkout/companion/__init__.py
    fails installer
    said "the old one is running again"
    is_as_before
    passed "an upgrade that does not start is taken back"

    { cat $notes/__init__.py && echo '# Newer.'; } > $checkout/companion/__init__.py
    installer > /dev/null
    grep -q Newer /opt/boardside/current/lib/*/site-packages/companion/__init__.py
    [[ $(echo /opt/boardside/*) == "/opt/boardside/b /opt/boardside/current" ]]
    is_as_before
    passed "an upgrade keeps the game and the key"
}

# The code of the docs' block in this language.
example() { awk -v start="\`\`\`$1" '$0 == "```" && on { exit } on; $0 == start { on = 1 }' $checkout/docs/add-a-game.md; }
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
    echo '# Newer still.' >> $checkout/companion/__init__.py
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
    rm -f /var/lib/boardside/heard
    api voice/test -X POST -o /dev/null
    soon eval "[[ \$(api doctor) == *'$1 speaks on trial'* ]]"
    soon test -s /var/lib/boardside/heard
}

voice() {
    echo 'pcm.trial { type file; slave.pcm null; file "/var/lib/boardside/heard" }' > /etc/asound.conf
    mkdir -p /run/systemd/system/boardside.service.d
    printf '[Service]\nEnvironment=BOARDSIDE_SPEAKER=trial\n' > /run/systemd/system/boardside.service.d/speaker.conf
    systemctl daemon-reload
    systemctl restart boardside
    speaks_with espeak-ng
    passed "espeak-ng and aplay speak in the sandbox"

    installer --piper /var/cache/voices > /dev/null
    speaks_with 'Piper (en_US-ljspeech-medium)'
    grep -q 'Seccomp:.2' "/proc/$(pgrep -u boardside -f bin/piper)/status"
    [[ $(service MemoryDenyWriteExecute) == yes ]]
    passed "one option installs Piper, and it speaks in the sandbox"

    echo '# With a voice.' >> $checkout/companion/__init__.py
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
    rm -r /run/systemd/system/boardside.service.d
    systemctl daemon-reload
    passed "without Piper, espeak-ng speaks again"
}

small_pi() {
    fails installer --piper /var/cache/voices
    said "Piper needs a Pi with 1 GB"
    [[ ! -e /opt/boardside-piper ]]
    passed "Piper is refused where the memory is too small"
}

# The last check of the first boot, whose shutdown ends this script with a signal.
power_off() {
    trap 'going_down; exit' TERM
    api power-off -X POST -o /dev/null
    sleep 60
    echo "FAILED: the table did not switch the computer off"
}

going_down() {
    [[ $(systemctl list-jobs) == *poweroff.target* ]] || return
    passed "the table switches the computer off"
    cat $notes/failed 2> /dev/null || echo "The first boot passed"
}

pull_the_plug() {
    touch $notes/plug-pulled
    sync
    lay 1c || true
    echo b > /proc/sysrq-trigger
}

power_cut() {
    soon is_laid 1c
    passed "after a power cut it starts by itself, with the last action"
}

# Runs wpa_supplicant on the simulated radio of a network namespace.
radio() {
    printf 'network={\n%b\n}\n' "$3" > "/run/$2.conf"
    ip netns exec "$2" wpa_supplicant -B -P "/run/$2.pid" -i "wlan$1" -c "/run/$2.conf" > /dev/null
}

hotspot() {
    local password
    modprobe mac80211_hwsim radios=3
    ip netns add home
    ip netns add phone
    iw phy phy1 set netns name home
    iw phy phy2 set netns name phone
    radio 1 home 'ssid="Home"\nmode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\nkey_mgmt=WPA-PSK\npsk="at-home-only"'
    nmcli connection add type wifi con-name home ssid Home ipv4.method link-local ipv6.method disabled \
        wifi-sec.key-mgmt wpa-psk wifi-sec.psk at-home-only > /dev/null
    soon wifi_is home
    iw dev wlan0 set power_save on
    installer --hotspot DE > /dev/null
    [[ $(iw dev wlan0 get power_save) == *off ]]
    iw dev wlan0 set power_save on
    password=$(grep -oP 'Its password is \K\S+' $notes/said)
    fails said "sudo reboot"
    wifi_is home
    systemctl stop NetworkManager wpa_supplicant
    rm -r /run/NetworkManager
    systemctl start NetworkManager
    soon wifi_is home
    [[ $(iw dev wlan0 get power_save) == *off ]]
    passed "Wi-Fi power saving is off at once, and at the next connection"
    passed "with the hotspot installed, the Pi still prefers the Wi-Fi that it knows"

    kill "$(cat /run/home.pid)"
    soon wifi_is boardside-hotspot
    radio 2 phone "ssid=\"Boardside\"\npsk=\"$password\""
    soon ip netns exec phone busybox udhcpc -i wlan2 -nq -s /bin/true
    ip -n phone address add 10.42.0.2/24 dev wlan2
    ip netns exec phone curl -fsS -m 60 -o /dev/null http://10.42.0.1:8080/api/state
    passed "without that Wi-Fi, a phone joins the hotspot with its password and sees the table"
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
    fails nmcli connection show boardside-hotspot 2> /dev/null
    [[ ! -e /var/lib/boardside && ! -e /etc/boardside && ! -e /var/lib/boardside-games ]]
    fails id boardside 2> /dev/null
    passed "--purge leaves nothing"
}

# Each goes on to its first failure, and the rest still run: a trial is too slow to find one fault at a time.
try() {
    local check
    for check; do
        (set -e; trap explain ERR; "$check")
        # shellcheck disable=SC2181  # as the condition of an `if`, the check would not stop at a failure
        (($? == 0)) || echo "$check" >> $notes/failed
    done
}

if [[ ! -e $notes ]]; then
    look_like_a_pi
    try first_install
    key=$(key) || exit
    checks=(play children voice commands upgrades extra_games removal)
    [[ ! -e /etc/trial-checks ]] || read -ra checks < /etc/trial-checks
    try "${checks[@]}"
    power_off
    exit
fi

soon systemctl --quiet is-active boardside
key=$(key) || exit
if [[ ! -e $notes/plug-pulled ]]; then
    try hotspot small_pi sandbox watchdog pull_the_plug
else
    try power_cut purge
    cat $notes/failed 2> /dev/null ||
        echo "The trial passed: Debian $(cat /etc/debian_version), $(systemctl --version | head -n 1)"
fi
