"""Runs that could look like a pass, or like the same, without being one."""

import json
import re
import shutil
import subprocess

import pytest

from platforms import linux
from samples import ROOT, judged, observe
from torchmatrix.environments.entries import interpreter_in

LIBRARY_CASE = "code: |\n  import mylib\n  mylib.f()\nexpect: {returns: 1}\n"


def interpreter_with(project, environment, name, value):
    """A virtual environment that sees the build's torch, and its own editable `mylib`."""
    folder = project.root / name
    subprocess.run(
        [environment.python, "-m", "venv", "--without-pip", "--system-site-packages", folder], check=True
    )
    [packages] = folder.glob("**/site-packages")
    (packages / "mylib.py").write_text(f"def f(): return {value}")
    return interpreter_in(folder)


@linux
def test_two_interpreters_are_two_columns(project, old_environment):
    project.case("f", LIBRARY_CASE)
    new, old = (interpreter_with(project, old_environment, *pair) for pair in (("new", 2), ("old", 1)))
    options = ["--python", new, "--python", old, "--python", old.with_name("python3")]
    assert project("run", *options).returncode == 1
    rows = project.rows()
    assert [(row["interpreter"].split("/")[-3], row["verdict"]) for row in rows] == [
        ("new", "fail"),
        ("old", "pass"),
    ]
    assert len({row["column"] for row in rows}) == 2
    assert "2 builds" in project("try", "cases/f.yaml", *options, fresh=True).stdout


def test_a_second_name_for_a_column_does_not_replace_its_failure(project, run):
    once = project.root / "once"
    project.case(
        "a",
        f"code: |\n  import os\n  os.mkdir({str(once)!r})\nfresh: true\nexpect: {{raises: FileExistsError}}",
    )
    assert run("--torch", "1.12.1").returncode == 1


def test_a_hang_is_stale_once_the_timeout_is_raised(project, run):
    text = "timeout: {}\ncode: import time; time.sleep(1.5); 1\nexpect: {{{}}}"
    project.case("hangs", text.format(0.2, "hangs: true"))
    project.case("slow", text.format(0.2, "returns: 1"))
    run()
    project.case("hangs", text.format(60, "hangs: true"))
    project.case("slow", text.format(60, "returns: 1"))
    assert [row["verdict"] for row in project.rows()] == ["error", "error"]
    run("--missing")
    assert [row["verdict"] for row in project.rows()] == ["fail", "pass"]
    project.case("slow", text.format(90, "returns: 1"))
    assert project.rows()[1]["verdict"] == "pass"
    project.case("slow", text.format(60, "returns: 1") + "\nrequires: json")
    assert project.rows()[1]["verdict"] == "error"


SOFTMAX = "code: torch.nn.functional.softmax(torch.ones(2))\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SOFTMAX + "expect: {succeeds: true, never_warns: UserWarnings}", "did you mean UserWarning"),
        (SOFTMAX + "expect: {succeeds: true, never_warns: deprecated}", "put any text under `match`"),
        (
            SOFTMAX
            + "setup: import logging; logging.captureWarnings(True)\n"
            + "expect: {succeeds: true, never_warns: UserWarning}",
            "Implicit dimension",
        ),
        (SOFTMAX + "env: {PYTHONWARNINGS: 'error:Implicit'}\nexpect: {succeeds: true}", "raises UserWarning"),
    ],
)
def test_never_warns_does_not_pass_where_the_code_warns(probe, text, reason):
    verdict = judged(probe, text).verdict
    assert verdict.kind == "fail"
    assert reason in verdict.reason


def test_a_required_module_warns_where_the_code_imports_it(project, old_environment):
    project.write("dep.py", "import warnings; warnings.warn('old', FutureWarning)")
    for name, code in (("imports", "import dep"), ("leaves-it", "pass")):
        project.case(
            name, f"requires: dep\ncode: {code}\nexpect: {{succeeds: true, never_warns: FutureWarning}}"
        )
    project("run", "--python", old_environment.python, env={"PYTHONPATH": "."})
    assert [row["verdict"] for row in project.rows()] == ["fail", "pass"]


def test_a_warning_that_the_code_catches_is_not_given(probe):
    code = (
        "import warnings\nwith warnings.catch_warnings(record=True) as caught: "
        "warnings.warn('mine')\nlen(caught)"
    )
    observation = observe(probe, code)
    assert (observation.value, observation.warnings) == (1, ())


def test_lint_refuses_a_check_that_cannot_fail(project):
    project.case("a", "code: '1'\nexpect:\n  succeeds: true\n  never_warns: Deprecation\n")
    project.case("b", "code: '1'\nexpect: {succeeds: true, never_warns: TorchDeprecationWarning}")
    done = project("lint")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert re.search(r"a.yaml:4: .* did you mean DeprecationWarning", done.stderr)


def test_a_pass_by_the_default_atol_alone_is_said(old_probe):
    verdict = judged(old_probe, "code: torch.finfo(torch.float32).eps\nexpect: {returns: 2.2e-16}").verdict
    assert (verdict.kind, "only by the default `atol`" in verdict.caveat) == ("pass", True)
    assert judged(old_probe, "code: '[1e-9, 1.0]'\nexpect: {returns: [0.0, 1.0]}").verdict.caveat is None


