#!/bin/bash
# The checks of card.sh. They play the home's router, its phones, and the hand at the plug and the sticks.
# Each step runs once. After one that ends with a restart or a power cut, the next start goes on with the next.
set -Euo pipefail

trial=/srv/clone/tests/kit/trial
notes=/var/lib/trial
card=/boot/firmware
patience=2400
# shellcheck source-path=SCRIPTDIR source=checking.sh
. $trial/checking.sh

has_kernel() { ! systemd-detect-virt --quiet --container; }
note() { echo "$2" > "$notes/$1" && sync $notes "$notes/$1"; }
pull_the_plug() { sleep 0.1 && reboot --force --force --no-sync && sleep infinity; }
status_says() { grep -qF -- "$1" $card/boardside-status.txt; }
on_card() { grep -oP "$1: \K\S+" $card/boardside-key.txt; }

explain() {
    echo "FAILED at ${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: $BASH_COMMAND"
    cat $card/boardside-status.txt
    journalctl -u 'boardside*' -u NetworkManager -n 40 | cat
} >&2

# The home

at() { ip netns exec "$@"; }
# A phone with the owner's cookies. It is in the router's network, unless $place and $table say otherwise.
phone() {
    at "${place:-home}" curl -fsS -m 120 -b "$notes/${jar:-owner}" -c "$notes/${jar:-owner}" \
        -H 'Content-Type: application/json' "${@:2}" "http://${table:-192.168.1.20:8080}/$1"
}
holds() { phone "api/$1" "${@:3}" | jq --exit-status "$2" > /dev/null; }
is_at_home() { holds state .seq -m 10; }

# radio NUMBER PLACE SETTINGS
radio() {
    [[ ! -e /run/$2.pid ]] || { kill "$(< "/run/$2.pid")" && soon test ! -e "/run/$2.pid"; }
    printf 'network={\n%b\n}\n' "$3" > "/run/$2.conf"
    at "$2" wpa_supplicant -B -P "/run/$2.pid" -i "wlan$1" -c "/run/$2.conf" > /dev/null
}

# router PASSWORD
router() {
    note router "$1"
    if has_kernel; then
        radio 1 home "ssid=\"Home\"\nmode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\nkey_mgmt=WPA-PSK\npsk=\"$1\""
    else
        ip link add eth0 type veth peer name wlan1 netns home
        ip -n home link set wlan1 up
        nmcli device set eth0 managed yes
    fi
    [[ ! -e /run/router.pid ]] || return 0
    ip -n home address add 192.168.1.1/24 dev wlan1
    at home dnsmasq --pid-file=/run/router.pid --no-resolv --address=/#/192.168.1.1 --leasefile-ro --no-ping \
        --dhcp-authoritative --dhcp-range=192.168.1.20,192.168.1.20
    at home python3 $trial/internet.py > /dev/null 2>&1 &
}

furnish() {
    ip netns add home
    ip netns add away
    if has_kernel; then
        modprobe -a nft_chain_nat nft_masq nft_ct nft_reject_ipv4 # NetworkManager would not wait for them
        modprobe mac80211_hwsim radios=3
        iw phy phy1 set netns name home
        iw phy phy2 set netns name away
        mkdir -p /etc/netns/away && touch /etc/netns/away/resolv.conf
        udevadm settle
        stick 1 0 && stick 2 0
    fi
    [[ ! -s $notes/router ]] || router "$(< $notes/router)"
}

