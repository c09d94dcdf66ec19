"""The installer's extra games, with the real pip in a real environment that borrows this one's libraries."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from systemd import extra_games
from systemd.environment import constraints
from systemd.machine import InstallError, Machine
from tests.support.examples import pebbles, project, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")  # pip reads this one backwards


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "kept"


@pytest.fixture
def run(tmp_path, kept):
    """What the installer does about games. Returns the extra games that load, and what it left out."""

    def run(*sources):
        venv.create(new := tmp_path / "a", clear=True, symlinks=True)
        borrowed = {"borrowed.pth": "\n".join(path for path in sys.path if Path(path).is_absolute())}
        write(next(new.glob("lib/*/site-packages")), borrowed)
        (new / extra_games.CONSTRAINTS).write_text(constraints())
        left_out = extra_games.install(Machine(), new, list(map(str, sources)), kept)
        extra_games.keep(Machine(), new, kept)
        listing = (
            "from companion.games import *; print(*(g.title for g in list(GAMES.values())[3:]), *FAILED)"
        )
        return subprocess.check_output([new / "bin/python", "-Ic", listing], text=True).split(), left_out

    return run


def wheel(folder):
    return next(WheelBuilder(str(folder)).build(directory=str(folder), versions=["standard"]))


def test_a_game_outlasts_its_source_and_an_upgrade_until_it_is_removed(tmp_path, run, kept):
    source = project(tmp_path / "my game", "pebbles")
    before = sorted(source.rglob("*"))
    assert run(source) == (["Pebbles"], [])
    assert sorted(source.rglob("*")) == before
    shutil.rmtree(source)
    assert run() == (["Pebbles"], [])
    assert extra_games.are_in(tmp_path / "a", kept)

    with pytest.raises(InstallError, match=r"No game was added as stones\. These were: pebbles"):
        extra_games.forget(Machine(), ["Pebbles", "stones"], tmp_path / "a", kept)
    assert list(extra_games.wheels(kept)) == ["pebbles"]
    for _ in "the run is cut short", "and repeated":
        extra_games.forget(Machine(), ["Pebbles"], tmp_path / "a", kept)
    assert not extra_games.are_in(tmp_path / "a", kept)
    assert run() == ([], [])


def test_a_new_build_replaces_the_old_unless_it_is_broken(tmp_path, run, kept):
    kept.mkdir()
    shutil.copy(wheel(project(tmp_path / "old", "pebbles")), kept)
    new = wheel(project(tmp_path / "new", "pebbles", pebbles("pebbles", '"Pebbles"', '"New"')))
    broken = wheel(project(tmp_path / "broken", "pebbles", "import missing_library", version=2))
    games, (left_out,) = run(new, broken)
    assert (games, broken in left_out) == (["New"], True)
    assert [path.read_bytes() for path in kept.iterdir()] == [Path(new).read_bytes()]


def test_no_broken_game_spoils_the_installation(tmp_path, run, kept):
    kept.mkdir()
    shutil.copy(wheel(project(tmp_path / "crash", "crash", "import os; os._exit(9)")), kept)
    # A package that hides one of the table's libraries.
    shadow = write(project(tmp_path / "shadow", "shadow"), {"flask.py": "raise SystemExit(1)"})
    with (shadow / "pyproject.toml").open("a") as file:
        file.write('[tool.hatch.build]\nonly-include = ["shadow", "flask.py"]\n')
    library = project(tmp_path / "library", "library")
    write(library, {"pyproject.toml": (library / "pyproject.toml").read_text().split("[project.entry")[0]})
    cut = "cut-1.0-py3-none-any.whl"
    broken = [wheel(shadow), wheel(library), str(write(tmp_path, {cut: "PK"}) / cut)]
    games, left_out = run(*broken, wheel(project(tmp_path / "good", "pebbles")))
    assert (games, [line.split()[0] for line in left_out]) == (["Pebbles"], ["crash", *broken])
    # One that was kept is tried again, since the next upgrade may mend it.
    assert list(extra_games.wheels(kept)) == ["crash", "pebbles"]
    assert not extra_games.are_in(tmp_path / "a", kept)
