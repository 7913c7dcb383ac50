"""The results of a user's tests: a row for each test in each column, also where it did not run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from torchmatrix.model.column import Column, distinct_labels
from torchmatrix.model.messages import missing_names
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.model.suite import WHOLE_SUITE, PytestReport
from torchmatrix.results.axis import Axis, Lane, axis_of
from torchmatrix.results.timeline import Point, Timeline, timeline_of
from torchmatrix.results.verdicts import Verdict, VerdictKind


@dataclass(frozen=True, slots=True, eq=False)
class Standing:
    """How a test fared. Equal ones are one object, so that what follows from them is worked out once."""

    verdict: Verdict
    behaviour: Observation
    """What is compared. Where a failed collector kept the test from running, it is that collector's."""
    is_flaky: bool = False
    collector: "SuiteRow | None" = None
    """What kept it from being collected."""

    @property
    def is_failing(self) -> bool:
        return (self.collector or self).verdict.kind == "fail"


@dataclass(slots=True)
class SuiteRow:
    """One test in one column."""

    name: str
    column: Column
    cell: Cell
    standing: Standing
    defined_at: str = ""

    @property
    def verdict(self) -> Verdict:
        return self.standing.verdict

    @property
    def observation(self) -> Observation:
        return self.cell.observation

    @property
    def report(self) -> PytestReport | None:
        return self.cell.observation.report

    @property
    def is_test(self) -> bool:
        return self.name != WHOLE_SUITE and not (self.report and self.report.is_collector)

    @property
    def failure(self) -> "SuiteRow | None":
        """Itself if it failed, or the collector whose failure kept it from running."""
        return (self.standing.collector or self) if self.standing.is_failing else None

    @property
    def lacks_a_torch_name(self) -> bool:
        """Whether it fails for a module or a name that torch lacks, which no other package can cause."""
        names = missing_names(self.observation.message or "")
        return any(name.owner.partition(".")[0] == "torch" for name in names)

    @property
    def path(self) -> Path:
        return Path(self.defined_at.rpartition(":")[0] or self.name.partition("::")[0])

    @property
    def line(self) -> int:
        return int(self.defined_at.rpartition(":")[2] or 1)


@dataclass(frozen=True, eq=False)
class Pattern:
    """The standings in every column. Most tests of a suite share one."""

    axis: Axis
    standings: dict[Column, Standing]
    tests: list["SuiteHistory"] = field(default_factory=list)

    @cached_property
    def timelines(self) -> dict[Lane, Timeline]:
        points = {
            column: Point(
                (each.behaviour,) if each.behaviour.outcome else (), (each.verdict.kind, each.is_flaky)
            )
            for column, each in self.standings.items()
        }
        return {lane: timeline_of(self.axis, lane, points) for lane in self.axis.lanes}


@dataclass(slots=True)
class SuiteHistory:
    """One test in every column that a run planned it for."""

    name: str
    rows: dict[Column, SuiteRow]
    pattern: Pattern


@dataclass(frozen=True)
class SuiteResults:
    histories: Sequence[SuiteHistory] = ()
    axis: Axis = field(default_factory=lambda: axis_of(()))
    runs: dict[Column, Cell] = field(default_factory=dict)
    """Each column's last run: what it collected, and the warnings that belong to no test."""

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def rows(self) -> Iterator[SuiteRow]:
        return (row for history in self.histories for row in history.rows.values())

    @cached_property
    def columns(self) -> list[Column]:
        return sorted(self.runs, key=lambda column: column.order)

    @cached_property
    def labels(self) -> dict[Column, str]:
        return distinct_labels(self.columns)

    @cached_property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(history.pattern for history in self.histories))

    @cached_property
    def counts(self) -> dict[Column, Counter[VerdictKind]]:
        counts: dict[Column, Counter[VerdictKind]] = {column: Counter() for column in self.columns}
        for pattern in self.patterns:
            for column, standing in pattern.standings.items():
                counts[column][standing.verdict.kind] += len(pattern.tests)
        return counts
