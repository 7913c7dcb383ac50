from contextlib import chdir

import pytest

from torchmatrix.config import load_project
from torchmatrix.environments import Store
from torchmatrix.errors import UsageError
from torchmatrix.model.observation import Observation
from torchmatrix.suite.builds import choose_targets
from torchmatrix.suite.definition import Suite

PACKAGE = '[project]\nname = "mine"\nversion = "1"\n'


def suite_in(folder, *arguments, **options):
    with chdir(folder):
        return Suite.of(load_project(), arguments, **options)


def first_needs(project, *arguments, added=(), **options):
    needs = suite_in(project.root, *arguments, **options).needs(added)[0]
    return needs.project and needs.project.removeprefix(str(project.root)), set(needs.requirements) - {
        "pytest"
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"pyproject.toml": PACKAGE + '[dependency-groups]\ndev = ["ruff"]'}, ("", {"ruff"})),
        (
            {
                "pyproject.toml": PACKAGE + '[dependency-groups]\ndev = ["ruff"]\nbase = ["a"]\n'
                'test = ["torchvision>=0.18", {include-group = "base"}]'
            },
            ("", {"a", "torchvision"}),
        ),
        (
            {
                "pyproject.toml": PACKAGE
                + "[project.optional-dependencies]\ndev = []\ntests = []\nfull = []\ndocs = []"
            },
            ("[full,tests]", set()),
        ),
        ({"setup.py": "setup(extras_require=dict(testing=['a']))"}, ("[testing]", set())),
        ({"setup.py": "", "setup.cfg": "[options.extras_require]\ndev =\n  a"}, ("[dev]", set())),
        (
            {
                "setup.py": "",
                "requirements/test.txt": "-e .[x]\n-r base.txt\ntorch==2.9.1",
                "requirements/base.txt": "a",
            },
            ("[x]", {"a", "torch"}),
        ),
        (
            {"requirements.txt": "einops", "pytest.ini": "[pytest]\naddopts = -nauto --cov=a"},
            (None, {"einops", "pytest-xdist", "pytest-cov"}),
        ),
        (
            {"pyproject.toml": PACKAGE + '[tool.poetry.group.test.dependencies]\na = "^1.2"'},
            ("", {"a>=1.2,==1.*"}),
        ),
        ({"pyproject.toml": PACKAGE + '[tool.pytest]\nrequired_plugins = ["pytest-x"]'}, ("", {"pytest-x"})),
    ],
)
def test_the_usual_places_of_test_dependencies_need_no_settings(project, files, expected):
    for name, text in files.items():
        project.write(name, text)
    assert first_needs(project) == expected


def test_options_replace_the_usual_names_and_the_project_is_installed_once(project):
    project.write(
        "pyproject.toml",
        PACKAGE
        + '[project.optional-dependencies]\nall = []\nx = []\n[dependency-groups]\ntest = ["a"]\nci = ["b"]',
    )
    assert first_needs(project, "-n", "2", groups=["ci"], extras=[""], added=[f"{project.root}[x]", "c"]) == (
        "[x]",
        {"b", "c", "pytest-xdist"},
    )
    with pytest.raises(UsageError, match="no dependency group 'cl'; use one of ci, test"):
        first_needs(project, groups=["cl"])
    with pytest.raises(UsageError, match="no extra 'y'"):
        first_needs(project, extras=["y"])


def test_what_is_not_essential_is_given_up_in_turn(project):
    project.write(
        "pyproject.toml",
        PACKAGE
        + '[project.optional-dependencies]\nall = []\n[dependency-groups]\ntest = ["pytest>=9", "a>=1"]',
    )
    attempts = [
        (needs.project[-5:] == "[all]", needs.requirements[:2]) for needs in suite_in(project.root).needs()
    ]
    assert attempts == [
        (True, ("pytest>=9", "a>=1")),
        (False, ("pytest>=9", "a>=1")),
        (False, ("pytest", "a>=1")),
    ]


def test_a_path_typed_in_a_folder_below_means_what_it_means_there(project):
    project.write("setup.py", "")
    suite = suite_in(project.write("tests/test_a.py", "").parent, "test_a.py::test_b", "-k", "a")
    assert (suite.root, suite.settings.args) == (project.root, ("tests/test_a.py::test_b", "-k", "a"))


