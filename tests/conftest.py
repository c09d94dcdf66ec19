import pytest

from tests.rigged import Rigged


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
