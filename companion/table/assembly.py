"""Puts a table together, and takes it apart again."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from companion.bots import Thinker
from companion.store.folder import Folder
from companion.table.keeper import keeping
from companion.table.ledger import open_ledger
from companion.table.table import Table
from firmware.rig import Rig
from wiring.plan import Plan


@contextmanager
def open_table(folder: Folder, plan: Plan, reader: str, pins: str, key: str | None = None) -> Iterator[Table]:
    with ExitStack() as stack:
        table = Table(stack.enter_context(open_ledger(folder)), stack.enter_context(Thinker()), key)
        bench = None
        if reader.startswith("sim") or pins == "mock":
            # Imported here, so that a real table neither waits for the emulators nor holds them in memory.
            from companion.table.simulation import Simulation
            from firmware.emulators import Bench

            bench = stack.enter_context(Bench(plan))
            table.simulation = Simulation(table, bench) if reader.startswith("sim") else None
        stack.enter_context(table.running())
        table.senses.rig = stack.enter_context(
            Rig(plan, table.senses.emit, reader=reader, pins=pins, bench=bench)
        )
        table.ask(lambda: None)
        stack.enter_context(keeping(table))
        if table.simulation:
            stack.enter_context(table.simulation.running())
        yield table
