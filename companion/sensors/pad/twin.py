"""How the pieces that hide a steel disc really lie. The game only believes what it has read."""

import random
from collections import Counter
from collections.abc import Mapping

from companion.engine import COLOURS, Game, Illegal, fields
from companion.sensors.pad import PAD, PadCalibration, PadUse
from companion.sensors.task import Offer
from companion.sensors.twin import Twin, World
from companion.settings import Settings
from firmware.emulators import Bench


class Discs(Twin):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        at = world.situation()
        uses = [(game.id, use) for game in at.games.values() for use in game.uses(PadUse)]
        hiding = {f"{game}/{piece}" for game, use in uses for piece in use.pieces}
        self.tags = [uid for uid, piece in at.presets.tags.items() if piece in hiding]
        self._twists: Counter[tuple[int | None, str]] = Counter()

    @classmethod
    def preset(cls, settings: Settings, bench: Bench, games: Mapping[str, Game]) -> Settings:
        return settings.put(PAD, PadCalibration(None, COLOURS))

    def turn(self, uid: str, clockwise: bool = True) -> None:
        """Turns a piece a quarter turn, and tells nobody."""
        if uid not in self.tags:
            raise Illegal("no_disc", "That piece hides no steel disc, so turning it changes nothing.")
        self._twists[self.world.situation().game_id, uid] += 1 if clockwise else -1

    def turns(self) -> dict[str, int]:
        """By tag, the quarter turns clockwise since the shuffle, with those that were played."""
        at, played = self.world.situation(), Counter[str]()
        if at.match:
            for use in at.match.game.uses(PadUse):
                played.update(use.turned(at.match))
        return {uid: (played[uid] + self._twists[at.game_id, uid]) % len(COLOURS) for uid in self.tags}

    def corners(self) -> dict[str, str]:
        """By tag, the corner with the disc. A game is shuffled by its number, so it outlasts a restart."""
        chance = random.Random(f"{self.world.seed}/{self.world.situation().game_id}")
        dealt = [*range(len(COLOURS)), *(chance.randrange(len(COLOURS)) for _ in self.tags[len(COLOURS) :])]
        chance.shuffle(dealt)
        return {
            uid: COLOURS[(quarters + turns) % len(COLOURS)]
            for (uid, turns), quarters in zip(self.turns().items(), dealt, strict=False)
        }

    def commands(self) -> Mapping[str, Offer]:
        return {"turn": Offer({"uid": fields.uid, "clockwise?": fields.boolean}, self.turn)}


TWIN = Discs
