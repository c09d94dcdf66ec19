"""A game that is quick to play, and ways to look at what it left on disk."""

import shutil
import sqlite3
from contextlib import closing

from companion.cli import main
from tests.support.rigged import Rigged
from tests.support.served import until

TAG = "04A1A2A3A4A5A6"
DATABASE = "boardside.sqlite"


class Local(Rigged):
    """A table in this process, which stops and starts like a served one at a fraction of the cost."""

    def __init__(self, data):
        super().__init__(data, sensors=False)

    def start(self):
        return self.__enter__()

    def stop(self, kill=False):
        """A kill leaves the files as they were while it ran."""
        if kill:
            image = image_of(self.data, self.data.with_name("image"))
        self.__exit__()
        if kill:
            shutil.rmtree(self.data)
            image.rename(self.data)

    def restart(self, kill=True):
        self.stop(kill)
        return self.start()


def image_of(data, target):
    """What a kill would leave of a data directory now."""
    return shutil.copytree(data, target, ignore=shutil.ignore_patterns(".draft-*"))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def backups(table, kind):
    return [entry["name"] for entry in table.get("/api/backups")["backups"] if entry["kind"] == kind]


def backup_file(table):
    """The bytes of a new backup."""
    return (table.data / "backups" / table.post("/api/backups")["name"]).read_bytes()


def take(tile="8a"):
    return {"type": "take", "tile": tile}


def begin(table):
    """A tag, and a game with two actions."""
    table.put(f"/api/tags/{TAG}", {"piece": "tutankhamun/6a"})
    table.new_game("tutankhamun", mode="quick")
    return table.act(take(), take("8b"))


def try_to_act(table):
    return table.request("POST", "/api/actions", {"seq": table.state["seq"], "action": take("8c")})


def tags(table):
    return [tag["uid"] for tag in table.get("/api/tags")["tags"]]


def automatic(table):
    return backups(table, "automatic")


def backed_up(table):
    """The automatic backup of the revision that the table is at, once there is one."""
    seq = table.state["seq"]
    return until(lambda: next((name for name in automatic(table) if name.startswith(f"{seq:09}-")), None))


def files_in(directory, pattern="*"):
    return {path.name: path.read_bytes() for path in directory.glob(pattern) if path.is_file()}


def here(*arguments):
    """Runs a command in this process, and returns its exit status."""
    return main(list(map(str, arguments)))


def refusal(done):
    """The one line with which a command failed."""
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line
