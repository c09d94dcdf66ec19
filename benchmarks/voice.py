"""How soon the speaker answers a tap, and what it costs the tap. The real aplay plays to an emulated card.

The first sound is timed from the event at a phone, which is sent just before the beep, to the first audible
sample. espeak-ng's lines are new, and Piper's are from the cache. A real card adds its own delay.
"""

import time
from array import array
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure, compared, ms, percentile, scaled
from benchmarks.phones import BarePhone, revision
from benchmarks.talk import HOMES, PIPER, PLAYERS, actions, check_voice, missing
from benchmarks.taps import SETTLE_SECONDS, timed_tap
from companion.games.tutankhamun.tiles import ON_PATH
from firmware.emulators import Bench
from tests.firmware.voices import children
from tests.store.games import shuffled_path
from tests.support.rigged import AWAY_SECONDS
from tests.support.served import Served, until
from tests.support.sound_card import RATE, SoundCards

PATH = shuffled_path(1)
AUDIBLE = 200
"""Of 32767."""


class Talker(NamedTuple):
    bench: Bench
    table: Served
    phone: BarePhone
    card: object

    def new_game(self, players):
        lays = [lay | {"tag": uid_at(place)} for place, lay in enumerate(PATH, 1)]
        return self.table.new_game("tutankhamun", players, lays)

    def taps(self):
        """The tags of the game's moves. What is not a tile's tap is played by phone."""
        for action in actions(1, PLAYERS)[len(PATH) :]:
            if action.get("to", len(PATH) + 1) <= len(PATH):
                yield uid_at(action["to"])
            else:
                self.table.act(action)

    def hear_out(self):
        """Until the speaker has been silent for longer than a line takes to make."""
        heard, played = None, self.card.played
        until(lambda: played)
        while heard != len(played) or not played[-1].ended:
            heard = len(played)
            time.sleep(0.5)

    def fall_idle(self):
        """Until nothing is being made or played."""
        before = None
        while (now := self._activity()) != before or not all(line.ended for line in self.card.played):
            before = now
            time.sleep(0.2)

    def _activity(self):
        server = psutil.Process(self.table.process.pid)
        voices = children("--model", server.pid)
        return len(self.card.played), server.cpu_times()[2:4], [each.cpu_times()[:2] for each in voices]

    def tap(self, uid):
        return timed_tap(self.bench, self.phone, uid, revision(self.table.state["seq"] + 1))

    def first_sound(self, uid):
        """The seconds from the event, which goes out just before the beep, to the first audible sample."""
        before = len(self.card.played)
        self.tap(uid)
        event = time.perf_counter()
        [line] = until(lambda: self.card.played[before : before + 1])
        until(lambda: line.ended)
        silence = next(at for at, sample in enumerate(array("h", line.samples)) if sample > AUDIBLE) / RATE
        return line.began + silence - event


def uid_at(place):
    return f"04{place:012X}"


@contextmanager
def talker(scratch, voice, speed):
    """`voice` is Piper, espeak-ng or none. The card plays `speed` times as fast as a real one."""
    with SoundCards(scratch / voice) as cards, Bench(wire_time=True) as bench:
        card = cards.plug(speed=speed)
        env = cards.environment | {"BOARDSIDE_SPEAKER": card.device, "BOARDSIDE_PIPER": str(HOMES.get(voice))}
        flags = ("--reader", f"uart:{bench.serial_port()}", "--pins", "mock")
        choice = "none" if voice == "none" else "auto"
        with Served(cards.root / "data", *flags, "--voice", choice, env=env) as table:
            table.wait(lambda state: state["parts"].get("reader", "unknown") is None)
            rows = "".join(f"{uid_at(at)},tutankhamun/{lay['tile']}\n" for at, lay in enumerate(PATH, 1))
            table.post("/api/tags.csv", f"uid,piece\n{rows}".encode())
            with BarePhone(table.port) as phone:
                yield Talker(bench, table, phone, card)


def strangers(number):
    """Players for whom no line has been made yet."""
    return [f"{name} {number}" for name in PLAYERS]


def soon(what, times):
    typical, slowest = percentile(times, 50), max(times)
    own = f"p50 {ms(typical)}, the slowest of {len(times)} {ms(slowest)}"
    return Figure(f"beep → first sound, {what}", own, target="within 150 ms", holds=slowest <= 0.15)


def first_sound(scratch, share):
    count, times = scaled(10, share), []
    last_made = uid_at(1 + [lay["tile"] for lay in PATH].index([*ON_PATH][-1]))
    with talker(scratch, "espeak-ng", speed=100) as own:
        for number in range(count):
            own.hear_out()
            time.sleep(AWAY_SECONDS)  # or the tile would count as wobbling
            own.new_game(strangers(number))
            own.hear_out()
            times.append(own.first_sound(last_made))
        check_voice(own.table, "espeak-ng")
    yield soon("a new line by espeak-ng", times)
    if lacking := missing(PIPER, "beep → first sound, a line of Piper's from the cache"):
        yield from lacking
        return
    with talker(scratch, "Piper", speed=100) as own:
        own.hear_out()
        own.new_game(PLAYERS)
        own.fall_idle()
        times = []
        for uid in islice(own.taps(), count):
            own.fall_idle()
            times.append(own.first_sound(uid))
        check_voice(own.table, "Piper")
    yield soon("a line of Piper's from the cache", times)


def cost(scratch, share):
    """Each table has the cores to itself for a game's first taps, while its voice has the most to do."""
    lacking = missing(PIPER, "tag → saved → phone with Piper")
    yield from lacking
    times = {voice: [] for voice in ("none", "espeak-ng", *([] if lacking else ["Piper"]))}
    with ExitStack() as stack:
        talkers = {voice: stack.enter_context(talker(scratch, voice, speed=1)) for voice in times}
        for each in talkers.values():
            each.fall_idle()
        for number in range(max(1, round(2 * share))):
            for voice, own in talkers.items():
                own.new_game(strangers(number))
                for uid in islice(own.taps(), 20):
                    time.sleep(SETTLE_SECONDS)
                    times[voice].append(own.tap(uid))
                own.table.put("/api/settings", {"volume": 0})  # drops what is still to be said
                own.fall_idle()
                own.table.put("/api/settings", {"volume": 100})
        for voice in [*times][1:]:
            check_voice(talkers[voice].table, voice)
    silent = times.pop("none")
    for voice, own in times.items():
        yield compared(f"tag → saved → phone while {voice} talks", own, "no voice", silent, 1.05)
        yield compared(f"tag → saved → phone while {voice} talks", own, "no voice", silent, rank=90)
