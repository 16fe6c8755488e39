import pytest

from tests.counting.forcing import Forcing


@pytest.fixture
def force(monkeypatch):
    return Forcing(monkeypatch)
