"""The walk over one file's syntax tree that notes every use of torch."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from torchmatrix.answers.scan.answer import CodeLocation
from torchmatrix.answers.scan.scopes import (
    COMPREHENSIONS,
    FOREIGN,
    Guard,
    Instance,
    Meaning,
    Scope,
    catches,
    guards_after,
    guards_in,
    imported,
)
from torchmatrix.answers.scan.sources import SourceFile
from torchmatrix.inventory.table import Inventory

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


def uses_in(source: SourceFile, inventory: Inventory) -> list[Use]:
    """Return every use of torch in a file. Raises RecursionError."""
    notes, scope = Notes(source.name), Scope(inventory)
    scope.bind_all(tree for _, tree in source.parts)
    for cell, tree in source.parts:
        notes.cell = cell
        is_lazy = any(
            isinstance(node, ast.ImportFrom)
            and node.module == "__future__"
            and "annotations" in ast.dump(node)
            for node in tree.body
        )
        _Visitor(notes, scope, None, is_lazy).block(tree.body)
    return notes.finish()


class _Visitor:
    """Reads the code of one scope, and notes the uses in it."""

    def __init__(
        self, notes: Notes, scope: Scope, cls: ast.ClassDef | None, has_lazy_annotations: bool
    ) -> None:
        self._notes, self._scope, self._class, self._is_lazy = notes, scope, cls, has_lazy_annotations

    def _inner(self, scope: Scope, cls: ast.ClassDef | None = None) -> "_Visitor":
        return _Visitor(self._notes, scope, cls or self._class, self._is_lazy)

    def block(self, statements: list[ast.stmt]) -> None:
        """Read statements in order, each behind the guards of those before it."""
        with self._notes.behind():
            for node in statements:
                self.read(node)
                self._notes.guards += guards_after(node, self._scope)

    def read(self, node: ast.AST, role: Role = "value") -> None:
        """Note the uses in a node, which has this role in the code around it."""
        match node:
            case ast.Name() | ast.Attribute():
                self._reference(node, role if isinstance(node.ctx, ast.Load) else "target")
            case ast.Constant() | ast.expr_context() | ast.operator():
                pass
            case ast.Call():
                self._call(node, role if role in ("on-function", "on-class") else "call")
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._function(node)
            case ast.ClassDef():
                self._read_all([*node.bases, *node.keywords])
                self._define(node, self._scope.inner(is_class=True))
            case ast.If() | ast.IfExp():
                self.read(node.test)
                with self._notes.behind(guards_in(node.test, self._scope)):
                    for branch in (node.body, node.orelse):
                        if isinstance(branch, list):
                            self.block(branch)
                        else:
                            self.read(branch)
            case ast.BoolOp():
                with self._notes.behind():
                    for value in node.values:
                        self.read(value)
                        self._notes.guards += guards_in(value, self._scope)
            case ast.Try() | ast.TryStar():
                with self._notes.behind(catches([handler.type for handler in node.handlers])):
                    self.block([*node.body, *node.orelse])
                    self._read_all(node.handlers)
                self.block(node.finalbody)
            case ast.With(items=[ast.withitem(context_expr=ast.Call() as call), *_]):
                is_catching = _last_name(call.func) in ("suppress", "raises")
                with self._notes.behind(catches(list(call.args)) if is_catching else ()):
                    self._children(node, role)
            case ast.AnnAssign():
                self._annotation(node.annotation, is_run=self._scope.is_class or not self._scope.parent)
                self._read_all([node.target, node.value])
            case _ if isinstance(node, COMPREHENSIONS):
                inner = Scope(self._scope.inventory, self._scope)
                inner.bind_all(part.target for part in node.generators)
                tests = (test for part in node.generators for test in part.ifs)
                with self._notes.behind(guard for test in tests for guard in guards_in(test, inner)):
                    self._inner(inner)._children(node, role)
            case _:
                self._children(node, role)

    def _children(self, node: ast.AST, role: Role) -> None:
        for _, value in ast.iter_fields(node):
            if isinstance(value, ast.AST):
                self.read(value, role)
            elif isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                self.block(value)
            elif isinstance(value, list):
                self._read_all(value, role)

    def _read_all(self, nodes: Iterable[object], role: Role = "value") -> None:
        for node in nodes:
            if isinstance(node, ast.AST):
                self.read(node, role)

    def _reference(self, node: ast.Name | ast.Attribute, role: Role, call: ast.Call | None = None) -> None:
        meaning, line = self._scope.meaning(node), node.end_lineno or node.lineno
        if isinstance(node, ast.Name) and node.id.startswith("_"):
            self._notes.callers.setdefault(node.id, []).append(self._notes.guard)
        if meaning is not None:
            root: ast.expr = node
            while isinstance(root, ast.Attribute):
                root = root.value
            if not isinstance(root, ast.Name):
                self.read(root)
            elif meaning.name and not meaning.is_instance and not (root is node and role == "target"):
                self._notes.add(line, meaning, role, call, root.id)
        elif isinstance(node, ast.Attribute):
            if member := self._member(node):
                self._notes.add(line, member, role, call)
            self.read(node.value)

    def _member(self, node: ast.Attribute) -> Meaning | None:
        is_super = isinstance(node.value, ast.Call) and _last_name(node.value.func) == "super"
        if is_super or (isinstance(node.value, ast.Name) and node.value.id == "self"):
            bases, body = (self._class.bases, self._class.body) if self._class else ([], [])
            base = next(
                (meaning for meaning in map(self._scope.meaning, bases) if meaning and meaning.name), None
            )
            if not base or (not is_super and any(getattr(part, "name", None) == node.attr for part in body)):
                return None
            name = base.name if node.attr == "__init__" else f"{base.name}.{node.attr}"
            return Meaning(name, sure=base.sure and is_super and len(bases) == 1)
        owner = self._scope.meaning(node.value)
        if owner and owner.name and self._scope.inventory.knows(f"{owner.name}.{node.attr}"):
            return Meaning(f"{owner.name}.{node.attr}", sure=owner.sure)
        return Meaning(f".{node.attr}", sure=False)

    def _call(self, node: ast.Call, role: Role) -> None:
        if isinstance(node.func, ast.Name | ast.Attribute):
            self._reference(node.func, role, node)
        else:
            self.read(node.func)
        function = node.func.id if isinstance(node.func, ast.Name) else None
        owner = self._scope.meaning(node.args[0]) if function == "getattr" and len(node.args) > 1 else None
        if owner and owner.name and not owner.is_instance:
            match node.args[1]:
                case ast.Constant(value=str(key)):
                    with self._notes.behind([Guard("hasattr")] if len(node.args) > 2 else []):
                        self._notes.add(node.lineno, Meaning(f"{owner.name}.{key}", sure=owner.sure), "value")
                case _:
                    self._notes.add(node.lineno, owner, "computed")
        is_asking = function in ("isinstance", "issubclass", "hasattr")
        self._read_all([*node.args, *node.keywords], "mention" if is_asking else "value")

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        guard = self._notes.guard
        for alias, name in ((alias, name) for alias, name in imported(node) if name):
            self._notes.add(alias.lineno, Meaning(name.removesuffix(".*")), "mention")
            # A checked `from torch import nn` asks whether torch is there, not which.
            if guard and set(self._scope.inventory.states(name)) != {"present"}:
                self._notes.guarded_imports[alias.asname or alias.name] = guard

    def _annotation(self, node: ast.expr | None, *, is_run: bool = True) -> None:
        if node:
            with self._notes.behind([] if is_run and not self._is_lazy else [Guard("typing")]):
                self.read(node, "mention")

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        given, inner = node.args, self._scope.inner()
        self._read_all([*given.defaults, *given.kw_defaults])
        for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs):
            self._annotation(argument.annotation)
            inner.bind(argument.arg, argument.annotation and Instance(argument.annotation))
        for argument in filter(None, [given.vararg, given.kwarg]):
            self._annotation(argument.annotation)
            inner.bind(argument.arg, FOREIGN)
        if isinstance(node, ast.Lambda):
            self._inner(inner).read(node.body)
        else:
            self._annotation(node.returns)
            self._define(node, inner)

    def _define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, inner: Scope) -> None:
        """Read a definition. A decorator such as `@skipif(torch.__version__ < "2")` guards its body."""
        cls = node if isinstance(node, ast.ClassDef) else None
        self._read_all(node.decorator_list, "on-class" if cls else "on-function")
        inner.bind_all(node.body)
        start = len(self._notes.uses)
        with self._notes.behind(
            guard for part in node.decorator_list for guard in guards_in(part, self._scope)
        ):
            self._inner(inner, cls).block(node.body)
        if node.name.startswith("_") and not cls and not self._scope.parent:
            self._notes.helpers[node.name] = range(start, len(self._notes.uses))


def _last_name(node: ast.expr) -> str | None:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else None
