"""The product's own Python environment. A new one is built beside the old, which serves until it is ready."""

import hashlib
import platform
import sys
from pathlib import Path

from systemd.machine import Machine, ask, read

CHECKOUT = Path(__file__).resolve().parent.parent
HOME = Path("/opt/boardside")
CURRENT = HOME / "current"
SLOTS = (HOME / "a", HOME / "b")

_SOURCES = ("pyproject.toml", "requirements.lock", "companion/**/*", "firmware/**/*", "wiring/p*")
_LOADS = "import companion.cli, adafruit_pn532, gpiozero, serial"
_HAS_PINS = "import importlib.metadata as m; assert not m.version('lgpio').startswith('0.0.')"


def on_pi() -> bool:
    return (read(Path("/proc/device-tree/model")) or "").startswith("Raspberry Pi")


def lgpio_is_from_apt() -> bool:
    """From Python 3.13 it has no wheel."""
    return on_pi() and sys.version_info >= (3, 13)


def packages() -> list[str]:
    return ["python3-venv", *(["python3-lgpio", "python3-rpi-lgpio"] if lgpio_is_from_apt() else [])]


def in_use() -> Path | None:
    return CURRENT.resolve() if CURRENT.exists() else None


def prepare(machine: Machine) -> Path:
    """An environment that holds this checkout. If the one in use does, nothing is downloaded."""
    old, mark = in_use(), fingerprint()
    if old and read(old / "fingerprint") == mark and _is_sound(old):
        print("  It is up to date.")
        return old
    new = next(slot for slot in SLOTS if slot.resolve() != old)
    machine.remove(new)
    machine.run(
        sys.executable, "-m", "venv", *(["--system-site-packages"] if lgpio_is_from_apt() else []), new
    )
    pip = (new / "bin/pip", "install", "--quiet", "--no-cache-dir", "--disable-pip-version-check")
    machine.run(*pip, "--prefer-binary", "--constraint", CHECKOUT / "requirements.lock", CHECKOUT)
    machine.run("sync", "--file-system", new)
    machine.write(new / "fingerprint", mark)
    return new


def keep_only(machine: Machine, kept: Path | None) -> None:
    for slot in SLOTS:
        if not kept or slot.name != kept.name:
            machine.remove(slot)


def fingerprint(checkout: Path = CHECKOUT) -> str:
    digest = hashlib.sha256(f"{platform.python_version()} {lgpio_is_from_apt()}".encode())
    for path in sorted(path for pattern in _SOURCES for path in checkout.glob(pattern)):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(checkout)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _is_sound(environment: Path) -> bool:
    checks = [_LOADS, *([_HAS_PINS] if on_pi() else [])]
    return ask(environment / "bin/python", "-I", "-c", "; ".join(checks)) is not None
