"""Turns the Pi's interfaces on and its serial console off, in a way that can be taken back."""

import re
from pathlib import Path

from systemd.machine import InstallError, Machine, read
from wiring.plan import Plan

BOOT = Path("/boot/firmware")

_BEGIN, _END = "# Boardside: its installer writes from here", "# Boardside: to here"
_BLOCK = re.compile(rf"{_BEGIN}.*?{_END}\r?\n?", re.DOTALL)
_NOTE = "# Taken out of cmdline.txt: "
_HEADER_UART = r"(?:serial0|ttyAMA0|ttyS0)"
_CONSOLE = re.compile(rf"(?<!\S)console={_HEADER_UART}(?:,\S*)?(?!\S) ?")
# By model, so that the card can move to another Pi. [pi0] includes the Zero 2 W.
_UART = ("[pi0]", "enable_uart=1", "[pi3]", "enable_uart=1", "[pi4]", "enable_uart=1")
_UART_OF_PI_5 = ("[pi5]", "dtoverlay=uart0-pi5")


def set_interfaces(machine: Machine, plan: Plan | None, boot: Path = BOOT) -> bool:
    """Makes the boot files fit the plan, or with None takes our changes back. Says whether they changed."""
    config, cmdline = read(boot / "config.txt"), read(boot / "cmdline.txt")
    if config is None or cmdline is None:
        print(f"  {boot} has no config.txt or no cmdline.txt, so the interfaces stay as they are.")
        return False
    if config.count(_BEGIN) != len(_BLOCK.findall(config)):
        raise InstallError(f"In {boot}/config.txt, Boardside's lines have lost their last one: {_END}")
    taken = re.findall(rf"{_NOTE}(\S+)", config)
    present = [console.strip() for console in _CONSOLE.findall(cmdline)]
    # A console is noted before it is taken out, and put back before its note goes.
    if plan and re.fullmatch(rf"uart(:/dev/{_HEADER_UART})?", plan.reader):
        lines = [*_buses(plan), *_UART, *_UART_OF_PI_5, "[all]", *(_NOTE + each for each in present or taken)]
        files = {"config.txt": _with_block(config, lines), "cmdline.txt": _CONSOLE.sub("", cmdline)}
    else:
        cmdline = cmdline if present else " ".join([*taken, cmdline])
        files = {"cmdline.txt": cmdline, "config.txt": _with_block(config, _buses(plan) if plan else [])}
    changed = [machine.write(boot / name, text) for name, text in files.items()]
    return any(changed)


def _buses(plan: Plan) -> list[str]:
    """SPI is always on, for the pad, and I2C unless the plan rules a tray out."""
    return [
        "[all]",
        "dtparam=spi=on",
        *(["dtparam=i2c_arm=on"] if plan.reader == "i2c" or plan.seeks_tray else []),
    ]


def _with_block(config: str, lines: list[str]) -> str:
    block = "\n".join([_BEGIN, *lines, _END, ""]) if lines else ""
    if found := _BLOCK.search(config):
        before, after = config[: found.start()], config[found.end() :]
        # Lines that were added after ours count on its last filter.
        return before + (block or ("[all]\n" if after.strip() else "")) + after
    return config + ("\n" if block and not config.endswith("\n") else "") + block
