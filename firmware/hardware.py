"""What a table asks of its hardware, whether that runs in this process or in another."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

from firmware.doctor import Examination
from firmware.signals import Signal
from wiring.plan import Plan


class Hardware(Protocol):
    """A `Rig` or a `RigProcess`. Only `traffic` and `examine` may wait."""

    plan: Plan
    reader: str
    pins: str

    def __enter__(self) -> Self: ...
    def __exit__(self, *_: object) -> None: ...
    def signal(self, name: Signal, count: int = 0) -> None: ...
    def watch_pad(self, on: bool, sizes: Sequence[float] | None = None) -> None: ...
    def rest(self, on: bool) -> None: ...
    def traffic(self) -> list[Any]: ...
    def examine(self, pad: bool) -> Examination: ...
