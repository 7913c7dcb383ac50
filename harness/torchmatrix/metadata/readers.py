"""Requirements as projects write them: in requirements files, for Poetry, and in a setup.py."""

import ast
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from torchmatrix.errors import UsageError
from torchmatrix.files import decode, display_path


@dataclass(frozen=True)
class Declared:
    """A requirement, and where it stands."""

    text: str
    path: Path
    line: int
    alternative: str = ""
    """Tells apart requirements of one package of which any one may apply, as markers do too."""

    @property
    def requirement(self) -> Requirement | None:
        """None for a path or a URL."""
        try:
            return Requirement(self.text)
        except InvalidRequirement:
            return None

    @property
    def name(self) -> str | None:
        return canonicalize_name(self.requirement.name) if self.requirement else None

    def __str__(self) -> str:
        return f"{self.text} ({display_path(self.path)}:{self.line})"


def read_text(path: Path) -> str:
    """Return a file's text; nothing if there is no such file."""
    return decode(path.read_bytes(), "replace") if path.is_file() else ""


def read_toml(path: Path) -> dict[str, Any]:
    """Return a file's tables; none if there is no such file. Raises UsageError."""
    try:
        return tomllib.loads(decode(path.read_bytes())) if path.is_file() else {}
    except ValueError as error:
        raise UsageError(f"{display_path(path)} is not valid TOML: {error}; correct it") from None


def read_requirements(path: Path, including: tuple[Path, ...] = ()) -> list[Declared]:
    """Read a requirements file and those that it includes. pip's options, such as indexes, are left out."""
    found, text = [], read_text(path)
    for entry in re.finditer(r"^(?:[^#\n]*\\\n)*.*", text, re.MULTILINE):
        line = re.sub(r"(^|\s)#.*|\s--[a-z].*", "", entry[0].replace("\\\n", " ").strip()).strip()
        number = text.count("\n", 0, entry.start()) + 1
        if included := re.fullmatch(r"(?:-r|--requirement)[\s=]*(.+)", line):
            other = (path.parent / included[1]).resolve()
            if not other.is_file():
                raise UsageError(
                    f"{display_path(path)}:{number}: {included[1]} does not exist; correct the path"
                )
            found += [] if other in including else read_requirements(other, (*including, path.resolve()))
        elif (line := re.sub(r"^(-e|--editable)[\s=]*", "", line)) and not line.startswith("-"):
            found.append(Declared(line, path, number))
    return found


def poetry_requirements(name: str, value: Any) -> Iterator[str]:
    """Yield what one entry of Poetry's requires. For torch, each alternative of a `||` comes by itself."""
    for each in value if isinstance(value, list) else [value]:
        details = each if isinstance(each, dict) else {"version": each}
        if name == "python" or details.get("optional") or "version" not in details:
            continue
        specifiers = [_from_poetry(part) for part in str(details["version"]).split("||")]
        if len(specifiers) > 1 and name != "torch":  # No specifier says "or", so the lower bound has to do.
            specifiers = [",".join(part for part in specifiers[0].split(",") if part.startswith(">"))]
        pythons = re.findall(r"([<>=!]+)([^,]+)", _from_poetry(str(details.get("python", ""))))
        markers = [f"python_full_version {operator} '{version}'" for operator, version in pythons]
        markers += [f"sys_platform == '{details['platform']}'"] if "platform" in details else []
        markers += [f"({details['markers']})"] if "markers" in details else []
        yield from (
            name + specifier + f"; {' and '.join(markers)}" * bool(markers) for specifier in specifiers
        )


def _from_poetry(constraint: str) -> str:
    """Turn one of Poetry's constraints, such as `^2.1`, into a specifier."""
    clauses = []
    for operator, version in re.findall(r"([~^<>=!]*)\s*(\d[\w.*+]*)", constraint):
        major, minor = [*re.findall(r"\d+", version), "*"][:2]
        if operator in ("^", "~"):
            stays = major if minor == "*" or (operator == "^" and major != "0") else f"{major}.{minor}"
            clauses.append(f">={version},=={stays}.*")
        else:
            clauses.append(f"{'==' if operator in ('', '=') else operator}{version}")
    return ",".join(clauses)


def install_requires(tree: ast.Module, path: Path) -> Iterator[Declared | None]:
    """Yield what `install_requires` in a setup.py is made of, and None for each part that is computed."""
    nodes = list(ast.walk(tree))
    assigned: dict[str, list[ast.AST]] = {}
    for node in nodes:
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.AugAssign(target=target, value=value)
            ):
                assigned.setdefault(ast.unparse(target), []).append(value)
            case ast.withitem(optional_vars=ast.Name(id=name), context_expr=value):
                assigned.setdefault(name, []).append(value)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"), args=values):
                assigned.setdefault(name, []).extend(values)
    pending = [
        (node.value, True)
        for node in nodes
        if isinstance(node, ast.keyword) and node.arg == "install_requires"
    ]
    parts: list[tuple[ast.AST, bool]] = [*pending]
    for part, is_literal in parts:
        if isinstance(part, ast.Constant) and str(part.value).endswith((".txt", ".in")):
            yield from read_requirements(path.parent / str(part.value))
        elif isinstance(part, ast.Constant) and isinstance(part.value, str) and is_literal:
            yield Declared(part.value.strip(), path, part.lineno)
        elif isinstance(part, ast.Name) and part.id in assigned:
            parts += [(value, is_literal) for value in assigned.pop(part.id)]
        elif isinstance(
            part, ast.List | ast.Tuple | ast.Set | ast.BinOp | ast.Starred | ast.operator | ast.expr_context
        ):
            parts += [(child, is_literal) for child in ast.iter_child_nodes(part)]
        else:  # Within it, only the name of a file means anything.
            yield None
            parts += [(child, False) for child in ast.iter_child_nodes(part)]
