"""The observations that rules are fitted to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from torchmatrix.errors import UnavailableError
from torchmatrix.model.case import Case, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import RELEASES, Release, dotted
from torchmatrix.model.rule import Rule
from torchmatrix.record.bounds import Boundary
from torchmatrix.results.table import Row
from torchmatrix.results.verdicts import first_mismatch


class UnrecordableError(UnavailableError):
    """No rules can be written for what was observed."""


@dataclass(frozen=True, eq=False)
class Sample:
    """One variant, measured in one column."""

    variant: Variant
    column: Column
    observation: Observation
    claim: Rule | None = None
    """Set where nothing was measured, and the sample stands for what this rule says of its release."""

    @property
    def release(self) -> Release:
        return self.column.situation.torch

    @property
    def series(self) -> tuple[str, str]:
        """Equal for the samples that make up one history."""
        return self.variant.key, self.column.device

    def __str__(self) -> str:
        return f"{self.column.label} {self.variant.label}".rstrip()

    def falls_under(self, rule: Rule) -> bool:
        return rule.applies(self.column.situation, self.variant.params)

    def satisfies(self, rule: Rule) -> bool:
        """Tell whether the rule's outcome holds here, whatever its conditions."""
        if self.claim:
            return rule.model_copy(update={"torch": self.claim.torch}) == self.claim
        return first_mismatch(rule, self.observation) is None or (
            rule.flaky and self.observation.outcome == "returns"
        )

    def rule_among(self, rules: Sequence[Rule]) -> Rule | None:
        """Return the first of the rules that applies here."""
        return next(filter(self.falls_under, rules), None)

    def passes(self, rules: Sequence[Rule]) -> bool:
        """Tell whether a rule applies here, and holds."""
        rule = self.rule_among(rules)
        return rule is not None and self.satisfies(rule)


def samples_of(rows: Iterable[Row]) -> list[Sample]:
    """Return the rows that really ran, oldest first. A nightly gives way to the release that it became."""
    samples = [Sample(row.variant, row.column, row.observation) for row in rows if row.observation.outcome]
    released = {(sample.series, sample.release) for sample in samples if not sample.column.is_prerelease}
    kept = [p for p in samples if not p.column.is_prerelease or (p.series, p.release) not in released]
    return sorted(kept, key=lambda sample: sample.column.order)


def claims_of(case: Case, samples: Sequence[Sample], gaps: Sequence[Boundary]) -> list[Sample]:
    """Make a sample for what the rules say of each unmeasured minor, so that new rules leave it alone.

    A rule claims nothing within `gaps`, which its own comment marks as never measured.
    """
    measured = {(sample.series, sample.release[:2]) for sample in samples}
    claims = []
    for device in dict.fromkeys(sample.column.device for sample in samples):
        columns = list(dict.fromkeys(sample.column for sample in samples if sample.column.device == device))
        by_release = Counter(column.situation.torch for column in columns)
        minors = {release[:2] for release in by_release}
        twins = [column for column in columns if by_release[column.situation.torch] > 1]
        for release in {*by_release, *(each for each in RELEASES if each[:2] not in minors)}:
            if any(gap.before < release < gap.after for gap in gaps):
                continue
            nearest = next((column for column in columns if column.situation.torch >= release), columns[-1])
            for column in dict.fromkeys(replace(like, torch=dotted(release)) for like in (nearest, *twins)):
                for variant in case.variants:
                    index = case.rule_index(column.situation, variant)
                    if (
                        case.expect
                        and index is not None
                        and ((variant.key, device), release[:2]) not in measured
                    ):
                        claims.append(Sample(variant, column, Observation(), case.expect[index]))
    return claims
