"""A run of a suite, from top to bottom: write the plan, run it on each build, and check what differs."""

import re
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from torchmatrix.console import say
from torchmatrix.environments import Store, in_turn
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.files import SUITE_FOLDER, digest, remove_tree
from torchmatrix.model.build import Build, Environment
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.model.releases import release_of
from torchmatrix.model.suite import WHOLE_SUITE, PytestReport, in_shard
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Journal
from torchmatrix.results.suite import SuiteResults
from torchmatrix.results.suite_rows import NO_TESTS, judge_suite, plan_suite, selection_of
from torchmatrix.running.client import column_of
from torchmatrix.running.progress import counting
from torchmatrix.running.run import interruptible
from torchmatrix.running.target import Target
from torchmatrix.suite.checks import Checks, versions_in
from torchmatrix.suite.definition import Suite
from torchmatrix.suite.environment import open_for
from torchmatrix.suite.session import Session


@dataclass(frozen=True)
class SuiteOptions:
    devices: tuple[str, ...] = ("cpu",)
    shard: tuple[int, int] = (1, 1)
    missing: bool = False
    reruns: int = 3
    confirm_failures: bool = False
    """Run every failure again, since the builds that it will be compared with are another run's."""
    same_packages: bool = False


@dataclass
class SuiteRun:
    suite: Suite
    targets: Sequence[Target]
    out: Path
    options: SuiteOptions
    store: Store
    columns: dict[Target, list[Column]] = field(default_factory=dict, init=False)
    """What each target turned out to be."""
    refusals: int = field(default=0, init=False)
    """On how many columns pytest refused its arguments."""
    _held: dict[str, str] = field(default_factory=dict, init=False)
    _preferred: dict[Target, dict[str, str]] = field(default_factory=dict, init=False)
    _earlier: SuiteResults = field(default_factory=SuiteResults, init=False)

    @property
    def output(self) -> Path:
        """The folder that has pytest's own output and reports for each column."""
        return self.out / SUITE_FOLDER / "output"

    def columns_of(self, target: Target) -> list[Column]:
        """Return a target's columns. A build that was not run under this name may have been under another."""
        if target in self.targets or target.build is None:
            return self.columns.get(target, [])
        build = Build.parse(target.build)
        return [
            column
            for columns in self.columns.values()
            for column in columns
            if build.numbers
            and column.situation.torch[: len(build.numbers)] == build.numbers
            and column.has_flavor(build)
        ]

    def complaint(self, results: SuiteResults) -> str | None:
        """Say what is wrong with pytest's arguments, if they name nothing on any build that was run."""
        runs = [run.observation.report for column, run in results.runs.items() if not column.is_gap]
        collections = [report.collection for report in runs if report and report.collection]
        if runs and self.refusals == len(runs):
            return "nothing was run: pytest refused its arguments; correct them, or add a plugin with --with"
        has_broken = any(
            row.failure for history in results.histories for row in history.rows.values() if not row.is_test
        )
        if not collections or len(collections) < len(runs) or has_broken:
            return None
        if unmatched := set.intersection(*(set(each.unmatched) for each in collections)):
            return f"no build has the test {', '.join(sorted(unmatched))}; check its id"
        return None if any(each.tests for each in collections) else f"nothing was run: {NO_TESTS}"

    def run(self, on_start: Callable[[], None] = lambda: None) -> SuiteResults:
        """Measure into the results folder, and return this run's own rows.

        `on_start` is called once the plan is in the folder.
        """
        self.suite.needs()  # A project's bad file is refused before the work.
        if self.options.devices not in (("cpu",), ("cuda",), ("cpu", "cuda"), ("cuda", "cpu")):
            raise UsageError(
                "a suite runs on cpu or cuda, where its use of the device can be checked; name those"
            )
        folder, requests = Folder(self.out / SUITE_FOLDER), [target.name for target in self.targets]
        plan = plan_suite(self.suite.settings.args, requests, self.options.devices, self.options.shard)
        if self.options.missing and folder.path.is_dir():
            self._earlier = judge_suite(folder.read()[0])
        with interruptible(), folder.run(plan, []) as journal, suppress(KeyboardInterrupt):
            on_start()
            with closing(self._environments()) as environments:
                for target, environment in environments:
                    for device in self.options.devices:
                        try:
                            if isinstance(environment, UnavailableError):
                                raise environment
                            self._measure(target, environment, device, journal)
                        except UnavailableError as error:
                            say(f"{target.name}: {error}")
                            journal.give_up(target.name, device, str(error))
            if self.options.reruns:
                targets = {column: target for target, columns in self.columns.items() for column in columns}
                checks = Checks(self.suite, self.store, journal, targets, self._preferred, self.options.shard)
                checks.run(self.options.reruns, every_failure=self.options.confirm_failures)
        return judge_suite(journal.measurements())

    def _environments(self) -> Generator[tuple[Target, Environment | UnavailableError], None, None]:
        """Yield each target's environment. To hold packages equal, the oldest torch chooses them first."""
        batches = [list(self.targets)]
        if self.options.same_packages:
            batches = [[target] for target in sorted(self.targets, key=_age)]
        for batch in batches:
            self._preferred |= dict.fromkeys(batch, self._held)
            openers = [partial(open_for, self.suite, target, self.store, self._held) for target in batch]
            with closing(in_turn(openers)) as environments:
                yield from zip(batch, environments, strict=True)

    def _measure(self, target: Target, environment: Environment, device: str, journal: Journal) -> None:
        name = re.sub(r"[^\w.+-]+", "-", f"{target.build or 'python-' + digest([target.python])}-{device}")
        suffix = "" if self.options.shard == (1, 1) else "-{}of{}".format(*self.options.shard)
        output = self.output / (name + suffix)
        remove_tree(output)
        code = self.suite.fingerprint  # Now, before a test can write a file.
        session = Session(self.suite, environment, device, output, self.options.shard)
        with ThreadPoolExecutor(1) as pool:
            # Importing torch takes seconds, so the column is described while pytest collects.
            described = pool.submit(column_of, environment, device)
            kept = self._kept(described.result(), code) if self.options.missing or device != "cpu" else []
            session.done.update(cell.case for cell in kept)
            column = _Recorder(self.suite, session, journal, target.name, described, kept).record()
        if session.collection and session.collection.tests and not (session.done or session.remaining):
            say(f"{target.name}: none of its {len(session.collection.tests):,} tests falls in this shard")
        self.columns.setdefault(target, []).append(column)
        self.refusals += session.is_misused
        if self.options.same_packages and target.build:
            self._held = versions_in(column) | self._held

    def _kept(self, column: Column, code: str) -> list[Cell]:
        """Return the results that need no new run. A fault of the whole suite needs a whole run."""
        rows = [history.rows[column] for history in self._earlier.histories if column in history.rows]
        if any(row.name == WHOLE_SUITE and row.failure for row in rows):
            return []
        return [
            row.cell
            for row in rows
            if row.is_test
            and row.report
            and (row.observation.fingerprint, row.report.manner)
            == (code, self.suite.manner_for(row.observation))
        ]


