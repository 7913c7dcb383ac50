import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.config import load_project
from torchmatrix.errors import UsageError
from torchmatrix.metadata.project import Metadata
from torchmatrix.metadata.readers import read_requirements


@pytest.mark.parametrize(
    ("files", "where"),
    [
        (
            {
                "pyproject.toml": '[project]\nkeywords = ["torch"]\n'
                'dependencies = [\n"torchx",\n"Torch >= 2.1",\n]'
            },
            "pyproject.toml:5",
        ),
        (
            {"pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.9"\ntorch = {version = "^2.1"}'},
            "pyproject.toml:3",
        ),
        (
            {
                "pyproject.toml": '[tool.setuptools.dynamic]\ndependencies = {file = "a.txt"}',
                "a.txt": "\ntorch>=2.1",
            },
            "a.txt:2",
        ),
        ({"pyproject.toml": '[project.optional-dependencies]\ngpu = ["torch>=2.1"]'}, "pyproject.toml:2"),
        ({"setup.cfg": "[options]\ninstall_requires = file: a.in", "a.in": "torch>=2.1"}, "a.in:1"),
        (
            {
                "setup.py": "with open('a.txt') as f:\n  A = f.read().split()\nsetup(install_requires=A)",
                "a.txt": "torch>=2.1",
            },
            "a.txt:1",
        ),
        ({"setup.cfg": "[options]\ninstall_requires =\n  numpy\n  torch>=2.1 # why"}, "setup.cfg:4"),
        ({"setup.py": "setup(\n  keywords=['torch'],\n  install_requires=['torch>=2.1'])"}, "setup.py:3"),
        ({"setup.py": "A = ['numpy']\nA += ['torch>=2.1']\nsetup(install_requires=A + [])"}, "setup.py:2"),
        ({"setup.py": "A = []\nA.append('torch>=2.1')\nsetup(install_requires=A)"}, "setup.py:2"),
        (
            {"setup.py": "setup(install_requires=open('r/a.txt').readlines())", "r/a.txt": "torch>=2.1"},
            "r/a.txt:1",
        ),
        ({"requirements.txt": "--index-url https://host.example\ntorch==2.1.0+cpu"}, "requirements.txt:2"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_requirement_of_torch_is_found_with_its_line(project, files, where, encoding):
    for name, text in files.items():
        project.write(name, "").write_text(text, encoding, newline="\r\n")
    metadata = Metadata(project.root)
    [declared] = metadata.torch
    assert f"{declared.path.relative_to(project.root)}:{declared.line}" == where
    assert (metadata.admits("2.0.1"), metadata.admits("2.1.0")) == (False, True)


NAMES = st.from_regex(r"[a-z]{1,6}(\[x\])?(>=[1-9])?( ; python_version < '3.9')?", fullmatch=True)
DRESSES = st.sampled_from(
    ["{}", "  {}  # why \\", "{} \\\n  --hash=sha256:00 \\\n  --hash=sha256:11", "# no\n\n{}", "-c c.txt\n{}"]
)


@given(st.lists(st.tuples(NAMES, DRESSES), max_size=6), st.sampled_from(["utf-8", "utf-16"]))
def test_a_requirements_file_gives_its_requirements_however_they_are_dressed(
    tmp_path_factory, entries, encoding
):
    path = tmp_path_factory.getbasetemp() / "requirements.txt"
    text = "\n".join(dress.format(name) for name, dress in entries)
    path.write_text(text, encoding)
    found = read_requirements(path)
    assert [each.text for each in found] == [name for name, _ in entries]
    assert all(each.text in text.split("\n")[each.line - 1] for each in found)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("requirements.txt", "a\n-r gone.txt", "requirements.txt:2: gone.txt does not exist"),
        ("setup.py", "\nsetup(", "setup.py:2: "),
        ("setup.cfg", "a = 1", "setup.cfg', line: 1"),
        ("pyproject.toml", "\n[project", "pyproject.toml is not valid TOML: .*"),
        ("pyproject.toml", "[project]\ndependencies = 'torch'", "pyproject.toml:2: .* must be a list"),
    ],
)
def test_a_bad_file_is_refused_by_name(project, name, text, message):
    project.write(name, text)
    with pytest.raises(UsageError, match=message):
        Metadata(project.root).admits("2.6.0")


@pytest.mark.parametrize(
    ("text", "admitted"),
    [
        ('[project]\ndependencies = ["torch>=2.0", "torch!=2.1.0"]', [False, True, False]),
        ('[tool.poetry.dependencies]\ntorch = "~1.13 || ~2.1"', [True, False, True]),
    ],
)
def test_requirements_hold_together_and_alternatives_apart(project, text, admitted):
    project.write("pyproject.toml", text)
    assert list(map(Metadata(project.root).admits, ["1.13.1", "2.0.1", "2.1.0"])) == admitted


def test_poetrys_alternatives_do_not_contradict_each_other(project):
    project.write(
        "pyproject.toml",
        """
        [tool.poetry.group.test.dependencies]
        pytest = "^7 || ^8"
        six = [{version = "1.15.0", python = "<3.10"}, {version = "^1.16", python = "^3.10"}]
        """,
    )
    requirements = [each.requirement for each in Metadata(project.root).group("test")]
    on_311 = [
        each
        for each in requirements
        if not each.marker or each.marker.evaluate({"python_full_version": "3.11.2"})
    ]
    assert [each.name + str(each.specifier) for each in on_311] == ["pytest>=7", "six==1.*,>=1.16"]


def test_a_pyproject_that_is_not_utf_8_is_refused_and_not_guessed_at(project):
    (project.root / "pyproject.toml").write_bytes('[tool.torchmatrix]\nwith = ["./café"]'.encode("latin-1"))
    with pytest.raises(UsageError, match="is not valid TOML"):
        load_project(project.root)
