"""One variant in every column, with its observations sorted into classes of those that are alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from torchmatrix.model.case import Variant
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.report.axis import Axis
from torchmatrix.report.states import State, state_of
from torchmatrix.results.changes import ChangeKind, change_between
from torchmatrix.results.foreground import foreground
from torchmatrix.results.table import Row


@dataclass(slots=True)
class Point:
    row: Row
    place: int
    """Of its column, in `Axis.columns`."""
    state: State
    seen: Observation
    """Without the warnings about the environment."""
    like: int | None
    """The place of its class in `Series.classes`; None where nothing was measured."""


class Series:
    def __init__(self, rows: Sequence[Row | None]) -> None:
        """`rows` are in the order of `Axis.columns`."""
        self.variant: Variant = next(filter(None, rows)).variant
        self.classes: list[Observation] = []
        """One observation of each."""
        self._places: dict[object, int] = {}
        self._kinds: dict[tuple[int, int], ChangeKind | None] = {}
        self.by_column = [self._point(row, place) if row else None for place, row in enumerate(rows)]
        self.points = [point for point in self.by_column if point]

    def along(self, axis: Axis, device: str) -> list[Point | None]:
        """Its point in each slot."""
        return [None if place is None else self.by_column[place] for place in axis.lanes[device]]

    def kind_between(self, old: int, new: int) -> ChangeKind | None:
        """Of two places in `classes`."""
        if old != new and (old, new) not in self._kinds:
            before, after = self.classes[old], self.classes[new]
            self._kinds[old, new] = kind = change_between(before, after)
            # Only a tolerance depends on the direction.
            if kind == "outcome" or before.value is after.value:
                self._kinds[new, old] = kind
        return self._kinds.get((old, new))

    def _point(self, row: Row, place: int) -> Point:
        seen, like = foreground(row), None
        if seen.outcome is not None:
            ending = seen.outcome, seen.phase, seen.exception, seen.signal, seen.exit_code
            warnings = [(warning.category, normalise(warning.message)) for warning in seen.warnings]
            key = ending, normalise(seen.message or ""), repr(seen.value), *seen.arrays.items(), *warnings
            like = self._places.setdefault(key, len(self._places))
            if like == len(self.classes):
                self.classes.append(seen)
        return Point(row, place, state_of(row), seen, like)
