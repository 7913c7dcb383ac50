"""The observations that rules are fitted to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from torchmatrix.errors import UnavailableError
from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import Release
from torchmatrix.model.rule import Rule
from torchmatrix.results.table import Row
from torchmatrix.results.verdicts import first_mismatch


class UnrecordableError(UnavailableError):
    """No rules can be written for what was observed."""


@dataclass(frozen=True, eq=False)
class Point:
    """One variant, measured in one column."""

    variant: Variant
    column: Column
    seen: Observation

    @property
    def release(self) -> Release:
        return self.column.situation.torch

    @property
    def series(self) -> tuple[str, str]:
        """Equal for the points that make up one history."""
        return self.variant.key, self.column.device

    def __str__(self) -> str:
        return f"{self.column.label} {self.variant.label}".rstrip()

    def falls_under(self, rule: Rule) -> bool:
        return rule.applies(self.column.situation, self.variant.params)

    def satisfies(self, rule: Rule) -> bool:
        """Whether the rule's outcome holds here, whatever its conditions."""
        return first_mismatch(rule, self.seen) is None or (rule.flaky and self.seen.outcome == "returns")

    def passes(self, rules: Sequence[Rule]) -> bool:
        rule = next(filter(self.falls_under, rules), None)
        return rule is not None and self.satisfies(rule)


def points_of(rows: Iterable[Row]) -> list[Point]:
    """The rows that really ran, oldest first. A nightly gives way to the release that it became."""
    points = [Point(row.variant, row.column, row.observation) for row in rows if row.observation.outcome]
    released = {(point.series, point.release) for point in points if not point.column.is_prerelease}
    kept = [p for p in points if not p.column.is_prerelease or (p.series, p.release) not in released]
    return sorted(kept, key=lambda point: point.column.order)
