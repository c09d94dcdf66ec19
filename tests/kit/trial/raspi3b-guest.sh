#!/bin/bash
# On the emulated Pi: installs the service, looks at it from inside, and tells raspi3b.py the key.
set -euo pipefail
trap 'journalctl -u boardside -n 30 | cat /sys/kernel/debug/gpio -; echo "FAILED: $BASH_COMMAND"' ERR

until compgen -G '/sys/class/net/[eu]*' || ((SECONDS > 300)); do sleep 1; done
udevadm settle
cable=$(basename /sys/class/net/[eu]*)
busybox ip address add 10.0.2.15/24 dev "$cable"
busybox ip link set "$cable" up

# Before the table, and in the same sandbox.
mkdir /run/systemd/system/boardside.service.d
cat > /run/systemd/system/boardside.service.d/trial.conf <<- 'END'
	[Service]
	ExecStartPre=/opt/boardside/current/bin/python -c "import board; print('Blinka finds', board.board_id)"
END
sh /srv/clone/systemd/install.sh --unattended < /dev/null
journalctl -u boardside -o cat | grep -x 'Blinka finds RASPBERRY_PI_3B'

limit=$((SECONDS + 300))
until grep -q '|lg ' /sys/kernel/debug/gpio; do
    ((SECONDS < limit))
    sleep 3
done
grep -e pinctrl-bcm2835 -e '|lg ' /sys/kernel/debug/gpio
grep Seccomp: "/proc/$(systemctl show boardside --value --property MainPID)/status" | grep 2
echo "The key is $(< /var/lib/boardside/key)"
journalctl -u boardside -f &

# raspi3b.py types 0 and 1, to unplug the USB adapter and to plug it in.
adapter=$(realpath /sys/bus/usb-serial/devices/ttyUSB0/../..)
while read -r plugged; do echo "$plugged" > "$adapter/authorized"; done
