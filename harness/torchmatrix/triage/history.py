"""What `try` finds: a subject's trials along the releases, in the stretches of its timeline."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.results.axis import Lane, axis_of
from torchmatrix.results.compare import EQUAL, Comparison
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
        return behaviours_of(run for trial in self.trials for run in trial.runs)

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
            trial = replace(earlier, runs=() if reason else [*earlier.runs, *trial.runs], reason=reason)
        by_column[trial.column] = trial
    histories = []
    for by_column in by_variant.values():
        axis, variant = axis_of(by_column), next(iter(by_column.values())).variant
        points = {column: Point(trial.distinct_runs, trial.reason) for column, trial in by_column.items()}
        for lane in axis.lanes:
            timeline = timeline_of(axis, lane, points, output=True)
            histories.append(ScriptHistory(variant, lane, list(_stretches(timeline, by_column))))
    return histories


def _stretches(timeline: Timeline, trials: dict[Column, Trial]) -> Iterator[Stretch]:
    columns = timeline.axis.along[timeline.lane]
    for slots in (wording for within in timeline.ranges for wording in timeline.wordings(within)):
        if own := [trials[column] for slot in slots if (column := columns[slot])]:
            yield Stretch(timeline.label(slots), own, timeline.steps.get(slots.start))
