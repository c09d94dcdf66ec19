import os

import pytest

from tests.store import shim as shims
from tests.store.helpers import Local
from tests.support.served import Served


def need(present, reason):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need_shim():
    need(shims.AVAILABLE, "it takes Linux and a C compiler to stand in for the disk")


@pytest.fixture
def shim(tmp_path):
    need_shim()
    return shims.Shim(tmp_path)


@pytest.fixture
def table(tmp_path):
    with Local(tmp_path / "data") as local:
        yield local


@pytest.fixture
def served(tmp_path):
    """A table in a process of its own, which commands can reach."""
    with Served(tmp_path / "data") as table:
        yield table
