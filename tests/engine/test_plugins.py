"""Games from other packages: found, served, played by their own bots, and kept out if they are broken."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli import main
from companion.plugins import load_games
from tests.support.examples import PEBBLES, install, pebbles, write
from tests.support.served import SIMULATED, Served, command

ROOT = Path(__file__).parents[2]
OURS = ["tutankhamun", "kobolde", "scorepad"]
GERMAN = 'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=utf-8\\n{}"\n'
STUBBORN = """
from companion.engine import Advice, Analysis, Message

class Stubborn:
    def advise(self, match, level, stop):
        yield Advice({"type": "take", "count": 1}, Message("stones_why", "One is enough."))

    def analyse(self, match, timer, progress):
        return Analysis([Message("stones_coach", "Well played.")], {})

BRAIN = Stubborn()
"""
STONES = {
    "stones/__init__.py": pebbles("stones") + 'print("Hello from the stones.")',
    "stones/bot/__init__.py": STUBBORN,
    "stones/static/look.js": 'export const name = () => t("Stone");',
    "stones/templates/rules.html": '{% extends "rules.html" %}'
    '{% block rules %}{{ _("Be last.") }}{% endblock %}',
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Finds the games anew, with `tmp_path` on the path."""

    def run():
        monkeypatch.syspath_prepend(tmp_path)
        load_games("companion.games", games := {}, failed := [])
        return list(games), failed

    yield run
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__")):
            del sys.modules[name]


def translate(path, wordings):
    text = path.read_text("utf-8")
    for english, wording in wordings.items():
        blank = f'msgid "{english}"\nmsgstr ""'
        assert blank in text
        text = text.replace(blank, f'msgid "{english}"\nmsgstr "{wording}"')
    path.write_text(text, "utf-8")


@pytest.mark.slow
def test_plug_ins_are_played_with_their_pages_words_and_bots_beside_a_broken_one(tmp_path):
    site = tmp_path / "site"
    install(site, "pebbles", {"pebbles.py": PEBBLES, "static/neighbour.js": "Not the game's."})
    install(site, "stones", STONES)
    install(site, "broken", {"broken.py": "raise SystemExit(3)"})
    assert main(["catalogues", str(site / "stones")]) == 0
    german = {"Be last.": "Sei Letzter.", "Stone": "Stein", "One is enough.": "Einer genügt."}
    translate(site / "stones/translations/de.po", german)

    with Served(tmp_path / "data", *SIMULATED, env={"PYTHONPATH": str(site)}) as table:
        games = [game["id"] for game in table.get("/api/catalog")["games"]]
        assert games == [*OURS, "pebbles", "stones"]
        assert "broken" in table.state["parts"]["games"]["text"]
        assert "The game broken could not be loaded: SystemExit: 3" in table.log.read_text()
        page = table.request("GET", "/").data.decode()
        assert sorted(games, key=page.index) == games
        paths = ["/", "/games/stones/look.js", "/words/pebbles/de.json"]
        paths += ["/games/pebbles/neighbour.js", "/rules/pebbles", "/rules/broken"]
        assert [table.request("GET", path).status for path in paths] == [200] * 3 + [404] * 3
        assert (
            b"Sei Letzter." in table.request("GET", "/rules/stones", headers={"Accept-Language": "de"}).data
        )
        words = {"codes": {"stones_why": "Einer genügt."}, "texts": {"Stone": "Stein"}}
        assert table.get("/words/stones/de.json") == words

        table.new_game("stones", heap=3)
        assert table.get("/api/hint?ms=5000")["reason"]["code"] == "stones_why"
        over = table.act({"type": "take", "count": 3})
        # An analysis comes from the bots' process alone.
        assert table.get(f"/api/history/{over['id']}/analysis")["lines"][1]["code"] == "stones_coach"

        table.new_game("pebbles", bots=[None, "hard"], heap=3)
        card = next(piece for piece in table.get("/api/sim")["pieces"] if piece["piece"] == "pebbles/2")
        table.post("/api/sim/tap", {"uid": card["uid"]})
        assert table.wait(lambda state: state["over"])["winners"] == [1]
        assert table.restart().get("/api/history")["games"][0]["scores"] == [0, 1]


def bad(*changes, **files):
    return {"bad/__init__.py": pebbles("bad", *changes)} | {
        f"bad/{name}": text for name, text in files.items()
    }


