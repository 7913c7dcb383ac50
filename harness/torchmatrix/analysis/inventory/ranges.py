"""Sets of measured releases: bits in memory, and ranges in the inventory's file."""

from collections.abc import Iterator, Sequence
from functools import cache


def write_ranges(names: Sequence[str], bits: int) -> str:
    """Return a set of releases as text, such as `-1.4,2.6-`.

    Both ends are left open, so that a further release changes only the lines that it must.
    """
    return ",".join(
        f"{names[first] if first else ''}-{names[last] if last < len(names) - 1 else ''}"
        for first, last in _runs(bits)
    )


@cache
def read_ranges(names: tuple[str, ...], text: str) -> int:
    """Return the bits of the releases that the text names. Raises ValueError."""
    bits = 0
    for part in text.split(","):
        first, last = part.split("-")
        start, end = names.index(first) if first else 0, names.index(last) + 1 if last else len(names)
        bits |= (1 << end) - (1 << start)
    return bits


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    first = None
    for position in range(bits.bit_length() + 1):
        if bits >> position & 1:
            first = position if first is None else first
        elif first is not None:
            yield first, position - 1
            first = None
