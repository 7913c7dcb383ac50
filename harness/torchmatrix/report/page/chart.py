"""The chart of changes per release."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from torchmatrix.report.spans import CaseLines
from torchmatrix.results.axis import Axis
from torchmatrix.results.compare import KINDS, ChangeKind
from torchmatrix.results.timeline import Step


@dataclass(frozen=True)
class Bar:
    slot: str
    counts: dict[ChangeKind, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())


def charted_changes(case: CaseLines, axis: Axis) -> dict[int, ChangeKind]:
    """Return the most severe kind of change that each slot's release makes, over all variants and lanes."""
    changes = [
        (step.slot, step.kind) for line in case.lines for step in line.changes if _is_dated(step, axis)
    ]
    return {slot: kind for kind in reversed(KINDS) for slot, own in changes if own == kind}


def _is_dated(step: Step, axis: Axis) -> bool:
    """Tell whether a change has a known release. One across a version that the lane lacks has not."""
    versions = {slot.first.torch for slot in axis.slots[step.since : step.slot + 1]}
    return step.is_release and len(versions - {None}) <= 2


def bars_of(cases: Sequence[CaseLines], axis: Axis) -> list[Bar]:
    """Count the cases that change in each slot, by kind."""
    changes = [change for case in cases for change in charted_changes(case, axis).items()]
    frame = pd.DataFrame(changes, columns=["slot", "kind"])
    counts = pd.crosstab(frame["slot"], frame["kind"]).reindex(
        range(len(axis.slots)), columns=KINDS, fill_value=0
    )
    return [
        Bar(slot.name, {kind: count for kind, count in zip(KINDS, row, strict=True) if count})
        for slot, row in zip(axis.slots, counts.to_numpy().tolist(), strict=True)
    ]
