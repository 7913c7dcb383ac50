import pytest

from report.browsing import chromium
from samples import read_the_baseline_once


@pytest.fixture(autouse=True)
def _one_baseline(monkeypatch):
    read_the_baseline_once(monkeypatch)


# Not for the whole session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
