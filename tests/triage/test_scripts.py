"""`try` on scripts as people have them: arguments, files, notebooks, logs, and what varies by itself."""

import json

import pytest

from torchmatrix.errors import UsageError
from torchmatrix.model.observation import Place
from torchmatrix.triage.subject import Subject

TRAINING = """\
import argparse, logging, os, time
import numpy
numpy.random.seed(42)
import torch
from model import divide
parser = argparse.ArgumentParser()
parser.add_argument("--by", type=int, required=True)
by = parser.parse_args().by
logging.basicConfig(level=logging.INFO)
print(numpy.random.rand(), "took", time.time() % 100, torch.ones(1).data_ptr())
for step in range(3000):
    print("step", step, "loss 0.12345678 and a good deal of other text")
logging.info("got %s", divide(int(open("data.txt").read()), by))
print("final", divide(-9, by))
"""


def notebook(*cells):
    listed = [
        {"cell_type": "markdown", "source": "# Notes"},
        *({"cell_type": "code", "source": c} for c in cells),
    ]
    return json.dumps({"cells": listed, "nbformat": 4})


@pytest.mark.torch
@pytest.mark.slow
def test_a_script_with_arguments_a_sibling_data_and_a_long_log(project):
    project.write("job/train.py", TRAINING)
    project.write("job/model.py", "import torch\ndef divide(a, b): return (torch.tensor(a) // b).item()\n")
    project.write("data/data.txt", "-5")
    done = project("try", "job/train.py", "--torch", "1.12,2.16", "--cwd", "data", "--", "--by", "4")
    old, new = done.stdout.split("2.16.0: the value changes\n")
    assert "prints 0.3745401188473625 took" in old
    assert "logs INFO:root:got -1\n" in old
    assert (
        "with 1 change:\n    - line 3002: final -2\n    + line 3002: final -3\n  logs INFO:root:got -2\n"
        in new
    )
    assert "masked: 1 time and 1 address" in new

    done = project("try", "job/train.py", "--torch", "1.12", "--", "--by", "4")
    assert "at job/train.py:13: logging.info(" in done.stdout
    assert "unless --cwd names" in done.stdout
    done = project("try", "job/train.py", "--torch", "1.12")
    assert "logs train.py: error: the following arguments are required: --by" in done.stdout


@pytest.mark.torch
def test_unseeded_numbers_are_unstable_and_no_change(project):
    project.write("draw.py", "import random\nprint('drew', random.SystemRandom().random())\n")
    done = project("try", "draw.py", "--torch", "1.12,1.13", "--format", "json")
    (only,) = json.loads(done.stdout)["histories"][0]["ranges"]
    assert (only["change"], only["unstable"]) == (None, 1)
    done = project("bisect", "draw.py", "--good", "1.12", "--bad", "1.13")
    assert done.returncode == 3
    assert "agree but for numbers that are unstable" in done.stderr


@pytest.mark.torch
def test_a_missing_gpu_is_not_run(project):
    done = project("try", "-c", "torch.ones(2).cuda()", "--torch", "1.12+cpu")
    assert done.returncode == 3
    assert "not run: it needs a GPU" in done.stdout


@pytest.mark.torch
def test_a_notebook_prints_what_its_cells_show(project):
    cells = [
        "%matplotlib inline\nimport torch",
        "torch.tensor(3) / 2",
        "torch.ones(1);",
        "x = 1\ndisplay(x)\nx.no",
    ]
    project.write("nb.ipynb", notebook(*cells))
    done = project("try", "nb.ipynb", "--torch", "1.12")
    assert "nb.ipynb:cell 2:1: leaving out %matplotlib inline" in done.stderr
    assert done.stdout.endswith("  at nb.ipynb:cell 5:3: x.no\n  prints tensor(1.5000)\n  prints 1\n")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (notebook("x = 1\n%cd data"), "nb.ipynb:cell 2:2: only IPython can run %cd data"),
        (notebook("1", "%%bash\nls"), "nb.ipynb:cell 3:1: only IPython can run %%bash"),
        (notebook("1\nx = ("), "nb.ipynb:cell 2:2: syntax error"),
        ("print(1)", "nb.ipynb is not a notebook"),
        (notebook(), "has no code"),
    ],
)
def test_a_notebook_that_can_not_be_run_says_where(project, text, error):
    with pytest.raises(UsageError, match=error):
        Subject.from_path(project.write("nb.ipynb", text))


def test_a_line_of_a_sibling_is_named_from_where_the_user_stands(project, monkeypatch):
    monkeypatch.chdir(project.root)
    subject = Subject.from_path(project.write("job/train.py", "import torch").relative_to(project.root))
    assert str(subject.located(Place("../lib/net.py", 3))) == "lib/net.py:3"


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--cwd", "absent"], "--cwd absent is not a folder"),
        (["--exact", "--rtol", "0.1"], "give one of them"),
        (["--atol", "-1"], "out of range"),
        (["--test", "test_a.py"], "give one of them"),
        (["--group", "test"], "are for a test"),
        (["--cwd", ".", "--save", "new.yaml"], "a case stands alone"),
    ],
)
def test_bad_options_run_nothing(project, arguments, error):
    done = project("try", project.write("bug.py", "print(1)"), *arguments)
    assert (done.returncode, error in done.stderr, "Running" in done.stderr) == (2, True, False)


@pytest.mark.torch
def test_runs_that_change_their_shared_folder_are_warned_of(project):
    project.write("make.py", "import os\nos.mkdir('run1')\n")
    assert (
        "share their folder, and changed run1"
        in project("try", "make.py", "--cwd", ".", "--torch", "1.12").stderr
    )
