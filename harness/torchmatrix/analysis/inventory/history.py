"""When a name, or a parameter of it, came and went."""

from dataclasses import dataclass
from itertools import pairwise

from torchmatrix.analysis.inventory.table import Inventory


@dataclass(frozen=True)
class NameHistory:
    """The releases that have a name or a parameter, and those that lack it."""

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


def history_of(inventory: Inventory, name: str, parameter: str | None = None) -> NameHistory | None:
    """Return the history of a name or a parameter; None if no release is known to have it."""
    states, names = inventory.states(name, parameter), inventory.names
    present, absent, unknown = (
        [position for position in inventory.positions if states[position] == state]
        for state in ("present", "absent", "unknown")
    )
    if not present:
        return None
    first, last = present[0], present[-1]
    steps = {
        after: (states[before], states[after])
        for before, after in pairwise(inventory.positions)
        if inventory.scale.joins[after]
    }
    added = names[first] if steps.get(first) == ("absent", "present") else None
    removed = names[last + 1] if steps.get(last + 1) == ("present", "absent") else None
    parts = [f"new in {added}" if added else f"present since {names[first]} or earlier"]
    if holes := [position for position in absent if first < position < last]:
        parts.append(f"missing in {inventory.label(holes)}")
    if removed:
        parts.append(f"gone in {removed}")
    elif later := [position for position in absent if position > last]:
        parts.append(f"last seen in {names[last]}, gone by {names[later[0]]}")
    else:
        parts.append(f"{'still present' if last == len(names) - 1 else 'last seen'} in {names[last]}")
    return NameHistory(
        name,
        parameter,
        "parameter" if parameter else inventory.find(name, last).entry.kind,
        ", ".join(parts),
        added,
        removed,
        *([names[position] for position in positions] for positions in (present, absent, unknown)),
    )


def unknown_in(inventory: Inventory, name: str, parameter: str | None = None) -> list[str]:
    """Return the releases of which it is not known whether they have the name or the parameter."""
    states = inventory.states(name, parameter)
    return [inventory.names[position] for position in inventory.positions if states[position] == "unknown"]


def parameters_of(inventory: Inventory, name: str) -> list[str]:
    """Return the parameters that the name has in any release."""
    return sorted({parameter for lookup in inventory.lookups(name) for parameter in lookup.entry.parameters})
