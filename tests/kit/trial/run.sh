#!/bin/bash
# Tries the installer and the unit for real, in a Debian machine booted by qemu.
#
#   sudo tests/kit/trial/run.sh bookworm|trixie [amd64|arm64] [MIRROR]
#
# Needs debootstrap, pip, uv and qemu-system-x86, or qemu-system-arm with qemu-user-static for arm64.
# The packages are fetched first: the machine itself can reach nothing. guest.sh holds the checks.
set -euo pipefail

suite=${1:?Name a Debian release: bookworm or trixie.}
arch=${2:-amd64}
# shellcheck disable=SC2016  # apt expands it
mirror=${3:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
checkout=$(realpath "$(dirname "$0")/../../..")
work=${TMPDIR:-/tmp}/boardside-trial/$suite-$arch
root=$work/root

case $suite in
    bookworm) python=3.11 ;;
    trixie) python=3.13 ;;
    *) echo "No trial for $suite." >&2 && exit 2 ;;
esac
case $arch in
    amd64) cpu=x86_64 console=ttyS0 machine=(-machine pc) ;;
    arm64) cpu=aarch64 console=ttyAMA0 machine=(-machine virt -cpu cortex-a53) ;;
    *) echo "No trial for $arch." >&2 && exit 2 ;;
esac

apt_in_root() {
    DEBIAN_FRONTEND=noninteractive chroot "$root" apt-get install -y --no-install-recommends "$@"
}

# What Raspberry Pi OS Lite has before the installer runs, and the tools of the checks. Kept for the next trial.
make_root() {
    rm -rf "$root"
    mkdir -p "$work"
    debootstrap --variant=minbase --arch="$arch" "$suite" "$root" "$mirror"
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d"
    apt_in_root systemd-sysv udev dbus kmod sudo python3 network-manager wpasupplicant \
        "linux-image-$arch" iproute2 iw curl socat procps
    apt_in_root --download-only python3-venv avahi-daemon avahi-utils dnsmasq-base busybox
    rm "$root/usr/sbin/policy-rc.d"
    chroot "$root" useradd --create-home pi
    echo 'pi ALL=(ALL:ALL) NOPASSWD: ALL' > "$root/etc/sudoers.d/pi"
    echo boardside > "$root/etc/hostname"
    echo '127.0.0.1 localhost boardside' > "$root/etc/hosts"
    touch "$work/made"
}

# uv, unlike pip, reads the lock file's markers as the other machine would.
fetch_wheels() {
    local platforms=("--platform=manylinux2014_$cpu" "--platform=manylinux_2_"{17..36}"_$cpu")
    echo hatchling | uv pip compile --quiet --python-version "$python" --python-platform "$cpu-manylinux_2_36" \
        --only-binary :all: --constraint "$checkout/requirements.lock" "$checkout/pyproject.toml" - > "$work/wheels.txt"
    pip download --quiet --no-deps --only-binary :all: --python-version "$python" "${platforms[@]}" \
        --dest "$root/var/cache/wheels" --requirement "$work/wheels.txt"
    printf '[global]\nno-index = true\nfind-links = /var/cache/wheels\n' > "$root/etc/pip.conf"
}

make_disk() {
    rm -rf "$root/home/pi/boardside" "$work/disk" "$work/spare"
    mkdir "$root/home/pi/boardside"
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -C "$checkout" --null --ignore-failed-read -cT - | tar -C "$root/home/pi/boardside" -x
    chroot "$root" chown -R pi: /home/pi
    install -m 644 "$checkout/tests/kit/trial/trial.service" "$root/etc/systemd/system/"
    systemctl --quiet --root="$root" enable trial.service
    mkfs.ext4 -q -d "$root" "$work/disk" 4G
    mkfs.ext4 -q -F "$work/spare" 64M
}

# 512 MB, as on a Zero 2 W. Its two extra serial ports are wired to each other.
boot() {
    timeout 2h "qemu-system-$cpu" "${machine[@]}" -m 512 -display none -nic user,restrict=on,model=virtio-net-pci \
        -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -drive "file=$work/disk,format=raw,if=virtio" \
        -drive "file=$work/spare,format=raw,if=virtio" \
        -chardev "socket,id=a,path=$work/wire,server=on,wait=off" -device pci-serial,chardev=a \
        -chardev "socket,id=b,path=$work/wire" -device pci-serial,chardev=b \
        -append "root=/dev/vda rw quiet console=$console systemd.show_status=0 systemd.getty_auto=no" \
        -serial stdio < /dev/null | tee "$work/log"
}

[[ -e $work/made ]] || make_root
fetch_wheels
make_disk
boot
grep -q '^The trial passed' "$work/log"
