"""Arguments that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from torchmatrix.console import VERBOSE

CasePaths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Case files, folders of them, or ids of the catalogue. By default the project's cases, "
        "else the catalogue.",
    ),
]
Builds = Annotated[
    list[str] | None,
    typer.Option(
        "--torch",
        metavar="BUILDS",
        help="Such as 2.6, 2.6.0+cu124, 1.13..2.6, latest, nightly or all, with commas between.",
    ),
]
Devices = Annotated[
    list[str] | None,
    typer.Option("--device", metavar="DEVICES", help="Of cpu, cuda, mps and meta; by default cpu."),
]
Pythons = Annotated[
    list[str] | None,
    typer.Option("--python", metavar="EXE", help="An interpreter that has torch, used as it is. Repeatable."),
]
Requirements = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="REQ", help="Install this beside each build; . is your project. Repeatable."
    ),
]


def _log_everything(wanted: bool) -> None:
    if wanted:
        os.environ[VERBOSE] = "1"


Verbose = Annotated[
    bool, typer.Option("-v", "--verbose", callback=_log_everything, help="Log each command and process.")
]
