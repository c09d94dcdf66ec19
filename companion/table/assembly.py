"""Puts a table together, and takes it apart again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from companion.bots import Thinker
from companion.store import automatic_backups, open_store
from companion.store.folder import Folder
from companion.table.table import Table
from firmware.rig import Rig
from wiring.plan import Plan

if TYPE_CHECKING:
    from firmware.emulators import Bench


@contextmanager
def open_table(
    folder: Folder, plan: Plan, reader: str, pins: str, key: str | None = None, bench: "Bench | None" = None
) -> Iterator[Table]:
    """An emulated reader with no `bench` given makes it the simulated table."""
    with ExitStack() as stack:
        table = Table(stack.enter_context(open_store(folder)), stack.enter_context(Thinker()), key)
        if reader.startswith("sim") and not bench:
            # Imported here, so that a real table neither waits for the emulators nor holds them in memory.
            from companion.table.simulation import Simulation
            from firmware import emulators

            bench = stack.enter_context(emulators.Bench(plan))
            table.simulation = Simulation(table, bench)
        stack.enter_context(table.running())
        rig = table.senses.rig = Rig(plan, table.senses.emit, reader=reader, pins=pins, bench=bench)
        stack.enter_context(rig)
        stack.enter_context(automatic_backups(table.store, table.writer.post))
        if table.simulation:
            stack.enter_context(table.simulation.autoplay.running())
        table.ask(lambda: None)
        yield table