# stick NUMBER 1|0: plugs it in, or pulls it.
stick() {
    echo "$2" > "$(dirname "$(grep -lx "stick$1" /sys/bus/usb/devices/*/serial)")/authorized"
    (($2 == 0)) || soon test -e "$(disk "$1")"
}
disk() { echo "/dev/disk/by-id/usb-QEMU_QEMU_HARDDISK_stick$1-0:0"; }

# The first start

cut_during_cloud_init() { passed "the power is cut while cloud-init is at work" && pull_the_plug; }

cut_empties_netplan() {
    truncate --size=0 /etc/netplan/*.yaml
    sync
    passed "the power is cut again, and leaves netplan's files empty"
    pull_the_plug
}

restarts_by_itself() { sleep $patience && false; }

waits_for_the_network() {
    soon status_says "waiting for a network"
    soon eval "curl -fsS localhost:8080 | grep -q 'waiting for a network'"
    grep -q '^dtparam=spi=on' $card/config.txt
    fails grep -q serial0 $card/cmdline.txt
    grep -qx psk=at-home-only /etc/NetworkManager/system-connections/kept-*
    fails compgen -G '/etc/netplan/*.yaml'
    passed "it has restarted by itself, has kept Imager's Wi-Fi, and says on the card and the port that it waits"
    router at-home-only
    until grep -qs 'status half-installed.*\(espeak\|alsa\)' /var/log/dpkg.log; do ((SECONDS < patience)) && sleep 0.05; done
    passed "the power is cut while dpkg is at work"
    pull_the_plug
}

cut_during_pip() {
    until compgen -G '/opt/boardside/a/lib/*/site-packages/numpy' > /dev/null; do ((SECONDS < patience)) && sleep 0.2; done
    passed "the power is cut while pip is at work"
    pull_the_plug
}

first_phone() {
    soon status_says "Boardside is installed."
    soon status_says http://192.168.1.20:8080
    status_says http://boardside.local:8080
    [[ -z $(dpkg --audit) ]]
    passed "it installs itself, and the card tells its address"

    holds pi/claim .granted -d '{}'
    jar=stranger holds pi/claim '.granted == false' -d '{}'
    jar=stranger holds access '.has_key == false'
    phone api/games -d '{"game": "tutankhamun", "players": ["North", "South"]}' > /dev/null
    holds actions '.seq > 1' -d '{"seq": 1, "action": {"type": "lay", "tile": "8a"}}'
    phone api/record > $notes/record
    passed "the first phone owns it and makes a move, and the second can only watch"

    jar=new holds login .has_key -d "{\"key\": \"$(on_card key)\"}"
    fails status_says "$(on_card key)"
    fails eval "journalctl | grep -F -e '$(on_card key)' -e '$(on_card password)'"
    passed "the key on the card lets a new phone in, and is neither in the status nor in the journal"
    systemd-analyze security --offline=true --threshold=20 /etc/systemd/system/boardside.service | tail -n 1
}

no_piper() {
    soon test ! -e /etc/systemd/system/boardside-first-boot.service
    [[ ! -e /opt/boardside-piper ]]
    passed "with 512 MB it leaves Piper out"
}

voices_out_of_reach() {
    local host
    status_says "each start tries again"
    host=$(grep -ohP 'URL_FORMAT = "https://\K[^/]+' /opt/boardside-piper/lib/*/site-packages/piper/download_voices.py)
    openssl req -x509 -newkey rsa:2048 -nodes -subj "/CN=$host" -addext "subjectAltName=DNS:$host" \
        -keyout $notes/voices.key -out $notes/voices.crt 2> /dev/null
    cat $notes/voices.crt >> /etc/ssl/certs/ca-certificates.crt
    passed "the table runs although Piper's voices were out of reach"
    systemctl reboot && sleep $patience
}

voices_come_later() {
    cp $notes/voices.* /run
    at home python3 $trial/internet.py voices > /dev/null 2>&1 &
    soon test ! -e /etc/systemd/system/boardside-first-boot.service
    [[ $(find /opt/boardside-piper/voices -name '*.onnx' | wc -l) == 3 ]]
    fails status_says "tries again"
    passed "the next start brings them, and ends the first boot for good"
}

# Wi-Fi

joins_the_hotspot() {
    radio 2 away "ssid=\"Boardside\"\npsk=\"$(on_card password)\""
    soon at away busybox udhcpc -i wlan2 -nq -s $trial/lease.sh > /dev/null
}
on_hotspot() { place=away table=10.42.0.1 jar=away "$@"; }

password_changes() {
    local new='new; pass\word '
    router "$new"
    joins_the_hotspot
    soon on_hotspot holds login .has_key -d "{\"key\": \"$(on_card key)\"}"
    on_hotspot holds pi/wifi .is_hotspot
    soon on_hotspot holds pi/networks '.names == ["Home"]'
    passed "the Wi-Fi's password changes: it opens its hotspot, with the password on the card, and lists the networks"

    on_hotspot holds pi/wifi '.attempt.state == "trying"' -d '{"name": "Home", "password": "mistyped"}'
    soon on_hotspot holds pi/wifi '.attempt.state == "failed" and .is_hotspot' -m 10
    passed "a wrong password leads back to the hotspot"

    on_hotspot phone api/pi/wifi -d "$(jq -n --arg new "$new" '{name: "Home", password: $new}')" > /dev/null
    soon holds pi/wifi '.attempt.state == "joined" and .name == "Home"' -m 10
    passed "the right one joins the network"
    pull_the_plug
}

wifi_survives() {
    soon is_at_home
    fails compgen -G '/etc/netplan/*.yaml'
    passed "the Wi-Fi survives a pulled plug"
    mv $notes/router $notes/password && sync
    pull_the_plug
}

router_is_late() {
    soon eval "iw dev wlan0 info | grep -q 'type AP'"
    router "$(< $notes/password)"
    soon is_at_home
    passed "when the router starts later than the Pi, the Pi leaves its hotspot by itself"
}

# Sticks

# at_a_computer NUMBER COMMAND ...: the table leaves a stick alone that something else has mounted.
at_a_computer() {
    mount "$(disk "$1")-part1" /mnt
    env --chdir=/mnt "${@:2}"
    soon holds pi '.sticks == []'
    umount /mnt
}

format() {
    echo type=c | sfdisk --quiet "$(disk "$1")"
    soon test -e "$(disk "$1")-part1"
    "mkfs.$2" "$(disk "$1")-part1" > /dev/null
}

backups_go_to_a_stick() {
    local number
    for number in {10..21}; do phone "api/tags/04A1B2C3D4E5$number" -X PUT -d '{"piece": "tutankhamun/6b"}' > /dev/null; done
    phone api/tags > $notes/tags
    holds pi '.sticks == []'
    stick 1 1
    soon holds pi '.sticks == ["format"]'
    format 1 vfat
    at_a_computer 1 sh -c 'echo dear > photo.jpg'
    phone api/backups -d '{}' > /dev/null
    soon holds pi ".sticks == [null] and .backups[0].seq == $(phone api/state | jq .seq)"
    stick 1 0
    soon holds pi '.sticks == [] and .backups == []'
    phone api/backups -d '{}' > /dev/null
    passed "a stick gets the backups, and is pulled with no warning"
}

card_dies() {
    systemctl stop boardside boardside-admin
    rm -r /var/lib/boardside /var/lib/boardside-admin/table
    systemctl start boardside
    soon holds pi/claim '.granted == false' -d '{}'
    soon holds login .has_key -d "{\"key\": \"$(< /var/lib/boardside/key)\"}"
    stick 1 1
    soon holds pi .offers_restore
    phone "api/backups/$(phone api/pi/backups -d "$(phone api/pi | jq '.backups[0] | {id}')" | jq -r .name)/restore" -d '{}' > /dev/null
    [[ $(phone api/tags) == "$(< $notes/tags)" && $(phone api/record) == "$(< $notes/record)" ]]
    soon holds pi '.backups[0].own'
    # shellcheck disable=SC2016  # for that shell
    at_a_computer 1 sh -c 'test "$(echo * && cat photo.jpg)" = "$(printf "Boardside backups photo.jpg\ndear")"'
    stick 1 0 && stick 1 1
    fsck.vfat -n "$(disk 1)-part1" > /dev/null
    stick 1 0
    passed "a table with new data offers the stick's backup and restores it, and nothing else on the stick has changed"
}

# Upgrades

# release VERSION [PYTHON]: brings that version's ZIP, which runs this code at its start, and confirms it.
release() {
    rm -rf /tmp/boardside-main /tmp/boardside.zip
    cp -r /srv/clone /tmp/boardside-main
    sed -i "0,/^version = .*/s//version = \"$1\"/" /tmp/boardside-main/pyproject.toml
    echo "${2-}" >> /tmp/boardside-main/companion/cli/__init__.py
    env --chdir=/tmp zip -qr -1 boardside.zip boardside-main -x '*/docs/*' '*/tests/*' '*/hardware/*'
    soon is_at_home
    if has_kernel; then
        stick 2 1
        [[ -e $notes/formatted ]] || { format 2 exfat && note formatted exfat; }
        at_a_computer 2 cp /tmp/boardside.zip .
    else
        cp /tmp/boardside.zip $card
        systemctl restart boardside-admin # as the Pi's next start would
    fi
    soon holds pi ".release.version == \"$1\""
    holds pi/upgrade '.upgrade.state == "running"' -d "$(phone api/pi | jq '.release | {digest}')"
    ! has_kernel || stick 2 0
}
is_as_before() { holds access ".version == \"$1\"" && [[ $(phone api/record) == "$(< $notes/record)" ]]; }

ruin='import sqlite3; sqlite3.connect("/var/lib/boardside/boardside.sqlite").execute("PRAGMA user_version = 99")'

upgrade_works() {
    holds pi '.release == null'
    release 90.0.0
    soon holds pi '.upgrade.state == "done" and .release == null' -m 10
    is_as_before 90.0.0
    passed "a new version's ZIP is offered, confirmed on the phone, and runs with the same game and key"
}

upgrade_rolls_back() {
    release 91.0.0 "$ruin; raise SystemExit('This version is broken.')"
    soon holds pi '.upgrade.state == "failed" and (.upgrade.log | contains("This version is broken."))' -m 10
    is_as_before 90.0.0
    soon status_says "The upgrade to version 91.0.0 failed"
    passed "one that changes the database's format and then does not start is taken back, with the data"
}

cut_during_upgrade() {
    local before
    before=$(readlink /opt/boardside/current)
    release 92.0.0 "import time; time.sleep(20); raise SystemExit('So is this one.')"
    until [[ $(readlink /opt/boardside/current) != "$before" ]]; do sleep 0.2; done
    pull_the_plug
}

back_after_the_cut() {
    soon holds pi '.upgrade.state == "failed" and .upgrade.version == "92.0.0"' -m 10
    is_as_before 90.0.0
    passed "so is one whose switch a power cut interrupts"
}

steps=(restarts_by_itself waits_for_the_network cut_during_pip first_phone)
if has_kernel; then
    steps=(cut_during_cloud_init cut_empties_netplan "${steps[@]}" no_piper password_changes wifi_survives router_is_late
        backups_go_to_a_stick card_dies)
else
    steps+=(voices_out_of_reach voices_come_later)
fi
steps+=(upgrade_works upgrade_rolls_back cut_during_upgrade back_after_the_cut)

mkdir -p $notes
touch $notes/{done,owner}
next() { wc -l < $notes/done; }
take_step() {
    local step=${steps[$(next)]}
    echo "$step" >> $notes/done
    sync $notes $notes/*
    try "$step"
}

if [[ ${1-} == early ]]; then # before the product's own first step
    if has_kernel && (($(next) < 2)); then take_step; fi
    exit
fi
try furnish
while (($(next) < ${#steps[@]})) && [[ ! -e $notes/failed ]]; do take_step; done
cat $notes/failed 2> /dev/null || echo "The trial passed: Debian $(cat /etc/debian_version), $(cloud-init --version)"
