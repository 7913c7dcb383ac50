"""Real torch, from the real sources and the user's own store."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from environments.loopback import Index, output_of
from torchmatrix.environments import Store
from torchmatrix.model.build import Build
from torchmatrix.running.target import Target, from_one_source

PROJECT = """
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"
[project]
name = "mine"
version = "1"
dependencies = ["torch"]
"""


@pytest.mark.parametrize(("name", "numpy"), [("1.12", "1"), ("2.16", "2")])
def test_torchmetrics_leaves_torch_and_the_numpy_bridge_alone(real_sources, name, numpy):
    code = "import numpy, torch, torchmetrics\n"
    code += "print(torch.__version__, numpy.__version__, torch.ones(1).numpy())"
    with Store().acquire(Build(name), ["torchmetrics"]) as environment:
        versions = output_of(environment, code).split()
        added = os.listdir(environment.variables["PYTHONPATH"])
    assert versions[0].startswith(f"{name}.")
    assert (versions[1][0], versions[2]) == (numpy, "[1.]")
    assert "torchmetrics" in added
    assert not {"torch", "numpy"} & set(added)


def test_a_setuptools_project_is_installed_as_it_is_now(real_sources, tmp_path, monkeypatch):
    package = tmp_path / "src" / "mine"
    package.mkdir(parents=True)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (package / "__init__.py").write_text("X = 1")
    (package / "doomed.py").touch()
    monkeypatch.chdir(tmp_path)
    code = (
        "import mine, pkgutil; print(mine.X, [module.name for module in pkgutil.iter_modules(mine.__path__)])"
    )
    with Store().acquire(Build("1.12"), ["."]) as environment:
        assert output_of(environment, code) == "1 ['doomed']"
    (package / "__init__.py").write_text("X = 2")
    (package / "doomed.py").unlink()
    with Store().acquire(Build("1.12"), ["."]) as environment:
        assert output_of(environment, code) == "2 []"


@pytest.mark.slow
def test_a_real_cpu_wheel_is_installed_from_an_index_like_the_official_one(tmp_path, monkeypatch):
    folders = [Path(folder) for folder in os.environ.get("PIP_FIND_LINKS", "").split()]
    wheels = [wheel for folder in folders for wheel in folder.glob("torch-*+cpu-*.whl")]
    if not wheels:
        pytest.skip("needs a torch +cpu wheel in a folder that PIP_FIND_LINKS names")
    version = wheels[0].name.split("-")[1]
    with closing(Index()) as index:
        index.add("whl/cpu", (wheels[0].name, wheels[0].read_bytes()))
        monkeypatch.setenv("TORCHMATRIX_HOME", str(tmp_path))
        monkeypatch.setenv("TORCHMATRIX_SOURCES", "pytorch")
        monkeypatch.setenv("TORCHMATRIX_PYTORCH_INDEX", f"{index.address}/whl")
        with Store().acquire(Build.parse(version)) as environment:
            code = "import torch; print(torch.__version__, torch.version.cuda, (torch.ones(1) * 2).numpy())"
            assert (environment.source, output_of(environment, code)) == ("pytorch", f"{version} None [2.]")


def test_the_sides_of_a_comparison_come_from_one_source_unless_they_are_builds_of_one_release(real_sources):
    store = Store()
    targets = from_one_source([Target("1.12"), Target(python="python"), Target("2.16")], store)
    assert len({store.plan(Build(each.build), source=each.source).source for each in targets[::2]}) == 1
    assert targets[1] == Target(python="python")
    twins = [Target("1.12"), Target("1.12.1")]
    assert from_one_source(twins, store) == twins
