"""`torchmatrix sweep`."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from torchmatrix.cli.arguments import (
    BuildsOption,
    DevicesOption,
    PythonsOption,
    VerboseOption,
    check_save,
    text_width,
)
from torchmatrix.console import say
from torchmatrix.errors import UsageError
from torchmatrix.report.answers import AnswerFormat

if TYPE_CHECKING:
    from torchmatrix.report.answers.sweep import Swept
    from torchmatrix.sweep.sweeping import Side


def sweep(
    builds: BuildsOption = None,
    pythons: PythonsOption = None,
    devices: DevicesOption = None,
    apis: Annotated[
        list[str] | None,
        typer.Option(
            "--api", metavar="NAME", help="Only this, such as clamp, nn.LSTM or linalg. Repeatable."
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="DIR", help="Write each change there, as a case.")
    ] = None,
    known: Annotated[
        Path | None,
        typer.Option("--known", metavar="FILE", help="Leave out the changes in this file, and add the new."),
    ] = None,
    format: Annotated[
        AnswerFormat, typer.Option("--format", help="json has every change, with its code.")
    ] = AnswerFormat.TEXT,
    verbose: VerboseOption = False,
) -> None:
    """Make generated calls on builds or devices, and list what they do differently."""
    from torchmatrix.config import load_project
    from torchmatrix.report.answers.sweep import Swept, SweptPair, outline, plain
    from torchmatrix.report.outline import render
    from torchmatrix.running.options import parse_devices
    from torchmatrix.running.target import from_one_source, names_in, store_for, targets_in_order
    from torchmatrix.sweep import sweeping
    from torchmatrix.sweep.changes import changes_between
    from torchmatrix.sweep.known import KnownChanges

    check_save(save)
    names = names_in(apis)
    if apis and not names:
        raise UsageError("--api is empty; give a name such as torch.clamp, or leave it out to sweep all")
    chosen, earlier = parse_devices(devices or []), KnownChanges(known) if known else None
    store = store_for(builds, pythons, chosen)
    if not (targets := targets_in_order(load_project(), builds, pythons, None, store)):
        raise UsageError(
            "name what to compare: --torch 2.6,2.16, or --python twice, or --device cpu,cuda too"
        )
    targets = from_one_source(targets, store) if store else targets
    targets *= 2 if len(targets) == len(chosen) == 1 else 1
    sides = [partial(sweeping.bench_of, *each, store) for each in product(targets, chosen)]
    found, pairs = sweeping.sweep(sides, names), []
    for old, new in _pairs(len(targets), len(chosen)):
        changes = changes_between(found, old, new)
        unknown = [change for change in changes if not (earlier and earlier.has(change))]
        pairs.append(SweptPair(old, new, unknown, len(changes) - len(unknown)))
    answer = Swept(found, pairs)
    try:
        if save:
            _save(answer, sides, chosen, save)
    finally:
        print(render(answer, outline, format, text_width(), plain), end="", flush=True)
    if earlier:
        earlier.add(change for pair in pairs for change in pair.changes)


def _pairs(targets: int, devices: int) -> list[tuple[int, int]]:
    """Hold each build against the next on every device, and each device against the first in every build."""
    rows = [range(start, start + devices) for start in range(0, targets * devices, devices)]
    along = [pair for column in zip(*rows, strict=True) for pair in pairwise(column)]
    return [*along, *((first, other) for first, *others in rows for other in others)]


def _save(answer: "Swept", sides: "Sequence[Side]", devices: Sequence[str], folder: Path) -> None:
    from torchmatrix.report.text import counted, one_line
    from torchmatrix.sweep.cases import save_cases

    every = (change for pair in answer.pairs for change in pair.changes)
    changes = {change.code: change for change in every if change.cause != "unstable"}
    for change, outcome in save_cases(list(changes.values()), sides, devices, folder):
        if isinstance(outcome, Path):
            answer.saved[change.code] = outcome
        else:
            say(one_line(f"No case for “{change.title}”: {outcome}"))
    say(one_line(f"Wrote {counted(len(answer.saved), 'case')} in {folder}"))
