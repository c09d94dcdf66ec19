# shellcheck shell=bash disable=SC2086,SC2154  # guest.sh sets the paths, which have no spaces
# The checks of mDNS and the hotspot. Every peer is in a network namespace of the trial's own.

probe=http://connectivitycheck.gstatic.com/generate_204
profile=/etc/NetworkManager/system-connections/boardside-hotspot.nmconnection

wifi_is() { [[ $(nmcli -g GENERAL.STATE connection show "$1") == activated ]]; }
setting() { nmcli --show-secrets -g "$1" connection show boardside-hotspot; }
on_phone() { ip netns exec phone "$@"; }
# answer ADDRESS [OPTION ...]: the status, and where a redirect leads.
answer() { on_phone curl -sS -m 60 -o /dev/null -w '%{http_code} %{redirect_url}' "$@" | xargs; }
has_port_80() { [[ $(ss -Hltnp 'src 10.42.0.1:80') == *"pid=$(service MainPID),"* ]]; }
is_announced() { [[ $(avahi-browse -rpt _http._tcp) =~ lan\;$1\;Boardside[^$'\n']*\;boardside.local\;$2\;8080\; ]]; }

announced() {
    apt-get -qq install --no-install-recommends avahi-utils > /dev/null 2>&1
    soon is_announced IPv4 192.168.1.20
    soon is_announced IPv6 fd00::20
    ip netns exec laptop curl -fsS -o /dev/null 'http://[fd00::20]:8080/api/state'
    ip netns exec laptop curl -fsS -o /dev/null --resolve 'boardside.local:8080:[fd00::20]' http://boardside.local:8080/
    passed "it is announced by mDNS, and answers, over IPv4 and IPv6"
}

from_an_older_one() {
    local password
    installer --uninstall > /dev/null
    find /var/lib/boardside -mindepth 1 ! -name key -delete # that release cannot read today's database
    as_pi sudo /srv/older/systemd/install.sh --hotspot DE > $notes/said
    api games -d '{"game": "tutankhamun", "players": ["North", "South"]}' > /dev/null
    lay 8a
    api record > $notes/record
    password=$(grep -oP 'Its password is \K\S+' $notes/said)
    nmcli connection modify boardside-hotspot wifi.channel 11
    installer --dry-run > /dev/null
    said "would write /etc/systemd/system/boardside-hotspot.socket"
    fails grep -q 192.0.2.1 $profile
    installer > /dev/null
    is_as_before
    has_port_80
    [[ $(setting 802-11-wireless.channel),$(setting 802-11-wireless-security.psk),$(setting ipv4.routes) == \
        "11,$password,192.0.2.1/32 "*type=local* ]]
    passed "an upgrade from the first release keeps the game and the hotspot's settings, and adds port 80"
}

port_80() {
    local main
    main=$(service MainPID)
    grep -qP '^CapEff:\t0+$' "/proc/$main/status"
    kill -KILL "$main"
    soon eval "[[ \$(service MainPID) != $main ]] && has_port_80 && api state -o /dev/null"
    systemctl stop boardside
    soon eval "[[ -z \$(ss -Hltn 'sport = 80') ]]"
    passed "the table has port 80 with no capability, has it again after a crash, and frees it when stopped"

    systemd-run --quiet --unit=web-server busybox httpd -f -p 80
    soon eval "[[ -n \$(ss -Hltn 'sport = 80') ]]"
    installer > /dev/null
    said "Another program has port 80"
    is_as_before
    [[ -z $(find /etc/systemd /etc/NetworkManager/dnsmasq-shared.d -name 'boardside-hotspot*' -o -name boardside.conf) ]]
    systemctl stop web-server
    installer > /dev/null
    has_port_80
    passed "another web server keeps its port 80, and the table runs beside it"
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
    soon nmcli connection up home > /dev/null # the hotspot may have been first
    iw dev wlan0 set power_save on
    installer --hotspot DE > /dev/null
    said "It is up to date"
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

    # NetworkManager kills an nft that is slow, and then shares no cable. Under qemu, loading these takes too long.
    modprobe -a nft_chain_nat nft_masq nft_ct nft_reject_ipv4
    nft list ruleset
    kill "$(cat /run/home.pid)"
    soon wifi_is boardside-hotspot
    radio 2 phone "ssid=\"Boardside\"\npsk=\"$password\""
    mkdir -p /etc/netns/phone
    touch /etc/netns/phone/resolv.conf
    soon on_phone busybox udhcpc -i wlan2 -nq -s $trial/lease.sh
    [[ $(answer http://10.42.0.1:8080/api/state) == 200 ]]
    passed "without that Wi-Fi, a phone joins the hotspot with its password and sees the table"
}

phone_is_led() {
    serve_with --port 8000
    [[ $(on_phone getent ahosts captive.apple.com | cut -d ' ' -f 1 | sort -u) == 192.0.2.1 ]]
    [[ $(answer $probe) == "302 http://10.42.0.1/welcome" ]]
    [[ $(answer --location http://captive.apple.com/hotspot-detect.html) == 200 ]]
    [[ $(answer 'http://10.42.0.1/welcome?stay') == 200 ]]
    [[ $(answer $probe) == 204 ]]
    on_phone curl -fsS -m 60 http://10.42.0.1/api/access | jq --exit-status '.address == "http://10.42.0.1/"' > /dev/null
    [[ $(answer --location "http://10.42.0.1/?key=$key") == 200 && $(answer http://10.42.0.1:8000/) == 200 ]]
    run_with
    passed "its probe for the internet leads it to the table on port 80, with any --port, and then succeeds"
}

with_a_cable() {
    ip netns add router
    ip link add cable type veth peer name socket netns router
    ip -n router address add 192.168.1.1/24 dev socket
    ip -n router link set socket up
    ip netns exec router dnsmasq --pid-file=/run/router.pid --no-resolv --local=/example/ --address=/site.example/192.168.1.1
    ip netns exec router busybox httpd -p 80 -h /etc
    nmcli device set cable managed yes
    nmcli connection add type ethernet con-name cable ifname cable ipv6.method disabled ipv4.method manual \
        ipv4.addresses 192.168.1.20/24 ipv4.gateway 192.168.1.1 ipv4.dns 192.168.1.1 > /dev/null
    nmcli connection up cable > /dev/null
    soon eval "[[ \$(answer http://site.example/hostname) == 200 ]]"
    [[ $(answer --location $probe) =~ ^20[04]$ && $(on_phone getent hosts captive.apple.com) == 192.0.2.1* ]]
    nmcli connection delete cable > /dev/null
    passed "with a cable too, the phone reaches other sites through the Pi"
}

no_hotspot() {
    has_port_80
    installer --no-hotspot
    [[ -z $(ss -Hltn 'sport = 80') && ! -e $profile && ! -e /etc/NetworkManager/dnsmasq-shared.d/boardside.conf ]]
    api state -o /dev/null
    passed "port 80 is there from the boot on, and --no-hotspot takes it away with the hotspot"
    installer --hotspot DE > /dev/null
    said "http://10.42.0.1. "
    has_port_80
}
