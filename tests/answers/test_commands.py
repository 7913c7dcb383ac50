import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from report.samples import case, gap
from samples import column
from torchmatrix.answers.commands import case_command, column_options
from torchmatrix.cases.discovery import load_cases


@pytest.mark.parametrize(
    ("place", "request_", "options"),
    [
        (column("2.6.0", "cu124", "cuda"), "2.6+cuda", "--torch 2.6.0+cu124 --device cuda"),
        (column("2.17.0.dev20261224"), "nightly", "--torch nightly+cpu"),
        (column("2.6.0", source="local"), "my env/bin/python", "--python 'my env/bin/python'"),
        (gap("2.6+cpu"), "2.6+cpu", "--torch 2.6+cpu"),
        (gap("venv/python"), "venv/python", "--python venv/python"),
    ],
)
def test_the_options_name_the_build_that_was_measured(place, request_, options):
    assert column_options(place, request_).text == options


def test_other_packages_are_pinned_and_a_local_one_is_never_taken_from_the_index():
    place = column("2.6.0", packages={"torch-metrics": "1.2.0", "mylib": "0.1"})
    found = column_options(place, "2.6 with Torch_Metrics[a, b]>=1, <2, mylib (local), .[test]")
    assert shlex.split(found.text)[2:] == ["--with", "Torch_Metrics[a,b]==1.2.0", "--with", ".[test]"]
    assert "mylib (local)" in found.caveat


def test_a_path_is_one_argument_and_no_option():
    file = replace(case(), path=Path("-it's $HOME; a.yaml"))
    assert shlex.split(case_command(file)) == ["torchmatrix", "run", "./-it's $HOME; a.yaml"]


def test_a_case_of_the_catalogue_goes_by_its_id():
    [file] = load_cases([Path("optim/optim-non-leaf-scaled")])
    assert case_command(file) == "torchmatrix run optim/optim-non-leaf-scaled"
