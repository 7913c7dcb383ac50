"""`[tool.torchmatrix]` in pyproject.toml: the one definition of a project's matrix."""

import difflib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from torchmatrix.errors import UsageError
from torchmatrix.files import decode, display_path
from torchmatrix.shipped import CATALOGUE

DEFAULT_BUILDS = ("1.12", "2.6", "2.16")
_KEYS = ("builds", "with", "cases", "tiers")


@dataclass(frozen=True)
class Project:
    root: Path
    cases: tuple[Path, ...]
    """The configured folders, else `cases/`, else the catalogue."""
    builds: tuple[str, ...] = DEFAULT_BUILDS
    requirements: tuple[str, ...] = ()
    """`with`; a path in it is absolute."""
    tiers: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def results(self) -> Path:
        return self.root / "reports" / "latest"


def load_project(start: Path | None = None) -> Project:
    """Read the nearest pyproject.toml that has the table. With none, the project is the folder itself."""
    start = start or Path.cwd()
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if path.is_file() and (project := _read(path)):
            return project
        if path.is_file() or (folder / "cases").is_dir():
            break
    return Project(start, _default_cases(start))


def _default_cases(root: Path) -> tuple[Path, ...]:
    return (root / "cases" if (root / "cases").is_dir() else CATALOGUE,)


def _read(path: Path) -> Project | None:
    try:
        text = decode(path.read_bytes())
        table = tomllib.loads(text).get("tool", {}).get("torchmatrix")
    except ValueError as error:
        raise UsageError(f"{display_path(path)} is not valid TOML: {error}; correct it") from None
    if table is None:
        return None

    def refuse(key: str, cause: str) -> UsageError:
        start = max(text.find("[tool.torchmatrix"), 0)
        match = re.compile(rf"^[ \t]*[\"']?{re.escape(key)}\b", re.MULTILINE).search(text, start)
        line = text.count("\n", 0, match.start() if match else start) + 1
        return UsageError(f"{display_path(path)}:{line}: {cause}")

    def strings(key: str, value: object) -> tuple[str, ...]:
        items: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in items):
            raise refuse(key, f'`{key}` must be a list of strings; quote each, as in ["2.10"]')
        if not items and key != "with":
            raise refuse(key, f"`{key}` is empty; fill it in, or remove it")
        return tuple(items)

    def builds(key: str, value: object) -> tuple[str, ...]:
        from torchmatrix.environments import expand_builds

        names = strings(key, value)
        try:
            expand_builds(names, offline=True)
        except UsageError as error:
            raise refuse(key, str(error)) from None
        return names

    if not isinstance(table, dict) or not isinstance(table.get("tiers", {}), dict):
        raise refuse(
            "tiers", "write the settings below [tool.torchmatrix], and tiers below [tool.torchmatrix.tiers]"
        )
    for key in table.keys() - _KEYS:
        near = difflib.get_close_matches(key, _KEYS, n=1)
        remedy = f"did you mean `{near[0]}`?" if near else f"use one of {', '.join(_KEYS)}"
        raise refuse(key, f"unknown key `{key}` in [tool.torchmatrix]; {remedy}")
    root = path.parent
    cases = [root / name for name in strings("cases", table["cases"])] if "cases" in table else []
    for missing in (folder for folder in cases if not folder.exists()):
        raise refuse("cases", f"{display_path(missing)} does not exist; name a folder of case files")
    requirements = strings("with", table.get("with", []))
    return Project(
        root,
        tuple(cases) or _default_cases(root),
        builds("builds", table["builds"]) if "builds" in table else DEFAULT_BUILDS,
        tuple(_anchored(requirement, root) for requirement in requirements),
        {name: builds(name, value) for name, value in table.get("tiers", {}).items()},
    )


def _anchored(requirement: str, root: Path) -> str:
    """Resolve a relative path against the project, so that it means the same in any working directory."""
    name, bracket, extras = requirement.partition("[")
    is_path = name.startswith(".") or ("/" in name and (root / name).exists())
    return f"{(root / name).resolve()}{bracket}{extras}" if is_path else requirement
