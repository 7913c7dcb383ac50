"""How the cases differ between two columns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from torchmatrix.answers.diff.sections import Section
from torchmatrix.answers.diff.sides import Pair
from torchmatrix.model.observation import Observation
from torchmatrix.results.compare import Comparison
from torchmatrix.results.table import Results, Row


@dataclass(frozen=True)
class RowPair:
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
        """Say why it can't be compared."""
        for row, column in zip((self.old, self.new), pair, strict=True):
            if row is None or row.observation.outcome is None:
                return f"{column.label}: {row.verdict.reason if row else 'it was not run there'}"
        if self.old and self.new and self.old.observation.fingerprint != self.new.observation.fingerprint:
            return "the two runs had different code for the case; run one of them again"
        return None


def row_pairs(old: Results, new: Results, pair: Pair) -> Iterator[RowPair]:
    """Set each variant's rows in two columns side by side."""
    before, after = (
        {(row.file.id, row.variant.key): row for row in results.rows if row.column == column}
        for results, column in zip((old, new), pair, strict=True)
    )
    return (RowPair(before.get(key), after.get(key)) for key in {**before, **after})


def section_of(old: Row, new: Row, comparison: Comparison) -> Section | None:
    """Return the section that a change belongs in; None where nothing changed, or only words."""
    before, after = old.behaviour, new.behaviour
    lacked, lacks = (row.state == "unavailable" for row in (old, new))
    match comparison.kind:
        case "value":
            return Section.SILENT
        case "warning":
            return Section.WARNINGS if _categories(after) - _categories(before) else Section.FIXES
        case "outcome" if _harm(after) > _harm(before):
            return Section.ERRORS
        case "outcome" if lacked and not lacks:
            return Section.ADDITIONS
        case "outcome":
            return Section.FIXES if _harm(after) < _harm(before) else Section.EXCEPTIONS
    # The class may stay while the API comes or goes: a TypeError for its absence, and one for its misuse.
    if lacked != lacks and old.has_held and new.has_held:
        return Section.ADDITIONS if lacked else Section.EXCEPTIONS
    return None


def describe_sides(section: Section, old: Row, new: Row, comparison: Comparison) -> tuple[str, str]:
    """Say what each did.

    Of their warnings, name those that the other lacks, and only where they are the news.
    """
    is_news = section in (Section.WARNINGS, Section.FIXES) and old.behaviour.outcome == new.behaviour.outcome

    def describe(own: Observation, other: Observation) -> str:
        shared = {warning.describe(None) for warning in other.warnings}
        news = tuple(warning for warning in own.warnings if is_news and warning.describe(None) not in shared)
        return replace(own, warnings=news).describe_with_warnings(240)

    before, after = describe(old.behaviour, new.behaviour), describe(new.behaviour, old.behaviour)
    return before, f"{after} ({comparison.part})" if before == after and comparison.part else after


def _harm(observation: Observation) -> int:
    return {"returns": 0, "raises": 1}.get(observation.outcome or "", 2)


def _categories(observation: Observation) -> Counter[str]:
    return Counter({warning.describe(None): warning.category for warning in observation.warnings}.values())
