"""The timeline's axis: builds from left to right, with the devices of one build in the same slot."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from torchmatrix.model.column import Column, distinct_labels
from torchmatrix.model.fields import DEVICES
from torchmatrix.model.releases import release_of

NOT_RUN = " (not run)"


@dataclass(frozen=True)
class Slot:
    name: str
    """Unique: `2.6.0`, or `2.6.0+cu124` where the release has several slots."""
    columns: dict[str, Column]
    """By device."""

    @cached_property
    def first(self) -> Column:
        return next(iter(self.columns.values()))

    @cached_property
    def is_release(self) -> bool:
        """Only these may be part of a range."""
        return not self.first.is_gap and not self.first.is_prerelease

    @property
    def builds(self) -> list[str]:
        return list(dict.fromkeys(column.build for column in self.columns.values() if column.build))


@dataclass(frozen=True)
class Axis:
    slots: list[Slot]
    devices: list[str]

    @cached_property
    def columns(self) -> list[Column]:
        return [column for slot in self.slots for column in slot.columns.values()]

    @cached_property
    def lanes(self) -> dict[str, list[int | None]]:
        """For each device, the place in `columns` of its column in each slot."""
        places = {column: place for place, column in enumerate(self.columns)}
        return {
            device: [places[slot.columns[device]] if device in slot.columns else None for slot in self.slots]
            for device in self.devices
        }

    def label(self, places: Sequence[int]) -> str:
        """`1.12.1, 2.4.1 to 2.6.0`. A range skips no slot and no minor, and holds no nightly."""
        runs: list[list[int]] = []
        for place in places:
            if runs and runs[-1][-1] == place - 1 and self._follows[place]:
                runs[-1][-1] = place
            else:
                runs.append([place, place])
        return ", ".join([self._range(first, last) for first, last in runs])

    def _range(self, first: int, last: int) -> str:
        name = self.slots[first].name
        return name.removesuffix(NOT_RUN) if first == last else f"{name} to {self.slots[last].name}"

    @cached_property
    def _follows(self) -> list[bool]:
        return [False, *map(_is_next, self.slots, self.slots[1:])]


def _is_next(before: Slot, after: Slot) -> bool:
    if not (before.is_release and after.is_release):
        return False
    old, new = (release_of(str(slot.first.torch))[:2] for slot in (before, after))
    return new in (old, (old[0], old[1] + 1)) or (old, new) == ((1, 13), (2, 0))


def axis_of(columns: Sequence[Column]) -> Axis:
    """`columns` are in their own order, as `Results.columns` gives them."""
    measured = (column for column in columns if not column.is_gap)
    slots = [slot for _, group in groupby(measured, lambda column: column.torch) for slot in _slots(group)]
    for gap in sorted((column for column in columns if column.is_gap), key=_gap_order):
        _add_gap(slots, gap)
    return Axis(slots, sorted({column.device for column in columns}, key=_device_order))


def _release_asked(column: Column) -> tuple[float, ...]:
    """The parts of the version that a column has or was to have; `latest` and the like come after all."""
    found = re.match(r"\d+(\.\d+){1,2}", column.torch or str(column.request), re.ASCII)
    return tuple(map(int, found[0].split("."))) if found else (math.inf,)


def _gap_order(gap: Column) -> tuple[object, ...]:
    return _release_asked(gap), gap.request, _device_order(gap.device)


def _add_gap(slots: list[Slot], gap: Column) -> None:
    """A build that could not be had stands where it would have, so that no span runs across it."""
    asked = _release_asked(gap)
    place = sum(_release_asked(slot.first)[: len(asked)] <= asked for slot in slots)
    if place and gap.device not in (before := slots[place - 1]).columns:
        same_release = before.is_release and _release_asked(before.first)[: len(asked)] == asked
        if same_release or before.first.request == gap.request:
            slots[place - 1] = Slot(before.name, {**before.columns, gap.device: gap})
            return
    name = f"{gap.request}{NOT_RUN}"
    taken = any(slot.name == name for slot in slots)
    slots.insert(place, Slot(gap.label if taken else name, {gap.device: gap}))


def _device_order(device: str) -> tuple[int, str]:
    return DEVICES.index(device) if device in DEVICES else len(DEVICES), device


def _slots(columns: Iterable[Column]) -> Iterator[Slot]:
    """Those of one version. A column joins another device's slot, that of its own build if it can."""
    groups: list[dict[str, Column]] = []
    for column in sorted(columns, key=lambda column: _device_order(column.device)):
        free = [group for group in groups if column.device not in group]
        if free:
            max(free, key=lambda group: _likeness(column, group))[column.device] = column
        else:
            groups.append({column.device: column})
    firsts = [next(iter(group.values())) for group in groups]
    labels = distinct_labels(firsts)
    builds = Counter(first.build for first in firsts)
    for first, group in zip(firsts, groups, strict=True):
        if len(groups) == 1:
            name = str(first.torch)
        else:
            name = labels[first] if builds[first.build] > 1 else f"{first.torch}+{first.build}"
        yield Slot(name, group)


def _likeness(column: Column, group: dict[str, Column]) -> tuple[bool, bool]:
    others = [replace(other, device=column.device, gpu=column.gpu) for other in group.values()]
    return column in others, any(other.build == column.build for other in others)
