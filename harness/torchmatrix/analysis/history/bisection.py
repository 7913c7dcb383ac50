"""Finding the two adjacent releases between which a behaviour changes, and whether torch is the cause."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from torchmatrix.analysis.history.search import next_release
from torchmatrix.analysis.history.trials import Trial, compare_trials
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build, family_of
from torchmatrix.model.column import Column, confounders
from torchmatrix.model.releases import Release, dotted
from torchmatrix.results.compare import KINDS, ChangeKind, Comparison, compare, most_severe

Side = Literal["good", "bad", "neither", "flaky", "not run", "not compared"]
Cause = Literal["torch", "not torch", "unknown"]


@dataclass(frozen=True)
class Sample:
    """Every variant's trial on one build."""

    trials: Sequence[Trial]
    side: Side = "not run"

    @property
    def column(self) -> Column:
        return self.trials[0].column

    @property
    def release(self) -> Release:
        return self.column.situation.torch

    @property
    def reason(self) -> str | None:
        return next((trial.reason for trial in self.trials if trial.reason), None)


class Builds(Protocol):
    def run(self, build: Build, like: Column | None = None) -> Sequence[Trial]:
        """Run the subject. With `like`, do so on that column's Python, NumPy, source and packages."""

    def between(self, older: Release, newer: Release) -> Sequence[Release]:
        """The releases from one to the other, both included."""

    def stored(self, variant: str | None, like: Column | None = None) -> Collection[Release]: ...


@dataclass(frozen=True)
class Bisection:
    before: Sample
    after: Sample
    kind: ChangeKind
    samples: Sequence[Sample]
    """All that the search ran or tried to, in the order of their releases."""
    undecided: Sequence[Release]
    """Between `before` and `after`: they could not be run or compared, and any of them may be the first."""
    unvisited: Sequence[Release]
    also_changed: Sequence[str]
    cause: Cause
    controls: Sequence[Sample] = ()
    """Each is one side's torch in the environment of the other."""
    uncompared: str | None = None
    """Why a part of the two sides could not be compared, and may differ too."""


def bisect(builds: Builds, good_build: Build, bad_build: Build) -> Bisection:
    """Search between two ends, of which either may be the older.

    Raises UsageError if they agree, and UnavailableError if one can't be run or compared.
    """
    good = _end(builds, good_build, "good")
    if any(trial.is_flaky for trial in good.trials):
        raise UnavailableError(
            f"the runs on the good end, {good.column.label}, differ from one another, so nothing can be "
            "compared with it; take timings and chance out of the script, or see them with `try --repeat`"
        )
    bad = _end(builds, bad_build, "bad")
    ends = _compare(good, bad)
    both = f"on {good.column.label} and on {bad.column.label} it {good.trials[0].runs[0].describe()}"
    if ends.kind is None and ends.uncompared:
        raise UnavailableError(
            f"the ends could not be compared: {both}, and {ends.uncompared}; "
            "have the script print or return plain data"
        )
    if (kind := ends.kind) is None:
        within = (
            ""
            if ends.largest is None
            else f" within the tolerance (the largest difference is {ends.largest:.2g})"
        )
        raise UsageError(
            f"both ends agree{within}: {both}; choose other ends, "
            "or have the script print or return what differs"
        )
    judge = _Judge(good, bad, kind)
    older, newer = sorted((good, judge.sided(bad.trials)), key=lambda sample: sample.column.order)
    variant = shared_variant(good_build, bad_build)
    known = builds.between(older.release, newer.release)
    samples = {older.release: [older]}
    samples.setdefault(newer.release, []).append(newer)
    inside = [release for release in known if older.release < release < newer.release]

    def window() -> list[Release]:
        return [release for release in inside if older.release < release < newer.release]

    while candidates := [release for release in window() if release not in samples]:
        release = next_release(candidates, builds.stored(variant), newer.release)
        sample = judge.sided(builds.run(Build(dotted(release), variant)))
        samples[release] = [sample]
        if sample.side not in ("not run", "not compared"):
            like_older = (sample.side == "good") == (older.side == "good")
            older, newer = (sample, newer) if like_older else (older, sample)
    boundary = _compare(older, newer)
    cause, controls = _control(builds, judge, older, newer, variant)
    return Bisection(
        before=older,
        after=newer,
        kind=boundary.kind or kind,
        samples=[sample for release in sorted(samples) for sample in samples[release]],
        undecided=window(),
        unvisited=[release for release in inside if release not in samples],
        also_changed=list(confounders(older.column, newer.column, numeric=boundary.is_numeric)),
        cause=cause,
        controls=controls,
        uncompared=boundary.uncompared,
    )