def _age(target: Target) -> tuple[bool, tuple[int, ...]]:
    numbers = Build.parse(target.build).numbers if target.build else ()
    return not numbers, numbers


@dataclass
class _Recorder:
    """Puts one session's results into the journal as they come."""

    suite: Suite
    session: Session
    journal: Journal
    request: str
    described: Future[Column]
    kept: list[Cell]

    def record(self) -> Column:
        """Run the session. Raises UnavailableError if its results are not this column's."""
        session, waiting, advance = self.session, dict[str, Observation](), None
        with ExitStack() as stack:
            for results in stack.enter_context(closing(session.run())):
                waiting |= results
                if session.collection is None:
                    continue
                self._check_torch()
                if advance is None:
                    self._begin()
                    total = len(session.remaining) + len(waiting)
                    advance = stack.enter_context(counting(self.request, total))
                self._write(waiting)
                for _ in waiting:
                    advance()
                waiting = {}
        self._write(waiting)
        self._write_run()
        return self.described.result()

    def _check_torch(self) -> None:
        column, session = self.described.result(), self.session
        with suppress(ValueError):
            if session.torch and release_of(session.torch) != column.situation.torch:
                session.reason = (
                    f"the tests import torch {session.torch}, and not this build's {column.torch}; "
                    "take the other torch off the path that the project sets"
                )
                self._write_run()
                raise UnavailableError(session.reason)

    def _begin(self) -> None:
        column, session = self.described.result(), self.session
        tests = set(session.collection.tests if session.collection else ())
        kept = [cell for cell in self.kept if cell.case in tests and in_shard(cell.case, session.shard)]
        self.journal.keep(self.request, column, kept)
        self._write_run()

    @property
    def _run(self) -> Cell:
        return next(self.journal.plan.blank_cells(self.request, ""))

    def _write(self, results: dict[str, Observation]) -> None:
        selection = selection_of(self._run)
        cells = [Cell(name, self._stamped(name, each, selection)) for name, each in results.items()]
        if cells:
            self.journal.record(self.request, self.described.result(), *cells)

    def _stamped(self, name: str, observation: Observation, selection: str) -> Observation:
        report = replace(
            observation.report or PytestReport("passed"),
            selection=selection,
            manner=self.suite.manner_for(observation),
        )
        if self.suite.judged(name, report.status) != report.status:
            report = replace(report, status="xfailed")
            observation = replace(observation, reason="`accept` in [tool.torchmatrix.suite] names it")
        return replace(observation, report=report, fingerprint=self.suite.fingerprint)

    def _write_run(self) -> None:
        session = self.session
        observation = session.failure or Observation("returns" if session.collection else None)
        report = replace(observation.report or PytestReport("passed"), collection=session.collection)
        observation = replace(
            observation,
            reason=session.reason,
            warnings=tuple(session.warnings),
            fingerprint=self.suite.fingerprint,
            report=report,
        )
        self.journal.record(
            self.request, self.described.result(), replace(self._run, observation=observation)
        )
