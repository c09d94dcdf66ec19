"""The product's own Python environment. A new one is built beside the old, which serves until it is ready."""

import platform
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from systemd import extra_games, releases
from systemd.extra_games import CONSTRAINTS, pip
from systemd.machine import STATE, InstallError, Machine, ask, read

CHECKOUT = Path(__file__).resolve().parent.parent
HOME = Path("/opt/boardside")
CURRENT = HOME / "current"
SLOTS = (HOME / "a", HOME / "b")
DIGEST = "release"
"""In an environment: the digest of what it was built from."""

_LOADS = "import companion.cli, adafruit_pn532, gpiozero, numpy, serial"
_HAS_PINS = "import importlib.metadata as m; assert not m.version('lgpio').startswith('0.0.')"


def on_pi() -> bool:
    return (read(Path("/proc/device-tree/model")) or "").startswith("Raspberry Pi")


def check_64_bit() -> None:
    """Asks Python, not the kernel: the 32-bit edition runs a 64-bit kernel on a Pi 4 or 5."""
    if sys.maxsize < 2**32:
        raise InstallError(
            "This is a 32-bit system, for which several of Boardside's libraries are not built. "
            "Nothing was changed.\nWrite Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager, "
            "and run this again there.\nA Pi 3, 4, 5 or Zero 2 W can run it. "
            "If you have played here, first save your games: boardside backup FILE"
        )


def lgpio_is_from_apt() -> bool:
    """From Python 3.13 it has no wheel."""
    return on_pi() and sys.version_info >= (3, 13)


def packages() -> list[str]:
    return ["python3-venv", *(["python3-lgpio", "python3-rpi-lgpio"] if lgpio_is_from_apt() else [])]


def in_use() -> Path | None:
    return CURRENT.resolve() if CURRENT.exists() else None


def prepare(machine: Machine, games: Sequence[str], anew: bool) -> tuple[Path, list[str]]:
    """An environment with this checkout, the kept games and these further ones; and what was left out.

    If the one in use will do, and `anew` is false, nothing is downloaded.
    """
    old, mark = in_use(), fingerprint()
    if old and not anew and read(old / "fingerprint") == mark and extra_games.are_in(old) and _is_sound(old):
        print("  It is up to date.")
        return old, []
    new = next(slot for slot in SLOTS if slot.resolve() != old)
    machine.remove(new)
    machine.run(
        sys.executable, "-m", "venv", *(["--system-site-packages"] if lgpio_is_from_apt() else []), new
    )
    machine.write(new / CONSTRAINTS, constraints())
    pip(machine, new, "install", "--prefer-binary", "--constraint", CHECKOUT / "requirements.lock", CHECKOUT)
    left_out = extra_games.install(machine, new, games)
    machine.run("cp", "--recursive", CHECKOUT / "systemd", new)  # for the units that run as root
    machine.write(new / DIGEST, releases.digest(releases.read_folder(CHECKOUT)))
    machine.run("sync", "--file-system", new)
    machine.write(new / "fingerprint", mark)
    return new, left_out


def constraints() -> str:
    """Boardside's own version too: a game that asks for another must not get a stranger's of that name."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    return f"{(CHECKOUT / 'requirements.lock').read_text('utf-8')}{project['name']}=={project['version']}\n"


def keep_only(machine: Machine, kept: Path | None) -> None:
    for slot in SLOTS:
        if not kept or slot.name != kept.name:
            machine.remove(slot)


def fingerprint(checkout: Path = CHECKOUT) -> str:
    return (
        f"{platform.python_version()} {lgpio_is_from_apt()} {releases.digest(releases.read_folder(checkout))}"
    )


def ever_installed(state: Path = STATE) -> list[str]:
    """The digests of the releases that have run here. Their ZIPs may still lie on the card."""
    return (read(state / "releases") or "").split()


def note_installed(machine: Machine) -> None:
    if (digest := read(CURRENT / DIGEST)) and digest not in ever_installed():
        machine.write(STATE / "releases", "\n".join([*ever_installed(), digest]))


def _is_sound(environment: Path) -> bool:
    checks = [_LOADS, *([_HAS_PINS] if on_pi() else [])]
    return ask(environment / "bin/python", "-I", "-c", "; ".join(checks)) is not None
