"""The fewest rules that give each observation its expectation.

The first rule that applies wins, so rules are found from the top: each takes observations that share
an expectation, and need not shut out those that the rules above it have taken. A rule that takes all
that is left of one expectation can't be bettered. Only where there is none is an expectation split.
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from torchmatrix.model.build import family_of
from torchmatrix.model.releases import Release
from torchmatrix.model.rule import NAME_CONDITIONS, VERSION_CONDITIONS, Rule
from torchmatrix.model.values import Json
from torchmatrix.record.bounds import VersionRange, boundary_above, boundary_below, names_between
from torchmatrix.record.expectations import Keys
from torchmatrix.record.samples import Sample, UnrecordableError

_MAX_EXCLUDED = 3
# In the order in which they are blamed. A build is named by its family where that is enough.
_ENVIRONMENT = ("platform", "numpy", "python", "family", "build", "source", "processor", "gpu")
_PARAM = "params."


@dataclass(frozen=True, eq=False)
class NewRule:
    expectation: Keys
    versions: Mapping[str, VersionRange] = field(default_factory=dict)
    choices: Keys = field(default_factory=dict)
    """The conditions that list names, and `params`."""

    @property
    def keys(self) -> Keys:
        ranges = {key: self.versions[key].text for key in VERSION_CONDITIONS if key in self.versions}
        return {key: text for key, text in ranges.items() if text} | self.choices | self.expectation

    @property
    def rule(self) -> Rule:
        return Rule.model_validate(self.keys)

    def within(self, rule: Rule) -> "NewRule":
        """Confine it to where `rule` applies, so that it takes nothing from the rules below that."""
        versions = {
            key: self.versions.get(key, VersionRange()) & VersionRange.parse(getattr(rule, key))
            for key in VERSION_CONDITIONS
        }
        choices = {key: _one_or_many(getattr(rule, key)) for key in NAME_CONDITIONS if getattr(rule, key)}
        params = {name: _one_or_many(values) for name, values in rule.params.items()}
        params |= self.choices.get("params", {})
        choices |= self.choices | ({"params": params} if params else {})
        return replace(self, versions=versions, choices=choices)


def _one_or_many(values: Sequence[Json]) -> Json:
    return values[0] if len(values) == 1 and not isinstance(values[0], list) else list(values)


def cover(
    wanted: Mapping[Sample, Keys], spared: Collection[Sample], measured: Sequence[Sample]
) -> list[NewRule]:
    """Make rules for `wanted` that apply to none of `spared`. Boundaries fall between the `measured`."""
    if not wanted:
        return []
    labels = {sample: id(keys) for sample, keys in wanted.items()} | dict.fromkeys(spared, 0)
    axes = [
        "torch",
        *_environment_axes(labels),
        *(_PARAM + name for name in measured[0].variant.params),
        "device",
        *(("saved_by", "saved_on") if measured[0].variant.saver else ()),
    ]
    space = _Space(
        {sample: {axis: _coordinate(sample, axis) for axis in axes} for sample in measured}, labels
    )
    rules = []
    while any(space.left.values()):
        taken, holes = space.next_rule()
        rules.append(space.take(taken, holes, wanted[taken[0]]))
    return rules


def _coordinate(sample: Sample, axis: str) -> Hashable:
    if axis.startswith(_PARAM):
        return repr(sample.variant.params[axis.removeprefix(_PARAM)])
    if axis == "family":
        return family_of(sample.column.build or "")
    return cast(Hashable, getattr(sample.situation, axis))


def _gist(sample: Sample, axis: str) -> Hashable:
    """Return what of the sample's coordinate could matter: a patch release of Python or NumPy does not."""
    coordinate = _coordinate(sample, axis)
    return coordinate[:2] if isinstance(coordinate, tuple) else coordinate


def _environment_axes(labels: Mapping[Sample, int]) -> tuple[str, ...]:
    """Return the fewest conditions that explain why one release of torch did two things, if it did."""
    usable = [axis for axis in _ENVIRONMENT if all(_coordinate(sample, axis) for sample in labels)]
    for count in range(len(usable) + 1):
        for axes in itertools.combinations(usable, count):
            first: dict[Hashable, Sample] = {}
            for sample, label in labels.items():
                key = sample.series, sample.release, *(_gist(sample, axis) for axis in axes)
                if labels[twin := first.setdefault(key, sample)] != label:
                    break
            else:
                return axes
    raise UnrecordableError(
        f"no condition tells {twin} ({twin.observation.describe(60)}) from {sample} "
        f"({sample.observation.describe(60)}); "
        "record from a results folder that has only one of them"
    )


def _newest(samples: Sequence[Sample]) -> tuple[Release, Release]:
    return max((sample.release, sample.situation.saved_by or sample.release) for sample in samples)


def _rank(samples: Sequence[Sample]) -> tuple[tuple[Release, Release], bool, int]:
    """Sort the oldest behaviour first, and the CPU's commonest last, where it needs no condition."""
    return _newest(samples), any(p.column.device == "cpu" for p in samples), len(samples)


Box = dict[str, set[Hashable]]
"""The coordinates that a rule accepts, on each axis that it has a condition for."""


