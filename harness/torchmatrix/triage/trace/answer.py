"""What a trace finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation, Place
from torchmatrix.results.output import Reading
from torchmatrix.triage.subject import Subject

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


@dataclass(frozen=True)
class Gap:
    """A reason why there may be more causes."""

    what: str
    place: Place | None = None


@dataclass(frozen=True)
class Rounding:
    api: str
    part: Part
    count: int
    relative: float


@dataclass
class Trace:
    subject: Subject
    requests: tuple[str, str]
    columns: tuple[Column, Column]
    reading: Reading
    untraced: Sequence[Observation] = ()
    """What each side does by itself; nothing where the trace stops early."""
    causes: list[Cause] = field(default_factory=list)
    rounding: list[Rounding] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    calls: int = 0
    gradients: int = 0
    steps: int = 0
    one_sided: tuple[int, int] = (0, 0)
    plot: Sequence[tuple[int, float, float]] = ()
    """From a call on, the largest relative difference that is rounding, and the largest that is not."""

    @property
    def is_complete(self) -> bool:
        return not self.gaps

    @property
    def is_of_one_build(self) -> bool:
        return self.columns[0] == self.columns[1]
