import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from firmware.emulators import Bench
from tests.firmware.harness import running


@pytest.fixture
def bench():
    with Bench() as bench:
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
