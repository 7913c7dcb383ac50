"""`torchmatrix matrix` and `annotate`: the first and the last step of a GitHub Actions workflow."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer


def matrix(
    tiers: Annotated[
        list[str] | None,
        typer.Option("--tier", metavar="TIERS", help="Tiers of [tool.torchmatrix]; by default its `builds`."),
    ] = None,
    runner: Annotated[str, typer.Option(metavar="LABEL", help="The runner of CPU jobs.")] = "ubuntu-24.04",
    cuda_runner: Annotated[
        str, typer.Option(metavar="LABEL", help="A runner with a GPU. Without one, CUDA builds are left out.")
    ] = "",
    plan: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Write every planned cell here as not run, so that a lost job shows."
        ),
    ] = None,
) -> None:
    """Print the project's matrix as JSON for GitHub Actions."""
    from torchmatrix.config import load_project
    from torchmatrix.errors import UsageError
    from torchmatrix.running.jobs import jobs_of, write_plan

    project = load_project()
    names = [name.strip() for text in tiers or () for name in text.split(",") if name.strip()]
    jobs = jobs_of(project, names, runner, cuda_runner)
    if not jobs:
        raise UsageError("nothing to run: every build needs a GPU; give --cuda-runner, or add a CPU tier")
    if plan:
        write_plan(project, jobs, plan)
    print(json.dumps({"include": [asdict(job) for job in jobs]}))


def annotate(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Results folders to merge; by default reports/latest."),
    ] = None,
    summary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", envvar="GITHUB_STEP_SUMMARY", help="Append the job summary to this."),
    ] = None,
) -> None:
    """Print GitHub annotations for results, and exit as their run would."""
    from torchmatrix.config import load_project
    from torchmatrix.report.github import annotations, job_summary
    from torchmatrix.results.load import load_results

    results = load_results(folders or [load_project().results])
    for line in annotations(results):
        print(line)
    if summary:
        with summary.open("a", encoding="utf-8") as file:
            file.write(job_summary(results))
    raise typer.Exit(results.exit_code)
