"""What the manual shows must exist and run. The rest of the product need not be shown."""

import doctest
import json
import os
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from companion import engine
from companion.cli.arguments import parser
from companion.games import GAMES, replay
from firmware.emulators import Bench
from tests.support.rigged import Rigged
from tests.support.served import COMMAND, Served

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL, API = "\n".join(PAGES.values()), PAGES["api.md"]


def found(pattern, text=MANUAL):
    matches = re.findall(pattern, text, re.MULTILINE)
    assert matches, f"nothing matches {pattern}"
    return matches


def names(text):
    return set(found(r"`(\w+)`", text))


def blocks(language, text):
    return found(rf"(?s)```{language}\n(.*?)```", text)


def section(heading):
    return found(rf"(?s)^#+ {heading}\n(.*?)^#", API)[0]


def rows(text, first):
    """The cells of the table whose first column has this head."""
    (table,) = found(rf"^\| {first} \|.*\n.*\n((?:\|.*\n)+)", text)
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in table.splitlines()]


def keys(text):
    return {name for row in rows(text, "key") for name in names(row[0])}


def sources(*patterns):
    return "\n".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Rigged(tmp_path_factory.mktemp("data"), sensors=False) as running:
        running.new_game("tutankhamun")
        yield running


def test_the_routes_are_served(table):
    served = {
        (method, re.sub(r"<.*?>", "*", rule.rule))
        for rule in table.app.url_map.iter_rules()
        for method in rule.methods
    }
    shown = found(r"`(GET|POST|PUT|DELETE) (/(?!api/sim)[^`?]*)")
    assert {(method, re.sub(r"[A-Z]+", "*", path)) for method, path in shown} - served == set()


def test_the_keys_are_in_the_state(table):
    assert keys(section("The state")) - table.state.keys() == set()


def test_the_history_has_its_fields_and_columns(table):
    summary = table.get("/api/history")["games"][0]
    assert names(section("The history")) - summary.keys() == set()
    columns = table.request("GET", "/api/results.csv").data.decode("utf-8-sig").splitlines()[0]
    assert blocks("csv", section("The results' CSV")) == [columns.replace('"', "") + "\n"]


def test_the_pieces_and_the_tag_list_can_be_enrolled(table):
    text = section("Pieces and tags")
    pieces = found(r"`(\w+/[\w/]+)`", text)
    extra = "".join(f"04{number:012X},{piece}\n" for number, piece in enumerate(pieces, 1))
    table.post("/api/tags.csv", (blocks("csv", text)[0] + extra).encode())
    assert {tag["piece"] for tag in table.get("/api/tags")["tags"]} == set(pieces)


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_each_game_has_its_modes_options_actions_and_keys(game):
    text = section(game.title)
    states = {mode: game.start(["North", "South"], {"mode": mode}) for mode in game.modes}
    assert keys(text) - {key for state in states.values() for key in state.details()} == set()
    defaults = {name.strip("`"): json.loads(value.strip("`")) for name, value, _ in rows(text, "option")}
    assert defaults == {name: game.defaults(2)[name] for name in defaults}
    for kinds, *modes, fields, _ in rows(text, "action"):
        shapes = [
            states[mode].ACTIONS[kind]
            for mode in (modes[0].split(", ") if modes and modes != ["both"] else states)
            for kind in names(kinds)
        ]
        assert set(fields.replace("`", "").replace(",", "").split()) <= set().union(*shapes), kinds


def test_the_records_play():
    records = [engine.Record.from_json(json.loads(block)) for block in blocks("json", API)]
    assert [len(replay(record).record.actions) for record in records] == [3, 2, 3]


def test_the_commands_have_their_flags():
    commands = parser()._subparsers._group_actions[0].choices
    shown = found(r"(?:`|^|bin/)boardside ([a-z]+)([^`\n]*)")
    shown += [("serve", row[0]) for row in rows(API, "flag of `serve`")]
    for command, rest in shown:
        assert set(re.findall(r"--[\w-]+", rest)) <= set(
            commands[command].format_usage().translate({91: 32, 93: 32}).split()
        )


def test_the_installer_has_its_options():
    done = subprocess.run(["sh", ROOT / "systemd/install.sh", "--help"], capture_output=True, text=True)
    shown = found(r"--[\w-]+", str(rows(PAGES["running.md"], "option")))
    assert set(shown) - set(found(r"--[\w-]+", done.stdout)) == set()


