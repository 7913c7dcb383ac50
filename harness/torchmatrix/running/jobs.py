"""A project's matrix as CI jobs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.cases.discovery import load_cases
from torchmatrix.config import Project
from torchmatrix.console import say
from torchmatrix.environments import expand_builds
from torchmatrix.errors import UsageError
from torchmatrix.files import SUITE_FOLDER
from torchmatrix.model.case import CaseFile
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Plan
from torchmatrix.results.suite_rows import plan_suite
from torchmatrix.running.options import Options
from torchmatrix.running.plan import choose, plan_of
from torchmatrix.running.target import targets_for

LOST = "its CI job left no results: it died, was cancelled or never started; run the job again"


@dataclass(frozen=True)
class Job:
    name: str
    """Fit for an artifact or a folder."""
    build: str
    device: str
    runner: str
    cases: bool = True
    suite: bool = False
    """Whether it runs the cases, and the project's own tests."""
    saves: bool = False
    """Whether a case has `save`, so that every build must save before any loads."""


def jobs_of(project: Project, tiers: Sequence[str], runner: str, cuda_runner: str) -> list[Job]:
    """Make a job for each build of the tiers, or else of `builds`. A CUDA build needs a GPU runner."""
    for tier in tiers:
        if tier not in project.tiers:
            known = f"use one of {', '.join(project.tiers)}, or " if project.tiers else ""
            raise UsageError(f"there is no tier {tier!r}; {known}define it in [tool.torchmatrix.tiers]")
    saves = project.runs_cases and any(file.case.save for file in load_cases(project.cases, project.cases))
    jobs, runs = [], (project.runs_cases, project.suite is not None, saves)
    for build in expand_builds([name for tier in tiers for name in project.tiers[tier]] or project.builds):
        name = re.sub(r"[^\w.+-]", "-", str(build))
        if not build.is_cuda:
            jobs.append(Job(name, str(build), "cpu", runner, *runs))
        elif cuda_runner:
            jobs.append(Job(name, str(build), "cpu,cuda", cuda_runner, *runs))
        else:
            say(f"{build} is left out: there is no CUDA runner")
    return jobs


def write_plan(project: Project, jobs: Sequence[Job], out: Path) -> None:
    """Write every job's cells as not run, so that the merged results show what a dead job owed."""
    for devices in dict.fromkeys(job.device for job in jobs):
        targets = targets_for(project, [job.build for job in jobs if job.device == devices])
        if project.runs_cases:
            selection = choose(load_cases(project.cases, project.cases), Options())
            plan = plan_of(selection, targets, Options(devices=tuple(devices.split(","))))
            _write_as_lost(Folder(out), plan, list(selection))
        if project.suite:
            plan = plan_suite(project.suite.args, [target.name for target in targets], devices.split(","))
            _write_as_lost(Folder(out / SUITE_FOLDER), plan, [])


def _write_as_lost(folder: Folder, plan: Plan, cases: Sequence[CaseFile]) -> None:
    with folder.run(plan, cases) as journal:
        for request in plan.requests:
            for device in plan.devices:
                journal.give_up(request, device, LOST)
