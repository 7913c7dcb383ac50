"""Where a user's tests break or are fixed, and what a run against one build comes to."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from torchmatrix.errors import ExitCode
from torchmatrix.model.column import Column, confounders
from torchmatrix.model.suite import Control
from torchmatrix.results.suite import Standing, SuiteResults, SuiteRow

# The failures that other arithmetic could bring about.
_OF_NUMBERS = re.compile(
    r"^(Assertion|Failed|.*LinAlg|Gradcheck|FloatingPoint|Overflow|ZeroDivision)|\d\.\d|\b(nan|inf)s?\b"
    r"|converge|singular|definite|finite|close|mismatch|toleran|flow|constraint",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Flip:
    """A test that fails in one of two neighbouring columns, and runs without failing in the other."""

    old: SuiteRow
    new: SuiteRow

    @property
    def is_break(self) -> bool:
        return self.new.standing.is_failing

    @property
    def failure(self) -> SuiteRow:
        return next(filter(None, (self.old.failure, self.new.failure)))

    @property
    def is_flaky(self) -> bool:
        return self.old.standing.is_flaky or self.new.standing.is_flaky

    @property
    def lacks_a_torch_name(self) -> bool:
        return self.failure.lacks_a_torch_name

    @property
    def control(self) -> Control | None:
        keys, report = (self.old.column.key, self.new.column.key), self.failure.report
        return (
            next((each for each in report.controls if (each.old, each.new) == keys), None) if report else None
        )

    @property
    def follows_packages(self) -> bool:
        """Whether torch is known not to make the difference: by a control, or for being the same."""
        old, new = self.old.column, self.new.column
        is_same = (old.subject, old.source, old.math_library) == (new.subject, new.source, new.math_library)
        return is_same or bool(self.control and self.control.follows_packages)

    @property
    def suspects(self) -> tuple[str, ...]:
        """What else differs, could be the cause, and has not been ruled out."""
        if self.lacks_a_torch_name:
            return ()
        seen = self.failure.observation
        is_numeric = (
            seen.outcome != "raises" or _OF_NUMBERS.search(f"{seen.exception}: {seen.message}") is not None
        )
        others = confounders(self.old.column, self.new.column, numeric=is_numeric, whole=True)
        return tuple(each for each in others if not (self.control and each in self.control.held))


def flips_in(results: SuiteResults) -> Iterator[Flip]:
    """Yield each flip, along every lane."""
    for pattern in results.patterns:
        if len({standing.is_failing for standing in pattern.standings.values()}) == 1:
            continue
        for lane, timeline in pattern.timelines.items():
            for step in timeline.steps.values():
                old, new = (results.axis.slots[slot].columns[lane] for slot in (step.since, step.slot))
                if pattern.standings[old].is_failing != pattern.standings[new].is_failing:
                    yield from (Flip(test.rows[old], test.rows[new]) for test in pattern.tests)


def lost_against(results: SuiteResults, references: Collection[Column]) -> list[str]:
    """Return the tests that pass on the reference, and on another build fail or are absent.

    What the suite itself skips or expects to fail there does not count, and neither does a flaky test.
    """
    pairs = [
        (reference, other)
        for reference, other in product(references, results.columns)
        if other not in references and other.device == reference.device
    ]
    lost: dict[str, None] = {}
    for pattern, (reference, other) in product(results.patterns, pairs):
        before, after = pattern.standings.get(reference), pattern.standings.get(other)
        if after and _is_lost(after) and before and before.verdict.kind == "pass" and not before.is_flaky:
            lost |= dict.fromkeys(test.name for test in pattern.tests)
        elif after and _is_lost(after) and before is None:  # Such as a crash as Python ends.
            # pytest exits with 1 for a failed test too, so there the reference may have hidden the same.
            if after.behaviour.exit_code == 1 and results.counts[reference]["fail"]:
                continue
            lost |= dict.fromkeys(test.name for test in pattern.tests if not test.rows[other].is_test)
    return list(lost)


def exit_code_against(results: SuiteResults, references: Collection[Column]) -> ExitCode:
    """Return 1 if a test is lost, and else 3 if one might be: it did not run, or the reference is broken."""
    if lost_against(results, references):
        return ExitCode.UNEXPECTED
    collectors = (row for row in results.rows if not row.is_test and row.column in references)
    is_void = not references or any(
        row.failure and not results.counts[row.column]["pass"] for row in collectors
    )
    is_lacking = any(counts["error"] for counts in results.counts.values())
    return ExitCode.INCOMPLETE if is_void or is_lacking else ExitCode.OK


def _is_lost(standing: Standing) -> bool:
    is_gone = standing.verdict.kind == "absent" and standing.collector is None
    return (standing.is_failing or is_gone) and not standing.is_flaky
