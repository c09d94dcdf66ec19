#!/bin/bash
# Tries the installer and the unit for real, in a Debian root with systemd booted. guest.sh holds the checks.
#
#   sudo tests/kit/trial/run.sh bookworm|trixie [quick [CHECK ...]]
#
# The root is booted in a namespace, which is quick, and then by qemu, for what needs a kernel of its own.
# "quick" leaves qemu out. With CHECKs, such as "voice", only those run between the install and the power-off.
# Its packages are fetched first: it can reach no network itself.
# Needs an x86-64 computer with debootstrap, systemd-container, qemu-system-x86, pip and uv.
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$0")/common.sh"

suite=${1:?Name a Debian release: bookworm or trixie.}
python=$(python_of "$suite")
work=$cache/$suite-amd64
fresh=$work/root
root=$work/used
piper=${BOARDSIDE_PIPER:-$checkout/.piper}

apt_install() {
    DEBIAN_FRONTEND=noninteractive chroot "$fresh" apt-get install -y --no-install-recommends "$@"
}

# What Raspberry Pi OS Lite has before the installer runs, and the tools of the checks. Kept for the next trial.
make_root() {
    bootstrap "$suite" amd64 "$fresh"
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$fresh/usr/sbin/policy-rc.d"
    apt_install systemd-sysv udev dbus kmod sudo network-manager wpasupplicant iproute2 iw curl procps
    rm "$fresh/usr/sbin/policy-rc.d"
    chroot "$fresh" useradd --create-home pi
    echo 'pi ALL=(ALL:ALL) NOPASSWD: ALL' > "$fresh/etc/sudoers.d/pi"
    echo boardside > "$fresh/etc/hostname"
    echo '127.0.0.1 localhost boardside' > "$fresh/etc/hosts"
    touch "$work/made"
}

fetch_packages() {
    apt_install --download-only python3-venv avahi-daemon avahi-utils dnsmasq-base busybox espeak-ng alsa-utils
    [[ -e $piper/voices ]] || env --chdir="$checkout" python3 -B -m systemd.piper "$piper" en_US-ljspeech-medium
    cp -ruT "$piper/voices" "$fresh/var/cache/voices"
    echo "hatchling $(cat "$piper/versions")" | tr ' ' '\n' | uv pip compile --quiet --python-version "$python" --only-binary :all: \
        --constraint "$checkout/requirements.lock" "$checkout/pyproject.toml" - > "$work/wheels.txt"
    pip download -qq --no-deps --only-binary :all: --python-version "$python" \
        --dest "$fresh/var/cache/wheels" --requirement "$work/wheels.txt"
    printf '[global]\nno-index = true\nfind-links = /var/cache/wheels\n' > "$fresh/etc/pip.conf"
    echo 'Acquire::Retries "0";' > "$fresh/etc/apt/apt.conf.d/offline"
}

copy_checkout() {
    rm -rf "$root"
    cp -a "$fresh" "$root"
    mkdir -p "$root/home/pi/boardside"
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -C "$checkout" --null --ignore-failed-read -cT - | tar -C "$root/home/pi/boardside" -x
    chroot "$root" chown -R pi: /home/pi
    install -m 644 "$checkout/tests/kit/trial/trial.service" "$root/etc/systemd/system/"
    systemctl --quiet --root="$root" enable trial.service
}

boot_in_namespace() {
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 timeout 1h systemd-nspawn --quiet --directory="$root" --machine="trial-$suite" \
        --hostname=boardside --private-network --register=no --keep-unit --console=read-only \
        --boot systemd.show_status=0 systemd.mask=console-getty.service
}

# 512 MB, as on a Zero 2 W.
boot_in_qemu() {
    rm -f "$work/disk" "$work/spare"
    mkfs.ext4 -q -d "$root" "$work/disk" 4G
    mkfs.ext4 -q "$work/spare" 64M
    timeout 2h qemu-system-x86_64 -m 512 -display none -nic none -serial stdio \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
        -drive "file=$work/disk,format=raw,if=virtio" -drive "file=$work/spare,format=raw,if=virtio" \
        -append "root=/dev/vda rw quiet console=ttyS0 mitigations=off systemd.show_status=0 systemd.getty_auto=no"
}

[[ -e $work/made ]] || make_root
fetch_packages
if [[ ${2-} == quick ]]; then
    copy_checkout
    (($# < 3)) || echo "${@:3}" > "$root/etc/trial-checks"
    boot_in_namespace < /dev/null | tee "$work/log"
    grep -q '^The first boot passed' "$work/log"
else
    apt_install linux-image-amd64
    copy_checkout
    { boot_in_namespace && boot_in_qemu; } < /dev/null | tee "$work/log"
    grep -q '^The trial passed' "$work/log"
fi
