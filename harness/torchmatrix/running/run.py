"""A run, from top to bottom: choose the variants, write the plan, and measure on each target."""

import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.console import say
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.model.observation import Cell
from torchmatrix.model.values import to_json
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Journal, Plan, now
from torchmatrix.results.table import Results, Row, judge_all
from torchmatrix.running.assigned import AssignedCase, Assignment
from torchmatrix.running.client import memory_limit
from torchmatrix.running.controller import STOPPED, Controller, select
from torchmatrix.running.options import Options
from torchmatrix.running.progress import counting
from torchmatrix.running.target import Target

Selection = dict[CaseFile, list[Variant]]


def choose(files: Sequence[CaseFile], options: Options) -> Selection:
    """The variants that `-k` and `--shard` leave. Raises UsageError if there is none."""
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
    variants = [(file.id, to_json(dict(one.params))) for file, chosen in selection.items() for one in chosen]
    shard = "/".join(map(str, options.shard))
    return Plan([target.name for target in targets], list(options.devices), variants, now(), shard)


def run(
    selection: Selection, targets: Sequence[Target], out: Path, options: Options, scanned: Iterable[Path] = ()
) -> Results:
    """Measure into the folder `out`, and return this run's own rows: one for every planned cell.

    Stored cases that lay in a `scanned` folder, and are there no longer, are dropped with their cells.
    """
    memory_limit()
    folder = Folder(out)
    with (
        _interruptible(),
        folder.run(plan_of(selection, targets, options), list(selection), scanned) as journal,
    ):
        work = _Work(selection, options, journal, _current_rows(folder, selection) if options.missing else {})
        with suppress(KeyboardInterrupt):
            for position, target in enumerate(targets):
                if not work.measure(target):
                    work.give_up(targets[position + 1 :], STOPPED)
                    break
    found = journal.measurements()
    return Results(judge_all(selection, found))


@dataclass(frozen=True)
class _Work:
    selection: Selection
    options: Options
    journal: Journal
    kept: dict[str, list[Row]]

    def measure(self, target: Target) -> bool:
        """Returns whether to go on."""
        options = self.options
        items = sum(map(len, self.selection.values())) * len(options.devices)
        with ExitStack() as stack:
            try:
                # A remote worker opens the target on its own machine.
                environment = None if options.remotes else stack.enter_context(target.open())
            except UnavailableError as error:
                say(f"{target.name}: {error}")
                self.give_up([target], str(error))
                return not options.exit_first
            cases = [
                AssignedCase(file.id, str(file.path), file.text, [variant.label for variant in variants])
                for file, variants in self.selection.items()
            ]
            names = {column: {row.name for row in rows} for column, rows in self.kept.items()}
            cells: dict[str, list[Cell]] = {
                column: [row.cell for row in rows] for column, rows in self.kept.items()
            }
            controller = Controller(
                self.journal, target.name, cells, stack.enter_context(counting(target.name, items))
            )
            controller.run(
                Assignment(cases, target, environment, options.devices, options.fresh, names), options, items
            )
        if controller.interrupted:
            raise KeyboardInterrupt
        return not (options.exit_first and controller.failed)

    def give_up(self, targets: Iterable[Target], reason: str) -> None:
        for target in targets:
            for device in self.options.devices:
                self.journal.give_up(target.name, device, reason)


def _current_rows(folder: Folder, selection: Selection) -> dict[str, list[Row]]:
    """By column, what was measured of the very code that would run now."""
    chosen = {(file, variant.key) for file, variants in selection.items() for variant in variants}
    kept: dict[str, list[Row]] = {}
    for row in judge_all(selection, folder.read()[0]):
        if (row.file, row.variant.key) in chosen and row.observation.outcome and row.fix != "not-run":
            kept.setdefault(row.column.name, []).append(row)
    return kept


@contextmanager
def _interruptible() -> Iterator[None]:
    """A cancelled CI job ends as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # SIGINT too, since a shell starts a background job with it ignored.
    previous = {
        one: signal.signal(one, signal.default_int_handler) for one in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for one, handler in previous.items():
            signal.signal(one, handler)
