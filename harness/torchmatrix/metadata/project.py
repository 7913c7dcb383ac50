"""A project's folder, its dependencies, and those of its tests."""

import ast
import configparser
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import dependency_groups
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from torchmatrix.errors import UsageError
from torchmatrix.files import display_path
from torchmatrix.metadata.readers import (
    Declared,
    install_requires,
    poetry_requirements,
    read_requirements,
    read_text,
    read_toml,
)

_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")


def project_root(start: Path) -> Path:
    """Return the nearest folder of this repository that has a project's files; with none, `start` itself."""
    for folder in (start, *start.parents):
        if folder != Path.home() and any((folder / mark).is_file() for mark in _MARKS):
            return folder
        if (folder / ".git").exists():
            break
    return start


@dataclass(frozen=True)
class Metadata:
    """Its members raise UsageError for a file that is not valid."""

    root: Path

    @cached_property
    def _pyproject(self) -> dict[str, Any]:
        return read_toml(self.root / "pyproject.toml")

    def _table(self, *keys: str) -> dict[str, Any]:
        table = self._pyproject
        for key in keys:
            table = table.get(key, {}) if isinstance(table.get(key), dict) else {}
        return table

    def _ini(self, name: str) -> configparser.ConfigParser:
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        try:
            parser.read_string(read_text(self.root / name), display_path(self.root / name))
        except configparser.Error as error:
            raise UsageError(f"{' '.join(str(error).split())}; correct it") from None
        return parser

    @cached_property
    def _setup_py(self) -> ast.Module:
        path = self.root / "setup.py"
        try:
            return ast.parse(read_text(path))
        except SyntaxError as error:
            raise UsageError(f"{display_path(path)}:{error.lineno or 1}: {error.msg}; correct it") from None

    @property
    def is_package(self) -> bool:
        """Whether there is anything to install."""
        has_table = any(map(bool, (self._table("project"), self._table("build-system"))))
        is_declined = False in (self._table("tool", "uv").get("package"), self._poetry.get("package-mode"))
        return (has_table or (self.root / "setup.py").is_file()) and not is_declined

    @property
    def _poetry(self) -> dict[str, Any]:
        return self._table("tool", "poetry")

    @cached_property
    def dependencies(self) -> list[Declared]:
        """What it requires to run, from the first of its files that says."""
        listed = self._table("project").get("dependencies", [])
        if not isinstance(listed, list):
            line = self._line_of("pyproject.toml", "dependencies")
            raise UsageError(
                f"{display_path(self.root / 'pyproject.toml')}:{line}: `dependencies` must be a list"
            )
        files = self._table("tool", "setuptools", "dynamic", "dependencies").get("file", [])
        in_cfg = self._ini("setup.cfg").get("options", "install_requires", fallback="").strip()
        if in_cfg.startswith("file:"):
            files, in_cfg = [name.strip() for name in in_cfg.removeprefix("file:").split(",")], ""
        return (
            self._in("pyproject.toml", listed)
            or self._of_poetry(self._table("tool", "poetry", "dependencies"))
            or [each for name in ([files] if isinstance(files, str) else files) for each in self.file(name)]
            or self._in("setup.cfg", (line.partition(" #")[0] for line in in_cfg.splitlines()))
            or list(filter(None, install_requires(self._setup_py, self.root / "setup.py")))
            or self.file("requirements.txt")
        )

    @property
    def is_computed(self) -> bool:
        """Whether a build works out some of its dependencies, so that reading its files may miss one."""
        is_dynamic = "dependencies" in self._table("project").get("dynamic", ()) and not self.dependencies
        return is_dynamic or None in install_requires(self._setup_py, self.root / "setup.py")

    @property
    def discovers_packages(self) -> bool:
        """Whether setuptools takes each folder at its top for a package, and refuses to build two."""
        backend = str(self._table("build-system").get("build-backend", "setuptools"))
        is_told = self._table("tool", "setuptools").keys() & {"packages", "py-modules", "package-dir"}
        others = read_text(self.root / "setup.py") + read_text(self.root / "setup.cfg")
        is_settled = is_told or re.search(r"packages|py_modules", others) or (self.root / "src").is_dir()
        return self.is_package and backend.startswith("setuptools") and not is_settled

    def lists_module(self, name: str) -> bool:
        """Tell whether a module at its top is one that it installs."""
        texts = " ".join(read_text(self.root / file) for file in ("pyproject.toml", "setup.py", "setup.cfg"))
        return bool(re.search(rf"py[-_]modules\s*=[^\]=]*\b{re.escape(name)}\b", texts))

    @cached_property
    def torch(self) -> list[Declared]:
        """Its requirements of torch, or else those of its extras. There may be one for each Python."""
        extras = self._table("project", "optional-dependencies")
        optional = [
            replace(each, alternative=name)
            for name in extras
            for each in self._in("pyproject.toml", extras[name])
        ]
        required, wanted = (
            [each for each in own if each.name == "torch"] for own in (self.dependencies, optional)
        )
        return required or wanted

    def admits(self, version: str) -> bool:
        """Tell whether it can be installed beside a release of torch, on any Python."""
        holds: dict[str, bool] = {}
        for each in self.torch:
            if requirement := each.requirement:
                public = SpecifierSet(re.sub(r"\+[\w.]+", "", str(requirement.specifier)))
                condition = f"{each.alternative}{requirement.marker or ''}"
                holds[condition] = holds.get(condition, True) and public.contains(version)
        return holds.get("", not holds or any(holds.values()))

    def extra(self, name: str) -> list[Declared]:
        """Return what pyproject.toml lists for an extra, with the extras of its own that this names."""
        table = {
            canonicalize_name(key): texts
            for key, texts in self._table("project", "optional-dependencies").items()
        }
        own_name, found, names = canonicalize_name(self._table("project").get("name", "")), [], [name]
        for extra in names:
            for each in self._in("pyproject.toml", table.pop(canonicalize_name(extra), ())):
                if each.requirement and each.name == own_name:
                    names += each.requirement.extras
                else:
                    found.append(each)
        return found

    @cached_property
    def extras(self) -> set[str]:
        """The names of its extras. Of a setup.py, whatever might be one."""
        cfg, section = self._ini("setup.cfg"), "options.extras_require"
        names = [
            *self._table("project", "optional-dependencies"),
            *self._table("tool", "setuptools", "dynamic", "optional-dependencies"),
            *self._table("tool", "poetry", "extras"),
            *(cfg.options(section) if cfg.has_section(section) else ()),
        ]
        if "extras_require" in ast.dump(self._setup_py):
            for node in ast.walk(self._setup_py):
                names.append(str(getattr(node, "arg", None) or getattr(node, "value", "")))
        return set(map(canonicalize_name, names))

    @cached_property
    def groups(self) -> set[str]:
        """The names of its dependency groups, Poetry's and uv's older kinds among them."""
        older = self._table("tool", "uv").get("dev-dependencies") or self._poetry.get("dev-dependencies")
        names = [*self._table("dependency-groups"), *self._table("tool", "poetry", "group")]
        return set(map(canonicalize_name, names)) | ({"dev"} if older else set())

    def group(self, name: str) -> list[Declared]:
        """Return the requirements of a dependency group, with those that it includes."""
        groups, path = self._table("dependency-groups"), self.root / "pyproject.toml"
        if canonicalize_name(name) not in self.groups:
            known = (
                f"use one of {', '.join(sorted(self.groups))}" if self.groups else "define it, or use --with"
            )
            raise UsageError(f"{display_path(path)} has no dependency group {name!r}; {known}")
        found = self._of_poetry(self._table("tool", "poetry", "group", name, "dependencies"))
        if name == "dev":
            found += self._in(path.name, self._table("tool", "uv").get("dev-dependencies", []))
            found += self._of_poetry(self._table("tool", "poetry", "dev-dependencies"))
        if canonicalize_name(name) in map(canonicalize_name, groups):
            try:
                found += self._in(path.name, dependency_groups.resolve(groups, name))
            except (LookupError, TypeError, ValueError) as error:
                line = self._line_of(path.name, "[dependency-groups]")
                raise UsageError(
                    f"{display_path(path)}:{line}: in the group {name}: {error}; correct it"
                ) from None
        return found

    def file(self, name: str) -> list[Declared]:
        """Return what a requirements file of the project holds; nothing if there is none."""
        return read_requirements(self.root / name)

    @property
    def pytest_settings(self) -> dict[str, str]:
        """pytest's settings, from the file that pytest would take them from."""
        tables: list[Any] = [
            read_toml(self.root / "pytest.toml").get("pytest"),
            dict(self._ini("pytest.ini")).get("pytest"),
            self._table("tool", "pytest", "ini_options") or self._table("tool", "pytest"),
            dict(self._ini("tox.ini")).get("pytest"),
            dict(self._ini("setup.cfg")).get("tool:pytest"),
            *(dict(self._ini(f"{folder}/pytest.ini")).get("pytest") for folder in ("tests", "test")),
        ]
        table: dict[str, Any] = next(filter(None, tables), {})
        return {key: " ".join(map(str, v)) if isinstance(v, list) else str(v) for key, v in table.items()}

    def _in(self, name: str, texts: Iterable[object]) -> list[Declared]:
        stripped = (str(text).strip() for text in texts)
        return [Declared(text, self.root / name, self._line_of(name, text)) for text in stripped if text]

    def _line_of(self, name: str, text: str) -> int:
        lines = read_text(self.root / name).splitlines()
        whole = re.compile(rf"(^|[\s=\"']){re.escape(text)}($|[\"']|\s+[=#])")
        # A bare name may be a keyword too, which comes first and has no line of its own.
        found = [
            number for number, line in enumerate(lines, 1) if whole.search(line) and "keywords" not in line
        ]
        return found[0] if found else 1

    def _of_poetry(self, table: dict[str, Any]) -> list[Declared]:
        return [
            Declared(text, self.root / "pyproject.toml", self._line_of("pyproject.toml", name), str(position))
            for name, value in table.items()
            for position, text in enumerate(poetry_requirements(name, value))
        ]
