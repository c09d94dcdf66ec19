#!/bin/bash
# Tries the card that installs itself, with the real cloud-init, and then owning it with no terminal.
#
#   sudo tests/kit/trial/card.sh namespace|qemu
#
# In a namespace it is quick: a Mac's folder, a cable, Piper, and upgrades from the card.
# Under qemu it is whole: Windows' ZIP on a real FAT, simulated radios, USB sticks, and power cuts that lose the cache.
# The guest has no way out. Its "internet" is a server inside it, with packages that are fetched first.
# Needs what run.sh needs, and dosfstools, dpkg-dev, mtools and zip. card-guest.sh holds the checks.
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$0")/common.sh"

[[ ${1-} =~ ^(namespace|qemu)$ ]] || { echo "Say where: namespace or qemu." >&2 && exit 2; }
work_in card
root=$work/$1
bootfs=$root/boot/firmware
# What Raspberry Pi OS Lite has, and the tools of the checks.
base=(systemd-sysv udev dbus kmod sudo network-manager wpasupplicant dnsmasq-base nftables iproute2 iw curl procps
    busybox jq cloud-init netplan.io avahi-daemon dosfstools exfatprogs fdisk zip linux-image-amd64 openssl tzdata)

fetch_internet() {
    local internet=$fresh/srv/internet
    mkdir -p "$internet/debian/partial"
    apt_install --download-only -o Dir::Cache::Archives=/srv/internet/debian python3-venv espeak-ng alsa-utils
    env --chdir="$internet/debian" dpkg-scanpackages . > "$internet/debian/Packages" 2> /dev/null
    fetch_voice "$internet/voices"
    fetch_wheels trixie x86_64 "$internet/wheels" "$(< "$piper/versions")"
}

look_like_raspberry_pi_os() {
    # With any other list, cloud-init would look for the metadata addresses of clouds.
    cat > "$root/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg" <<- END
		datasource_list: [NoCloud, None]
		datasource: {NoCloud: {seedfrom: "file:///boot/firmware"}}
		apt: {preserve_sources_list: true}
		ssh_genkeytypes: []
	END
    echo 'network: {version: 2, renderer: NetworkManager}' |
        install -D -m 600 /dev/stdin "$root/usr/lib/netplan/00-network-manager-all.yaml"
    echo 'deb [trusted=yes] http://192.168.1.1/debian ./' > "$root/etc/apt/sources.list"
    echo 'Acquire::Retries "0";' > "$root/etc/apt/apt.conf.d/impatient"
    printf '[global]\nno-index = true\nfind-links = http://192.168.1.1/wheels/\ntrusted-host = 192.168.1.1\n' > "$root/etc/pip.conf"
    echo raspberrypi > "$root/etc/hostname"
    : > "$root/etc/resolv.conf"
    echo uninitialized > "$root/etc/machine-id"
    systemctl --quiet --root="$root" mask systemd-firstboot.service systemd-networkd.{service,socket} systemd-networkd-wait-online.service
    mkdir -p "$bootfs"
    printf 'dtparam=audio=on\n[all]\n' > "$bootfs/config.txt"
    echo 'console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait' > "$bootfs/cmdline.txt"
}

write_as_imager_does() {
    echo 'instance-id: rpi-imager-1' > "$bootfs/meta-data"
    cat > "$bootfs/user-data" <<- END
		#cloud-config
		hostname: boardside
		manage_etc_hosts: true
		packages: [avahi-daemon]
		timezone: Europe/Berlin
		users: [{name: parent, groups: "users,sudo", shell: /bin/bash}]
	END
    cat > "$bootfs/network-config" <<- END
		network:
		  version: 2
		  ethernets:
		    eth0: {dhcp4: true, optional: true}
		  wifis:
		    wlan0:
		      dhcp4: true
		      regulatory-domain: "DE"
		      access-points:
		        "Home":
		          password: "at-home-only"
		      optional: true
	END
}

# Safari has unpacked the ZIP, and Finder leaves its notes beside every file.
copy_as_a_mac_does() {
    cp -r "$root/srv/clone" "$bootfs/boardside-main"
    cp "$root/srv/clone/systemd/vendor-data" "$bootfs"
    find "$bootfs"/{boardside-main,vendor-data} -printf '%h/._%f\0' > "$work/notes"
    xargs -0 truncate --size=4096 < "$work/notes"
    mkdir "$bootfs"/{.Trashes,.fseventsd}
}

# A clone with Windows' line ends, packed again inside a further folder.
copy_as_windows_does() {
    local folder=$root/srv/boardside-main
    mkdir "$folder" "$bootfs/System Volume Information"
    cp -r "$root/srv/clone" "$folder/boardside-main"
    grep -rIlZ '' "$folder" | xargs -0 sed -i 's/\r\?$/\r/'
    cp "$folder/boardside-main/systemd/vendor-data" "$bootfs"
    env --chdir="$root/srv" zip -qr "$bootfs/boardside-main (1).zip" boardside-main
    rm -r "$folder"
}

in_namespace() {
    local status=133 # for a restart
    copy_as_a_mac_does
    while ((status == 133)); do boot_in_namespace && status=0 || status=$?; done
}

# 512 MB, as on a Zero 2 W. numpy needs more instructions than qemu's default processor has.
in_qemu() {
    local drive=format=raw,cache=unsafe stick sticks=()
    copy_as_windows_does
    rm -f "$work"/{disk,bootfs,stick1,stick2}
    mkfs.vfat -C -F 32 -n bootfs "$work/bootfs" 524288 > /dev/null
    mcopy -s -i "$work/bootfs" "$bootfs"/* ::
    rm -r "${bootfs:?}"/*
    printf '/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /boot/firmware vfat defaults 0 2\n' > "$root/etc/fstab"
    mkfs.ext4 -q -d "$root" "$work/disk" 4G
    for stick in 1 2; do
        truncate -s 300M "$work/stick$stick"
        sticks+=(-drive "file=$work/stick$stick,if=none,id=s$stick,$drive" -device "usb-storage,drive=s$stick,serial=stick$stick")
    done
    timeout 4h qemu-system-x86_64 -m 512 -cpu Nehalem -display none -nic none -serial stdio \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -device qemu-xhci "${sticks[@]}" \
        -drive "file=$work/disk,if=virtio,$drive" -drive "file=$work/bootfs,if=virtio,$drive" \
        -append "root=/dev/vda rw quiet console=ttyS0 mitigations=off fsck.repair=yes systemd.show_status=0 systemd.getty_auto=no"
}

make_root trixie amd64 "${base[@]}"
fetch_internet
use_fresh_root card.service
look_like_raspberry_pi_os
write_as_imager_does
"in_$1" < /dev/null | tee "$work/$1.log" | grep --line-buffered -av 'cloud-init\[\|ci-info:'
grep -aq '^The trial passed' "$work/$1.log"
