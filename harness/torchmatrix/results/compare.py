"""The one comparison, of a value with an expectation and of two observations. It has four answers."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar, get_args

from torchmatrix.model.messages import missing_names, normalise
from torchmatrix.model.observation import OUTPUT_CUT, Array, Observation
from torchmatrix.model.values import Json, Tolerance, ValueSummary, from_json, is_opaque, show
from torchmatrix.probe.values import pointer
from torchmatrix.results.output import STREAMS, Reading, Stream

Answer = Literal["equal", "within-tolerance", "different", "not-compared"]
ChangeKind = Literal["outcome", "value", "warning", "wording"]
KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)
"""The most severe first."""
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Comparison:
    """How a second thing stands to a first. With nothing set, they are equal."""

    kind: ChangeKind | None = None
    """The most severe difference that was found."""
    detail: str = ""
    """For values, the first difference: `expected 1 at /0, got 2`."""
    part: str = ""
    """What the second value has there: `2 at /0`."""
    is_numeric: bool = False
    """Whether other arithmetic alone could have made the difference."""
    uncompared: str | None = None
    """Why a part could not be compared."""
    largest: float | None = None
    """The largest difference between numbers that are not the same, but equal within the tolerance."""

    @property
    def is_change(self) -> bool:
        """Whether the behaviour differs in more than its wording."""
        return self.kind not in (None, "wording")

    @property
    def is_alike(self) -> bool:
        """Whether the behaviour is known to be the same, its wording and rounding aside."""
        return not self.is_change and self.uncompared is None

    @property
    def answer(self) -> Answer:
        if self.uncompared is not None and not self.is_change:
            return "not-compared"
        if self.kind:
            return "different"
        return "equal" if self.largest is None else "within-tolerance"

    @property
    def severity(self) -> tuple[int, bool, bool, float]:
        """Sorts equal first, and a change of outcome last."""
        rank = len(KINDS) - KINDS.index(self.kind) if self.kind and self.is_change else 0
        return (
            rank,
            self.uncompared is not None,
            self.kind is not None,
            -1 if self.largest is None else self.largest,
        )


EQUAL = Comparison()


def most_severe(comparisons: Iterable[Comparison]) -> Comparison:
    """Return the comparison that stands for several: equal only if all are."""
    return max(comparisons, key=lambda comparison: comparison.severity, default=EQUAL)


def compare_with_expected(
    expected: Json, actual: Observation, rtol: float | None = None, atol: float | None = None
) -> Comparison:
    """Compare an observed value with that of a rule. One with no plain form differs from any."""
    return _Values(None, actual, Tolerance(rtol, atol)).compare(expected)


def compare(old: Observation, new: Observation, reading: Reading | None = None) -> Comparison:
    """Compare two measured observations. With a `reading`, what they print is part of their value."""
    if _outcome(old) != _outcome(new):
        is_about_a_name = any(missing_names(each.message or "") for each in (old, new))
        return Comparison("outcome", is_numeric=not is_about_a_name)
    values = _Values(old, new, reading.tolerance if reading else Tolerance()).compare(old.value)
    if reading:
        values = most_severe([values, *(_compare_output(old, new, reading, stream) for stream in STREAMS)])
    if values.kind:
        return values
    if values.uncompared is None and (old.lost_warnings or new.lost_warnings):
        values = replace(values, uncompared="there were too many distinct warnings to keep them all")
    if [category for category, _ in _warnings(old)] != [category for category, _ in _warnings(new)]:
        return replace(values, kind="warning")
    return replace(values, kind="wording") if is_reworded(old, new) else values


def compare_runs(
    old: Sequence[Observation], new: Sequence[Observation], reading: Reading | None = None
) -> Comparison:
    """Compare two sets of runs, by how far each run is from the nearest one on the other side.

    A difference that the runs of each side also have among themselves is none between the sides.
    """
    if len(old) == len(new) == 1:
        return compare(old[0], new[0], reading)
    grid = [[compare(before, after, reading) for after in new] for before in old]
    lines = [*grid, *zip(*grid, strict=True)]
    found = most_severe(min(line, key=lambda comparison: comparison.severity) for line in lines)
    within = (most_severe(compare(runs[0], run, reading) for run in runs[1:]) for runs in (old, new))
    if found.is_change and all(own.severity[0] >= found.severity[0] for own in within):
        return Comparison(uncompared="it is unstable: on each build its runs differ from one another")
    return found


def group_alike(items: Iterable[_T], are_alike: Callable[[_T, _T], bool]) -> list[list[_T]]:
    """Sort items into groups, in order. Each is held against the first of a group."""
    groups: list[list[_T]] = []
    for item in items:
        if group := next((group for group in groups if are_alike(group[0], item)), None):
            group.append(item)
        else:
            groups.append([item])
    return groups


def is_reworded(old: Observation, new: Observation) -> bool:
    """Tell whether the text of the exception or of a warning differs, or the signal."""
    before, after = ((_warnings(each), each.signal, normalise(each.message or "")) for each in (old, new))
    return before != after


def _outcome(observation: Observation) -> tuple[object, ...]:
    exception = (observation.exception or "").lstrip("_")
    return observation.outcome, observation.phase, exception, observation.exit_code


def _warnings(observation: Observation) -> list[tuple[str, str]]:
    return sorted({(warning.category, normalise(warning.message)) for warning in observation.warnings})


def _compare_output(old: Observation, new: Observation, reading: Reading, stream: Stream) -> Comparison:
    found = reading.difference(old, new, stream)
    changes = found.changes
    is_cut = [getattr(each, stream).endswith(OUTPUT_CUT) for each in (old, new)]
    if all(is_cut):
        changes = [change for change in changes if None not in (change.old, change.new)]
    if changes or is_cut[0] != is_cut[1]:
        return Comparison("value", "the output differs", is_numeric=any(each.is_numeric for each in changes))
    if not any(is_cut):
        return Comparison(largest=found.largest)
    if stream == "stdout" and old.stdout_digest and new.stdout_digest:
        is_same = old.stdout_digest == new.stdout_digest
        return EQUAL if is_same else Comparison("value", "the output differs", is_numeric=True)
    return Comparison(uncompared="the output is too long to be kept whole")


@dataclass
class _Values:
    """One walk over two values. `old` is None where the first is an expectation."""

    old: Observation | None
    new: Observation
    tolerance: Tolerance
    uncompared: str | None = field(default=None, init=False)
    largest: float | None = field(default=None, init=False)

    def compare(self, first: Json) -> Comparison:
        text = repr(first)  # Not ==, under which 1, 1.0 and True are one value.
        has_same_arrays = self.old is None or self.old.arrays == self.new.arrays
        if has_same_arrays and text == repr(self.new.value) and "$type" not in text:
            return EQUAL
        difference = next(self._differences(first, self.new.value, "", None), None)
        return difference or Comparison(uncompared=self.uncompared, largest=self.largest)

    def _differences(self, old: Json, new: Json, at: str, dtype: str | None) -> Iterator[Comparison]:
        if array := self.new.arrays.get(at):
            dtype = array.dtype
        if self.old is not None and (earlier := self.old.arrays.get(at)) != array:
            yield _different(at, _show_array(earlier), _show_array(array))
        old, new = from_json(old), from_json(new)
        if self.old is None and is_opaque(new):
            cause = (
                f"the value{_where(at)} is a {new['$type']} that has no plain form or is past the size limit"
            )
            yield Comparison("value", cause)
        elif self.old is not None and (is_opaque(old) or is_opaque(new)):
            yield from self._opaque(old, new, at, dtype, self.old.summaries)
        elif type(old) is not type(new):
            yield _different(at, _with_type(old), _with_type(new), part=show(new, 40))
        elif isinstance(old, list):
            if len(old) != len(new):
                yield _different(at, f"{len(old)} items", str(len(new)), part=f"{len(new)} items")
            for index, pair in enumerate(zip(old, new, strict=False)):
                yield from self._differences(*pair, f"{at}/{index}", dtype)
        elif isinstance(old, dict):
            if old.keys() != new.keys():
                yield _different(at, f"the keys {sorted(old)}", str(sorted(new)), part="other keys")
            for key in filter(new.__contains__, old):
                yield from self._differences(old[key], new[key], pointer(at, key), dtype)
        elif not self._is_close(old, new, dtype):
            # An index or a count can follow from rounding too, as that of the largest of near ties does.
            is_numeric = isinstance(old, float | complex) or (isinstance(old, int) and dtype is not None)
            yield replace(_different(at, show(old), show(new), part=show(new, 40)), is_numeric=is_numeric)

    def _is_close(self, old: Json, new: Json, dtype: str | None, scale: float | None = None) -> bool:
        """Compare two scalars of one type, and note their distance if they are close but not the same."""
        if repr(old) == repr(new) or not isinstance(old, float | complex):
            return repr(old) == repr(new)
        rtol, atol = self.tolerance.of(dtype)
        parts = [(old.real, new.real), (old.imag, new.imag)]
        if not all(math.isfinite(part) for pair in parts for part in pair):
            distance, allowed = 0.0, all(a == b or (math.isnan(a) and math.isnan(b)) for a, b in parts)
        else:
            distance = math.hypot(*(b - a for a, b in parts))
            allowed = distance <= atol + rtol * (math.hypot(old.real, old.imag) if scale is None else scale)
        if allowed:
            self.largest = max(distance, self.largest or 0.0)
        return allowed

    def _opaque(
        self, old: Json, new: Json, at: str, dtype: str | None, old_summaries: Mapping[str, ValueSummary]
    ) -> Iterator[Comparison]:
        before, after = old_summaries.get(at), self.new.summaries.get(at)
        types = {value["$type"] if is_opaque(value) else None for value in (old, new)}
        shown = show(old, 80, old_summaries, at), show(new, 80, self.new.summaries, at)
        # One release may be unable to read a tensor that another can.
        is_unread = at in self.new.arrays and not (before or after)
        if len(types) > 1 and not is_unread:
            yield _different(at, *shown)
        elif before is None or after is None:
            name = min(filter(None, types))
            self.uncompared = self.uncompared or f"the {name}{_where(at)} has no plain form and no summary"
        elif not before.digest and not after.digest:
            yield from self._differences(before.content, after.content, at, dtype)
        elif before.digest != after.digest:
            if before.has_floats and after.has_floats and self._may_be_close(before, after, dtype):
                self.uncompared = self.uncompared or (
                    f"the value{_where(at)} is too large to keep; it is not the same, but its sample and "
                    "statistics are within the tolerance"
                )
            else:
                yield replace(_different(at, *shown), is_numeric=after.has_floats or dtype is not None)

    def _may_be_close(self, old: ValueSummary, new: ValueSummary, dtype: str | None) -> bool:
        """Check the sample, extremes and means, which are within the tolerance if every number is."""
        if (old.size, len(old.sample), len(old.means)) != (new.size, len(new.sample), len(new.means)):
            return False
        numbers = zip([*old.sample, *old.extremes], [*new.sample, *new.extremes], strict=True)
        means = zip(
            [*old.means, *old.magnitudes], [*new.means, *new.magnitudes], old.magnitudes * 2, strict=True
        )
        return all(
            type(from_json(a)) is type(from_json(b))
            and self._is_close(from_json(a), from_json(b), dtype, from_json(scale))
            for a, b, scale in (*((a, b, None) for a, b in numbers), *means)
        )


def _where(at: str) -> str:
    return f" at {at.replace('~1', '/').replace('~0', '~')}" if at else ""


def _different(at: str, old: str, new: str, part: str | None = None) -> Comparison:
    return Comparison("value", f"expected {old}{_where(at)}, got {new}", (part or new) + _where(at))


def _with_type(value: Json) -> str:
    return "null" if value is None else f"the {type(value).__name__} {show(value)}"


def _show_array(array: Array | None) -> str:
    return f"{array.dtype} of shape {list(array.shape)}" if array else "no tensor or array"