class _Space:
    def __init__(self, coordinates: dict[Sample, dict[str, Hashable]], labels: dict[Sample, int]) -> None:
        self.coordinates = coordinates
        self.left = labels
        """The samples that no rule has taken yet, each with its expectation's number; 0 is for the spared."""
        self._axes = {
            axis: {at[axis] for at in coordinates.values()} for axis in next(iter(coordinates.values()))
        }

    def _releases(self, axis: str, samples: Collection[Sample]) -> list[Release]:
        return sorted({cast(Release, self.coordinates[sample][axis]) for sample in samples} - {None})

    def _box(self, samples: Sequence[Sample]) -> Box:
        box = {axis: {self.coordinates[sample][axis] for sample in samples} for axis in self._axes}
        for axis in box.keys() & VERSION_CONDITIONS:
            own = self._releases(axis, samples)
            box[axis] = {at for at in self._axes[axis] if at and own[0] <= cast(Release, at) <= own[-1]}
        return box

    def _inside(self, box: Box, samples: Collection[Sample]) -> Iterator[Sample]:
        return (
            p for p in samples if all(self.coordinates[p][axis] in accepted for axis, accepted in box.items())
        )

    def _intruders(self, box: Box, label: int) -> Iterator[Sample]:
        return self._inside(box, [sample for sample, other in self.left.items() if other != label])

    def next_rule(self) -> tuple[list[Sample], VersionRange]:
        """Choose the samples of the next rule, and the releases among them that it must leave out."""
        groups = defaultdict(list)
        for sample in self.coordinates:
            if label := self.left.get(sample):
                groups[label].append(sample)
        ordered = sorted(groups.values(), key=_rank)
        if list(map(_newest, ordered)).count(_newest(ordered[-1])) == 1:
            ordered = ordered[:-1] or ordered
        crossed = []
        for samples in ordered:
            intruders = list(self._intruders(self._box(samples), self.left[samples[0]]))
            if not intruders:
                return samples, VersionRange()
            crossed.append((samples, intruders))
        for samples, intruders in crossed:
            if holes := self._holes(samples, intruders):
                return samples, holes
        return self._part(min(ordered, key=lambda samples: samples[0].release)), VersionRange()

    def _holes(self, samples: Sequence[Sample], intruders: Sequence[Sample]) -> VersionRange | None:
        """Find a few `!=` that shut the intruders out."""
        own, foreign = self._releases("torch", samples), self._releases("torch", intruders)
        if set(own) & set(foreign):
            return None
        measured = self._releases("torch", self.coordinates)
        holes = VersionRange()
        for before, after in itertools.pairwise(own):
            if inside := [release for release in foreign if before < release < after]:
                start, end = boundary_below(inside[0], measured), boundary_above(inside[-1], measured)
                names = start and end and names_between(start.at, end.at)
                if not (start and end and names):
                    return None
                holes &= VersionRange(tuple(f"!={name}" for name in names), (start, end))
        return holes if len(holes.clauses) <= _MAX_EXCLUDED else None

    def _part(self, samples: Sequence[Sample]) -> list[Sample]:
        """Return as many samples, from the first on, as one rule can take."""
        part, box = [samples[0]], self._box(samples[:1])
        for sample in samples[1:]:
            if next(self._inside(box, [sample]), None):
                part.append(sample)
            elif not any(self._intruders(wider := self._box([*part, sample]), self.left[sample])):
                part, box = [*part, sample], wider
        return part

    def take(self, samples: Sequence[Sample], holes: VersionRange, expectation: Keys) -> NewRule:
        """Make the rule for these samples, without any condition that it can do without."""
        label, box = self.left[samples[0]], self._box(samples)

        def widen(axis: str, more: Collection[Hashable]) -> bool:
            wider = box | {axis: box[axis] | set(more)}
            if any(holes.accepts(sample.release) for sample in self._intruders(wider, label)):
                return False
            box.update(wider)
            return True

        ordered = {axis: self._releases(axis, samples) for axis in box if axis in VERSION_CONDITIONS}
        every = {axis: self._releases(axis, self.coordinates) for axis in ordered}
        open_below = {a: widen(a, [r for r in every[a] if r < own[0]]) for a, own in ordered.items()}
        needed = [axis for axis in box if axis not in ordered and not widen(axis, self._axes[axis])]
        open_above = {a: widen(a, [r for r in every[a] if r > own[-1]]) for a, own in ordered.items()}
        peers = list(self._inside({axis: box[axis] for axis in needed}, self.coordinates))
        versions = {}
        for axis, own in ordered.items():
            measured = self._releases(axis, peers)
            versions[axis] = VersionRange.between(
                None if open_below[axis] else boundary_below(own[0], measured),
                None if open_above[axis] else boundary_above(own[-1], measured),
            )
        versions["torch"] &= holes
        for sample in list(self._inside(box, self.left)):
            if holes.accepts(sample.release):
                del self.left[sample]
        return NewRule(expectation, versions, self._choices(needed, samples))

    def _choices(self, axes: Sequence[str], samples: Sequence[Sample]) -> Keys:
        choices: Keys = {}
        for axis in ("family", *NAME_CONDITIONS):
            if axis in axes:
                choices["build" if axis == "family" else axis] = _one_or_many(
                    list(dict.fromkeys(self.coordinates[p][axis] for p in samples))
                )
        for name in (axis.removeprefix(_PARAM) for axis in axes if axis.startswith(_PARAM)):
            values = {repr(sample.variant.params[name]): sample.variant.params[name] for sample in samples}
            chosen = list(values.values())
            # A list also stands for itself as one value: [0, 1] would take in the choice [0, 1].
            while repr(chosen) in self._axes[_PARAM + name]:
                chosen.append(chosen[-1])
            choices.setdefault("params", {})[name] = _one_or_many(chosen)
        return choices
