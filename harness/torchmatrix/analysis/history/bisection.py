"""Finding the two adjacent releases between which a behaviour changes, and whether torch is the cause."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from torchmatrix.analysis.history.search import next_release
from torchmatrix.analysis.history.trials import KINDS, Trial, change, change_of, gravest
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build
from torchmatrix.model.column import Column
from torchmatrix.model.releases import Release, dotted, release_of
from torchmatrix.results.changes import ChangeKind, confounders

Side = Literal["good", "bad", "neither", "flaky", "not run"]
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
        """With `like`, on that column's Python, NumPy and source."""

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
    """Between `before` and `after`: they could not be had, and any of them may be the first."""
    unvisited: Sequence[Release]
    also_changed: Sequence[str]
    cause: Cause
    controls: Sequence[Sample] = ()
    """Each is one side's torch in the surroundings of the other."""


def bisect(builds: Builds, good_build: Build, bad_build: Build) -> Bisection:
    """Either end may be the older. Raises UsageError if they agree, and UnavailableError without one."""
    good = _end(builds, good_build, "good")
    if any(trial.is_flaky for trial in good.trials):
        raise UnavailableError(
            f"the runs on the good end, {good.column.label}, differ from one another, so nothing can be "
            "compared with it; take timings and chance out of the script, or see them with `try --repeat`"
        )
    bad = _end(builds, bad_build, "bad")
    if (kind := _change(good, bad)) is None:
        raise UsageError(
            f"both ends agree: on {good.column.label} and on {bad.column.label} it "
            f"{good.trials[0].runs[0].describe()}; choose other ends, or have the script print or "
            "return what differs"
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
        if sample.side != "not run":
            like_older = (sample.side == "good") == (older.side == "good")
            older, newer = (sample, newer) if like_older else (older, sample)
    differences = _surroundings(older.column, newer.column)
    cause, controls = _control(builds, judge, older, newer, variant) if differences else ("torch", [])
    return Bisection(
        before=older,
        after=newer,
        kind=_change(older, newer) or kind,
        samples=[sample for release in sorted(samples) for sample in samples[release]],
        undecided=window(),
        unvisited=[release for release in inside if release not in samples],
        also_changed=differences,
        cause=cause,
        controls=controls,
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


def _change(one: Sample, other: Sample) -> ChangeKind | None:
    return gravest(change_of(*pair) for pair in zip(one.trials, other.trials, strict=True))


@dataclass(frozen=True)
class _Judge:
    """Looks only as closely as it takes to tell the ends apart, so a new warning is no break."""

    good: Sample
    bad: Sample
    kind: ChangeKind

    def _counts(self, kind: ChangeKind | None) -> bool:
        return kind is not None and KINDS.index(kind) <= KINDS.index(self.kind)

    def sided(self, trials: Sequence[Trial]) -> Sample:
        sample = Sample(trials)
        if sample.reason:
            return sample
        ends = zip(trials, self.good.trials, self.bad.trials, strict=True)
        # A variant that the ends agree on is not what is being looked for.
        telling = [(trial, good, bad) for trial, good, bad in ends if self._counts(change_of(good, bad))]
        if any(self._counts(change(trial.runs[0], seen)) for trial, _, _ in telling for seen in trial.runs):
            return replace(sample, side="flaky")
        if not any(self._counts(change_of(trial, good)) for trial, good, _ in telling):
            return replace(sample, side="good")
        is_bad = not any(self._counts(change_of(trial, bad)) for trial, _, bad in telling)
        return replace(sample, side="bad" if is_bad else "neither")


def _surroundings(old: Column, new: Column) -> list[str]:
    """What else differs. Python counts by its minor, which is all that a build can be asked for."""
    if old.python and new.python and release_of(old.python)[:2] == release_of(new.python)[:2]:
        new = replace(new, python=old.python)
    return confounders(old, new)


def _control(
    builds: Builds, judge: _Judge, older: Sample, newer: Sample, variant: str | None
) -> tuple[Cause, list[Sample]]:
    """Run one side's torch in the other's surroundings, and see which of the two it follows."""
    swaps = [(newer, older), (older, newer)]
    swaps.sort(key=lambda swap: swap[0].release not in builds.stored(variant, swap[1].column))
    controls = []
    for own, other in swaps:
        version = "nightly" if own.column.is_prerelease else dotted(own.release)
        control = judge.sided(builds.run(Build(version, variant), like=other.column))
        controls.append(control)
        if control.side in (own.side, other.side) and not _surroundings(control.column, other.column):
            return "torch" if control.side == own.side else "not torch", controls
    return "unknown", controls
