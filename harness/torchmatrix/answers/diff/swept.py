"""The shipped sweep's part of a diff."""

from collections.abc import Sequence
from itertools import filterfalse

from torchmatrix.answers.diff.answer import Gap, PlacedSweptChange
from torchmatrix.answers.diff.sides import Pair
from torchmatrix.answers.scan.usage import Usage, is_commonplace
from torchmatrix.sweep.changes import changes_between
from torchmatrix.sweep.findings import Sweep


def swept_between(
    sweep: Sweep | None, pairs: Sequence[Pair], usage: Usage | None
) -> list[PlacedSweptChange] | Gap:
    """Return the changes between the releases of the pairs; after a scan, those that a line may meet."""
    old, new = next((pair for pair in pairs if pair[0].device == pair[1].device == "cpu"), pairs[0])
    before, after = (sweep.position_of(each.torch, each.device) if sweep else None for each in (old, new))
    if sweep is None or before is None or after is None:
        sides = [f"{each.torch} on {each.device}" for each, at in ((old, before), (new, after)) if at is None]
        return Gap(f"generated calls: the shipped sweep does not have {' and '.join(sides)}")
    changes = changes_between(sweep, before, after)
    if usage is None:
        return [PlacedSweptChange(**vars(change)) for change in changes]
    placed = []
    for change in changes:
        if not change.is_relief and (places := usage.calling(change.apis, change.options)):
            listed = list(filterfalse(is_commonplace, places))
            placed.append(
                PlacedSweptChange(**vars(change), places=listed, unlisted=len(places) - len(listed))
            )
    return placed
