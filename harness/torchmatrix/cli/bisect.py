"""`torchmatrix bisect`."""

from pathlib import Path
from typing import Annotated

import typer

from torchmatrix.cli.arguments import (
    RequirementsOption,
    VerboseOption,
    checked_timeout,
    passed_on,
    text_width,
)
from torchmatrix.cli.suite import ExtrasOption, GroupsOption
from torchmatrix.cli.try_script import (
    CodeOption,
    RepeatOption,
    ScriptArgument,
    ScriptFormatOption,
    TimeoutOption,
    read_subject,
)
from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.report.answers import AnswerFormat


def bisect(
    context: typer.Context,
    good: Annotated[str, typer.Option("--good", metavar="BUILD", help="A build that does the right thing.")],
    bad: Annotated[
        str,
        typer.Option("--bad", metavar="BUILD", help="One that does not: newer for a break, older for a fix."),
    ],
    script: ScriptArgument = None,
    code: CodeOption = None,
    test: Annotated[
        str | None,
        typer.Option(
            "--test", metavar="NODE_ID", help="A test of the project's suite. What follows -- goes to pytest."
        ),
    ] = None,
    groups: GroupsOption = None,
    extras: ExtrasOption = None,
    device: Annotated[
        str, typer.Option("--device", metavar="DEVICE", help="One of cpu, cuda, mps and meta.")
    ] = "cpu",
    requirements: RequirementsOption = None,
    timeout: TimeoutOption = None,
    repeat: RepeatOption = 2,
    format: ScriptFormatOption = AnswerFormat.TEXT,
    verbose: VerboseOption = False,
) -> None:
    """Find the release that broke or fixed a script or a test."""
    from torchmatrix.config import load_project
    from torchmatrix.model.build import Build
    from torchmatrix.report.answers.bisect import Bisected, outline, plain
    from torchmatrix.report.outline import render
    from torchmatrix.running.options import parse_devices
    from torchmatrix.suite.definition import Suite
    from torchmatrix.triage.bisection import bisect as search
    from torchmatrix.triage.one_test import SuiteBuilds
    from torchmatrix.triage.stored_builds import StoredBuilds
    from torchmatrix.triage.subject import Subject

    ends = Build.parse(good), Build.parse(bad)
    if ends[0] == ends[1]:
        raise UsageError(f"--good and --bad both name {ends[0]}, so the ends agree; name two builds")
    device, *others = parse_devices([device])
    if others:
        raise UsageError("bisect runs on one device; give --device one name")
    project, arguments = load_project(), passed_on(context)
    wanted = project.requirements_with(requirements)
    if test is None:
        if script is None and len(arguments) == 1:  # A script whose name begins with a dash.
            script = Path(arguments.pop())
        if arguments or groups or extras:
            raise UsageError("--group, --extra and arguments after -- are for a test; name one with --test")
        subject = read_subject(script, code, timeout)
        subject.check_device(device)
        builds = StoredBuilds(subject, device, repeat, wanted)
    elif script or code is not None:
        raise UsageError("--test and a script both say what to run; give one of them")
    else:
        suite = Suite.of(project, [*arguments, test], groups, extras, checked_timeout(timeout))
        subject = Subject.from_test(test)
        builds = SuiteBuilds(subject, device, repeat, wanted, suite=suite)
    bisection = search(builds, *ends)
    print(render(Bisected(subject, bisection), outline, format, text_width(), plain), end="")
    raise typer.Exit(ExitCode.INCOMPLETE if bisection.undecided else ExitCode.OK)
