"""A table in this process, on a bench that the test holds in its hands."""

import time
from contextlib import ExitStack
from itertools import count

from companion.simulation.simulation import Simulation, presets_for
from companion.store.folder import Folder
from companion.table.assembly import open_table
from companion.web.app import create_app
from firmware.emulators import Bench
from tests.support.plays import COLOURS
from tests.support.served import KEY, Answer, Client, until

AWAY_SECONDS = 1.2


class Rigged(Client):
    """The table's clock stands still until the test calls `skip`."""

    def __init__(self, data, sensors=True, key=KEY, simulated=False, voice="none", **bench):
        self.data, self._sensors, self._given_key, self._bench_options = data, sensors, key, bench
        self._simulated, self._resting, self._voice = simulated, (), voice
        self._numbers, self._now, self._lifted = count(1), 0.0, {}

    def __enter__(self):
        with ExitStack() as stack:
            self.bench = stack.enter_context(Bench(**self._bench_options))
            if not self._bench_options and not self._resting:
                self.bench.first_look = 0.02  # there is nothing for it to find
            for uid in self._resting:
                self.bench.place(uid)
            parts = ("sim", "mock") if self._sensors else ("none", "none")
            table = stack.enter_context(
                open_table(
                    Folder(self.data),
                    self.bench.plan,
                    *parts,
                    self._given_key,
                    self.bench,
                    presets_for(self.bench) if self._simulated else None,
                    now=lambda: self._now,
                    voice=self._voice,
                )
            )
            if simulation := self._simulated and Simulation(table, self.bench):
                stack.enter_context(simulation.autoplay.running())
            self.key, self.app = table.key.text, create_app(table, simulation=simulation)
            self.feed, self.emit = table.feed, table.emit
            self._client = self.app.test_client(use_cookies=False)
            self._drain = lambda: table.ask(lambda: None)
            self.wait(lambda state: not self._sensors or {"reader", "pins", "pad"} <= state["parts"].keys())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def restart(self, resting=()):
        """`resting` are the tags that lie on the reader meanwhile."""
        self._resting = resting
        self.__exit__()
        return self.__enter__()

    def send(self, method, path, body, headers):
        with self._client.open(path, method=method, data=body, headers=headers) as response:
            return Answer(response.status_code, response.headers, response.get_data())

    def new_uid(self):
        return f"04AA0000{next(self._numbers):06X}"

    def stickers(self, game, *pieces):
        """Enrols a new tag for each piece."""
        uids = [self.new_uid() for _ in pieces]
        rows = [f"{uid},{game}/{piece}" for uid, piece in zip(uids, pieces, strict=True)]
        self.post("/api/tags.csv", "\n".join(rows).encode())
        return uids

    def tap(self, *uids, disc=None):
        """Returns the state once the table has dealt with the taps. No piece comes back within a second."""
        for uid in uids:
            self._await_return(uid)
            state = self._settled()  # on a path, tiles in a hurry would be a sweep
            assert self.bench.tap(uid, disc, hurry=state["game"] != "tutankhamun" or state["laying"])
            self._lifted[uid] = time.monotonic()
        return self._settled()

    def place(self, uid, disc=None):
        self._await_return(uid)
        self.bench.place(uid, disc)

    def _await_return(self, uid):
        if uid in self._lifted:
            time.sleep(max(0, self._lifted.pop(uid) + AWAY_SECONDS - time.monotonic()))

    def click(self, *buttons):
        for button in buttons:
            self.bench.click(button)
            self._lifted.clear()
        return self._settled()

    def hold(self, button, condition):
        self.bench.press(button)
        until(lambda: condition(self.skip(0.02)))
        self.bench.release(button)
        return self._settled()

    def overrule(self, colour):
        self.bench.press("no")
        self.bench.click(colour)
        self.bench.release("no")
        return self._settled()

    def skip(self, seconds):
        """Moves the table's clock on."""
        self._drain()
        self._now += seconds
        return self._settled()

    def _settled(self):
        self._drain()
        return self.state

    def calibrate(self, colours=COLOURS, channels=range(4)):
        self.post("/api/workshop", {"task": "calibrate", "game": "kobolde"})
        for channel, colour in zip(channels, colours, strict=True):
            self.tap("04CA11B8A7E000", disc=channel)
            self.wait(lambda state: state["workshop"]["asks"] == "colour")
            self.click(colour)

    def sound_of(self, gesture):
        """The tones that a gesture brings forth."""
        self._await_silence()
        before = self.bench.tones.count
        gesture()
        until(lambda: self.bench.tones.count > before)
        self._await_silence()
        return tuple(self.bench.tones.since(before))

    def _await_silence(self):
        def is_silent():
            before = self.bench.tones.count
            time.sleep(0.6)
            return self.bench.tones.count == before and not self.bench.sounding

        until(is_silent)


def notice(state):
    return state["notice"] and state["notice"]["code"]


def wobble(bench, uid, times):
    """The piece loses contact for 0.3 s about once a second, and is taken away in the end."""
    for _ in range(times):
        bench.place(uid)
        time.sleep(0.6)
        bench.remove(uid)
        time.sleep(0.3)


def unsaid(state):
    """A state without its lines, which a restart or an undo adds to."""
    return {key: value for key, value in state.items() if key != "said"}
