"""Finding the two adjacent releases between which a behaviour changes, and whether torch is the cause."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.build import Build, family_of
from torchmatrix.model.column import Column, confounders
from torchmatrix.model.releases import Release, dotted
from torchmatrix.model.values import shorten
from torchmatrix.results.compare import KINDS, ChangeKind, Comparison, compare, most_severe
from torchmatrix.triage.runner import NO_FILES, misses_a_file
from torchmatrix.triage.trials import Trial, compare_trials

Classification = Literal["good", "bad", "neither", "flaky", "not run", "not compared"]
Cause = Literal["torch", "not torch", "unknown"]


@dataclass(frozen=True)
class BuildResult:
    """Every variant's trial on one build."""

    trials: Sequence[Trial]
    side: Classification = "not run"

    @property
    def column(self) -> Column:
        return self.trials[0].column

    @property
    def release(self) -> Release:
        return self.column.situation.torch

    @property
    def reason(self) -> str | None:
        return next((trial.reason for trial in self.trials if trial.reason), None)


class BuildRunner(Protocol):
    def run(self, build: Build, like: Column | None = None) -> Sequence[Trial]:
        """Run the subject. With `like`, do so on that column's Python, NumPy, source and packages."""

    def between(self, older: Release, newer: Release) -> Sequence[Release]:
        """Return the releases from one to the other, both included."""

    def stored(self, flavor: str | None, like: Column | None = None) -> Collection[Release]: ...


@dataclass(frozen=True)
class Bisection:
    before: BuildResult
    after: BuildResult
    kind: ChangeKind
    results: Sequence[BuildResult]
    """All that the search ran or tried to, in the order of their releases."""
    undecided: Sequence[Release]
    """Between `before` and `after`: they could not be run or compared, and any of them may be the first."""
    unvisited: Sequence[Release]
    also_changed: Sequence[str]
    cause: Cause
    controls: Sequence[BuildResult] = ()
    """Each is one side's torch in the environment of the other."""
    uncompared: str | None = None
    """Why a part of the two sides could not be compared, and may differ too."""


