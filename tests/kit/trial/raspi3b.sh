#!/bin/bash
# Runs the installed service, in its sandbox, on qemu's Raspberry Pi 3 with Debian's arm64 kernel.
#
#   sudo env PATH="$PATH" tests/kit/trial/raspi3b.sh
#
# It is Bookworm, since Trixie's lgpio comes only from Raspberry Pi's own archive. raspi3b.py plays the game.
# qemu has no firmware, so config.txt is not read; no radio; nothing on SPI or I2C; and no pull-ups on its pins.
# Needs the project's Python, debootstrap, qemu-user-static, qemu-system-arm 10, device-tree-compiler, cpio and uv.
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$0")/common.sh"

work_in raspi3b

# Unpacked by this computer, which is much quicker at it.
fetch_kernel() {
    local package module
    [[ ! -e $work/initrd ]] || return 0
    package=$(chroot "$fresh" apt-cache depends linux-image-arm64 | grep -oPm 1 'Depends: \K\S+')
    chroot "$fresh" env --chdir=/tmp apt-get -qq download "$package"
    dpkg-deb --extract "$fresh/tmp/$package"_*.deb "$work/kernel"
    rm "$fresh/tmp/$package"_*.deb
    depmod --basedir "$work/kernel" "${package#linux-image-}"
    cp -a "$work/kernel/lib/modules" "$fresh/usr/lib/"
    mkdir -p "$work/initramfs"/{dev,root}
    cp "$fresh/bin/busybox" "$work/initramfs"
    {
        echo '#!/busybox sh'
        for module in $(modprobe -d "$work/kernel" -S "${package#linux-image-}" -aD crc32c_generic ext4 bcm2835 sdhci-iproc |
            awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
            cp "$module" "$work/initramfs" && echo "/busybox insmod /${module##*/}"
        done
        echo '/busybox mount -t devtmpfs dev /dev'
        echo 'until /busybox mount -t ext4 /dev/mmcblk? /root; do /busybox sleep 1; done'
        echo 'exec /busybox switch_root /root /sbin/init'
    } | install -m 755 /dev/stdin "$work/initramfs/init"
    (cd "$work/initramfs" && find . | cpio --quiet -o -H newc) > "$work/initrd"
}

# What a Pi's firmware adds to the device tree, and what the packages of Raspberry Pi OS add to udev.
look_like_raspberry_pi_os() {
    cp "$work"/kernel/usr/lib/linux-image-*/broadcom/bcm2837-rpi-3-b.dtb "$work/dtb"
    fdtput --remove "$work/dtb" /soc/serial@7e201000/bluetooth # which frees that port for the console
    fdtput --auto-path --type x "$work/dtb" /system linux,revision a02082
    printf 'g gpio -\ng i2c -\n' | systemd-sysusers --root="$root" - 2> /dev/null
    cat > "$root/etc/udev/rules.d/99-com.rules" <<- 'END'
		SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
		SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
		SUBSYSTEM=="tty", KERNELS=="3f215040.serial", SYMLINK+="serial0"
	END
    echo boardside > "$root/etc/hostname"
    echo '127.0.0.1 localhost boardside' > "$root/etc/hosts"
}

# By the installer's own code, but outside the emulated machine, where it would take ten times as long.
build_environment() {
    printf '[global]\nno-index = true\nfind-links = /var/cache/wheels\n' > "$root/etc/pip.conf"
    chroot "$root" env -i --chdir=/srv/clone PATH=/usr/bin QEMU_CPU=cortex-a53 python3 -Bc '
from systemd import environment, machine
here = machine.Machine()
here.link(environment.CURRENT, environment.prepare(here, [], anew=False)[0])'
}

make_root bookworm arm64 systemd-sysv udev dbus kmod sudo busybox-static python3-venv alsa-utils avahi-daemon espeak-ng iw
fetch_kernel
fetch_wheels bookworm aarch64 "$fresh/var/cache/wheels"
use_fresh_root raspi3b.service
look_like_raspberry_pi_os
build_environment
rm -f "$work/card"
mkfs.ext4 -q -d "$root" "$work/card" 2G
env --chdir="$checkout" python -Bu -m tests.kit.trial.raspi3b "$work"
