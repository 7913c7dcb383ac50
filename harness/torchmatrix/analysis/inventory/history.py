"""When a name, or a parameter of it, came and went."""

from dataclasses import dataclass
from itertools import pairwise

from torchmatrix.analysis.inventory.table import Inventory


@dataclass(frozen=True)
class History:
    name: str
    parameter: str | None
    kind: str
    """`module`, `class`, `function`, `method`, `attribute` or `parameter`."""
    summary: str
    """Such as `new in 1.9, gone in 2.7`."""
    added: str | None
    """The first release that has it, if the one before is known not to."""
    removed: str | None
    """The release from which on none has it, if the one before is known to."""
    present: list[str]
    absent: list[str]
    unknown: list[str]

    @property
    def title(self) -> str:
        return f"{self.name}({self.parameter}=)" if self.parameter else self.name


def history_of(inventory: Inventory, name: str, parameter: str | None = None) -> History | None:
    """None if no release is known to have it."""
    states, names = inventory.states(name, parameter), inventory.names
    present, absent, unknown = (
        [place for place in inventory.places if states[place] == state]
        for state in ("present", "absent", "unknown")
    )
    if not present:
        return None
    first, last = present[0], present[-1]
    steps = {
        after: (states[before], states[after])
        for before, after in pairwise(inventory.places)
        if inventory.scale.joins[after]
    }
    added = names[first] if steps.get(first) == ("absent", "present") else None
    removed = names[last + 1] if steps.get(last + 1) == ("present", "absent") else None
    parts = [f"new in {added}" if added else f"there by {names[first]}"]
    if holes := [place for place in absent if first < place < last]:
        parts.append(f"missing in {inventory.label(holes)}")
    if removed:
        parts.append(f"gone in {removed}")
    elif later := [place for place in absent if place > last]:
        parts.append(f"last seen in {names[last]}, gone by {names[later[0]]}")
    else:
        parts.append(f"{'still there' if last == len(names) - 1 else 'last seen'} in {names[last]}")
    return History(
        name,
        parameter,
        "parameter" if parameter else inventory.find(name, last).entry.kind,
        ", ".join(parts),
        added,
        removed,
        *([names[place] for place in places] for places in (present, absent, unknown)),
    )


def unknown_in(inventory: Inventory, name: str, parameter: str | None = None) -> list[str]:
    states = inventory.states(name, parameter)
    return [inventory.names[place] for place in inventory.places if states[place] == "unknown"]


def parameters_of(inventory: Inventory, name: str) -> list[str]:
    """Those of any release."""
    return sorted({one for place in inventory.places for one in inventory.find(name, place).entry.parameters})
