"""Puts a table together, and takes it apart again."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from companion.bots import Thinker
from companion.sensors.commands import Say
from companion.sensors.situation import Presets
from companion.sensors.timers import Timers
from companion.store.automatic import automatic_backups
from companion.store.folder import Folder
from companion.store.store import open_store
from companion.table.key import Key
from companion.table.table import Table
from companion.voice import script
from firmware.process import Hardware, RigProcess
from firmware.readings import Reading
from firmware.rig import Rig
from firmware.speaker import open_speaker
from wiring.plan import Plan

if TYPE_CHECKING:  # a real table neither waits for the emulators nor holds them in memory
    from firmware.emulators import Bench

FIRST_LOOK_SECONDS = 5


@contextmanager
def open_table(
    folder: Folder,
    plan: Plan,
    reader: str,
    pins: str,
    key: str | None = None,
    bench: "Bench | None" = None,
    presets: Presets | None = None,
    now: Callable[[], float] = time.monotonic,
    voice: str = "none",
) -> Iterator[Table]:
    """A running table. Its rig has a process of its own, unless it is on a `bench` or has no parts."""

    def emit(reading: Reading) -> None:
        table.emit(reading)

    rig: Hardware = (
        Rig(plan, emit, reader=reader, pins=pins, bench=bench)
        if bench or reader == pins == "none"
        else RigProcess(plan, emit, reader=reader, pins=pins)
    )
    with ExitStack() as stack:
        store, thinker = stack.enter_context(open_store(folder)), stack.enter_context(Thinker())
        speaker = stack.enter_context(open_speaker(voice, folder.path / "voice"))
        table = Table(store, thinker, rig, speaker, Key(folder, key), Timers(now), presets)
        stack.enter_context(table.writer)
        table.ask(lambda: None)  # the first announcement, which also tells the rig what is wanted of it
        stack.enter_context(rig)
        stack.enter_context(automatic_backups(store, table.writer.post))
        # What the reader finds at its first look is no tap, so nobody is invited to play before that is over.
        deadline = time.monotonic() + FIRST_LOOK_SECONDS
        while reader != "none" and "reader" not in table.feed.state["parts"] and time.monotonic() < deadline:
            time.sleep(0.02)
        table.ask(lambda: table.obey([Say(script.ready(table.situation.match))]))
        yield table