def test_the_modules_and_variables_exist():
    assert [module for module in found(r"python3? -m ([\w.]+)") if not find_spec(module)] == []
    code = sources("companion/cli/*.py", "firmware/speaker/*.py")
    assert [name for name in found(r"BOARDSIDE_\w+") if f'"{name}"' not in code] == []


def test_the_benchmarks_have_their_rows():
    text, listed = PAGES["figures.md"], sources("benchmarks/__main__.py")
    shown = found(r"row `(\w+)`", text) + found(r"^\| `(\w+)` \|", text)
    assert [row for row in shown if f'"{row}":' not in listed] == []


def test_the_files_exist():
    paths = found(r"`((?:companion|firmware|hardware|systemd|tests|sensors|table|store|web)/[\w/.-]+)`")
    pieces = found(r"`(table/[\w/]+)`", API)
    lost = [
        path
        for path in paths
        if not ((ROOT / path).exists() or (ROOT / "companion" / path).exists() or path in pieces)
    ]
    assert [path for path in lost if "/die/" not in path] == []  # the reader adds that sensor
    own = found(r"`((?:static|templates)/[\w.]+)`", PAGES["add-a-game.md"])
    assert [path for path in own if not (ROOT / "companion/games/scorepad" / path).exists()] == []


def test_the_workshop_has_what_the_reader_is_sent_to():
    labels = {
        label for path in found(r"\*\*([^*]+ → [^*]+)\*\*") for label in " ".join(path.split()).split(" → ")
    }
    texts = {
        *found(r'^msgid "(.+)"', sources("companion/**/messages.pot")),
        *(game.title for game in GAMES.values()),
    }
    assert labels - texts == set()


def test_the_engines_names_exist():
    for owner, member in found(r"`(State|Game)\.(\w+)`"):
        kind = getattr(engine, owner)
        assert hasattr(kind, member) or member in kind.__annotations__, member


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_shell_example_makes_a_move(tmp_path):
    with Served(tmp_path) as served:
        (tmp_path / "key").write_text(served.key)
        script = blocks("sh", section("Routes"))[0].replace("http://boardside.local:8080", served.url)
        path = f"{Path(COMMAND).parent}:{os.environ['PATH']}"
        env = os.environ | {"BOARDSIDE_DATA": str(tmp_path), "PATH": path, "no_proxy": "*"}
        subprocess.run(["sh", "-ec", script], env=env, check=True, capture_output=True, timeout=60)
        assert served.get("/api/record")["actions"] == [{"type": "take", "tile": "8a"}]


RECIPES = list(zip(blocks("python", PAGES["testing.md"]), blocks("text", PAGES["testing.md"]), strict=True))


@pytest.mark.parametrize(("code", "printed"), RECIPES, ids=range(len(RECIPES)))
def test_the_emulators_recipes_print_what_they_show(capsys, monkeypatch, code, printed):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_the_bench_has_what_the_recipes_name():
    with Bench(tray=True) as bench:
        for code in found(r"`(bench\.[^`]+)`", PAGES["testing.md"]):
            eval(code.partition(" = ")[0], {"bench": bench, "Bench": Bench})


def anchors_of(page):
    """As GitHub makes them of the headings."""
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in found(r"^#+ (.*)", prose)}


def links():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for to, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]*))?[)"]', page.read_text("utf-8")):
            yield page.name, (page.parent / (to or page.name)).resolve(), anchor


def test_links_lead_to_a_file_and_its_heading():
    lost = [
        (page, to.name, anchor)
        for page, to, anchor in links()
        if not to.exists() or (anchor and anchor not in anchors_of(to))
    ]
    assert lost == []


def test_every_page_and_screenshot_is_linked():
    files = {path.resolve() for path in ROOT.glob("docs/**/*.*")}
    assert files - {to for _, to, _ in links()} == set()


def test_the_code_points_to_no_page_that_is_gone():
    packages = ("companion", "firmware", "systemd", "wiring", "hardware", "benchmarks", "tools")
    code = sources(
        "*.js", *(f"{each}/**/*.{kind}" for each in packages for kind in ("py", "js", "sh", "pot"))
    )
    assert set(found(r"docs/([\w-]+\.md)", code)) - PAGES.keys() == set()
