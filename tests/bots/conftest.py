import pytest

from companion.bots import Thinker


@pytest.fixture(scope="module")
def thinker():
    with Thinker() as shared:
        yield shared
