#!/bin/bash
# Tries the installer and the unit for real, in a Debian root with systemd booted. guest.sh holds the checks.
#
#   sudo tests/kit/trial/run.sh bookworm|trixie [quick [CHECK ...]]
#
# The root is booted twice in a namespace, which is quick, and then twice by qemu, for what needs a kernel.
# "quick" leaves qemu out. With CHECKs, such as "voice", only those run between the install and the first power-off.
# Its packages are fetched first: it can reach no network itself.
# Needs an x86-64 computer with debootstrap, systemd-container, qemu-system-x86, pip and uv.
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$0")/common.sh"

suite=${1:?Name a Debian release: bookworm or trixie.}
work_in "$suite-amd64"
older=${OLDER:-993f60f} # the release that is upgraded from
# What Raspberry Pi OS Lite has before the installer runs, and the tools of the checks.
base=(systemd-sysv udev dbus kmod sudo network-manager wpasupplicant nftables openssh-server iproute2 iw curl procps
    busybox jq)

set_up_root() {
    systemctl --quiet --root="$fresh" disable ssh.service
    chroot "$fresh" id pi || chroot "$fresh" useradd --create-home pi
    echo 'pi ALL=(ALL:ALL) NOPASSWD: ALL' > "$fresh/etc/sudoers.d/pi"
    echo boardside > "$fresh/etc/hostname"
    echo '127.0.0.1 localhost boardside' > "$fresh/etc/hosts"
} > /dev/null 2>&1

fetch_packages() {
    apt_install --download-only python3-venv avahi-daemon avahi-utils dnsmasq-base espeak-ng alsa-utils
    fetch_voice "$fresh/var/cache/voices"
    fetch_wheels "$suite" x86_64 "$fresh/var/cache/wheels" "$(< "$piper/versions")"
    printf '[global]\nno-index = true\nfind-links = /var/cache/wheels\n' > "$fresh/etc/pip.conf"
    echo 'Acquire::Retries "0";' > "$fresh/etc/apt/apt.conf.d/offline"
}

copy_root() {
    use_fresh_root trial.service
    mkdir "$root/srv/older"
    git -C "$checkout" archive "$older" | tar -C "$root/srv/older" -x
    checkout=$root/srv/older fetch_wheels "$suite" x86_64 "$root/var/cache/wheels"
}

# 512 MB, as on a Zero 2 W. numpy needs more instructions than qemu's default processor has.
boot_in_qemu() {
    local drive=format=raw,if=virtio,cache=unsafe # the power cut is the guest's, so this computer need not sync
    rm -f "$work/disk" "$work/spare"
    mkfs.ext4 -q -d "$root" "$work/disk" 4G
    mkfs.ext4 -q "$work/spare" 64M
    timeout 2h qemu-system-x86_64 -m 512 -cpu Nehalem -display none -nic none -serial stdio \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
        -drive "file=$work/disk,$drive" -drive "file=$work/spare,$drive" \
        -append "root=/dev/vda rw quiet console=ttyS0 mitigations=off systemd.show_status=0 systemd.getty_auto=no"
}

make_root "$suite" amd64 "${base[@]}"
set_up_root
fetch_packages
[[ ${2-} == quick ]] || apt_install linux-image-amd64
copy_root
(($# < 3)) || echo "${@:3}" > "$root/etc/trial-checks"
{ boot_in_namespace && boot_in_namespace && { [[ ${2-} == quick ]] || boot_in_qemu; }; } < /dev/null | tee "$work/log"
grep -q '^Boot 1 passed' "$work/log"
grep -q '^Boot 2 passed' "$work/log"
[[ ${2-} == quick ]] || grep -q '^The trial passed' "$work/log"
