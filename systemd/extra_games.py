"""The games that the owner adds. Each is kept as a wheel, so that an upgrade needs nothing of its source."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from systemd.machine import InstallError, Machine, read

# Not among the table's data: root installs these, so the table's user must not be able to write them.
KEPT = Path("/var/lib/boardside-games")
INSTALLED, CONSTRAINTS = "games", "constraints.txt"  # in an environment
PATIENCE = 300  # seconds in which the table's code and all games must load

_LOADS = """
import importlib.metadata, sys
import companion.web.app
from companion.games import FAILED, GAMES
offered = importlib.metadata.distribution(sys.argv[1]).entry_points.select(group="boardside.games")
if not offered:
    sys.exit("It has no entry point in the group boardside.games.")
sys.exit(bool(FAILED or offered.names - GAMES.keys()))
"""


def pip(machine: Machine, environment: Path, *arguments: str | Path) -> None:
    quiet = ("--quiet", "--no-cache-dir", "--disable-pip-version-check")
    machine.run(environment / "bin/python", "-I", "-m", "pip", *quiet, *arguments)


def wheels(folder: Path) -> dict[str, Path]:
    """By the name of their package."""
    return {_normal(wheel.name.partition("-")[0]): wheel for wheel in sorted(folder.glob("*.whl"))}


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def are_in(environment: Path, kept: Path = KEPT) -> bool:
    """Whether it has the kept games, and no others."""
    have, want = (list(map(read, wheels(folder).values())) for folder in (environment / INSTALLED, kept))
    return have == want


def forget(machine: Machine, names: Sequence[str], in_use: Path, kept: Path = KEPT) -> None:
    """A game that only `in_use` still has was forgotten by a run that did not finish."""
    known = wheels(in_use / INSTALLED) | wheels(kept)
    if unknown := [name for name in names if _normal(name) not in known]:
        raise InstallError(f"No game was added as {unknown[0]}. These were: {', '.join(known) or 'none'}.")
    for name in names:
        machine.remove(kept / known[_normal(name)].name)


def install(machine: Machine, environment: Path, sources: Sequence[str], kept: Path = KEPT) -> list[str]:
    """Puts the kept games and the new ones into an environment that is not in use. Says what it left out."""
    if machine.dry_run:
        for source in (*wheels(kept).values(), *sources):
            print(f"  would install the game {source}")
        return []
    left_out = {}
    for name, wheel in wheels(kept).items():
        try:
            _try(machine, environment, name, wheel, kept)
        except InstallError as error:
            left_out[name] = f"{name} {error} It is tried again at each run, until --no-game {name}."
    for source in sources:
        try:
            with TemporaryDirectory() as folder:
                name, wheel = _build(machine, environment, source, Path(folder))
                _try(machine, environment, name, wheel, kept)
            left_out.pop(name, None)
        except InstallError as error:
            left_out[f"new {source}"] = f"{source} {error} Any earlier version of it stays."
    return list(left_out.values())


def keep(machine: Machine, environment: Path, kept: Path = KEPT) -> None:
    """Only once the table has started with them: a game that stops it must not haunt every later upgrade."""
    for name, wheel in wheels(environment / INSTALLED).items():
        _put(machine, name, wheel, kept)


def _put(machine: Machine, name: str, wheel: Path, folder: Path) -> None:
    older = wheels(folder).get(name)
    machine.copy(wheel, folder / wheel.name)
    if older and older.name != wheel.name:
        machine.remove(older)


def _build(machine: Machine, environment: Path, source: str, folder: Path) -> tuple[str, Path]:
    try:
        is_here = source.startswith("/")
        if is_here and Path(source).is_dir():  # a build would leave root's files in it
            ignored = shutil.ignore_patterns(".venv", "venv", "build")
            source = str(shutil.copytree(source, folder / "source", symlinks=True, ignore=ignored))
        if is_here and source.endswith(".whl"):
            shutil.copy(source, folder)
        else:
            pip(machine, environment, "wheel", "--no-deps", "--prefer-binary", "--wheel-dir", folder, source)
        ((name, wheel),) = wheels(folder).items()
    except (InstallError, OSError, ValueError):
        raise InstallError("could not be fetched or built: see above.") from None
    if name == "boardside":
        raise InstallError("is Boardside itself, not a game.")
    return name, wheel


def _try(machine: Machine, environment: Path, name: str, wheel: Path, kept: Path) -> None:
    """Uninstalling would not mend a file that a package has overwritten, so a copy stands by."""
    spare = environment.with_name("spare")
    machine.remove(spare)
    shutil.copytree(environment, spare, symlinks=True)
    try:
        if name in wheels(environment / INSTALLED):  # pip would pass over a new build of the same version
            pip(machine, environment, "uninstall", "--yes", name)
        found = ["--find-links", str(kept)] if kept.exists() else []  # one game may build on another
        pip(
            machine, environment, "install", "--prefer-binary", "-c", environment / CONSTRAINTS, *found, wheel
        )
        machine.run("timeout", "-sKILL", str(PATIENCE), environment / "bin/python", "-Ic", _LOADS, name)
        _put(machine, name, wheel, environment / INSTALLED)
    except InstallError:
        machine.remove(environment)
        spare.rename(environment)
        raise InstallError("does not install or does not load: see above.") from None
    machine.remove(spare)
