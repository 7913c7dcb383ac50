"""What `try` finds: a subject's trials along the releases, in the stretches of its timeline."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import or_

from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.results.axis import Lane, axis_of
from torchmatrix.results.compare import EQUAL, Comparison
from torchmatrix.results.output import Reading, Variation
from torchmatrix.results.timeline import Point, Step, Timeline, timeline_of
from torchmatrix.triage.trials import Behaviour, Trial, behaviours_of, compare_trials


@dataclass(frozen=True)
class Stretch:
    """A range of the timeline, or the part of one that has one wording."""

    label: str
    trials: Sequence[Trial]
    step: Step | None
    """How its first trial stands to what ran before."""

    @property
    def reason(self) -> str | None:
        return self.trials[0].reason

    @property
    def comparison(self) -> Comparison | None:
        return self.step.comparison if self.step else None

    @property
    def behaviours(self) -> list[Behaviour]:
        return behaviours_of(self._runs, self.reading)

    @property
    def reading(self) -> Reading:
        return self.trials[0].reading

    @property
    def variation(self) -> Variation:
        """What was passed over between its runs, of whichever build."""
        return self.reading.variation(self._runs)

    @property
    def _runs(self) -> list[Observation]:
        return [run for trial in self.trials for run in trial.runs]

    @property
    def farthest(self) -> tuple[Trial, Comparison]:
        """The trial whose value is least like that of the first, though within the tolerance."""
        first, *others = self.trials
        compared = ((trial, compare_trials(first, trial)) for trial in others if trial.runs)
        return max(compared, key=lambda pair: pair[1].severity, default=(first, EQUAL))


@dataclass(frozen=True)
class ScriptHistory:
    """One variant in one lane."""

    variant: Variant
    lane: Lane
    stretches: Sequence[Stretch]

    @property
    def trials(self) -> list[Trial]:
        return [trial for stretch in self.stretches for trial in stretch.trials]


def histories_of(trials: Iterable[Trial]) -> list[ScriptHistory]:
    """Arrange trials by variant and lane. Two names for one build count as more runs on it."""
    by_variant: dict[str, dict[Column, Trial]] = {}
    for trial in trials:
        by_column = by_variant.setdefault(trial.variant.key, {})
        if earlier := by_column.get(trial.column):
            reason = earlier.reason or trial.reason
            trial = replace(earlier, runs=(), reason=reason) if reason else earlier.with_runs(trial.runs)
        by_column[trial.column] = trial
    histories = []
    for own in by_variant.values():
        reading = reduce(
            or_, (trial.reading for trial in sorted(own.values(), key=lambda trial: not trial.runs))
        )
        by_column = {column: replace(trial, reading=reading) for column, trial in own.items()}
        axis, variant = axis_of(by_column), next(iter(by_column.values())).variant
        points = {column: Point(trial.distinct_runs, trial.reason) for column, trial in by_column.items()}
        for lane in axis.lanes:
            timeline = timeline_of(axis, lane, points, reading)
            histories.append(ScriptHistory(variant, lane, list(_stretches(timeline, by_column))))
    return histories


def unconfirmed(histories: Iterable[ScriptHistory]) -> set[tuple[str, Column]]:
    """Return the variants and columns on either side of a difference that have been run only once."""
    found = set()
    for history in histories:
        for before, after in pairwise(stretch for stretch in history.stretches if not stretch.reason):
            sides = before.trials[-1], after.trials[0]
            if compare_trials(*sides).kind:
                found |= {(history.variant.key, trial.column) for trial in sides if len(trial.runs) == 1}
    return found


def _stretches(timeline: Timeline, trials: dict[Column, Trial]) -> Iterator[Stretch]:
    columns = timeline.axis.along[timeline.lane]
    for slots in (wording for within in timeline.ranges for wording in timeline.wordings(within)):
        if own := [trials[column] for slot in slots if (column := columns[slot])]:
            yield Stretch(timeline.label(slots), own, timeline.steps.get(slots.start))
