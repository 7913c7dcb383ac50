"""The reusable workflow's own commands, replayed. Its first step builds and installs the real wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import yaml

from platforms import linux
from samples import ROOT, case_file
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.report.github import annotations
from torchmatrix.results.table import Results, Row
from torchmatrix.running.jobs import LOST

WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/matrix.yml").read_text())
PUBLISH = yaml.safe_load((ROOT / ".github/workflows/publish.yml").read_text())
INPUTS = {"torchmatrix": str(ROOT), "tiers": "short,gpu", "runner": "small", "cuda-runner": "", "pages": True}
INPUTS |= {"working-directory": "my library", "site-artifact": "docs", "pages-folder": "torch"}


def _as_text(value):
    return str(value).lower() if isinstance(value, bool) else value


class Runner:
    """Runs `run` steps as they are written, and stands in for checkout and the artifact actions."""

    def __init__(self, repository, folder):
        self.repository, self.folder = repository, folder
        self.artifacts = folder / "artifacts"
        self.output, self.summary = folder / "output", folder / "summary"

    def job(self, name, matrix=None):
        work = self.folder / f"{name}-{(matrix or {}).get('name')}"
        contexts = {"inputs": INPUTS, "matrix": matrix}

        def fill(text):
            return re.sub(
                r"\$\{\{ (\w+)\.([\w-]+) \}\}", lambda found: _as_text(contexts[found[1]][found[2]]), text
            )

        for step in WORKFLOW["jobs"][name]["steps"]:
            action, given = step.get("uses", "").partition("@")[0], step.get("with", {})
            if action == "actions/checkout":
                shutil.copytree(self.repository, work)
            elif action == "actions/upload-artifact":
                source, target = work / given["path"], self.artifacts / fill(given["name"])
                target.mkdir(parents=True)
                if source.is_file():
                    shutil.copy(source, target)
                else:
                    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
            elif action == "actions/download-artifact":
                for artifact in self.artifacts.glob(given.get("pattern") or fill(given["name"])):
                    shutil.copytree(artifact, work / given["path"], dirs_exist_ok=True)
            elif "run" in step:
                variables = {key: fill(text) for key, text in (WORKFLOW["env"] | step.get("env", {})).items()}
                done = self._shell(step["run"], work, variables)
                assert done.returncode == 0 or step["name"].startswith(("Run", "Write")), done.stderr
        return done

    def _shell(self, script, work, variables):
        variables |= {"GITHUB_OUTPUT": str(self.output), "GITHUB_STEP_SUMMARY": str(self.summary)}
        variables |= {
            "RUNNER_TEMP": str(self.folder),
            "GITHUB_WORKSPACE": str(work),
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        }
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=work, env=os.environ | variables, capture_output=True, text=True)


@linux
@pytest.mark.slow
def test_two_jobs_one_of_them_lost_and_the_catalogue_from_the_wheel(
    project, old_environment, tmp_path_factory
):
    settings = (
        '[tool.torchmatrix.suite]\n[tool.torchmatrix.tiers]\nshort = ["1.12", "2.6"]\ngpu = ["2.6+cuda"]'
    )
    project.write("my library/pyproject.toml", settings)
    project.write(
        "pyproject.toml", '[tool.uv]\nexclude-newer = "2020-01-01"\nconstraint-dependencies = ["pydantic<2"]'
    )
    project.write("my library/cases/good.yaml", "code: '1'\nexpect: {returns: 1}")
    project.write("my library/cases/wrong.yaml", "code: '1'\nexpect:\n  returns: 2")
    saving = "save: open('x', 'w').write(str(id(torch)))\ncode: open('x').read() != str(id(torch))"
    project.write("my library/cases/saving.yaml", saving + "\nexpect: {returns: true}")
    project.write("my library/test_a.py", "import torch\ndef test_a():\n    torch.compile")
    runner = Runner(project.root, tmp_path_factory.mktemp("runner"))
    (runner.artifacts / "docs").mkdir(parents=True)
    (runner.artifacts / "docs/index.html").write_text("the project's own site")

    assert "2.6+cuda is left out" in runner.job("plan").stderr
    first, lost = json.loads(runner.output.read_text().splitlines()[0].removeprefix("matrix="))["include"]
    assert (first["build"], lost["build"], first["runner"]) == ("1.12", "2.6", "small")
    assert runner.job("saves", first).returncode == 0
    assert runner.job("cases", first).returncode == 1
    merged = runner.job("table")

    assert merged.returncode == 1
    failure, of_test, gap, unsaved, gap_of_tests = merged.stdout.splitlines()
    assert failure.startswith("::error file=my library/cases/wrong.yaml,line=2,")
    assert of_test.startswith("::error file=my library/test_a.py,line=3,")
    assert gap_of_tests.endswith("on 2.6 on cpu::" + LOST)
    assert gap.startswith("::warning title=Not run%3A 3 cases on 2.6 on cpu::its CI job left no results")
    assert unsaved.endswith("on 1.12.1+cpu on cpu::2.6 on cpu did not save: " + LOST)
    assert "left no results" in runner.summary.read_text()
    assert "left no results" in (runner.artifacts / "table/index.html").read_text()
    with tarfile.open(runner.artifacts / "github-pages/artifact.tar") as site:
        assert site.extractfile("./index.html").read() == b"the project's own site"
        assert b"left no results" in site.extractfile("./torch/index.html").read()
    rows = project.rows(*(runner.folder / "table-None/reports/jobs").iterdir())
    assert [(row["saved_by"], row["torch"]) for row in rows if row["verdict"] == "pass"][1:] == [
        ("1.12.1",) * 2
    ]
    assert [(row["torch"], row["verdict"]) for row in rows if row["case"] != "saving"] == [
        ("1.12.1", "pass"),
        (None, "error"),
        *[("1.12.1", "fail"), (None, "error")] * 2,
    ]

    # The installed wheel, far from any checkout, has the catalogue and the baseline.
    far, installed = tmp_path_factory.mktemp("far"), runner.folder / "host/bin/torchmatrix"
    done = subprocess.run(
        [installed, "run", "--torch=1.12", "-k", "non-leaf"], cwd=far, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, str(far / "reports/latest/index.html"))
    assert str(ROOT) not in done.stdout
    done = subprocess.run([installed, "since", "torch.newaxis"], cwd=far, capture_output=True, text=True)
    assert "2.4" in done.stdout


@linux
def test_publishing_to_a_branch_adds_one_file_and_keeps_the_rest(project):
    [step] = [each for each in PUBLISH["jobs"]["publish"]["steps"] if "run" in each]
    project.write("table/index.html", "the table")
    git = "git -c user.name=test -c user.email=test@example.com"
    script = f"""
        git init -q --bare origin && git clone -q origin work && cd work
        echo docs > index.html && git add . && {git} commit -qm docs
        git push -q origin HEAD:refs/heads/site
        for BRANCH in site site new; do (
        {step["run"]}
        ) >&2; done
        for branch in site new; do git -C ../origin ls-tree -r --name-only $branch; done
    """
    variables = os.environ | {"RUNNER_TEMP": str(project.root), "FOLDER": "-a b"}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=project.root, env=variables, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["-a b/index.html", "index.html", "-a b/index.html"], done.stderr


def test_a_cuda_job_gets_the_cuda_runner_and_both_devices(project):
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["2.6+cuda"]')
    [job] = json.loads(project("matrix", "--cuda-runner", "gpu").stdout)["include"]
    assert (job["runner"], job["device"]) == ("gpu", "cpu,cuda")
    assert [project("matrix", *more).returncode for more in ([], ["--tier", "none"])] == [2, 2]


@pytest.mark.parametrize("count", [1, 30])
def test_text_stays_text_in_workflow_commands_and_none_is_dropped_unsaid(count):
    file = case_file("code: x", "a,b::c")
    cells = [Cell(file.id, Observation(reason=f"{number}%\r\n::stop-commands::x")) for number in range(count)]
    rows = [Row.judged(file, file.case.variants[0], Column("cpu", request="2.6"), cell) for cell in cells]
    lines = "\n".join(annotations(Results(rows))).splitlines()
    assert lines[0] == "::warning title=Not run%3A a%2Cb%3A%3Ac on 2.6 on cpu::0%25%0D%0A::stop-commands::x"
    assert len(lines) == min(count, 10)
    assert count == 1 or "21 more" in lines[-1]
