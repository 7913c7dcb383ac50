import io
import sys

import pytest

from torchmatrix.errors import UsageError
from torchmatrix.triage.subject import Subject, read_script


@pytest.mark.parametrize(
    ("code", "inline", "stands_alone"),
    [
        ("import torch\ntorch.ones(1)", True, True),
        ("from torch import nn\nnn.ReLU()", True, True),
        (
            "import os\nos.environ['A'] = '1'\nimport torch.nn\ndevice = 'cpu'\ntorch.ones(1, device=device)",
            False,
            True,
        ),
        ("import some_library", False, True),
        ("1 + 1", True, False),
        ("torch.ones(1)", False, False),
        ("import torch\ntorch.ones(1, device=device)", False, False),
    ],
)
def test_names_are_defined_only_for_code_that_needs_them(code, inline, stands_alone):
    assert Subject.from_code(code, "bug.py", inline=inline).stands_alone == stands_alone


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import torch\n>>> torch.ones(1)", r"bug.py:2: syntax error .* remove the prompts"),
        ("\nreturn 1", r"bug.py:2: syntax error .* correct the Python"),
        ("# only this\n", "has no code"),
    ],
)
def test_what_is_not_a_script_is_refused(code, error):
    with pytest.raises(UsageError, match=error):
        Subject.from_code(code, "bug.py")


def test_a_script_is_not_labelled_with_a_device_that_it_never_touches():
    Subject.from_code("import torch\ntorch.ones(1).cuda()", "bug.py").check_device("cuda")
    Subject.from_code("torch.ones(1, device=device)", "bug.py").check_device("cuda")
    with pytest.raises(UsageError, match="would not touch cuda"):
        Subject.from_code("import torch\ntorch.ones(1)", "bug.py").check_device("cuda")


def test_encodings():
    text = "# coding: latin-1\n'é'\n"
    for data in (text.encode("latin-1"), text.replace("\n", "\r\n").encode("utf-16")):
        assert read_script(io.BytesIO(data), "bug.py") == text
    with pytest.raises(UsageError, match="save it as UTF-8"):
        read_script(io.BytesIO(b"\n\n'\xe9'"), "bug.py")


def test_printing_a_devices_name_is_not_using_it():
    code = 'import torch\ndevice = "cpu"\nprint(torch.ones(1, device=device), "metadata", "meta")'
    with pytest.raises(UsageError, match="would not touch meta"):
        Subject.from_code(code, "bug.py").check_device("meta")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "model.pt").open("wb") as file:
        file.truncate(3 << 30)
    with pytest.raises(UsageError, match="over the limit"):
        Subject.from_path(tmp_path / "model.pt")


def test_a_syntax_error_names_the_python_that_saw_it():
    with pytest.raises(UsageError, match=rf"this is how 3\.{sys.version_info[1]} reads it"):
        Subject.from_code("future syntax", "bug.py")
