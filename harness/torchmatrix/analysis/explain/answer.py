"""The answer of `explain`."""

from dataclasses import dataclass, field

from torchmatrix.analysis.inventory.history import NameHistory


@dataclass(frozen=True)
class Remedy:
    text: str | None
    code: str | None
    proven: list[str]
    """Where it gave the value that it should, such as `1.0.1 to 2.16.0 on cpu`."""
    runs: list[str]
    """Where it ran, with no value to check."""
    fails: list[str]


@dataclass(frozen=True)
class Match:
    case: str
    title: str
    meaning: str | None
    message: str | None
    """The measured error or warning that is like the text; None if the words of a search found the case."""
    shown: list[str]
    """The releases and devices that give this error or warning, in any wording."""
    otherwise: list[str]
    """What happens on the others; for a search, on all."""
    reproduction: str
    fix: Remedy | None
    sources: list[str]


@dataclass(frozen=True)
class MissingApi:
    """What the inventory knows of a name that an error says is missing."""

    name: str
    history: NameHistory | None
    """None if no measured release is known to have it."""
    suggestions: list[str]
    unknown: list[str]
    """With no history, the releases that may have it all the same."""


@dataclass(frozen=True)
class Explanation:
    """`missing` and `matches` are both empty where there is no match."""

    read: list[str]
    missing: list[MissingApi]
    matches: list[Match]
    """The best first."""
    omitted: list[str] = field(default_factory=list)
    """A sentence on each part of the text that the answer leaves out."""