def bisect(builds: BuildRunner, good_build: Build, bad_build: Build) -> Bisection:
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
    bad = replace(bad, trials=_read_like(good, bad.trials))
    ends = _compare(good, bad)
    both = f"on {good.column.label} and on {bad.column.label} it {good.trials[0].runs[0].describe()}"
    both += f" ({NO_FILES})" if misses_a_file(good.trials[0].runs[0]) else ""
    if ends.kind is None and ends.uncompared:
        raise UnavailableError(
            f"the ends could not be compared: {both}, and {ends.uncompared}; "
            "have the script print or return plain data"
        )
    unstable = next((trial.variation.example for trial in good.trials if trial.variation.example), None)
    if ends.kind is None and unstable:
        raise UnavailableError(
            f"the ends agree but for numbers that are unstable: two runs on {good.column.label} print "
            f"{shorten(unstable[0], 100)!r} and {shorten(unstable[1], 100)!r}; seed what the script draws"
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
    older, newer = sorted((good, judge.sided(bad.trials)), key=lambda result: result.column.order)
    flavor = shared_flavor(good_build, bad_build)
    known = builds.between(older.release, newer.release)
    results = {older.release: [older]}
    results.setdefault(newer.release, []).append(newer)
    inside = [release for release in known if older.release < release < newer.release]

    def window() -> list[Release]:
        return [release for release in inside if older.release < release < newer.release]

    while candidates := [release for release in window() if release not in results]:
        release = next_release(candidates, builds.stored(flavor), newer.release)
        result = judge.sided(builds.run(Build(dotted(release), flavor)))
        results[release] = [result]
        if result.side not in ("not run", "not compared"):
            like_older = (result.side == "good") == (older.side == "good")
            older, newer = (result, newer) if like_older else (older, result)
    boundary = _compare(older, newer)
    cause, controls = _control(builds, judge, older, newer, flavor)
    return Bisection(
        before=older,
        after=newer,
        kind=boundary.kind or kind,
        results=[result for release in sorted(results) for result in results[release]],
        undecided=window(),
        unvisited=[release for release in inside if release not in results],
        also_changed=list(confounders(older.column, newer.column, numeric=boundary.is_numeric)),
        cause=cause,
        controls=controls,
        uncompared=boundary.uncompared,
    )


def shared_flavor(good: Build, bad: Build) -> str | None:
    """Choose the flavor for the releases between. No one CUDA version spans many of them."""
    flavors = {"cuda" if build.is_cuda else build.flavor for build in (good, bad)}
    return flavors.pop() if len(flavors) == 1 else None


def _end(builds: BuildRunner, build: Build, side: Classification) -> BuildResult:
    result = BuildResult(builds.run(build), side)
    if result.reason:
        raise UnavailableError(f"the {side} end, {build}, was not run: {result.reason}")
    return result


def _read_like(good: BuildResult, trials: Sequence[Trial]) -> list[Trial]:
    """Mask only what varies on the good end too: a number that is steady there and not here is a finding."""
    return [
        replace(trial, reading=end.reading | trial.reading.apart_from(end.runs[0]))
        for trial, end in zip(trials, good.trials, strict=True)
    ]


def _compare(old: BuildResult, new: BuildResult) -> Comparison:
    return most_severe(compare_trials(*pair) for pair in zip(old.trials, new.trials, strict=True))


@dataclass(frozen=True)
class _Judge:
    """Looks only as closely as it takes to tell the ends apart, so a new warning is no break."""

    good: BuildResult
    bad: BuildResult
    kind: ChangeKind

    def _counts(self, comparison: Comparison) -> bool:
        return comparison.kind is not None and KINDS.index(comparison.kind) <= KINDS.index(self.kind)

    def sided(self, trials: Sequence[Trial]) -> BuildResult:
        """Say which end the trials are like."""
        trials = _read_like(self.good, trials)
        result = BuildResult(trials)
        if result.reason:
            return result
        ends = zip(trials, self.good.trials, self.bad.trials, strict=True)
        # A variant that the ends agree on is not what is being looked for.
        deciding = [
            (trial, good, bad) for trial, good, bad in ends if self._counts(compare_trials(good, bad))
        ]
        if any(
            self._counts(compare(trial.runs[0], run, trial.reading))
            for trial, _, _ in deciding
            for run in trial.runs
        ):
            return replace(result, side="flaky")
        to_good = most_severe(compare_trials(good, trial) for trial, good, _ in deciding)
        to_bad = most_severe(compare_trials(bad, trial) for trial, _, bad in deciding)
        if self._counts(to_good):
            return replace(result, side="neither" if self._counts(to_bad) else "bad")
        if self.kind == "value" and to_good.uncompared:
            return replace(result, side="bad" if to_bad.is_alike else "not compared")
        return replace(result, side="good")


def _can_be_held(old: Column, new: Column) -> tuple[str, ...]:
    """Name what else differs and can be asked for. The math library can't: it comes with the build."""
    return confounders(old, new, numeric=False)


def _control(
    builds: BuildRunner, judge: _Judge, older: BuildResult, newer: BuildResult, flavor: str | None
) -> tuple[Cause, list[BuildResult]]:
    """Run one side's torch in the other's environment, and see which of the two it follows."""
    if older.column.torch == newer.column.torch:
        return "not torch", []
    if not _can_be_held(older.column, newer.column):
        return "torch", []
    swaps = [(newer, older), (older, newer)]
    swaps.sort(key=lambda swap: swap[0].release not in builds.stored(flavor, swap[1].column))
    controls = []
    for own, other in swaps:
        version = "nightly" if own.column.is_prerelease else dotted(own.release)
        mine, theirs = (result.column.build or "" for result in (own, other))
        control_flavor = (
            flavor
            if family_of(mine) == family_of(theirs)
            else "cuda"
            if family_of(theirs) == "cuda"
            else theirs
        )
        control = judge.sided(builds.run(Build(version, control_flavor), like=other.column))
        controls.append(control)
        if control.side in (own.side, other.side) and not _can_be_held(control.column, other.column):
            return "torch" if control.side == own.side else "not torch", controls
    return "unknown", controls


def next_release(candidates: Sequence[Release], stored: Collection[Release], newer: Release) -> Release:
    """Choose which of the ordered `candidates` to run, to download little. `newer` is the upper end.

    What is stored costs nothing, so it comes first. Most changes arrive with a minor, so the minors
    come next, and then the last patch before one, which settles the matter if the minor is to blame.
    """
    middle = (len(candidates) - 1) / 2
    if held := [release for release in candidates if release in stored]:
        return min(held, key=lambda release: abs(candidates.index(release) - middle))
    if minors := [release for release in candidates if release[2] == 0]:
        return minors[len(minors) // 2]
    return candidates[-1] if newer[2] == 0 else candidates[len(candidates) // 2]
