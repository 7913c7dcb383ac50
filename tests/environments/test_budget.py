import shutil
from types import SimpleNamespace

import pytest

from environments.loopback import torch_in, torch_wheel
from torchmatrix.environments import Store, install
from torchmatrix.environments.disk import MB, disk_usage
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Build


@pytest.fixture(autouse=True)
def _room_for_two_and_a_download(index, monkeypatch):
    for version in ("2.6.0", "2.8.0", "2.10.0", "2.11.0"):
        index.add("whl/cpu", torch_wheel(f"{version}+cpu", padding=4 * MB))
    monkeypatch.setenv("TORCHMATRIX_BUDGET", "15MB")


def use(*names):
    for name in names:
        with Store().acquire(Build(name)):
            pass


def stored():
    return [entry.release for entry in Store().entries()]


def test_a_sweep_never_passes_the_budget_and_drops_the_least_recently_used(home, monkeypatch):
    peaks, check = [], install.check

    def measuring(*args):  # the store is at its fullest here: the wheel and its contents are both on disk
        peaks.append(disk_usage([home]))
        return check(*args)

    monkeypatch.setattr(install, "check", measuring)
    use("2.6", "2.8", "2.6", "2.10")
    assert stored() == ["2.6.0", "2.10.0"]
    use("2.11")
    assert 12 * MB < max(peaks) <= 15 * MB


def test_an_environment_in_use_outlives_a_newer_idle_one():
    with Store().acquire(Build("2.6")) as environment:
        use("2.8", "2.10")
        assert stored() == ["2.6.0", "2.10.0"]
        assert torch_in(environment) == "2.6.0+cpu"


def test_nothing_is_removed_for_an_install_that_could_not_fit(monkeypatch):
    use("2.6", "2.8")
    monkeypatch.setenv("TORCHMATRIX_BUDGET", "11MB")
    with Store().acquire(Build("2.6")), pytest.raises(UnavailableError, match="raise TORCHMATRIX_BUDGET"):
        use("2.10")
    assert stored() == ["2.6.0", "2.8.0"]


def test_a_full_disk_is_seen_before_the_download(index, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50 * MB))
    with pytest.raises(UnavailableError, match="has 50 MB free; free some space"):
        use("2.6")
    assert index.downloads("torch") == []
