"""Which numbers of two results differ by more than rounding and conditioning can account for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from torchmatrix.model.values import tolerance_of

Numbers = Sequence[float]
LOW_PRECISION = ("bfloat16", "float16", "complex32")
_LARGEST_SCALE = 100.0
_NUDGES = 8
"""Rounding inside a call may do this many times what a nudge of its inputs does."""


class Measured(NamedTuple):
    """One column's numbers."""

    numbers: Numbers
    nudged: Sequence[Numbers | None] = ()
    """With the inputs moved by their last places; None where the result then had another form."""

    def spread(self, index: int) -> float:
        """Return how far the nudges moved one number."""
        own = self.numbers[index]
        return max(
            (math.inf if each is None else _gap(own, each[index]) for each in self.nudged), default=0.0
        )


def _gap(first: float, second: float) -> float:
    if first == second or (first != first and second != second):
        return 0.0
    return abs(first - second) if math.isfinite(first) and math.isfinite(second) else math.inf


def precision_of(dtypes: Sequence[str], is_gradient: bool = False) -> float:
    """Return the relative error that a call may have, by the coarsest of the dtypes that it involves."""
    coarsest = max(tolerance_of(dtype)[0] * (2 if dtype in LOW_PRECISION else 16) for dtype in dtypes)
    return coarsest * (3 if is_gradient else 1)


def differing(
    first: Measured, second: Measured, precision: float | None, may_cancel: bool = True
) -> list[int]:
    """Return the positions that differ, by any amount if `precision` is None. NaN is NaN, and 0 is -0.

    With `may_cancel`, each number is allowed the error of the largest ordinary one, and at least that of 1.
    An infinite `precision` leaves only the places where one number is finite and the other is not.
    """
    pairs = enumerate(zip(first.numbers, second.numbers, strict=True))
    gaps = {index: gap for index, (one, other) in pairs if one != other and (gap := _gap(one, other))}
    if precision is None or not gaps:
        return list(gaps)
    ordinary = (abs(each) for each in (*first.numbers, *second.numbers) if abs(each) <= _LARGEST_SCALE)
    scale = max([1.0, *ordinary]) if may_cancel else 0.0

    def is_beyond(index: int, gap: float) -> bool:
        spread = max(first.spread(index), second.spread(index))
        sizes = [abs(each.numbers[index]) for each in (first, second) if math.isfinite(each.numbers[index])]
        if math.isinf(precision) and len(sizes) != 1:
            return False
        if math.isinf(gap):
            return 4 * spread <= max(sizes, default=0.0)
        return gap > precision * max(scale, *sizes) + _NUDGES * spread

    return [index for index, gap in gaps.items() if is_beyond(index, gap)]
