"""An evening at a real server, with every write noted, and then a power cut at any moment of it."""

import os
import random
import re
import shutil
import sqlite3
from contextlib import closing, nullcontext
from copy import deepcopy
from typing import NamedTuple

from companion.engine import Refusal
from companion.store.backups import check_backup
from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store import games
from tests.store.disk import FATES, Disk
from tests.store.shim import NOT_SYNCING, Shim
from tests.support import plays
from tests.support.served import SIMULATED, Served, command, until


def rows(database):
    """All that a store holds."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


class Watched(Served):
    """Keeps what the store held at each revision."""

    def __init__(self, shim):
        super().__init__(shim.root / "data", *SIMULATED, key=None, env=shim.env)
        self.log = shim.root.with_name("server.log")
        self.stores = {}

    def call(self, method, path, body=None):
        answer = super().call(method, path, body)
        store = rows(self.data / "boardside.sqlite")
        self.stores.setdefault(int(dict(store["settings"]).get("seq", 0)), store)
        return answer


def calibrate(table):
    """Lays a board, and teaches the pad with four sections that have their discs in the four corners."""
    sections = [
        piece["uid"] for piece in table.get("/api/sim")["pieces"] if piece["piece"] == "kobolde/section"
    ]
    table.new_game("kobolde", crystals_to_win=1)
    table.act(*(lay | {"tag": uid} for lay, uid in zip(plays.board(), sections, strict=True)))
    table.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
    showing = {piece["colour"]: piece["uid"] for piece in table.get("/api/sim")["pieces"]}
    for colour in plays.COLOURS:
        table.post("/api/sim/tap", {"uid": showing[colour]})
        table.wait(lambda state: state["workshop"]["asks"] == "colour")
        state = table.post("/api/gestures", {"press": colour})
    assert state["notice"]["code"] == "calibrated"


class Promised(NamedTuple):
    """What had left the process by some moment."""

    seq: int = 0
    key: int = -1
    backups: frozenset = frozenset()


class Evening:
    def __init__(self, scratch, syncing=True):
        self._scratch, self._shim = scratch, Shim(scratch)
        self.root, self._keys, self._backups = self._shim.root, [], []
        self._replaced = []
        """The revision before each restore."""
        self._empty = Disk(self.root)
        self._table = Watched(self._shim)
        with nullcontext() if syncing else self._shim.fault(NOT_SYNCING), self._table:
            self._set_up()
            self._play()
            self._look_after()
        self.calls = self._shim.calls()

    def _set_up(self):
        table = self._table
        self._learn_key(table.get("/api/access"))
        table.put("/api/tags/04A1A2A3A4A5A6", {"piece": "tutankhamun/8a"})
        table.post("/api/tags.csv", b"uid,piece\n04B1B2B3B4B5B6,kobolde/section\n04C1C2C3,kobolde/token/3\n")
        table.put("/api/names/tutankhamun/8a", {"name": "Scarab"})
        calibrate(table)

    def _play(self):
        table = self._table
        table.act(*games.kobolde(1, crystals_to_win=1).record.actions[len(plays.board()) :])
        self._learn_key(table.post("/api/key"))
        for players in (2, 3):
            actions = games.tutankhamun(players, players).record.actions
            table.new_game("tutankhamun", plays.NAMES[:players])
            table.act(*actions[:80])
            self._backups.append(table.post("/api/backups")["name"])
            table.undo()
            table.act(*actions[79:])
        until(lambda: any(entry["kind"] == "automatic" for entry in table.get("/api/backups")["backups"]))

    def _look_after(self):
        table = self._table
        table.post("/api/players/rename", {"from": "North", "to": "Up"})
        table.call("DELETE", "/api/history/1")
        self._replaced.append(table.state["seq"])
        table.post(f"/api/backups/{self._backups[0]}/restore")
        table.undo()
        self._replaced.append(table.restart(kill=True).undo()["seq"])
        self._command("restore", table.data / "backups" / self._backups[1])
        self._replaced.append(table.undo()["seq"])
        table.stop()
        self._keys.append(self._command("key", "--new").strip())
        self._backups.append(self._command("backup").strip().rpartition("/")[2])
        self._command("restore", self._backups[0])
        table.start().undo()

    def _command(self, *arguments):
        done = command(*arguments, "--data", self._table.data, env=os.environ | self._shim.env, check=True)
        self._shim.said(done.stdout)
        return done.stdout

    def _learn_key(self, access):
        self._table.key = access["link"].partition("key=")[2]
        self._keys.append(self._table.key)

    def moments(self):
        """After each call: the disk, and what has been promised."""
        disk, promised = deepcopy(self._empty), Promised()
        for call in self.calls:
            disk.follow(call)
            if call.kind == "N":
                promised = self._hear(promised, call.data.decode("latin-1"))
            yield disk, promised

    def _hear(self, promised, sent):
        return Promised(
            max([promised.seq, *map(int, re.findall(r'"seq": ?(\d+)', sent))]),
            max([promised.key, *(number for number, key in enumerate(self._keys) if key in sent)]),
            promised.backups | {name for name in self._backups if name in sent},
        )

    def cuts(self, moments, place=None):
        """Cuts the power at those moments, each with its fate. Gives None for a cut that did no harm."""
        target, chance = (place or self._scratch) / "after", random.Random(1)
        for number, (disk, promised) in enumerate(self.moments()):
            for fate in moments.get(number, ()):
                disk.cut(target, fate, chance)
                try:
                    harm = self._harm(Folder(target / "data"), promised)
                except Refusal as refusal:
                    harm = f"does not open: {refusal}"
                yield harm and f"{harm} (call {number}, {fate})"
                shutil.rmtree(target)

    def every_moment(self):
        """Each is cut with chance deciding, and each promise also with all lost that may be."""
        return {
            number: FATES[:2] if call.kind == "N" else ("mixed",) for number, call in enumerate(self.calls)
        }

    def _harm(self, folder, promised):
        with open_store(folder) as store:
            if store.settings.rescue:
                return "damaged"
            if store.seq < promised.seq:
                return "lost a change"
            if rows(folder.database) != self._table.stores[store.seq]:
                return "holds half a change"
            if promised.key >= 0 and folder.key() not in self._keys[promised.key :]:
                return "lost the key"
            found = {entry["name"] for entry in store.backups.listing()}
            if not promised.backups <= found:
                return "lost a backup"
            if not {f"{seq:09}-before-restore.sqlite" for seq in self._replaced if seq < store.seq} <= found:
                return "lost what a restore replaced"
            for name in found:
                if store.backups.path(name).samefile(folder.database):
                    return "takes the database for a backup"
                check_backup(store.backups.path(name))
            store.save()
        return None
