"""Running a subject on one build, and how two such trials differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from torchmatrix.errors import UnavailableError
from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.results.compare import Comparison, compare, compare_runs, group_alike
from torchmatrix.results.output import Reading, Variation
from torchmatrix.triage.runner import Runner
from torchmatrix.triage.subject import Subject


@dataclass(frozen=True)
class Behaviour:
    """One thing that happened, and in how many runs."""

    observation: Observation
    count: int


@dataclass(frozen=True, eq=False)
class Trial:
    """One variant on one build and device. It has runs, or else the reason why not."""

    request: str
    variant: Variant
    column: Column
    runs: Sequence[Observation] = ()
    reason: str | None = None
    reading: Reading = field(default_factory=Reading)

    @cached_property
    def behaviours(self) -> list[Behaviour]:
        return behaviours_of(self.runs, self.reading)

    @property
    def distinct_runs(self) -> tuple[Observation, ...]:
        return tuple(behaviour.observation for behaviour in self.behaviours)

    @property
    def is_flaky(self) -> bool:
        return len(self.behaviours) > 1

    @cached_property
    def variation(self) -> Variation:
        """What was passed over between its own runs."""
        return self.reading.variation(self.runs)

    def with_runs(self, runs: Sequence[Observation]) -> Self:
        """Add runs, and mask what they show to vary. If one of them gave no result, the trial has none."""
        if lost := [run for run in runs if run.outcome is None]:
            return replace(self, runs=(), reason=lost[0].reason or "it gave no result")
        every = [*self.runs, *runs]
        return replace(self, runs=every, reading=self.reading.knowing([every]))


def behaviours_of(runs: Iterable[Observation], reading: Reading) -> list[Behaviour]:
    """Return the things that happened and are known to differ, the commonest first."""
    groups = group_alike(runs, lambda first, other: not compare(first, other, reading).kind)
    return sorted(
        (Behaviour(group[0], len(group)) for group in groups), key=lambda behaviour: -behaviour.count
    )


def compare_trials(old: Trial, new: Trial) -> Comparison:
    """Compare two trials that ran. What a script prints is part of its value."""
    return compare_runs(old.distinct_runs, new.distinct_runs, old.reading | new.reading)


def run_trials(runner: Runner, request: str, device: str, repeat: int) -> list[Trial]:
    """Run each variant, every time in a new interpreter."""
    subject = runner.subject
    try:
        column = runner.probe.column(device)
    except UnavailableError as error:
        return not_run(subject, request, device, str(error))
    return [
        Trial(request, variant, column, reading=Reading(subject.tolerance)).with_runs(
            [runner.observe(variant, column) for _ in range(repeat)]
        )
        for variant in subject.case.variants
    ]


def not_run(subject: Subject, request: str, device: str, reason: str) -> list[Trial]:
    """Make the trials of a build or a device that is not available."""
    gap = Column(device, request=request)
    return [Trial(request, variant, gap, reason=reason) for variant in subject.case.variants]
