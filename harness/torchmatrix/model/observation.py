"""What happened when some code ran. It holds no opinion."""

from dataclasses import dataclass, field
from typing import Literal

from torchmatrix.model.messages import strip_ansi
from torchmatrix.model.values import Json, shorten, show

Outcome = Literal["returns", "raises", "crashes", "exits", "hangs"]
Phase = Literal["setup", "code"]


@dataclass(frozen=True, slots=True)
class Warned:
    category: str
    message: str
    bases: tuple[str, ...] = ()
    phase: Phase = "code"


@dataclass(frozen=True, slots=True)
class Array:
    """A tensor or a NumPy array within a value, which itself holds only the numbers."""

    dtype: str
    shape: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Observation:
    outcome: Outcome | None = None
    """None where the code did not run, and `reason` says why."""
    reason: str | None = None
    phase: Phase = "code"
    value: Json = None
    arrays: dict[str, Array] = field(default_factory=dict)
    """By place in the value: `""` for the value itself, `"/0"` for its first item, `"/key"`."""
    exception: str | None = None
    bases: tuple[str, ...] = ()
    message: str | None = None
    line: int | None = None
    """The line of the setup or the code that raised."""
    signal: str | None = None
    exit_code: int | None = None
    warnings: tuple[Warned, ...] = ()
    stdout: str = ""
    stderr: str = field(default="", compare=False)
    """The end of it, and only where the process crashed, exited or hung."""
    fingerprint: str = ""
    """`Case.fingerprint` of what ran."""

    @property
    def dtype(self) -> str | None:
        return self.arrays[""].dtype if "" in self.arrays else None

    @property
    def shape(self) -> list[int] | None:
        return list(self.arrays[""].shape) if "" in self.arrays else None

    @property
    def dtypes(self) -> dict[str, str]:
        return {place: array.dtype for place, array in self.arrays.items()}

    def describe(self, limit: int | None = 200) -> str:
        """What happened, in a line."""
        match self.outcome:
            case None:
                return f"not run: {self.reason}"
            case "returns":
                text = f"returns {show(self.value, limit)}"
                text += f" ({self.dtype}, shape {self.shape})" if self.dtype else ""
            case "raises":
                message = " ".join(strip_ansi(self.message or "").split())
                text = f"raises {self.exception}" + (f": {shorten(message, limit)}" if message else "")
            case "crashes":
                text = f"crashes with {self.signal}"
            case "exits":
                text = f"exits with {self.exit_code}"
            case "hangs":
                text = "hangs"
        return f"in setup, {text}" if self.phase == "setup" else text


@dataclass(frozen=True, slots=True)
class Cell:
    """All that is stored of one variant in one column."""

    case: str
    observation: Observation
    params: dict[str, Json] = field(default_factory=dict)
    fix: Observation | None = None
    note: str = ""
    """Something odd about the measuring itself, such as a failure that a second run did not confirm."""
    measured_at: str = ""
    """When its run began, in ISO 8601 and UTC."""
    kept_at: str = ""
    """When the last `--missing` run began that took it for its own."""
    request: str = ""
    """What the run asked for, such as `2.6+cpu`. It links a gap to the run that later fills it."""

    def stamped(self, measured_at: str, request: str) -> "Cell":
        """As `dataclasses.replace` would, which is too slow to do for every row of a large table."""
        return Cell(
            self.case, self.observation, self.params, self.fix, self.note, measured_at, self.kept_at, request
        )
