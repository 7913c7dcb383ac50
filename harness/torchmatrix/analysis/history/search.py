"""Which release to run next, so that a bisection downloads little."""

from collections.abc import Collection, Sequence

from torchmatrix.model.releases import Release


def next_release(candidates: Sequence[Release], stored: Collection[Release], newer: Release) -> Release:
    """`candidates` lie between the two ends, in order, and `newer` is the upper end.

    What is stored costs nothing, so it comes first. Most changes arrive with a minor, so the minors
    come next, and then the last patch before one, which settles the matter if the minor is to blame.
    """
    middle = (len(candidates) - 1) / 2
    if held := [release for release in candidates if release in stored]:
        return min(held, key=lambda release: abs(candidates.index(release) - middle))
    if minors := [release for release in candidates if release[2] == 0]:
        return minors[len(minors) // 2]
    return candidates[-1] if newer[2] == 0 else candidates[len(candidates) // 2]
