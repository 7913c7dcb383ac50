"""`torchmatrix bisect`."""

from typing import Annotated

import typer

from torchmatrix.cli.answering import text_width
from torchmatrix.cli.arguments import Requirements, Verbose
from torchmatrix.cli.try_script import Code, Formats, Repeat, Script, Timeout, read_subject
from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.report.answers import Format


def bisect(
    good: Annotated[str, typer.Option("--good", metavar="BUILD", help="A build that does the right thing.")],
    bad: Annotated[
        str,
        typer.Option("--bad", metavar="BUILD", help="One that does not: newer for a break, older for a fix."),
    ],
    script: Script = None,
    code: Code = None,
    device: Annotated[
        str, typer.Option("--device", metavar="DEVICE", help="One of cpu, cuda, mps and meta.")
    ] = "cpu",
    requirements: Requirements = None,
    timeout: Timeout = None,
    repeat: Repeat = 2,
    format: Formats = Format.TEXT,
    verbose: Verbose = False,
) -> None:
    """Find the release that broke or fixed a script."""
    from torchmatrix.analysis.history.bisection import bisect as search
    from torchmatrix.analysis.history.stored_builds import StoredBuilds
    from torchmatrix.config import load_project
    from torchmatrix.model.build import Build
    from torchmatrix.report.bisection import Bisected, outline, plain
    from torchmatrix.report.outline import render
    from torchmatrix.running.options import parse_devices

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
