"""A game that is quick to play, and ways to look at what it left on disk."""

from tests.served import until

TAG = "04A1A2A3A4A5A6"
DATABASE = "boardside.sqlite"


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
    return [entry["name"] for entry in table.get("/api/backups")["backups"] if entry["kind"] == "automatic"]


def backed_up(table):
    """The automatic backup of the revision that the table is at, once there is one."""
    seq = table.state["seq"]
    return until(lambda: next((name for name in automatic(table) if name.startswith(f"{seq:09}-")), None))


def files_in(directory, pattern="*"):
    return {path.name: path.read_bytes() for path in directory.glob(pattern) if path.is_file()}


def refusal(done):
    """The one line with which a command failed."""
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line
