"""`torchmatrix exec`."""

from typing import Annotated

import typer

from torchmatrix.cli.arguments import RequirementsOption, VerboseOption
from torchmatrix.errors import UsageError


def execute(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="Such as python train.py.")],
    build: Annotated[str, typer.Option("--torch", metavar="BUILD", help="One build, such as 2.6+cpu.")],
    requirements: RequirementsOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Run a command in a build's environment, and exit as it does."""
    from torchmatrix.config import load_project
    from torchmatrix.running.command import run_command
    from torchmatrix.running.target import store_for, targets_for

    store = store_for([build], None)
    target, *others = targets_for(load_project(), [build], None, requirements, store)
    if others:
        raise UsageError(f"--torch {build} names {len(others) + 1} builds; give exec one at a time")
    with target.open(store) as environment:
        raise typer.Exit(run_command(command, environment))
