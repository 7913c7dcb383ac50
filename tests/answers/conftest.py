import pytest

from samples import read_the_baseline_once


@pytest.fixture(autouse=True)
def _one_baseline(monkeypatch):
    read_the_baseline_once(monkeypatch)
