"""Before torch is blamed: do the tests that differ do so again, and also with the same packages?"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from torchmatrix.console import say
from torchmatrix.environments import Store
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Environment
from torchmatrix.model.column import Column, confounders
from torchmatrix.model.suite import WHOLE_SUITE, Control, PytestReport, Status
from torchmatrix.results.journal import Journal
from torchmatrix.results.suite import SuiteRow
from torchmatrix.results.suite_changes import Flip, flips_in
from torchmatrix.results.suite_rows import judge_suite
from torchmatrix.running.client import column_of
from torchmatrix.running.target import Target
from torchmatrix.suite.definition import Suite
from torchmatrix.suite.environment import open_for
from torchmatrix.suite.session import Session


def versions_in(column: Column) -> dict[str, str]:
    """Return the versions that another build could have too."""
    return column.library_versions | ({"numpy": column.numpy} if column.numpy else {})


@dataclass
class Checks:
    suite: Suite
    store: Store
    journal: Journal
    targets: Mapping[Column, Target]
    preferred: Mapping[Target, Mapping[str, str]]
    """The versions that each target was opened with."""
    shard: tuple[int, int]

    def run(self, reruns: int, *, every_failure: bool) -> None:
        """Add the reruns, and then the controls, to the journal's cells."""
        results = judge_suite(self.journal.measurements())
        rows = [row for row in results.rows if row.verdict.kind == "fail"] if every_failure else []
        for flip in flips_in(results):
            is_plain = flip.lacks_a_torch_name or not flip.failure.is_test
            rows += [flip.failure] if is_plain else [flip.old, flip.new]
        if not self._rerun_all(rows, reruns):
            return
        results = judge_suite(self.journal.measurements())
        # Chance may have failed a flaky test on neighbouring builds too, where it then does not differ.
        flaky = [each for each in results.patterns if any(own.is_flaky for own in each.standings.values())]
        rows = [row for each in flaky for test in each.tests for row in test.rows.values()]
        if self._rerun_all([row for row in rows if row.verdict.kind == "fail"], reruns):
            results = judge_suite(self.journal.measurements())
        by_pair: dict[tuple[Column, Column], dict[str, Flip]] = {}
        for flip in flips_in(results):
            if self._needs_control(flip):
                by_pair.setdefault((flip.old.column, flip.new.column), {})[flip.failure.name] = flip
        for (old, new), flips in by_pair.items():
            say(f"{self.targets[new].name}: running {len(flips):,} with the packages of {old.label}")
            self._on(self.targets[new], versions_in(old), partial(self._control, flips, old, new))

    def _rerun_all(self, rows: Iterable[SuiteRow], times: int) -> bool:
        """Rerun those that have not been yet, and tell whether there was any."""
        by_column: dict[Column, dict[str, SuiteRow]] = {}
        for row in (row for row in rows if row.report and not row.report.reruns and row.name != WHOLE_SUITE):
            by_column.setdefault(row.column, {})[row.name] = row
        for column, chosen in by_column.items():
            target = self.targets[column]
            say(f"{target.name}: running {len(chosen):,} again")
            self._on(target, self.preferred[target], partial(self._rerun, chosen, column, times))
        return bool(by_column)

    def _on(self, target: Target, preferred: Mapping[str, str], work: Callable[[Environment], None]) -> None:
        try:
            with open_for(self.suite, target, self.store, preferred) as environment:
                work(environment)
        except UnavailableError as error:
            say(f"{target.name}: that could not be done: {error}")

    def _statuses(
        self, environment: Environment, device: str, rows: Iterable[SuiteRow], *, alone: bool = True
    ) -> dict[str, Status]:
        """Run some tests, alone or within the whole suite. One that gives no result is left out."""
        wanted = {row.cell.case: row for row in rows}
        session = Session(
            self.suite, environment, device, shard=self.shard, only=wanted.keys() if alone else None
        )
        found = {name: each.report for results in session.run() for name, each in results.items()}
        statuses = {name: report.status for name, report in found.items() if report and name in wanted}
        if session.collection and session.collection.tests:  # A collector that works has no result.
            for name in (name for name, row in wanted.items() if not row.is_test):
                statuses.setdefault(name, "passed")
        return {wanted[name].name: self.suite.judged(name, status) for name, status in statuses.items()}

    def _rerun(self, rows: dict[str, SuiteRow], column: Column, times: int, environment: Environment) -> None:
        first = {name: row.report.status for name, row in rows.items() if row.report}
        again: dict[str, list[Status]] = {name: [] for name in rows}
        pending = list(rows.values())
        for _ in range(times):
            for name, status in (
                self._statuses(environment, column.device, pending).items() if pending else ()
            ):
                again[name].append(status)
            pending = [row for row in pending if len(set(again[row.name])) == 1 and not _is_once_enough(row)]
        for name, statuses in again.items():
            self._amend(rows[name], reruns=tuple(statuses))
        if unlike := [row for row in pending if first[row.name] not in again[row.name]]:
            say(f"{self.targets[column].name}: {len(unlike):,} differ alone; running all again")
            for name, status in self._statuses(environment, column.device, unlike, alone=False).items():
                self._amend(rows[name], among_others=status)

    def _needs_control(self, flip: Flip) -> bool:
        old, new = versions_in(flip.old.column), versions_in(flip.new.column)
        differing = [name for name in old.keys() & new.keys() if old[name] != new[name]]
        reports = [row.report for row in (flip.old, flip.new) if row.report]
        is_settled = (
            flip.is_flaky or flip.lacks_a_torch_name or flip.follows_packages or flip.control is not None
        )
        can_run_alone = flip.failure.name != WHOLE_SUITE and not any(each.needs_others for each in reports)
        return bool(differing and self.targets[flip.new.column].build) and can_run_alone and not is_settled

    def _control(self, flips: dict[str, Flip], old: Column, new: Column, environment: Environment) -> None:
        left = confounders(old, column_of(environment, new.device), whole=True)
        if not (held := tuple(each for each in confounders(old, new, whole=True) if each not in left)):
            return
        statuses = self._statuses(
            environment,
            new.device,
            (flip.new if flip.failure.is_test else flip.failure for flip in flips.values()),
        )
        for name, status in statuses.items():
            flip = flips[name]
            if status != "skipped" and flip.failure.report:
                control = Control(
                    old.key, new.key, held, follows_packages=(status == "failed") != flip.is_break
                )
                self._amend(flip.failure, controls=(*flip.failure.report.controls, control))

    def _amend(self, row: SuiteRow, **changes: Any) -> None:
        report = replace(row.report or PytestReport("passed"), **changes)
        row.cell = replace(row.cell, observation=replace(row.observation, report=report))
        self.journal.record(row.cell.request, row.column, row.cell)


def _is_once_enough(row: SuiteRow) -> bool:
    """Tell whether a failure is slow to come, or is of a kind that chance has no part in."""
    return not row.is_test or row.observation.outcome == "hangs" or row.lacks_a_torch_name
