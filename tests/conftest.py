"""`pytest` runs the quick tests, and `pytest -m slow` the others. Naming a slow test's file runs it too."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.rigged import Rigged

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server that a test starts compiles the product anew

# Slow as a whole. The quick run does not import them, so it needs none of their libraries.
SLOW = [
    Path(__file__).parent / name
    for name in (
        "browser",
        "kit",
        "real_pins",
        "test_catalogues.py",
        "store/test_power_cuts.py",
        "web/test_fuzz.py",
    )
]


def _slow_part(path):
    return next((part for part in SLOW if path.is_relative_to(part)), None)


def _wants_slow(config, path):
    if marks := config.option.markexpr:
        return marks != "not slow"
    named = [(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args]
    return any(each.is_relative_to((_slow_part(path) or path).resolve()) for each in named)


def pytest_xdist_auto_num_workers(config):
    """Twice the cores, since the real drivers spend half of their time waiting for the wire."""
    return 2 * (os.cpu_count() or 1)


def pytest_ignore_collect(collection_path, config):
    return True if _slow_part(collection_path) and not _wants_slow(config, collection_path) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _slow_part(item.path):
            item.add_marker("slow")
    left_out = {
        item for item in items if item.get_closest_marker("slow") and not _wants_slow(config, item.path)
    }
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture
def rigged(tmp_path):
    """A table with an emulated reader, pad, buttons and buzzer."""
    with Rigged(tmp_path / "data") as table:
        yield table


@pytest.fixture
def bare(tmp_path):
    """A table with no sensors."""
    with Rigged(tmp_path / "data", sensors=False) as table:
        yield table


@pytest.fixture
def pi(tmp_path_factory, monkeypatch):
    """A Pi in a folder. A table that starts after it is the installed one."""
    if sys.platform != "linux":
        pytest.skip("the admin is for Linux")
    from tests.support.pi import running

    with running(tmp_path_factory.mktemp("pi"), monkeypatch) as found:  # a socket's path must be short
        yield found
