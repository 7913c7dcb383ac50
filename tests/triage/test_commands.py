"""`torchmatrix try` and `bisect`, on real releases."""

import json

import pytest

from platforms import old_cuda_build
from torchmatrix.model.build import Build
from torchmatrix.triage.stored_builds import StoredBuilds
from torchmatrix.triage.subject import Subject

REPORT = '''\
"""Floor division of a negative number."""
import torch

print("torch", torch.__version__, object())
print((torch.tensor([-9, 9]) // 4).tolist())
'''

pytestmark = pytest.mark.torch


@pytest.mark.slow
def test_a_script_that_prints_becomes_a_case_that_passes(project):
    done = project("try", "-", "--torch", "1.12,2.16", "--save", "cases/floor.yaml", input=REPORT)
    assert done.returncode == 0, done.stderr
    old, new = done.stdout.split("2.16.0: the value changes\n")
    assert "  prints [-2, 2]\n  warns UserWarning: __floordiv__ is deprecated" in old
    assert "  prints [-3, 2]\n  may not be torch's doing: Python 3.9" in new
    assert "history is not the script's" not in done.stderr
    assert project("run", "--torch", "1.12,2.16", "-n", "0").returncode == 0
    assert [(row["verdict"], row["value"]) for row in project.rows()] == [
        ("pass", ["torch <torch version> <object object at <address>>", last])
        for last in ("[-2, 2]", "[-3, 2]")
    ]


def test_a_case_runs_each_variant_and_a_missing_build_exits_with_3(project, old_environment):
    path = project.case(
        "ends", "params: {how: [abort, getpid]}\ncode: getattr(__import__('os'), how)() > 0\n"
    )
    pythons = ["--python", old_environment.python, "--python", project.root / "absent"]
    done = project("try", path, *pythons, "--format", "json")
    assert done.returncode == 3
    crash, works = (history["ranges"] for history in json.loads(done.stdout)["histories"])
    assert (crash[0]["behaviours"][0]["signal"], works[0]["behaviours"][0]["value"]) == ("SIGABRT", True)
    assert (works[1]["behaviours"], works[1]["builds"][0]["torch"]) == ([], None)
    assert "absent" in works[1]["not_run"]


def test_a_flaky_script_is_shown_so_and_is_not_saved(project):
    code = "import os; os.urandom(8).hex()"
    done = project("try", "-c", code, "--torch", "1.12", "--repeat", "2", "--save", "chance.yaml")
    assert (done.returncode, done.stdout.count("flaky, in 1 of 2 runs")) == (3, 2)
    assert not (project.root / "chance.yaml").exists()


def test_bisect_exits_with_2_where_the_ends_agree(project):
    done = project("bisect", "-c", "torch.ones(1)", "--good", "1.12", "--bad", "2.16", "--repeat", "1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "both ends agree" in done.stderr


def test_the_store_gives_a_build_in_the_environment_asked_for(old_probe):
    column = old_probe.column()
    builds = StoredBuilds(Subject.from_code("torch.ones(1)", "bug.py"), "cpu", 1)
    assert (1, 12, 1) in builds.stored(None, like=column)
    (trial,) = builds.run(Build("1.12.1"), like=column)
    assert (trial.column, trial.runs[0].value) == (column, [1.0])
    assert builds.between((1, 13, 1), (2, 0, 1)) == [(1, 13, 1), (2, 0, 0), (2, 0, 1)]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["try", "absent.py"], "absent.py does not exist"),
        (["try", "bug.py", "-c", "1"], "give one of them"),
        (["try", "bug.py", "--timeout", "nan"], "out of range"),
        (["try", "bug.py", "--save", "taken.yaml"], "taken.yaml exists"),
        (["try", "taken.yaml", "--save", "new.yaml"], "is a case already"),
        (["bisect", "bug.py", "--good", "2.6", "--bad", "2.6"], "the ends agree"),
    ],
)
def test_bad_usage_runs_nothing(project, arguments, error):
    project.write("bug.py", REPORT)
    taken = project.write("taken.yaml", "code: '1'\n")
    done = project(*arguments)
    assert (done.returncode, taken.read_text()) == (2, "code: '1'\n")
    assert error in done.stderr
    assert "Running" not in done.stderr


@old_cuda_build
def test_bisect_ends_on_two_builds_that_differ(project):
    code = "{3: torch.full((3, 224, 224), int(torch.version.cuda is None))}"
    done = project("bisect", "-c", code, "--good", "1.12+cpu", "--bad", "1.12+cuda", "--repeat", "1")
    assert done.returncode == 0, done.stderr
    assert "the value changes between two builds of 1.12.1" in done.stdout
    assert "<Tensor from 0 to 0" in done.stdout


def test_a_child_of_a_latin_1_script_reads_it_as_python_would(project):
    text = (
        "# coding: latin-1\nimport multiprocessing\ndef word(_): return 'café'\nif __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool: print(pool.map(word, [0]))\n"
    )
    (project.root / "latin.py").write_bytes(text.encode("latin-1"))
    assert "prints ['café']" in project("try", "latin.py", "--torch", "1.12").stdout


def test_a_script_that_lacks_a_package_is_not_saved(project):
    done = project("try", "-c", "import no_such_library", "--torch", "1.12", "--save", "lacking.yaml")
    assert (done.returncode, (project.root / "lacking.yaml").exists()) == (3, False)
    assert "install its package with --with" in done.stderr
