"""The names and the parameters that one release has and another lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from torchmatrix.inventory.names import by_depth
from torchmatrix.inventory.table import Inventory


@dataclass(frozen=True)
class Losses:
    lost: list[str] = field(default_factory=list)
    """A parameter is written `torch.load(mmap=)`."""
    unknown: list[str] = field(default_factory=list)


def losses(inventory: Inventory, having: int, lacking: int) -> Losses:
    """List what one release has and another lacks, without members and aliases of what is listed."""
    difference = Losses()
    unsettled = inventory.unsettled(having, lacking)
    for name in sorted(_differing(inventory, "torch", having, lacking, unsettled), key=by_depth):
        before, after = inventory.find(name, having), inventory.find(name, lacking)
        is_alias = _is_alias(inventory, name, having)
        if after.state == "unknown":
            difference.unknown.append(name)
        elif after.state == "absent":
            if not is_alias or inventory.find(before.name, lacking).state != "absent":
                difference.lost.append(name)
        elif before.entry.is_exact and not is_alias:
            gone = (
                parameter
                for parameter in sorted(before.entry.parameters)
                if after.takes(parameter) == "absent"
            )
            difference.lost.extend(f"{name}({parameter}=)" for parameter in gone)
    return difference


def _is_alias(inventory: Inventory, name: str, position: int) -> bool:
    entry = inventory.entry(name, position)
    return entry is not None and entry.alias is not None


def _differing(
    inventory: Inventory, owner: str, having: int, lacking: int, unsettled: set[str]
) -> Iterator[str]:
    for key in dict.fromkeys(inventory.keys(owner, having, inherited=False)):
        name = f"{owner}.{key}"
        if name not in unsettled and inventory.entry(name, having):
            continue
        before, after = inventory.find(name, having), inventory.find(name, lacking)
        if after.state != "present" or not before.entry.parameters <= after.entry.parameters:
            yield name
        if after.state == "present" and before.name == name:
            yield from _differing(inventory, name, having, lacking, unsettled)
