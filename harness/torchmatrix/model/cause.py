"""A call that makes a script differ between two builds or devices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from torchmatrix.model.observation import Observation, Place

Kind = Literal[
    "error",
    "shape",
    "dtype",
    "value",
    "gradient",
    "random",
    "argument",
    "call",
    "unstable",
    "layout",
    "wording",
]
Part = Literal["value", "gradient", "outcome"]


@dataclass(frozen=True)
class Reproduction:
    """A few lines that differ by themselves, with `torch` and `device` defined as in a case."""

    setup: str
    code: str
    runs: tuple[Observation, Observation]


@dataclass(frozen=True)
class Cause:
    """The calls of one function, from one line, that differ in one way."""

    api: str
    place: Place
    kind: Kind
    part: Part
    within: str = ""
    """The line of an installed package that makes the call, if the user's does not."""
    modules: Sequence[str] = ()
    call: str = ""
    """With the dtype and shape of each tensor, as when it first differed."""
    count: int = 1
    compared: int = 0
    first_step: int | None = None
    largest: float | None = None
    relative: float | None = None
    elements: tuple[int, int] | None = None
    """How many differed that first time, and of how many."""
    sides: tuple[str, str] | None = None
    """What each side had then."""
    detail: str = ""
    is_confirmed: bool = False
    """Whether the call also differs when it is made alone."""
    reproduction: Reproduction | None = None

    @property
    def rank(self) -> tuple[int, float, int]:
        """Sorts errors first, then other forms, then numbers by how far they differ."""
        tier = {"error": 0, "shape": 1, "dtype": 1, "layout": 3, "wording": 4}.get(self.kind, 2)
        return tier, -(1.0 if self.relative is None else self.relative), -self.count
