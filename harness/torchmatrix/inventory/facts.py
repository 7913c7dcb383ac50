"""What the probe says of one name in one release.

| fact | meaning |
|---|---|
| `module`, `class`, `function`, `method`, `attribute` | it is there, as this |
| `unknown` | it could not be imported, or its module binds it only under a condition that did not hold |
| `=NAME` | it is the object that is described under NAME |
| `<A,B` | the classes that it inherits from, in order |
| `open` | it may have members that are not listed |
| `(name` | it takes this keyword argument |
| `exact` | it takes no other: it is Python code with no `**kwargs` |
| `hidden` | it is not API under this name: a private base class, or a module's own import |
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

UNKNOWN = "unknown"
HIDDEN = "hidden"
_KINDS = frozenset({"module", "class", "function", "method", "attribute"})


@dataclass(frozen=True, slots=True)
class NameFacts:
    """The facts of one name in one release, parsed."""

    kind: str = UNKNOWN
    alias: str | None = None
    bases: tuple[str, ...] = ()
    parameters: frozenset[str] = frozenset()
    is_exact: bool = False
    is_open: bool = False
    is_hidden: bool = False

    @classmethod
    def of(cls, facts: Iterable[str]) -> Self:
        """Parse the facts as the probe writes them."""
        given = set(facts)
        return cls(
            next(iter(given & _KINDS), UNKNOWN),
            next((fact[1:] for fact in given if fact[0] == "="), None),
            next((tuple(fact[1:].split(",")) for fact in given if fact[0] == "<"), ()),
            frozenset(fact[1:] for fact in given if fact[0] == "("),
            "exact" in given,
            "open" in given,
            HIDDEN in given,
        )
