"""Arguments and options that several commands share."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from torchmatrix.console import VERBOSE
from torchmatrix.errors import UsageError
from torchmatrix.report.answers import AnswerFormat

_PASSED_ON = "torchmatrix.passed_on"

CasesArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Case files, folders of them, or ids of the catalogue. By default the project's cases, "
        "else the catalogue.",
    ),
]
BuildsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--torch",
        metavar="BUILDS",
        help="Such as 2.6, 2.6.0+cu124, 1.13..2.6, latest, nightly or all, with commas between.",
    ),
]
DevicesOption = Annotated[
    list[str] | None,
    typer.Option("--device", metavar="DEVICES", help="Of cpu, cuda, mps and meta; by default cpu."),
]
PythonsOption = Annotated[
    list[str] | None,
    typer.Option("--python", metavar="EXE", help="An interpreter that has torch, used as it is. Repeatable."),
]
RequirementsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="REQ", help="Install this beside each build; . is your project. Repeatable."
    ),
]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="The results folder; by default reports/latest.")
]


def check_out(out: Path) -> None:
    """Raise UsageError unless results can go there."""
    if out.exists() and not out.is_dir():
        raise UsageError(f"--out {out} is a file; name a folder")


def check_save(save: Path | None) -> None:
    """Raise UsageError unless cases can go there."""
    if save and save.exists() and not save.is_dir():
        raise UsageError(f"--save {save} is a file; name a folder for the cases")


def _log_everything(wanted: bool) -> None:
    if wanted:
        os.environ[VERBOSE] = "1"


VerboseOption = Annotated[
    bool, typer.Option("-v", "--verbose", callback=_log_everything, help="Log each command and process.")
]


ResultsOption = Annotated[
    list[Path] | None,
    typer.Option("--results", metavar="DIR", help="Read this folder, not the shipped baseline. Repeatable."),
]
FormatOption = Annotated[
    AnswerFormat, typer.Option("--format", help="json has the fields of the Python API.")
]


def checked_timeout(timeout: float | None) -> float | None:
    """Raise UsageError for a `--timeout` that is out of range."""
    if timeout is not None and not 0 < timeout <= 86400:
        raise UsageError(f"--timeout {timeout:g} is out of range; give over 0 and up to 86400 seconds")
    return timeout


class PassingOn(TyperCommand):
    """A command that keeps what follows `--` apart from its own arguments."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta[_PASSED_ON] = args[end + 1 :]
        return super().parse_args(ctx, args[:end])


def passed_on(context: typer.Context) -> list[str]:
    """Return what followed `--`, for a command that is `PassingOn`."""
    return list(context.meta[_PASSED_ON])


def text_width() -> int:
    """Return the width to wrap at; 0 unless the answer goes to a terminal."""
    return min(max(shutil.get_terminal_size().columns, 40), 110) if sys.stdout.isatty() else 0
