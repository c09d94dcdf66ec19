"""The simulated table as a whole: each sensor's twin, and the players."""

from typing import Any
from zlib import crc32

from companion.engine import fields
from companion.games import GAMES
from companion.sensors.sensor import installed
from companion.sensors.situation import Presets
from companion.sensors.task import Offer
from companion.sensors.twin import Twin, World
from companion.settings import Settings
from companion.simulation.autoplay import Autoplay
from companion.table import pieces
from companion.table.table import Table
from firmware.emulators import Bench

TWINS: list[type[Twin]] = installed("twin")


def presets_for(bench: Bench) -> Presets:
    """Every piece of every game comes enrolled, and each sensor calibrated."""
    tags = {
        f"04B0{crc32(piece.encode()):08X}{copy:02X}": piece
        for own in pieces.of_all().values()
        for piece, copies in own.items()
        for copy in range(copies)
    }
    settings = Settings()
    for kind in TWINS:
        settings = kind.preset(settings, bench, GAMES)
    return Presets(tags, settings)


class Simulation:
    def __init__(self, table: Table, bench: Bench) -> None:
        seed = str(table.store.folder.path)
        self._world = world = World(
            bench, seed, lambda: table.situation, lambda: table.ask(lambda: table.feed.state)
        )
        world.twins = [kind(world) for kind in TWINS]
        self.autoplay = Autoplay(table, world)
        run = {"job": fields.one_of(("deal", "play", "stop")), "pace_ms?": fields.between(0, 10_000)}
        self.commands = {name: offer for twin in world.twins for name, offer in twin.commands().items()}
        self.commands["run"] = Offer(run, self.autoplay.run)

    def view(self) -> dict[str, Any]:
        shown = {key: value for twin in self._world.twins for key, value in twin.view().items()}
        stuck = self.autoplay.stuck
        return shown | {"running": self.autoplay.job, "stuck": stuck and stuck.json()}
