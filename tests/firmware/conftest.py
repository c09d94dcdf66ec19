import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from firmware.emulators import Bench, SteppedClock
from tests.firmware.harness import running


@pytest.fixture
def real_time():
    """For a test that needs the real clock in a module that is STEPPED."""


@pytest.fixture
def bench(request):
    names = request.fixturenames
    real = "real_time" in names or ("connection" in names and request.getfixturevalue("connection") == "pty")
    stepped = getattr(request.module, "STEPPED", False) and not real
    with Bench(clock=SteppedClock() if stepped else None) as bench:
        if not stepped:
            bench.first_look = 0.02
        bench.patience = 20
        yield bench


@pytest.fixture
def start(bench):
    with ExitStack() as stack:
        yield lambda reader="sim", pins="mock", **options: stack.enter_context(
            running(bench, reader, pins, **options)
        )


@pytest.fixture
def run(start):
    run = start()
    run.wait_for("reader")
    return run


@pytest.fixture(params=["pty", "sim", "sim:spi", "sim:i2c"])
def connection(request):
    return request.param


@pytest.fixture
def root():
    """An empty tree of system files. Not tmp_path, which other users may not enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        (Path(name) / "dev").mkdir()
        yield Path(name)


@pytest.fixture
def ordinary_user():
    """Root may open anything. `os.access` goes by the real user, so that alone is changed."""
    before = os.getuid()
    if before == 0:
        os.setreuid(65534, -1)
    yield
    os.setreuid(before, -1)