def test_a_key_with_a_slash_lends_no_tolerance_to_another(old_probe):
    code = "{'a': {'b': torch.tensor(1.0).double()}, 'a/b': torch.tensor(1.0).bfloat16()}"
    text = f'code: "{code}"\nexpect: {{returns: {{a: {{b: 1.01}}, a/b: 1.0}}}}'
    assert judged(old_probe, text).verdict.kind == "fail"


@pytest.mark.parametrize(
    ("setup", "verdict"),
    [
        ("device = 'cuda' if torch.cuda.device_count() > 99 else 'cpu'", "skipped"),
        ("device = torch.device('cpu')", "skipped"),
        ("device = torch.device(device)", "pass"),
    ],
)
def test_a_case_that_chooses_its_own_device_says_nothing_of_another(probe, setup, verdict):
    text = f'setup: "{setup}"\ncode: torch.ones(2, device=device).dim()\nexpect: {{returns: 1}}'
    assert judged(probe, text, "meta").verdict.kind == verdict
    assert judged(probe, text).verdict.kind == "pass"


def test_a_parameter_called_device_is_not_the_device(probe):
    text = "code: '(lambda device=None: torch.ones(1, device=device))().dim()'\nexpect: {returns: 1}"
    assert judged(probe, text, "meta").verdict.kind == "skipped"


def test_a_new_version_of_a_library_replaces_its_column(project, old_environment):
    python = interpreter_with(project, old_environment, "venv", 2)
    [packages] = python.parents[1].glob("lib/*/site-packages")
    project.case("f", LIBRARY_CASE)
    project.case("other", "code: '1'")
    (packages / "mylib-0.1.dist-info").mkdir()
    assert project("run", "--python", python).returncode == 1
    (packages / "mylib-0.1.dist-info").rename(packages / "mylib-0.2.dist-info")
    (packages / "mylib.py").write_text("def f(): return 1  # mended")
    assert project("run", "cases/f.yaml", "--python", python).returncode == 0
    rows = project.rows()
    assert [(row["packages"]["mylib"], row["verdict"]) for row in rows] == [("0.2", "pass"), ("0.2", "error")]
    assert "mylib 0.1 to 0.2" in rows[1]["reason"]


def test_a_page_of_the_users_is_not_replaced(project, run):
    project.case("a", "code: '1'")
    page = project.write("docs/index.html", "<title>Mine</title>")
    done = run("--out", "docs")
    assert (done.returncode, page.read_text(), list(page.parent.iterdir())) == (
        2,
        "<title>Mine</title>",
        [page],
    )


def test_the_last_table_is_down_while_a_run_goes_on(project, run):
    project.case("a", f"code: open({str(project.out / 'index.html')!r}).read()[-300:]")
    assert [run().returncode, run().returncode] == [0, 0]
    assert "was killed" in project.rows()[0]["value"]
    assert "was killed" not in (project.out / "index.html").read_text().partition("<script")[0]


def test_a_folder_that_cannot_be_written_gives_one_line(project, run):
    project.case("a", "code: '1'")
    done = run("--out", project.write("a file", "") / "results")
    assert (done.returncode != 0, done.stderr.count("\n")) == (True, 1)


def test_what_a_case_prints_is_no_workflow_command(project, run):
    project.case(
        "a",
        "code: |\n  import os\n  os.write(2, b'x\\n::error::y ##[error]z')\n  os.abort()\nexpect: "
        "{returns: 1}",
    )
    output = run().stdout
    assert "error::y" in output
    assert not re.search(r"^\s*::|##\[", output, re.MULTILINE)


def test_a_python_file_is_not_read_as_yaml(project):
    project.write("tests/api_tests.py", "def test_it():\n    assert 1: 2\n")
    done = project("run", "tests/api_tests.py")
    assert (done.returncode, "torchmatrix try tests/api_tests.py" in done.stderr) == (2, True)


def test_verbose_logs_each_command_and_process(project, run):
    project.case("a", "code: '1'")
    assert "boot.py" not in run().stderr
    log = run("--verbose").stderr
    assert re.search(r"\$ \S+python \S+boot.py serve", log)
    assert "a on 1.12.1+cpu on cpu: returns 1 (fork" in log


@pytest.mark.slow
def test_no_replay_also_runs_again_what_was_replayed(project, new_environment):
    for name in "ab":
        project.case(
            name, "code: torch.optim.SGD([torch.ones(1, requires_grad=True)], 1)\nexpect: {succeeds: true}"
        )
    assert "2 cells came from the warm replay" in project("run", "--torch=2.16").stdout
    project("run", "--torch=2.16", "--missing", "--no-replay")
    assert [row["isolation"] for row in project.rows()] == ["fork", "fork"]


def test_a_run_into_a_folder_of_format_1_continues_its_column(project, run, old_probe):
    shutil.copytree(ROOT / "tests/results/format-1", project.out)
    [path] = project.out.glob("1.12*")
    header, rest = path.read_text().split("\n", 1)
    here = old_probe.column()
    released = json.loads(header)
    released["column"] = {key: getattr(here, key) for key in released["column"]}
    path.write_text(f"{json.dumps(released)}\n{rest}")
    project.case("value", "params: {n: [1, 2]}\ncode: torch.zeros(n) / 0\nexpect: {succeeds: true}")
    assert run("cases/value.yaml").returncode == 0
    rows = [row for row in project.rows() if row["torch"]]
    assert {row["column"] for row in rows} == {here.name}
    assert [(row["case"], row["processor"], row["isolation"]) for row in rows[1:3]] == [
        ("error", None, None),
        ("value", here.processor, "fork"),
    ]
