"""How one observation differs from another, and the runs of columns that behave alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.model.values import Tolerance, difference

ChangeKind = Literal["outcome", "value", "warning", "wording"]
_T = TypeVar("_T")


def change_between(old: Observation, new: Observation, *, output: bool = False) -> ChangeKind | None:
    """The gravest kind of change between two measured observations. `output` makes stdout a value."""
    if _outcome(old) != _outcome(new):
        return "outcome"
    if old.arrays != new.arrays or difference(old.value, new.value, Tolerance(new.dtypes), by_type=True):
        return "value"
    if output and normalise(old.stdout) != normalise(new.stdout):
        return "value"
    old_warnings, new_warnings = _warnings(old), _warnings(new)
    if [category for category, _ in old_warnings] != [category for category, _ in new_warnings]:
        return "warning"
    if (old_warnings, old.signal) != (new_warnings, new.signal):
        return "wording"
    return None if normalise(old.message or "") == normalise(new.message or "") else "wording"


def _outcome(seen: Observation) -> tuple[object, ...]:
    return seen.outcome, seen.phase, (seen.exception or "").lstrip("_"), seen.exit_code


def _warnings(seen: Observation) -> list[tuple[str, str]]:
    return sorted({(warning.category, normalise(warning.message)) for warning in seen.warnings})


def confounders(old: Column, new: Column) -> list[str]:
    """What else differs, and could explain a change, such as `NumPy 1.26.4 to 2.1.3`."""
    found = []
    for name, key in (("Python", "python"), ("NumPy", "numpy"), ("source", "source")):
        before, after = getattr(old, key), getattr(new, key)
        if before != after:
            found.append(f"{name} {before or 'none'} to {after or 'none'}")
    return found


def runs_of(items: Iterable[_T], alike: Callable[[_T, _T], bool]) -> list[list[_T]]:
    """Group neighbours. Each is compared with the first of its run, so small steps can't add up unseen."""
    runs: list[list[_T]] = []
    for item in items:
        if runs and alike(runs[-1][0], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def range_label(columns: Sequence[Column]) -> str:
    """`1.13.1 to 2.6.0`, from measured releases alone: a nightly is named beside the range."""
    releases = [column.torch for column in columns if column.torch and not column.is_prerelease]
    parts = [" to ".join(dict.fromkeys([releases[0], releases[-1]]))] if releases else []
    parts += dict.fromkeys(column.torch for column in columns if column.torch and column.is_prerelease)
    return " and ".join(parts)
