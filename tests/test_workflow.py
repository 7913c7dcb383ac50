"""The reusable workflow's own commands, replayed. Its first step builds and installs the real wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from samples import ROOT, case_file
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.report.github import annotations
from torchmatrix.results.table import Results, Row

WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/matrix.yml").read_text())
INPUTS = {"torchmatrix": str(ROOT), "tiers": "short,gpu", "runner": "small", "cuda-runner": "", "pages": True}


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
            return re.sub(r"\$\{\{ (\w+)\.([\w-]+) \}\}", lambda found: contexts[found[1]][found[2]], text)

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
                for artifact in self.artifacts.glob(given["pattern"]):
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
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        }
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=work, env=os.environ | variables, capture_output=True, text=True)


def test_two_jobs_one_of_them_lost_and_the_catalogue_from_the_wheel(
    project, old_environment, tmp_path_factory
):
    project.write("pyproject.toml", '[tool.torchmatrix.tiers]\nshort = ["1.12", "2.6"]\ngpu = ["2.6+cuda"]')
    project.case("good", "code: '1'\nexpect: {returns: 1}")
    project.case("wrong", "code: '1'\nexpect:\n  returns: 2")
    runner = Runner(project.root, tmp_path_factory.mktemp("runner"))

    assert "2.6+cuda is left out" in runner.job("plan").stderr
    first, lost = json.loads(runner.output.read_text().removeprefix("matrix="))["include"]
    assert (first["build"], lost["build"], first["runner"]) == ("1.12", "2.6", "small")
    assert runner.job("cases", first).returncode == 1
    merged = runner.job("table")

    assert merged.returncode == 1
    failure, gap = merged.stdout.splitlines()
    assert failure.startswith("::error file=cases/wrong.yaml,line=2,")
    assert gap.startswith("::warning title=Not run%3A 2 cases on 2.6 on cpu::its CI job left no results")
    assert "left no results" in runner.summary.read_text()
    assert "left no results" in (runner.artifacts / "table/index.html").read_text()
    assert (runner.artifacts / "github-pages/artifact.tar").exists()
    rows = project.rows(*(runner.folder / "table-None/reports/jobs").iterdir())
    assert [(row["torch"], row["verdict"]) for row in rows] == [
        ("1.12.1", "pass"),
        (None, "error"),
        ("1.12.1", "fail"),
        (None, "error"),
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
