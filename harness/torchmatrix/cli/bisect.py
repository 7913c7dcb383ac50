"""`torchmatrix bisect`."""

from typing import Annotated

import typer

from torchmatrix.cli.arguments import RequirementsOption, VerboseOption, text_width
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
    good: Annotated[str, typer.Option("--good", metavar="BUILD", help="A build that does the right thing.")],
    bad: Annotated[
        str,
        typer.Option("--bad", metavar="BUILD", help="One that does not: newer for a break, older for a fix."),
    ],
    script: ScriptArgument = None,
    code: CodeOption = None,
    device: Annotated[
        str, typer.Option("--device", metavar="DEVICE", help="One of cpu, cuda, mps and meta.")
    ] = "cpu",
    requirements: RequirementsOption = None,
    timeout: TimeoutOption = None,
    repeat: RepeatOption = 2,
    format: ScriptFormatOption = AnswerFormat.TEXT,
    verbose: VerboseOption = False,
) -> None:
    """Find the release that broke or fixed a script."""
    from torchmatrix.config import load_project
    from torchmatrix.model.build import Build
    from torchmatrix.report.answers.bisect import Bisected, outline, plain
    from torchmatrix.report.outline import render
    from torchmatrix.running.options import parse_devices
    from torchmatrix.triage.bisection import bisect as search
    from torchmatrix.triage.stored_builds import StoredBuilds

    ends = Build.parse(good), Build.parse(bad)
    if ends[0] == ends[1]:
        raise UsageError(f"--good and --bad both name {ends[0]}, so the ends agree; name two builds")
    device, *others = parse_devices([device])
    if others:
        raise UsageError("bisect runs on one device; give --device one name")
    subject = read_subject(script, code, timeout)
    subject.check_device(device)
    wanted = tuple(dict.fromkeys([*load_project().requirements, *(requirements or ())]))
    bisection = search(StoredBuilds(subject, device, repeat, wanted), *ends)
    print(render(Bisected(subject, bisection), outline, format, text_width(), plain), end="")
    raise typer.Exit(ExitCode.INCOMPLETE if bisection.undecided else ExitCode.OK)
