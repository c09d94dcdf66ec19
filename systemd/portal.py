"""Leads the hotspot's phones to the table: their probes for the internet reach it, on port 80."""

from pathlib import Path

from companion.network.probes import HOSTS
from systemd.environment import CHECKOUT
from systemd.machine import Machine, is_active

# From a range for examples, which no site has. Some phones send no probe to a private address.
ADDRESS = "192.0.2.1"
ANSWERS = Path("/etc/NetworkManager/dnsmasq-shared.d/boardside.conf")
SOCKET = Path("/etc/systemd/system/boardside-hotspot.socket")


def answers() -> str:
    """For these names alone, so that a Pi with a cable still passes the internet on."""
    lines = (f"address=/{host}/{ADDRESS}\nlocal=/{host}/\n" for host in HOSTS)
    return "# From Boardside's installer: where a phone asks whether there is internet.\n" + "".join(lines)


def turn_on(machine: Machine) -> None:
    """The table must be running."""
    if machine.write(SOCKET, (CHECKOUT / "systemd" / SOCKET.name).read_text("utf-8")):
        _tell_the_table(machine)
    if not machine.dry_run and not is_active(SOCKET.name):
        print("  Another program has port 80, so phones on the hotspot are not led to the table.")
        turn_off(machine)
    else:
        machine.write(ANSWERS, answers())


def turn_off(machine: Machine) -> None:
    machine.remove(ANSWERS)
    if SOCKET.exists():
        machine.run("systemctl", "stop", SOCKET.name)
        machine.remove(SOCKET)
        _tell_the_table(machine)


def _tell_the_table(machine: Machine) -> None:
    """It takes the port at its start, and holds it until its end."""
    machine.run("systemctl", "daemon-reload")
    if is_active("boardside.service"):
        machine.run("systemctl", "restart", "boardside.service")
