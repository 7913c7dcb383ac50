"""The observations that rules are fitted to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from torchmatrix.errors import UnavailableError
from torchmatrix.model.case import Case, Saver, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import RELEASES, Release, dotted
from torchmatrix.model.rule import Rule, Situation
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

    @cached_property
    def situation(self) -> Situation:
        return self.variant.within(self.column.situation)

    @property
    def series(self) -> tuple[object, ...]:
        """Equal for the samples that make up one history."""
        return self.variant.key, self.column.device, self.situation.saved_by, self.situation.saved_on

    def __str__(self) -> str:
        return f"{self.column.label} {self.variant.label}".rstrip()

    def falls_under(self, rule: Rule) -> bool:
        return rule.applies(self.situation, self.variant.params)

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


def samples_of(rows: Sequence[Row]) -> list[Sample]:
    """Return the rows that really ran, oldest first. A nightly gives way to the release that it became.

    A `save` that failed counts once, in its own column.
    """
    samples = [Sample(row.variant, row.column, row.observation) for row in rows if row.observation.outcome]
    unsaved = {row.variant.label: row.variant for row in rows if row.verdict.is_unsaved}
    samples += [
        Sample(each, each.saver.column, each.saver.observation) for each in unsaved.values() if each.saver
    ]
    released = {(sample.series, sample.release) for sample in samples if not _is_of_a_nightly(sample)}
    kept = [p for p in samples if not _is_of_a_nightly(p) or (p.series, p.release) not in released]
    return sorted(kept, key=lambda sample: sample.column.order)


def _is_of_a_nightly(sample: Sample) -> bool:
    saver = sample.variant.saver
    return sample.column.is_prerelease or bool(saver and saver.column.is_prerelease)


def claims_of(case: Case, samples: Sequence[Sample], gaps: Sequence[Boundary]) -> list[Sample]:
    """Make a sample for what the rules say of each unmeasured minor, so that new rules leave it alone.

    A rule claims nothing within `gaps`, which its own comment marks as never measured.
    """

    def place(sample: Sample) -> tuple[object, ...]:
        at = sample.situation
        return sample.variant.key, at.device, at.torch[:2], at.saved_on, at.saved_by and at.saved_by[:2]

    measured, variants = set(map(place, samples)), list(case.variants)
    if case.save:
        savers = {saver.column for sample in samples if (saver := sample.variant.saver)}
        variants = [
            replace(variant, saver=Saver(column, str(column.torch), Observation()))
            for column in _every_release(sorted(savers, key=lambda column: column.order), gaps)
            for variant in variants
        ]
    claims = []
    for column in _every_release([sample.column for sample in samples], gaps):
        for variant in variants:
            index = case.rule_index(column.situation, variant)
            if case.expect and index is not None:
                claims.append(Sample(variant, column, Observation(), case.expect[index]))
    return [claim for claim in claims if place(claim) not in measured]


def _every_release(measured: Iterable[Column], gaps: Sequence[Boundary]) -> Iterator[Column]:
    """Yield a column for each release, made from the measured one that is nearest."""
    distinct = list(dict.fromkeys(measured))
    for device in dict.fromkeys(column.device for column in distinct):
        columns = [column for column in distinct if column.device == device]
        by_release = Counter(column.situation.torch for column in columns)
        minors = {release[:2] for release in by_release}
        twins = [column for column in columns if by_release[column.situation.torch] > 1]
        for release in {*by_release, *(each for each in RELEASES if each[:2] not in minors)}:
            if not any(gap.before < release < gap.after for gap in gaps):
                nearest = next((each for each in columns if each.situation.torch >= release), columns[-1])
                yield from dict.fromkeys(replace(like, torch=dotted(release)) for like in (nearest, *twins))