def shared_variant(one: Build, other: Build) -> str | None:
    """What follows the `+` for the releases between. No one CUDA version spans many of them."""
    variants = {"cuda" if build.is_cuda else build.variant for build in (one, other)}
    return variants.pop() if len(variants) == 1 else None


def _end(builds: Builds, build: Build, side: Side) -> Sample:
    sample = Sample(builds.run(build), side)
    if sample.reason:
        raise UnavailableError(f"the {side} end, {build}, was not run: {sample.reason}")
    return sample


def _compare(old: Sample, new: Sample) -> Comparison:
    return most_severe(compare_trials(*pair) for pair in zip(old.trials, new.trials, strict=True))


@dataclass(frozen=True)
class _Judge:
    """Looks only as closely as it takes to tell the ends apart, so a new warning is no break."""

    good: Sample
    bad: Sample
    kind: ChangeKind

    def _counts(self, comparison: Comparison) -> bool:
        return comparison.kind is not None and KINDS.index(comparison.kind) <= KINDS.index(self.kind)

    def sided(self, trials: Sequence[Trial]) -> Sample:
        """Say which end the trials are like."""
        sample = Sample(trials)
        if sample.reason:
            return sample
        ends = zip(trials, self.good.trials, self.bad.trials, strict=True)
        # A variant that the ends agree on is not what is being looked for.
        deciding = [
            (trial, good, bad) for trial, good, bad in ends if self._counts(compare_trials(good, bad))
        ]
        if any(
            self._counts(compare(trial.runs[0], run, output=True))
            for trial, _, _ in deciding
            for run in trial.runs
        ):
            return replace(sample, side="flaky")
        to_good = most_severe(compare_trials(good, trial) for trial, good, _ in deciding)
        to_bad = most_severe(compare_trials(bad, trial) for trial, _, bad in deciding)
        if self._counts(to_good):
            return replace(sample, side="neither" if self._counts(to_bad) else "bad")
        if self.kind == "value" and to_good.uncompared:
            return replace(sample, side="bad" if to_bad.is_alike else "not compared")
        return replace(sample, side="good")


def _can_be_held(old: Column, new: Column) -> tuple[str, ...]:
    """Name what else differs and can be asked for. The math library can't: it comes with the build."""
    return confounders(old, new, numeric=False)


def _control(
    builds: Builds, judge: _Judge, older: Sample, newer: Sample, variant: str | None
) -> tuple[Cause, list[Sample]]:
    """Run one side's torch in the other's environment, and see which of the two it follows."""
    if older.column.torch == newer.column.torch:
        return "not torch", []
    if not _can_be_held(older.column, newer.column):
        return "torch", []
    swaps = [(newer, older), (older, newer)]
    swaps.sort(key=lambda swap: swap[0].release not in builds.stored(variant, swap[1].column))
    controls = []
    for own, other in swaps:
        version = "nightly" if own.column.is_prerelease else dotted(own.release)
        mine, theirs = (sample.column.build or "" for sample in (own, other))
        flavor = (
            variant
            if family_of(mine) == family_of(theirs)
            else "cuda"
            if family_of(theirs) == "cuda"
            else theirs
        )
        control = judge.sided(builds.run(Build(version, flavor), like=other.column))
        controls.append(control)
        if control.side in (own.side, other.side) and not _can_be_held(control.column, other.column):
            return "torch" if control.side == own.side else "not torch", controls
    return "unknown", controls
