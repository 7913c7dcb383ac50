"""A run, from top to bottom: choose the variants, write the plan, and measure on each target."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from torchmatrix.console import say
from torchmatrix.environments import Store
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Environment
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.model.values import to_json
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Journal, Plan, now
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.table import Results, Row, judge_all
from torchmatrix.running.client import memory_limit
from torchmatrix.running.controller import STOPPED, Controller, select
from torchmatrix.running.options import Options
from torchmatrix.running.plugin import AssignedCase, Assignment
from torchmatrix.running.progress import counting
from torchmatrix.running.target import Target, open_in_turn

Selection = dict[CaseFile, list[Variant]]

# Starting the warm server costs one real import, so a single case gains little from it.
_VARIANTS_WORTH_A_REPLAY = 10


def choose(files: Sequence[CaseFile], options: Options) -> Selection:
    """Return the variants that `-k` and `--shard` leave. Raises UsageError if there is none."""
    pairs = [(file, variant) for file in files for variant in file.case.variants]
    if options.keyword:
        names = select(files, options.keyword)
        pairs = [(file, variant) for file, variant in pairs if file.id + variant.label in names]
        if not pairs:
            raise UsageError(f"nothing to run: -k {options.keyword!r} matches no id, param or tag; loosen it")
    index, total = options.shard
    if index > len(pairs):
        raise UsageError(
            f"nothing to run: shard {index}/{total} of {len(pairs)} variants is empty; use fewer"
        )
    selection: Selection = {}
    for file, variant in pairs[index - 1 :: total]:
        selection.setdefault(file, []).append(variant)
    return selection


def plan_of(selection: Selection, targets: Sequence[Target], options: Options) -> Plan:
    """List every cell that a run owes."""
    variants = [
        (file.id, to_json(dict(each.params))) for file, chosen in selection.items() for each in chosen
    ]
    shard = "/".join(map(str, options.shard))
    return Plan([target.name for target in targets], list(options.devices), variants, now(), shard)


def run(
    selection: Selection,
    targets: Sequence[Target],
    out: Path,
    options: Options,
    scanned: Iterable[Path] = (),
    on_start: Callable[[], None] = lambda: None,
    store: Store | None = None,
) -> Results:
    """Measure into the folder `out`, and return this run's own rows: one for every planned cell.

    Stored cases that lay in a `scanned` folder, and are there no longer, are dropped with their cells.
    `on_start` is called once the plan is in the folder.
    """
    memory_limit()  # A bad setting is refused before the work.
    folder, plan = Folder(out), plan_of(selection, targets, options)
    with interruptible(), folder.run(plan, list(selection), scanned) as journal, suppress(KeyboardInterrupt):
        on_start()
        earlier = _current_rows(folder.read()[0], selection, options) if options.missing else []
        with _environments(targets, options, store) as environments:
            for position, (target, environment) in enumerate(zip(targets, environments, strict=True)):
                if isinstance(environment, UnavailableError):
                    say(f"{target.name}: {environment}")
                    _give_up(journal, [target], str(environment))
                    has_failed = True
                else:
                    # Two names may be one column, and a second result must not replace the first.
                    own = _current_rows(journal.measurements(), selection, options) if position else []
                    has_failed = _measure(selection, target, environment, options, journal, [*earlier, *own])
                if has_failed and options.exit_first:
                    _give_up(journal, targets[position + 1 :], STOPPED)
                    break
    return Results(judge_all(selection, journal.measurements()))


def _environments(
    targets: Sequence[Target], options: Options, store: Store | None
) -> AbstractContextManager[Iterable[Environment | UnavailableError | None]]:
    """Open the targets here, unless remote workers do so on their own machines."""
    return nullcontext([None] * len(targets)) if options.remotes else open_in_turn(targets, store)


def _measure(
    selection: Selection,
    target: Target,
    environment: Environment | None,
    options: Options,
    journal: Journal,
    kept: Sequence[Row],
) -> bool:
    """Hand one target to a pytest session, and tell whether anything failed."""
    cases = [
        AssignedCase(file.id, str(file.path), file.text, [variant.label for variant in variants])
        for file, variants in selection.items()
    ]
    variants = sum(map(len, selection.values()))
    by_column: dict[str, list[Row]] = {}
    for row in kept:
        # Format 1 names the interpreter only in the request.
        if row.column.source != "local" or row.column.interpreter or row.cell.request == target.name:
            by_column.setdefault(row.column.key, []).append(row)
    assignment = Assignment(
        cases,
        target,
        environment,
        options.devices,
        fresh=options.fresh,
        replay=options.replay and (len(selection) > 1 or variants >= _VARIANTS_WORTH_A_REPLAY),
        kept={key: {row.name for row in rows} for key, rows in by_column.items()},
    )
    items = variants * len(options.devices)
    with counting(target.name, items) as advance:
        cells = {key: [row.cell for row in rows] for key, rows in by_column.items()}
        controller = Controller(journal, target.name, cells, advance)
        controller.run(assignment, options, items)
    if controller.interrupted:
        raise KeyboardInterrupt
    return controller.failed


def _give_up(journal: Journal, targets: Iterable[Target], reason: str) -> None:
    for target in targets:
        for device in journal.plan.devices:
            journal.give_up(target.name, device, reason)


def _current_rows(measurements: Measurements, selection: Selection, options: Options) -> list[Row]:
    """Return what was measured of the very code that would run now, and isolated as well as it is asked."""
    chosen = {(file, variant.key) for file, variants in selection.items() for variant in variants}
    too_weak = ("fork", "replay") if options.fresh else () if options.replay else ("replay",)
    return [
        row
        for row in judge_all(selection, measurements)
        if (row.file, row.variant.key) in chosen
        and row.observation.outcome
        and row.fix != "not-run"
        and row.cell.isolation not in too_weak
    ]


@contextmanager
def interruptible() -> Iterator[None]:
    """Have a cancelled CI job end as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # SIGINT too, since a shell starts a background job with it ignored.
    previous = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