def with_catalogue(content, name="de.po"):
    return bad(**{f"translations/{name}": content})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "No module named 'bad'"),
        ({"bad.py": "import missing_library"}, "No module named 'missing_library'"),
        ({"bad.py": "def ("}, "SyntaxError"),
        ({"bad.py": "import sys; sys.exit('Goodbye')"}, "SystemExit: Goodbye"),
        ({"bad.py": "raise ValueError('\\x1b[2J\\n' * 999)"}, "ValueError: \\x1b[2J\\n"),
        ({"bad.py": ""}, "no attribute 'GAME'"),
        ({"bad.py": "GAME = 'chess'"}, "gives a str, not a Game"),
        ({"bad.py": pebbles("good")}, "its id is 'good'"),
        *(({"bad.py": pebbles(name)}, "will not do") for name in ("../up", "Bad", "", "bad\n", "table")),
        (bad("range(2, 3)", "range(2, 2)"), "its players"),
        (bad("range(2, 3)", "range(2, 10**9)"), "its players"),
        (bad('{"laid": Pebbles}', "{}"), "one mode"),
        (bad('{"laid": Pebbles}', '{"laid": Cards}'), "subclass of State"),
        (bad('"Pebbles",', "None,"), "must be text"),
        (bad("99), 10)", "99), {10})"), "not JSON serializable"),
        (bad("99), 10)", "99), 1 // 0)"), "ZeroDivisionError"),
        (bad("package=__name__", "package='elsewhere'"), "No module named 'elsewhere'"),
        (bad(**{"bot/__init__.py": "import missing_library"}), "No module named 'missing_library'"),
        (bad(**{"bot.py": ""}), "no attribute 'BRAIN'"),
        (bad(**{"bot.py": "BRAIN = 1"}), "advise and analyse"),
        (with_catalogue("<<<<<<< HEAD"), "de.po is damaged"),
        (with_catalogue(b"\xff\xfe", "messages.pot"), "messages.pot is damaged"),
        (with_catalogue(GERMAN.format("Plural-Forms: nplurals=2; plural=(n ! 1);")), "de.po is damaged"),
        (
            with_catalogue(GERMAN.format("Plural-Forms: nplurals=2; plural=n;")),
            "a form that it does not have",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_that_fails_is_named_and_the_others_load(tmp_path, load, caplog, files, cause):
    install(tmp_path, "bad", files)
    install(tmp_path, "pebbles", {"pebbles/__init__.py": PEBBLES})
    games, (failure,) = load()
    assert (games, failure.params["name"]) == ([*OURS, "pebbles"], "bad")
    assert cause in failure.text and len(failure.text) < 400
    assert caplog.messages == [failure.text]


def test_a_plug_in_takes_neither_the_id_nor_the_place_of_a_built_in_game(tmp_path, load):
    install(tmp_path, "kobolde", {"a_copy.py": pebbles("kobolde")}, "a_copy:GAME")
    install(tmp_path, "aa", {"aa.py": pebbles("aa")})
    install(tmp_path, "zz", {"zz.py": pebbles("zz", "    title=", "    order=-1,\n    title=")})
    games, (failure,) = load()
    assert games == [*OURS, "zz", "aa"]
    assert "taken by companion.games.kobolde" in failure.text


def test_damaged_metadata_costs_its_own_game_only(tmp_path, load):
    install(tmp_path, "pebbles", {"pebbles.py": PEBBLES})
    install(tmp_path, "cut", {"cut_game-1.0.dist-info/entry_points.txt": "[boardside.games]\ncu"})
    install(tmp_path, "tool", {"tool_game-1.0.dist-info/entry_points.txt": b"[console_scripts]\n\xff"})
    install(tmp_path, "odd", {}, "not a module!")
    games, failed = load()
    assert games == [*OURS, "pebbles"]
    assert sorted(failure.params["name"] for failure in failed) == ["cut-game", "odd"]


@pytest.mark.parametrize("stale", ["", "kobolde = companion.games.kobolde:GAME"], ids=["bare", "stale"])
def test_a_checkout_has_its_games_and_one_that_was_put_among_them(tmp_path, stale):
    unneeded = shutil.ignore_patterns("web", "static", "translations")
    for package in "companion", "firmware", "wiring":
        shutil.copytree(ROOT / package, tmp_path / package, ignore=unneeded)
    write(tmp_path, {"companion/games/nim/__init__.py": PEBBLES})
    if stale:
        write(tmp_path, {"boardside-0.9.dist-info/entry_points.txt": f"[boardside.games]\n{stale}"})
    # -S: nothing that is installed can be seen.
    listing = [sys.executable, "-S", "-c", "from companion.games import *; print(*GAMES, *FAILED)"]
    assert subprocess.check_output(listing, cwd=tmp_path, text=True).split() == [*OURS, "pebbles"]


@pytest.mark.slow
def test_the_check_command_passes_a_game_and_gives_the_record_of_a_fault(tmp_path):
    install(tmp_path, "stones", STONES)
    install(tmp_path, "stuck", {"stuck.py": pebbles("stuck", "self.end([self.actor])", "pass")})
    passed, stuck = (
        command("check", game, env={"PYTHONPATH": str(tmp_path)}) for game in ("stones", "stuck")
    )
    assert (passed.returncode, passed.stdout.split(",")[0]) == (0, "stones passed: 20 games at random")
    assert (stuck.returncode, "the game is stuck" in stuck.stderr) == (1, True)
    assert sum(action["count"] for action in json.loads(stuck.stdout)["actions"]) == 10


@pytest.mark.slow
def test_catalogues_keep_what_is_translated(tmp_path):
    folder = write(tmp_path, STONES) / "stones"
    main(["catalogues", str(folder)])
    translate(folder / "translations/ru.po", {"The heap has only {heap}.": "В куче только {heap}."})
    write(folder, {"more.py": 'Counted("stones_left", "{n} stone", "{n} stones", n=2)'})
    # Another process, as it would be: this one remembers the catalogues that it has read.
    assert "ru.po: 7 of 8 to translate" in command("catalogues", folder).stdout
    assert "В куче только" in (folder / "translations/ru.po").read_text("utf-8")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"static/look.js": ""}, "no __init__.py"),
        ({"__init__.py": "def ("}, "__init__.py, line 1"),
        ({"__init__.py": "", "static/look.js": b't("\xff")'}, "look.js"),
        ({"__init__.py": "", "templates/rules.html": "{% block %}"}, "rules.html"),
        ({"__init__.py": 'Message("won", "Hooray!")'}, "'won' in __init__.py has another wording"),
        ({"__init__.py": "", "translations/de.po": "<<<<<<< HEAD"}, "de.po is damaged"),
    ],
)
def test_catalogues_are_not_written_over_a_mistake(tmp_path, capsys, files, cause):
    assert main(["catalogues", str(write(tmp_path, files))]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "translations/messages.pot").exists()
