"""The checks that keep code from running on a release that lacks what it uses."""

import ast
import re
from dataclasses import dataclass

from torchmatrix.analysis.scan.scopes import Scope

# Such as _TORCH_GREATER_EQUAL_2_1, torch_version_ge and is_torch_2, which another file may define.
_VERSION_FLAG = re.compile(
    r"torch\w*?(?:version|greater|less|least|newer|older|_[gl][et]|\d)|version\w*torch|^_?pt_?\d",
    re.IGNORECASE,
)
_FEATURE_FLAG = re.compile(r"^_*(?:has|have)_\w+|_available$", re.IGNORECASE)
_LISTING = re.compile(r"\b(?:dir|vars|signature|getfullargspec)\(|__dict__|__all__|co_varnames")
_CAUGHT = {"ImportError", "ModuleNotFoundError", "AttributeError", "TypeError", "Exception", "BaseException"}


@dataclass(frozen=True)
class Guard:
    kind: str
    only: str | None = None
    """The one attribute that it guards, if it asks about a value of unknown type."""


def guards_in(test: ast.expr, scope: Scope, depth: int = 0) -> tuple[Guard, ...]:
    """Return the guards in a condition. Which way it goes is not worked out, so they guard both branches."""
    guards: list[Guard] = []
    for node in ast.walk(test):
        match node:
            case ast.Call(
                func=ast.Name(id="hasattr" | "getattr"), args=[owner, ast.Constant(value=str(key)), *_]
            ):
                meaning = scope.meaning(owner)
                is_torch = meaning and meaning.name and not meaning.is_instance
                guards.append(Guard("hasattr", None if is_torch else key))
            case ast.Compare(ops=[ast.In() | ast.NotIn()]) if _lists_torch(node.comparators[0], scope):
                guards.append(Guard("hasattr"))
            case ast.Name(id=name) | ast.Attribute(attr=name):
                if name == "TYPE_CHECKING":
                    guards.append(Guard("typing"))
                elif _VERSION_FLAG.search(name) or (name == "__version__" and _asks_torch(node, scope)):
                    guards.append(Guard("version"))
                elif isinstance(node, ast.Name):
                    guards += _behind_flag(name, scope, depth)
    return tuple(guards)


def guards_after(node: ast.stmt, scope: Scope) -> tuple[Guard, ...]:
    """Return the guards that a statement puts on the rest of its block, as an early return does."""
    leaving = ast.Return | ast.Raise | ast.Continue | ast.Break
    if isinstance(node, ast.If) and any(
        isinstance(last, leaving) for last in (node.body[-1], *node.orelse[-1:])
    ):
        return guards_in(node.test, scope)
    return guards_in(node.test, scope) if isinstance(node, ast.Assert) else ()


def _lists_torch(node: ast.expr, scope: Scope) -> bool:
    """Tell whether the node lists names of torch, as `dir(torch)` or a signature's parameters do."""
    values = scope.values_of(node.id) if isinstance(node, ast.Name) else [node]
    listings = (value for value in values if isinstance(value, ast.Call | ast.Attribute))
    return any(_LISTING.search(ast.unparse(listing)) and _asks_torch(listing, scope) for listing in listings)


def _asks_torch(node: ast.AST, scope: Scope) -> bool:
    meanings = (scope.meaning(part) for part in ast.walk(node) if isinstance(part, ast.Name))
    return any(meaning and meaning.name and not meaning.is_instance for meaning in meanings)


def _behind_flag(name: str, scope: Scope, depth: int) -> tuple[Guard, ...]:
    """Return the guards behind a name that holds a check's result: `new = hasattr(torch, "compile")`."""
    values = [value for value in scope.values_of(name) if isinstance(value, ast.expr)]
    if depth > 1 or not values or len(values) > 4:
        return ()
    guards = tuple(guard for value in values for guard in guards_in(value, scope, depth + 1))
    # `has_x = True` in a `try`, and `has_x = False` in its `except`.
    constants = {value.value for value in values if isinstance(value, ast.Constant)}
    return guards or ((Guard("try"),) if constants == {True, False} and _FEATURE_FLAG.search(name) else ())


def catches(kinds: list[ast.expr | None]) -> tuple[Guard, ...]:
    """Return a guard if these classes, of a `try` or a `suppress`, catch the error of a missing name."""
    names = {node.id for kind in kinds if kind for node in ast.walk(kind) if isinstance(node, ast.Name)}
    return (Guard("try"),) if None in kinds or names & _CAUGHT else ()
