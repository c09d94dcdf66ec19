"""A stepped table with a tray, played by hand alone. Nothing here sends a request."""

from companion.games.kobolde.tray_walk import WALK
from tests.support.served import until
from tests.support.stepped import Stepped

CARDS = {
    f"04CA4D000000{n:02X}": card
    for n, card in enumerate(
        ["game/kobolde", "player/1", "player/2", "player/3", "player/4", "game/kobolde/quest"]
    )
}
PATIENCE = 8
GLANCE = 0.8
"""Seconds before anybody can tell which way the pendulum swings."""


class OnTray(Stepped):
    """Its cards are enrolled. `seed` draws the box and the tray's flaws."""

    def __init__(self, data, seed, tray=True):
        super().__init__(data, seed=seed, tray=tray)
        self.tray = self.bench.tray

    def __enter__(self):
        super().__enter__()
        tags = {uid: f"table/{card}" for uid, card in CARDS.items()}
        self.table.ask(lambda: self.table.store.save(tags=tags))
        self.run(PATIENCE, lambda state: state["tray"])
        return self

    def card(self, name):
        return self.tap(uid_of(name))

    def carry(self, section, until, **how):
        """Moves the magic crystal, and waits for the table. To go nowhere, it is lifted for a second."""
        if section == self.tray.section:
            self.run(self.tray.lift() + 1)
        self.run(self.tray.set_down(section, **how) + GLANCE)
        return self.run(PATIENCE, until)

    def walk(self, named=lambda task, colour: colour):
        """Follows the spoken walk to its end. Returns the sections asked for. `named` may press wrongly."""
        self.bench.press("no")
        self.card("game/kobolde")
        self.bench.release("no")
        self.click("green")
        asked, task = [], self.run(PATIENCE, lambda state: state["workshop"]["section"])["workshop"]
        while task:
            assert len(asked) < 3 * len(WALK), "the walk never ends"
            asked.append(section := task["section"])
            self.tray.turn(section, task["quarters"])
            while self.carry(section, _is_felt)["workshop"]["asks"] != "colour":
                asked.append(section)
                assert len(asked) < 100, "the crystal is never felt"
            self.click(named(task, self.tray.shows(section)))
            until(lambda: (self.feed_state["workshop"] or {}).get("asks") != "checking")
            task = self.feed_state["workshop"]
        return asked

    def begin(self, players, game="game/kobolde"):
        """Shuffles the sections, puts the magic crystal in the centre, and starts a game by cards."""
        self.run(self.tray.take_away())
        self.tray.shuffle()
        self.run(self.tray.set_down(0))
        for card in (game, *(f"player/{n + 1}" for n in range(players)), game):
            state = self.card(card)
        return state


def _is_felt(state):
    return state["workshop"]["asks"] == "colour"


def uid_of(card):
    return next(uid for uid, name in CARDS.items() if name == card)
