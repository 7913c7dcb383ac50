"""One use of torch, and the notes that are kept of them while a file is read."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from torchmatrix.analysis.scan.answer import CodeLocation
from torchmatrix.analysis.scan.guards import Guard
from torchmatrix.analysis.scan.scopes import Meaning

Role = Literal["call", "on-function", "on-class", "value", "mention", "target", "computed"]
"""Decorators are `on-` something. A `mention` is an import or an annotation, a `target` is assigned to, and
`computed` is `getattr(torch, name)`."""
CALLS = ("call", "on-function", "on-class")


@dataclass(frozen=True)
class Use:
    place: CodeLocation
    """Its name begins with a dot for an attribute of a value of unknown type."""
    role: Role
    keywords: tuple[str, ...] = ()
    has_more: bool = False
    """It is called with `**something`."""
    sequences: tuple[int, ...] = ()
    """The positions of the arguments that are written as a tuple or a list."""

    @property
    def key(self) -> str:
        return self.place.name.rpartition(".")[2]


@dataclass
class Notes:
    file: str
    cell: int | None = None
    guards: tuple[Guard, ...] = ()
    guarded_imports: dict[str, Guard] = field(default_factory=dict)
    """What is imported under a check is used under one."""
    uses: list[Use] = field(default_factory=list)
    helpers: dict[str, range] = field(default_factory=dict)
    """The positions in `uses` of those within each of the file's private functions."""
    callers: dict[str, list[Guard | None]] = field(default_factory=dict)
    """For each mention of a private name, the guard that it stands behind."""

    @property
    def guard(self) -> Guard | None:
        """The first of the current guards that guards every name."""
        return next((guard for guard in self.guards if guard.only is None), None)

    def finish(self) -> list[Use]:
        """Return the distinct uses. A private function only called behind a guard is behind it too."""
        for name, positions in self.helpers.items():
            guards = self.callers.get(name, [None])
            if not all(guards):
                continue
            for position in positions:
                use, kind = self.uses[position], guards[0].kind if guards[0] else None
                self.uses[position] = replace(use, place=replace(use.place, guard=use.place.guard or kind))
        return list(dict.fromkeys(self.uses))

    @contextmanager
    def behind(self, guards: Iterable[Guard] = ()) -> Iterator[None]:
        """Put guards on the uses noted within the block. Guards added within it end with it too."""
        before = self.guards
        self.guards += tuple(guards)
        yield
        self.guards = before

    def add(
        self, line: int, meaning: Meaning, role: Role, call: ast.Call | None = None, root: str = ""
    ) -> None:
        """Note a use. `root` is the variable that the name begins with."""
        key = meaning.name.rpartition(".")[2]
        guards = (*self.guards, *filter(None, [self.guarded_imports.get(root)]))
        guard = next((guard.kind for guard in guards if guard.only in (None, key)), None)
        given = [keyword.arg for keyword in call.keywords] if call else []
        arguments = enumerate(call.args if call else ())
        sequences = tuple(at for at, node in arguments if isinstance(node, ast.Tuple | ast.List))
        place = CodeLocation(self.file, self.cell, line, meaning.name, meaning.sure, guard)
        self.uses.append(Use(place, role, tuple(filter(None, given)), None in given, sequences))
