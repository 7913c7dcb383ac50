from pathlib import Path

import pytest

from environments.loopback import output_of, torch_in, torch_wheel, wheel
from torchmatrix.environments import Store, local_environment
from torchmatrix.environments.requirements import LocalPackage, parse_requirements
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build

BACKEND = """
import pathlib, zipfile
def build_wheel(folder, *_, **__):
    import torch
    with zipfile.ZipFile(pathlib.Path(folder, "built-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("built.py", f"AGAINST = {torch.__file__!r}")
        wheel.writestr("built-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: built\\nVersion: 1")
        wheel.writestr("built-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("built-1.dist-info/RECORD", "")
    return "built-1-py3-none-any.whl"
"""
LOGGING_BACKEND = """
import os, pathlib, zipfile
def build_wheel(folder, *_, **__):
    with open({log!r}, "a") as log:
        log.write(".")
    os.makedirs("mine.egg-info")
    head = "Metadata-Version: 2.1\\nName: mine\\nVersion: 1\\n"
    requires = "Requires-Dist: torch>=2.6\\nRequires-Dist: library"
    with zipfile.ZipFile(pathlib.Path(folder, "mine-1-py3-none-any.whl"), "w") as wheel:
        wheel.write("mine.py")
        wheel.writestr("mine-1.dist-info/METADATA", head + requires)
        wheel.writestr("mine-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("mine-1.dist-info/RECORD", "")
    return "mine-1-py3-none-any.whl"
"""


@pytest.fixture
def beside(index):
    """Acquires torch 2.2 with some requirements, on an index that also has a newer torch."""
    index.add("whl/cpu", torch_wheel("2.2.2+cpu", requires=["sympy<2"]))
    index.add("simple", torch_wheel("2.6.0+cpu"))
    index.add("simple", wheel("sympy", "1.0"))
    index.add("simple", wheel("library", "1.0", requires=["torch>=2.0", "numpy", "sympy"]))
    index.add("simple", wheel("library", "2.0", requires=["torch>=2.5"]))
    return lambda *requirements: Store().acquire(Build("2.2"), requirements)


def version_of(name, environment):
    return output_of(environment, f"import importlib.metadata as m, {name}; print(m.version({name!r}))")


def test_a_library_yields_to_torch_and_brings_only_what_is_missing(index, beside):
    with beside() as plain:
        index.add("simple", wheel("sympy", "1.5"))
        with beside("library") as environment:
            assert (torch_in(environment), version_of("library", environment)) == ("2.2.2+cpu", "1.0")
            added = Path(environment.variables["PYTHONPATH"]).glob("*.dist-info")
            assert [folder.name for folder in added] == ["library-1.0.dist-info"]
        assert output_of(plain, "import importlib.util as u; print(u.find_spec('library'))") == "None"
    index.requests.clear()
    with beside("library") as again:
        assert (again, index.requests) == (environment, [])


def test_added_names_what_was_asked_for_and_what_came_with_it(index, beside):
    direct = index.address + index.add("elsewhere", wheel("My_Tool", "1.0", requires=["library"]))
    with beside() as plain, beside("SymPy>=1", direct) as environment:
        assert (plain.added, environment.added) == ((), ("library", "my-tool", "sympy"))
        assert environment.interpreter is None


def test_what_would_move_torch_or_break_it_is_refused_with_the_reason(index, beside):
    index.add("simple", wheel("sympy", "2.0"))
    index.add("simple", wheel("vendored", "1.0", {"torch.py": "raise ImportError('not the real one')"}))
    reasons = {
        "library>=2": r"beside torch 2\.2\.2 (?s:.*)library.* depends on torch>=2\.5",
        "torch==2.6.0": r"torch==2\.6\.0",
        "numpy>=2": "numpy>=2 and numpy<2",
        "sympy>=2": "sympy>=2 and sympy<2",
        "vendored": "not the real one",
        "misspelt": "misspelt was not found",
    }
    for requirement, reason in reasons.items():
        with pytest.raises(UnavailableError, match=reason), beside(requirement):
            pass
    [entry] = Store().entries()
    assert list(entry.overlays.iterdir()) == []


def test_torchvision_comes_from_where_torch_did(index, beside):
    index.add("simple", wheel("torchvision", "0.17.2", requires=["torch==2.2.2"]))
    index.add("whl/cpu", wheel("torchvision", "0.17.2+cpu", requires=["torch==2.2.2+cpu"]))
    with beside("torchvision") as environment:
        assert version_of("torchvision", environment) == "0.17.2+cpu"


