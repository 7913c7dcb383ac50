"""The side of a grid: neighbouring savers whose files fare alike are merged into one history, a band."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from torchmatrix.model.column import Column
from torchmatrix.results.axis import Axis
from torchmatrix.results.compare import EQUAL, Comparison, compare
from torchmatrix.results.pairs import MOST_BUILDS_FOR_ALL_PAIRS, saver_axis
from torchmatrix.results.table import History, Row


def in_bands(histories: Iterable[History]) -> list[History]:
    """Return the histories as reports show them. Those of a case without `save` stay as they are."""
    shown: list[History] = []
    for (file, _), group in groupby(histories, lambda history: (history.file, history.variant.key)):
        own = list(group)
        shown += _bands(own) if file.case.save else own
    return shown


def _bands(histories: Sequence[History]) -> Iterator[History]:
    by_saver = {each.variant.saver.column: each for each in histories if each.variant.saver}
    axis = saver_axis(frozenset(by_saver))
    for lane, savers in axis.along.items():
        bands: list[_Band] = []
        # With more, a run loads only some of the pairs, and no two savers have the same loaders.
        is_exact = len(list(filter(None, savers))) <= MOST_BUILDS_FOR_ALL_PAIRS
        for slot, saver in enumerate(savers):
            if saver and not (bands and bands[-1].take(axis, slot, by_saver[saver], is_exact=is_exact)):
                bands.append(_Band([slot], [by_saver[saver]], dict(by_saver[saver].rows)))
        for band in bands:
            own = band.members[0].variant.saver
            label = lane.qualified(axis.label(lane, band.slots))
            yield band.history(own.name if own and own.column.is_gap else label)
    for history in histories:
        is_skipped = all(row.verdict.kind == "skipped" for row in history.rows.values())
        if history.variant.saver is None and not (is_skipped and by_saver):
            yield history


@dataclass
class _Band:
    slots: list[int]
    members: list[History]
    rows: dict[Column, Row]
    """For each loader, the first member's that has one."""
    largest: dict[Column, float] = field(default_factory=dict)

    def take(self, axis: Axis, slot: int, history: History, *, is_exact: bool) -> bool:
        """Add the next saver, if its files fare as the band's do wherever both were loaded."""
        common = self.rows.keys() & history.rows.keys()
        if not common or (is_exact and self.rows.keys() != history.rows.keys()):
            return False
        if not (axis.slots[self.slots[-1]].is_release and axis.slots[slot].is_release):
            return False
        comparisons = {column: _compare(self.rows[column], history.rows[column]) for column in common}
        if any(each.kind or each.uncompared for each in comparisons.values()):
            return False
        for column, comparison in comparisons.items():
            if comparison.largest is not None:
                self.largest[column] = max(comparison.largest, self.largest.get(column, 0.0))
        self.slots.append(slot)
        self.members.append(history)
        self.rows = history.rows | self.rows
        return True

    def history(self, savers: str) -> History:
        rows = dict(sorted(self.rows.items(), key=lambda pair: pair[0].order))
        return History(self.members[0].axis, rows, savers, self.members, self.largest)


def _compare(first: Row, other: Row) -> Comparison:
    if (first.state, first.verdict.kind, first.fix) != (other.state, other.verdict.kind, other.fix):
        return Comparison("outcome")
    if first.behaviour.outcome:
        return compare(first.behaviour, other.behaviour)
    if first.state == "unsaved" or first.verdict.reason == other.verdict.reason:
        return EQUAL
    return Comparison("outcome")
