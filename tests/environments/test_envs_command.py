import pytest
from typer.testing import CliRunner

from environments.loopback import torch_wheel, wheel
from torchmatrix.cli.envs import app
from torchmatrix.environments import Store
from torchmatrix.environments.disk import MB
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build


def envs(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.fixture
def store(index):
    index.add("whl/cpu", torch_wheel("2.6.0+cpu", padding=2 * MB))
    index.add("whl/cu124", torch_wheel("2.6.0+cu124", padding=2 * MB))
    store = Store()
    with store.acquire(Build("2.6", "cpu")), store.acquire(Build("2.6", "cuda")):
        return store


def test_an_empty_store_is_listed_and_pruned(home):
    assert envs().startswith("0 environments in")
    assert envs("prune").startswith("Freed 0 kB")


def test_environments_are_listed_and_removed_by_name(store):
    header, cpu, cuda = (line.split() for line in envs().splitlines()[:3])
    assert header[:5] == ["torch", "source", "Python", "NumPy", "size"]
    assert (cpu[:2], cpu[3:6], cuda[0]) == (["2.6.0+cpu", "pytorch"], ["2.2.0", "2", "MB"], "2.6.0+cu124")
    with pytest.raises(UsageError, match=r"no stored environment matches 2\.5"):
        envs("remove", "2.5")
    with store.acquire(Build("2.6", "cpu")):
        assert envs("remove", "2.6+cuda") == "Removed torch 2.6.0+cu124 from pytorch\n"
        with pytest.raises(UnavailableError, match=r"a run is using torch 2\.6\.0\+cpu"):
            envs("remove", "all")
    envs("remove", "all")
    assert store.size() < MB


def test_prune_keeps_environments_and_files_that_are_not_the_stores(index, store, home, monkeypatch):
    index.add("simple", wheel("library", "1.0"))
    with store.acquire(Build("2.6", "cpu"), ["library"]):
        pass
    others = [home / folder / "thesis.txt" for folder in ("environments", "downloads", "choices")]
    for file in others:
        file.write_text("not the store's")
    envs("prune")
    assert len(store.entries()) == 2
    assert list(home.rglob("library*")) == []
    assert all(file.exists() for file in others)
    monkeypatch.setenv("TORCHMATRIX_BUDGET", "3MB")
    envs("prune")
    assert [entry.build for entry in store.entries()] == ["cpu"]
