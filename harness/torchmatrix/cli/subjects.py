"""What `try`, `bisect` and `trace` are to run: their shared arguments, and the subject made of them."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from torchmatrix.cli.arguments import checked_timeout, passed_on
from torchmatrix.console import say
from torchmatrix.errors import UsageError
from torchmatrix.files import display_path
from torchmatrix.report.answers import AnswerFormat

if TYPE_CHECKING:
    from torchmatrix.config import Project
    from torchmatrix.model.values import Tolerance
    from torchmatrix.triage.subject import Subject

_MOST_WATCHED = 10_000

ScriptArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[SCRIPT] [-- ARGS]",
        help="A Python file, a notebook, a case, an id of the catalogue, or - for standard input. "
        "What follows -- is passed to it.",
    ),
]
CodeOption = Annotated[
    str | None, typer.Option("-c", metavar="CODE", help="Run this instead; torch and device are defined.")
]
TestOption = Annotated[
    str | None,
    typer.Option(
        "--test", metavar="NODE_ID", help="A test of the project's suite. What follows -- goes to pytest."
    ),
]
CwdOption = Annotated[
    Path | None,
    typer.Option("--cwd", metavar="DIR", help="The script's working folder; by default an empty one."),
]
ExactOption = Annotated[
    bool, typer.Option("--exact", help="Count every difference between numbers, rounding too.")
]
RtolOption = Annotated[float | None, typer.Option("--rtol", metavar="R", help="The relative tolerance.")]
AtolOption = Annotated[float | None, typer.Option("--atol", metavar="A", help="The absolute tolerance.")]
TimeoutOption = Annotated[
    float | None,
    typer.Option("--timeout", metavar="SECONDS", help="When a run counts as hanging; by default 60."),
]
RepeatOption = Annotated[
    int, typer.Option("--repeat", metavar="N", min=1, help="Runs on each build, to tell flaky from stable.")
]
ScriptFormatOption = Annotated[
    AnswerFormat, typer.Option("--format", help="markdown is ready to paste into an issue.")
]


def read_subject(context: typer.Context, project: "Project", timeout: float | None = None) -> "Subject":
    """Make the subject of a command that has the options above, under their usual names.

    `timeout` holds for a script where `--timeout` is not given.
    """
    from torchmatrix.suite.definition import Suite
    from torchmatrix.triage.subject import Subject

    given, arguments = context.params, passed_on(context)
    script, code, test, cwd = given["script"], given["code"], given["test"], given["cwd"]
    timeout = checked_timeout(given["timeout"]) or timeout
    tolerance = _tolerance(given["exact"], given["rtol"], given["atol"])
    if test is not None:
        if script or code is not None:
            raise UsageError("--test and a script both say what to run; give one of them")
        if cwd:
            raise UsageError("a test runs in its project's folder; start there, and leave --cwd out")
        suite = Suite.of(project, [*arguments, test], given["groups"], given["extras"], timeout)
        return replace(Subject.from_test(test, suite), tolerance=tolerance)
    if given["groups"] or given["extras"]:
        raise UsageError("--group and --extra are for a test; name one with --test, or use --with")
    if script is None and code is None and arguments:  # A script whose name begins with a dash.
        script = arguments.pop(0)
    if cwd and not Path(cwd).is_dir():
        raise UsageError(f"--cwd {cwd} is not a folder; name the one that the script is run from")
    subject = _script(script and Path(script), code, timeout)
    return replace(
        subject, args=tuple(arguments), cwd=str(Path(cwd).resolve()) if cwd else "", tolerance=tolerance
    )


def _script(script: Path | None, code: str | None, timeout: float | None) -> "Subject":
    from torchmatrix.triage.subject import Subject, read_script

    if code is not None:
        if script is not None:
            raise UsageError("SCRIPT and -c both say what to run; give one of them")
        return Subject.from_code(code, "<code>", timeout, inline=True)
    if script is not None and str(script) != "-":
        return Subject.from_path(script, timeout)
    if sys.stdin is None or (script is None and sys.stdin.isatty()):
        raise UsageError("nothing to run: name a script, give -c CODE, or give - and paste one")
    return Subject.from_code(read_script(sys.stdin.buffer, "<stdin>"), "<stdin>", timeout)


def _tolerance(exact: bool, rtol: float | None, atol: float | None) -> "Tolerance":
    from torchmatrix.model.values import EXACT, Tolerance

    for name, value in (("--rtol", rtol), ("--atol", atol)):
        if value is not None and exact:
            raise UsageError(f"--exact allows no difference, and {name} allows one; give one of them")
        if value is not None and not (math.isfinite(value) and value >= 0):
            raise UsageError(f"{name} {value:g} is out of range; give a number from 0 up")
    return EXACT if exact else Tolerance(rtol, atol)


@contextmanager
def watching_cwd(subject: "Subject") -> Iterator[None]:
    """Warn if runs that share `--cwd` change it, since a later one then meets what an earlier one left."""

    def listing() -> set[tuple[Path, int]]:
        paths = islice(Path(subject.cwd).rglob("*"), _MOST_WATCHED if subject.cwd else 0)
        return {
            (path, 0 if path.is_dir() else path.lstat().st_mtime_ns)
            for path in paths
            if "__pycache__" not in path.parts
        }

    before = listing()
    try:
        yield
    finally:
        if changed := before ^ listing():
            say(
                f"The runs share their folder, and changed {display_path(min(changed)[0])}, "
                "so a difference may come from what an earlier run left there; "
                "have the script write to a temporary folder"
            )
