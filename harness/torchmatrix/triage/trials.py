"""Running a subject on one build, and how two such trials differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from torchmatrix.errors import UnavailableError
from torchmatrix.model.case import Case, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.messages import mask_version
from torchmatrix.model.observation import Observation
from torchmatrix.results.compare import Comparison, compare, compare_runs, group_alike
from torchmatrix.results.noise import without_noise
from torchmatrix.running.client import ProbeClient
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

    @cached_property
    def behaviours(self) -> list[Behaviour]:
        return behaviours_of(self.runs)

    @property
    def distinct_runs(self) -> tuple[Observation, ...]:
        return tuple(behaviour.observation for behaviour in self.behaviours)

    @property
    def is_flaky(self) -> bool:
        return len(self.behaviours) > 1


def behaviours_of(runs: Iterable[Observation]) -> list[Behaviour]:
    """Return the things that happened and are known to differ, the commonest first."""
    groups = group_alike(runs, lambda first, other: not compare(first, other, output=True).kind)
    return sorted(
        (Behaviour(group[0], len(group)) for group in groups), key=lambda behaviour: -behaviour.count
    )


def compare_trials(old: Trial, new: Trial) -> Comparison:
    """Compare two trials that ran. What a script prints is part of its value."""
    return compare_runs(old.distinct_runs, new.distinct_runs, output=True)


def of_the_code(observation: Observation, column: Column, case: Case | None = None) -> Observation:
    """Leave out what is bound to differ: noise among the warnings, and the version that bug reports print."""
    return replace(
        without_noise(observation, case), stdout=mask_version(observation.stdout, column.torch or "")
    )


def run_trials(subject: Subject, probe: ProbeClient, request: str, device: str, repeat: int) -> list[Trial]:
    """Run each variant, every time in a new interpreter."""
    try:
        column = probe.column(device)
    except UnavailableError as error:
        return not_run(subject, request, device, str(error))
    trials = []
    for variant in subject.case.variants:
        runs = [probe.observe(subject.program(variant, device)) for _ in range(repeat)]
        trials.append(trial_of(request, variant, column, runs, subject.case))
    return trials


def trial_of(
    request: str, variant: Variant, column: Column, runs: Sequence[Observation], case: Case
) -> Trial:
    """Make a trial of runs. If one of them gave no result, the trial has none."""
    if lost := [run for run in runs if run.outcome is None]:
        return Trial(request, variant, column, reason=lost[0].reason or "it gave no result")
    return Trial(request, variant, column, [of_the_code(run, column, case) for run in runs])


def not_run(subject: Subject, request: str, device: str, reason: str) -> list[Trial]:
    """Make the trials of a build or a device that is not available."""
    gap = Column(device, request=request)
    return [Trial(request, variant, gap, reason=reason) for variant in subject.case.variants]
