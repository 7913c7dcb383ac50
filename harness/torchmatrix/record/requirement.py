"""The requirement that keeps a library on the releases where a case works."""

import itertools
from collections.abc import Sequence

from torchmatrix.model.releases import Release, dotted, last_patch, next_minor
from torchmatrix.model.rule import Rule
from torchmatrix.record.bounds import Boundary, names_between, spelt
from torchmatrix.record.samples import Sample
from torchmatrix.results.compare import compare


def requirement_of(rules: Sequence[Rule], samples: Sequence[Sample]) -> tuple[str | None, list[str]]:
    """Return a requirement such as `torch>=1.11,!=1.12.*`, if there is one, and notes on its limits.

    A release works if each variant returns, with no `bug`, what it returns on the newest release
    where it does. Variants that never return don't count, and nor do nightlies.
    """
    samples = [sample for sample in samples if not sample.column.is_prerelease]
    sound = {
        sample: None
        for sample in samples
        if sample.observation.outcome == "returns" and not next(filter(sample.falls_under, rules)).bug
    }
    newest = {sample.series: sample for sample in sound}
    works: dict[Release, bool] = {}
    for sample in (sample for sample in samples if sample.series in newest):
        is_alike = sample is newest[sample.series]
        if sample in sound and not is_alike:
            comparison = compare(newest[sample.series].observation, sample.observation)
            if comparison.uncompared:
                return None, [f"no guard, since the releases could not be compared: {comparison.uncompared}"]
            is_alike = comparison.kind != "value"
        works[sample.release] = works.get(sample.release, True) and is_alike
    if not any(works.values()):
        return None, []
    if not works[oldest := min(works)]:
        return _requirement(works), []
    note = f"no minimum was found: it works on {dotted(oldest)}, the oldest release that was measured"
    return None if all(works.values()) else _requirement(works), [note]


def _requirement(works: dict[Release, bool]) -> str:
    releases = sorted(works)
    runs = [list(run) for good, run in itertools.groupby(releases, works.__getitem__) if good]

    def start(run: list[Release]) -> Release:
        position = releases.index(run[0])
        return Boundary(releases[position - 1] if position else (0, 0, 0), run[0]).at

    def end(run: list[Release]) -> Release:
        """Return the first release to exclude. A gap beside a failing release is excluded with it."""
        last, following = run[-1], releases[releases.index(run[-1]) + 1]
        return (*last[:2], last[2] + 1) if following[:2] == last[:2] else next_minor(last)

    clauses = [f">={spelt(start(runs[0]))}"]
    for before, after in itertools.pairwise(runs):
        clauses += [f"!={name}" for name in _excluded(end(before), start(after), releases)]
    if not works[releases[-1]]:
        clauses.append(f"<{spelt(end(runs[-1]))}")
    return "torch" + ",".join(clauses)


def _excluded(start: Release, end: Release, measured: Sequence[Release]) -> list[str]:
    names: list[str] = []
    if start[2] and start[:2] < end[:2]:
        last = max(r for r in (*measured, last_patch(start[:2]) or start) if r[:2] == start[:2])
        names += names_between(start, (*last[:2], last[2] + 1)) or []
        start = next_minor(start)
    names += names_between(start, end) or []
    return [name if name.count(".") == 2 else f"{name}.*" for name in names]