def test_options_add_to_the_configured_arguments_and_a_path_replaces_them(project):
    project.write("pyproject.toml", '[tool.torchmatrix.suite]\nargs = ["unit"]')
    project.write("slow/test_a.py", "")
    assert suite_in(project.root, "-k", "slow").settings.args == ("unit", "-k", "slow")
    assert suite_in(project.root, "-x", "slow").settings.args == ("-x", "slow")
    project.write("data/a.txt", "")
    assert suite_in(project.root, "--data", "data").settings.args == ("unit", "--data", "data")
    typed = suite_in(
        project.root / "slow", "--ignore", "test_a.py", "--deselect=test_a.py::a", "."
    ).settings.args
    assert typed == ("--ignore", "slow/test_a.py", "--deselect=slow/test_a.py::a", "slow")


def test_a_result_is_kept_for_a_run_that_only_chooses_other_tests(project):
    project.write("test_a.py", "")
    choosing = ["-k", "a", "-x", "-n2", "--deselect=b", "test_a.py::a"]
    manners = [
        suite_in(project.root, *words).manner_for(Observation())
        for words in ([], choosing, ["-W", "error"], ["--runslow"])
    ]
    assert (manners[0] == manners[1], len(set(manners))) == (True, 3)
    for outcome, kinds in (("returns", 1), ("hangs", 2)):
        assert (
            len({suite_in(project.root, timeout=limit).manner_for(Observation(outcome)) for limit in (1, 2)})
            == kinds
        )


def test_a_project_within_one_that_has_settings_is_its_own(project):
    project.write("pyproject.toml", '[tool.torchmatrix.suite]\nargs = ["unit"]')
    inner, tests = project.write("inner/setup.py", "").parent, project.write("unit/pytest.ini", "").parent
    assert [(suite.root, suite.settings.args) for suite in map(suite_in, (inner, tests))] == [
        (inner, ()),
        (project.root, ("unit",)),
    ]


def test_a_project_that_cannot_be_built_still_gets_its_extras(project):
    project.write(
        "pyproject.toml", PACKAGE + '[project.optional-dependencies]\nx = ["b"]\ntest = ["a", "mine[x]"]'
    )
    suite = suite_in(project.root)
    assert set(suite.unbuilt(suite.needs()[0]).requirements) == {"pytest", "a", "b"}


def test_an_accepted_failure_is_an_expected_one(project):
    project.write("pyproject.toml", '[tool.torchmatrix.suite]\naccept = ["a.py::test_b", "c.py"]')
    names = ["a.py::test_b", "a.py::test_b[1]", "c.py::C::test_d", "a.py::test_bb"]
    assert [suite_in(project.root).judged(name, "failed") for name in names] == [*["xfailed"] * 3, "failed"]


def test_the_default_results_folder_is_hidden_where_setuptools_would_take_it_for_a_package(project):
    project.write("pyproject.toml", PACKAGE)
    hidden = suite_in(project.root).results
    hidden.mkdir(parents=True)
    assert hidden == load_project(project.root).results == project.root / ".reports/latest"


def test_the_fingerprint_follows_the_code_and_not_its_line_ends_or_what_tests_write(project):
    code = project.write("library.py", "a\nb")
    first = suite_in(project.root).fingerprint
    code.write_bytes(b"a\r\nb")
    for name in ("out.log", ".venv/a.py", "env/pyvenv.cfg", "env/a.py"):
        project.write(name, "")
    assert suite_in(project.root).fingerprint == first
    code.write_text("a\nc")
    assert suite_in(project.root).fingerprint != first


@pytest.mark.parametrize(
    ("requirement", "builds"),
    [
        ("torch>=1.10", "1.12 2.6 2.16"),
        ("torch>=2.3", "2.3 2.6 2.16"),
        ("torch>=2.4.1,<2.9", "2.4.1 2.6 2.8"),
        ("torch==2.6.0", "2.6"),
    ],
)
def test_the_default_builds_keep_within_the_projects_requirement(project, requirement, builds):
    project.write("pyproject.toml", f'{PACKAGE}dependencies = ["{requirement}"]')
    targets, _ = choose_targets(load_project(project.root), suite_in(project.root), Store(), None, None, None)
    assert [target.build for target in targets] == builds.split()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("arg = []", "unknown key `arg`.*did you mean `args`"),
        ('args = "-n 2"', "must be a list"),
        ("timeout = true", "seconds"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(project, setting, message):
    project.write("pyproject.toml", f"[tool.torchmatrix.suite]\n\n{setting}")
    with pytest.raises(UsageError, match=f"pyproject.toml:3: .*{message}"):
        load_project(project.root)
