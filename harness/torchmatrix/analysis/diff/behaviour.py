"""How the cases differ between two columns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from torchmatrix.analysis.diff.sections import Section
from torchmatrix.analysis.diff.sides import Pair
from torchmatrix.analysis.explain.describing import brief
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation, Warned
from torchmatrix.results.changes import change_between
from torchmatrix.results.foreground import foreground
from torchmatrix.results.table import Results, Row

_HELD = {"pass", "known-bug"}


@dataclass(frozen=True)
class Step:
    """One variant in both columns. At least one of its rows is there."""

    old: Row | None
    new: Row | None

    @property
    def row(self) -> Row:
        return next(filter(None, (self.new, self.old)))

    @property
    def is_skipped(self) -> bool:
        return any(row and row.verdict.kind == "skipped" for row in (self.old, self.new))

    def obstacle(self, pair: Pair) -> str | None:
        """Why it can't be compared."""
        for row, column in zip((self.old, self.new), pair, strict=True):
            if row is None or row.observation.outcome is None:
                return f"{column.label}: {row.verdict.reason if row else 'it was not run there'}"
        if self.old and self.new and self.old.observation.fingerprint != self.new.observation.fingerprint:
            return "the two runs had different code for the case; run one of them again"
        return None


def steps_of(old: Results, new: Results, pair: Pair) -> Iterator[Step]:
    before, after = (
        {(row.file.id, row.variant.key): row for row in results.rows if row.column == column}
        for results, column in zip((old, new), pair, strict=True)
    )
    return (Step(before.get(key), after.get(key)) for key in {**before, **after})


def is_reworded(old: Row, new: Row) -> bool:
    return change_between(foreground(old), foreground(new)) == "wording"


def section_of(old: Row, new: Row) -> Section | None:
    """None where nothing changed, or only words."""
    before, after = foreground(old), foreground(new)
    match change_between(before, after):
        case "value":
            return Section.SILENT
        case "warning":
            return Section.WARNINGS if _categories(after) - _categories(before) else Section.FIXES
        case "outcome" if _harm(after) > _harm(before):
            return Section.ERRORS
        case "outcome" if _is_unavailable(old) and not _is_unavailable(new):
            return Section.ADDITIONS
        case "outcome":
            return Section.FIXES if _harm(after) < _harm(before) else Section.EXCEPTIONS
    # The class may stay while the API comes or goes: a TypeError for its absence, and one for its misuse.
    if _is_unavailable(old) != _is_unavailable(new) and {old.verdict.kind, new.verdict.kind} <= _HELD:
        return Section.ADDITIONS if _is_unavailable(old) else Section.EXCEPTIONS
    return None


def in_words(section: Section, old: Row, new: Row) -> tuple[str, str]:
    """What each did. Of their warnings, those that the other lacks, and only where they are the news."""
    before, after = foreground(old), foreground(new)
    is_news = section in (Section.WARNINGS, Section.FIXES) and before.outcome == after.outcome

    def told(seen: Observation, other: Observation) -> str:
        shared = set(map(_identity, other.warnings))
        own = tuple(one for one in seen.warnings if is_news and _identity(one) not in shared)
        return brief(replace(seen, warnings=own), 240)

    return told(before, after), told(after, before)


def _identity(warning: Warned) -> tuple[str, str]:
    return warning.category, normalise(warning.message)


def _harm(seen: Observation) -> int:
    return {"returns": 0, "raises": 1}.get(seen.outcome or "", 2)


def _categories(seen: Observation) -> Counter[str]:
    return Counter(category for category, _ in set(map(_identity, seen.warnings)))


def _is_unavailable(row: Row) -> bool:
    return row.verdict.kind in _HELD and row.rule is not None and row.rule.unavailable is not None
