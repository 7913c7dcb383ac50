"""How a user's tests differ between two columns."""

from collections.abc import Iterator
from dataclasses import replace

from torchmatrix.answers.diff.answer import Change, Gap
from torchmatrix.answers.diff.sections import Section
from torchmatrix.answers.diff.sides import Pair
from torchmatrix.model.column import confounders
from torchmatrix.model.observation import Observation
from torchmatrix.results.compare import Comparison, compare
from torchmatrix.results.suite import SuiteResults, SuiteRow
from torchmatrix.results.suite_changes import Flip


def compare_suites(
    before: SuiteResults, after: SuiteResults, pair: Pair
) -> Iterator[tuple[str, Change | Gap | Comparison]]:
    """Yield each test with its change, with why it can't be compared, or with how alike it is."""
    olds, news = (
        {history.name: history.rows[column] for history in results.histories if column in history.rows}
        for results, column in zip((before, after), pair, strict=True)
    )
    for name in {**olds, **news}:
        old, new = olds.get(name), news.get(name)
        if old and new:
            yield name, _compare(old, new)
        elif (row := old or new) and row.is_test:
            yield name, Gap(f"{pair[bool(old)].label}: it was not run there", hides=[Section.ERRORS])
        elif row and row.failure:
            told = ("no error", row.observation.describe(240))
            section, (was, now) = (Section.FIXES, told[::-1]) if old else (Section.ERRORS, told)
            yield name, Change(section, name, name, old=was, new=now, kind="test")


def _compare(old: SuiteRow, new: SuiteRow) -> Change | Gap | Comparison:
    for row in (old, new):
        if row.standing.behaviour.outcome is None:
            hides = [Section.ERRORS] if row.verdict.kind == "error" else []
            return Gap(f"{row.column.label}: {row.verdict.reason}", hides=hides)
        if row.standing.is_flaky:
            return Gap(f"{row.column.label}: it is flaky")
    before, after = old.standing.behaviour, new.standing.behaviour
    comparison, suspects = compare(before, after), confounders(old.column, new.column)
    came = tuple(each for each in after.warnings if each.describe(None) not in _texts(before))
    if old.standing.is_failing != new.standing.is_failing:
        flip = Flip(old, new)
        section = Section.ERRORS if flip.is_break else Section.FIXES
        suspects = flip.control.held if flip.control and flip.follows_packages else flip.suspects
    elif comparison.kind == "outcome":
        section = Section.FIXES if after.outcome == "returns" else Section.EXCEPTIONS
    elif comparison.kind == "warning":
        section = Section.WARNINGS if came else Section.FIXES
    else:
        return comparison
    went = tuple(each for each in before.warnings if each.describe(None) not in _texts(after))
    was, now = (
        replace(seen, warnings=own if comparison.kind == "warning" else ()).describe_with_warnings(240)
        for seen, own in ((before, went), (after, came))
    )
    return Change(section, new.name, new.name, old=was, new=now, confounders=list(suspects), kind="test")


def _texts(observation: Observation) -> set[str]:
    return {warning.describe(None) for warning in observation.warnings}