def test_a_companion_that_does_not_match_or_does_not_load_is_refused_with_the_reason(index, beside):
    index.add("simple", wheel("torchvision", "0.2.0"))
    index.add("simple", wheel("torchaudio", "2.2.2", {"torchaudio.py": "raise OSError('undefined symbol')"}))
    for name, reason in {
        "torchvision": r"torchvision.*0\.17",
        "torchaudio": "(?s)does not work with torch 2.2.2.*undefined symbol",
    }.items():
        with pytest.raises(UnavailableError, match=reason), beside(name):
            pass


def test_a_tested_project_takes_any_torch_and_is_built_again_only_once_it_changes(index, beside, tmp_path):
    project, log = tmp_path / "project", tmp_path / "builds"
    project.mkdir()
    (project / "backend.py").write_text(LOGGING_BACKEND.format(log=str(log)))
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    seen = []
    for value in ("1", None, "2"):
        if value:
            (project / "mine.py").write_text(f"X = {value}")
        with Store().acquire(Build("2.2"), tested=str(project)) as environment:
            seen.append(
                (output_of(environment, "import library, mine; print(mine.X)"), environment.overlays[1])
            )
    assert ([value for value, _ in seen], log.read_text()) == (["1", "1", "2"], "..")
    assert len({dependencies for _, dependencies in seen}) == 1
    assert sorted(path.name for path in project.iterdir()) == ["backend.py", "mine.py", "pyproject.toml"]


def test_a_preferred_version_is_taken_where_it_suits(index, beside):
    for version in ("1.0", "2.0"):
        index.add("simple", wheel("solver", version))
    preferred = {"solver": "1.0", "library": "2.0"}
    with Store().acquire(Build("2.2"), ["solver", "library"], preferred=preferred) as environment:
        assert [version_of(name, environment) for name in preferred] == ["1.0", "1.0"]


def test_an_interpreter_of_the_users_gets_only_what_it_lacks_and_is_left_as_it_is(index, beside):
    with beside() as stored:
        local = local_environment(stored.python)
        index.add("simple", wheel("sympy", "1.5"))
        index.requests.clear()
        with Store().supplement(local, ["sympy", "numpy>=1"]) as same:
            assert (same, index.requests) == (local, [])
        with Store().supplement(local, ["library"]) as more:
            assert [version_of(name, more) for name in ("library", "sympy")] == ["1.0", "1.0"]
        assert output_of(local, "import importlib.util as u; print(u.find_spec('library'))") == "None"


def test_a_pth_file_is_read(index, beside):
    index.add("simple", wheel("hooked", "1.0", {"hooked.pth": "inner", "inner/hooked.py": ""}))
    with beside("hooked") as environment:
        assert version_of("hooked", environment) == "1.0"


def test_a_changed_wheel_replaces_its_overlay_once_that_is_idle(index, beside, tmp_path):
    def saved(code):
        name, data = wheel("mine", "1.0", {"mine.py": code}, requires=["library; extra == 'more'"])
        (tmp_path / name).write_bytes(data)
        return f"{tmp_path / name}[more]"

    code = "import library, mine; print(mine.X)"
    with beside(saved("X = 1")) as first, beside(saved("X = 2")) as second:
        assert (output_of(first, code), output_of(second, code)) == ("1", "2")
    with beside(saved("X = 3")):
        assert len(list(Store().entries()[0].overlays.iterdir())) == 1


def test_a_project_that_needs_torch_to_build_gets_the_environments_own(index, beside, tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    (project / "backend.py").write_text(BACKEND)
    table = '[build-system]\nrequires = ["torch"]\nbuild-backend = "backend"\nbackend-path = ["."]'
    (project / "pyproject.toml").write_text(table)
    with beside(str(project)) as environment:
        assert output_of(environment, "import built, torch; print(built.AGAINST == torch.__file__)") == "True"
    assert len(index.downloads("torch")) == 1


def test_a_project_that_no_python_of_the_release_suits_is_refused_before_any_download(
    index, beside, tmp_path
):
    (tmp_path / "pyproject.toml").write_text('[project]\nrequires-python = ">=3.99"')
    with pytest.raises(UnavailableError, match=r"torch 2\.2 on Python >=3\.99"), beside(str(tmp_path)):
        pass
    assert index.downloads("torch") == []


def test_paths_are_told_from_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "setup.py").touch()
    (tmp_path / "einops").mkdir()
    texts = ["einops", ".", ".[a,b]", f"x[c] @ {tmp_path.as_uri()}", "git+https://host.example/x@main", "./"]
    projects = [LocalPackage(tmp_path, extras) for extras in ("", "[a,b]", "[c]")]
    assert parse_requirements(texts) == ["einops", *projects, texts[4]]


@pytest.mark.parametrize(
    "text", ["", "a b", "a,b", "-e .", "--index-url=x", "a\n--pre", "./absent", "absent-1.whl", "a=1"]
)
def test_a_malformed_requirement_is_bad_usage(text):
    with pytest.raises(UsageError, match="--with"):
        parse_requirements([text])
