"""What a trace finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from torchmatrix.model.cause import Cause, Part
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation, Place
from torchmatrix.results.output import Reading
from torchmatrix.triage.subject import Subject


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
