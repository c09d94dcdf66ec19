"""A whole table on a stepped clock: minutes at the reader take a moment, and come out the same each time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from companion.games import GAMES
from companion.store.folder import Folder
from companion.table.assembly import open_table
from companion.web.app import create_app
from firmware.emulators import Bench, SteppedClock
from tests.support.served import KEY, Answer, Client

SLICE = 0.1
"""Seconds for which the reader runs ahead of the table."""


class Stepped(Client):
    """The reader takes its real time, and the table's timers run on the same clock."""

    def __init__(self, data, pins="mock", **bench):
        self.data, self._pins = data, pins
        self.bench = Bench(**{"wire_time": True, **bench}, clock=SteppedClock())
        self.clock, self.wand = self.bench.clock, self.bench.wand

    def __enter__(self):
        parts = (Folder(self.data), self.bench.plan, "sim", self._pins, KEY, self.bench)
        with ExitStack() as stack, ThreadPoolExecutor(1) as opener:
            # A table opens only once its reader has had its first look.
            opening = opener.submit(stack.enter_context, open_table(*parts, now=self.clock.now))
            self.clock.run(1)
            self.table = opening.result()
            self.key, self._client = self.table.key.text, create_app(self.table).test_client(False)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def restart(self):
        self.__exit__()
        return self.__enter__()

    def send(self, method, path, body, headers):
        with self._client.open(path, method=method, data=body, headers=headers) as response:
            return Answer(response.status_code, response.headers, response.get_data())

    def run(self, seconds=0.0, until=lambda state: False):
        """Lets the wand make its movements, and then so many seconds pass. Returns the state."""
        end = self.clock.now() + self.wand.seconds_left + seconds
        while not until(state := self._settled()) and (left := end - self.clock.now()) > 1e-9:
            self.clock.run(min(SLICE, left))
        return state

    def _settled(self):
        self.table.ask(lambda: None)
        return self.feed_state

    @property
    def feed_state(self):
        return self.table.feed.state

    def tap(self, uid, seconds=0.3, then=1.0):
        """A piece lies on the reader for so long, and then the reader is left alone."""
        self.bench.place(uid)
        self.run(seconds)
        self.bench.remove(uid)
        return self.run(then)

    def click(self, button):
        self.bench.click(button)
        return self._settled()

    def enrol(self, game, chance):
        """Gives every piece of a game a sticker with a random UID. Returns the pieces by UID."""
        box = [piece for piece, copies in GAMES[game].pieces.items() for _ in range(copies)]
        tags = {f"04{chance.randbytes(6).hex().upper()}": piece for piece in box}
        self.post("/api/tags.csv", "\n".join(f"{uid},{game}/{piece}" for uid, piece in tags.items()).encode())
        return tags
