"""The project as a newcomer meets it: installed, and started with no arguments."""

import os
import re
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.games import GAMES
from tests.support.served import COMMAND, SIMULATED, Served, command, until
from tools.catalogues import BUILT_IN

ROOT = Path(__file__).parent.parent
PACKAGES = ("companion", "firmware", "wiring", "systemd")


def sources(directory):
    return [path for path in directory.rglob("*") if path.is_file() and "__pycache__" not in path.parts]


@pytest.mark.slow
def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    env = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-P", "-c", "import companion; print(companion.__file__)"]
    assert str(site) in subprocess.check_output(where, env=os.environ | env, text=True)
    (installed,) = distributions(path=[str(site)])
    assert installed.entry_points.select(group="boardside.games").names == {game.name for game in BUILT_IN}
    static = ROOT / "companion/web/static"
    paths = ["/", "/sim", "/tv", "/words/de.json", *(f"/rules/{game}" for game in GAMES)]
    paths += [f"/static/{path.relative_to(static).as_posix()}" for path in sources(static)]
    with Served(tmp_path / "data", *SIMULATED, env=env) as table:
        assert [path for path in paths if table.request("GET", path).status != 200] == []
        assert table.new_game("kobolde")["asks"] == "lay"


@pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell command")
def test_with_no_arguments_it_opens_the_simulated_table(tmp_path):
    opened = tmp_path / "opened"
    env = {"BOARDSIDE_DATA": str(tmp_path), "BROWSER": f"sh -c 'echo \"$0\" > {opened}' %s"}
    with subprocess.Popen([COMMAND], env=os.environ | env, stdout=subprocess.DEVNULL) as process:
        try:
            link = urlsplit(until(lambda: opened.exists() and opened.read_text().strip()))
            table = Served(tmp_path, port=link.port, key=parse_qs(link.query)["key"][0])
            assert (link.hostname, link.path, table.new_game("kobolde")["simulated"]) == (
                "127.0.0.1",
                "/sim",
                True,
            )
        finally:
            process.terminate()
    assert not (tmp_path / "boardside.sqlite").exists()  # the real table's history stays clean


@pytest.mark.slow
def test_a_port_in_use_is_one_line(tmp_path):
    with Served(tmp_path / "one") as table:
        done = command("serve", "--data", tmp_path / "two", "--host", "127.0.0.1", "--port", table.port)
    assert (done.returncode, done.stderr.count("\n"), "--port" in done.stderr) == (1, 1, True)


def test_only_its_own_package_names_a_game():
    naming = [
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in sources(ROOT / package)
        if path.suffix in (".py", ".js", ".html", ".css", ".sql", ".sh")
        for game in GAMES
        if game in path.read_text("utf-8").lower() and game not in path.parts
    ]
    assert naming == []


def test_no_style_needs_a_browser_newer_than_the_oldest():
    too_new = re.compile(r"\dcq(?:[whib]|min|max)\b|@container|color-mix\(|light-dark\(|oklch\(|subgrid|&")
    sheets = {path: path.read_text("utf-8") for path in (ROOT / "companion").rglob("*.css")}
    assert sheets and {name: found for name, text in sheets.items() if (found := too_new.findall(text))} == {}
