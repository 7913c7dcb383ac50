"""What a project's own files declare: its dependencies, and those of its tests. Nothing is run."""

import ast
import configparser
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import dependency_groups
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from torchmatrix.errors import UsageError
from torchmatrix.files import decode, display_path

_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")


@dataclass(frozen=True)
class Declared:
    """A requirement, and where it stands."""

    text: str
    path: Path
    line: int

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


def project_root(start: Path) -> Path:
    """Return the nearest folder of this repository that has a project's files; with none, `start` itself."""
    for folder in (start, *start.parents):
        if folder != Path.home() and any((folder / mark).is_file() for mark in _MARKS):
            return folder
        if (folder / ".git").exists():
            break
    return start


def read_text(path: Path) -> str:
    """Return a file's text; nothing if there is no such file."""
    return decode(path.read_bytes(), "replace") if path.is_file() else ""


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Raises UsageError."""
    try:
        return tomllib.loads(text)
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


@dataclass(frozen=True)
class Metadata:
    """Its members raise UsageError for a file that is not valid."""

    root: Path

    @cached_property
    def _pyproject(self) -> dict[str, Any]:
        path = self.root / "pyproject.toml"
        return parse_toml(read_text(path), path)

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
        in_cfg = self._ini("setup.cfg").get("options", "install_requires", fallback="").splitlines()
        return (
            self._in("pyproject.toml", listed)
            or self._of_poetry(self._table("tool", "poetry", "dependencies"))
            or [each for name in ([files] if isinstance(files, str) else files) for each in self.file(name)]
            or self._in(
                "setup.cfg", (line.partition(" #")[0] for line in in_cfg if not line.startswith("file:"))
            )
            or list(self._install_requires())
            or self.file("requirements.txt")
        )

    @property
    def torch(self) -> list[Declared]:
        """Its requirements of torch, or else those of its extras. There may be one for each Python."""
        extras = self._table("project", "optional-dependencies").values()
        optional = self._in("pyproject.toml", dict.fromkeys(str(text) for texts in extras for text in texts))
        required, wanted = (
            [each for each in own if each.name == "torch"] for own in (self.dependencies, optional)
        )
        return required or wanted

    def admits(self, version: str) -> bool:
        """Tell whether it can be installed beside a release of torch, on any Python."""
        requirements = [each.requirement for each in self.torch if each.requirement]
        public = [SpecifierSet(re.sub(r"\+[\w.]+", "", str(each.specifier))) for each in requirements]
        return not public or any(specifier.contains(version) for specifier in public)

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
            parse_toml(read_text(self.root / "pytest.toml"), self.root / "pytest.toml").get("pytest"),
            dict(self._ini("pytest.ini")).get("pytest"),
            self._table("tool", "pytest", "ini_options") or self._table("tool", "pytest"),
            dict(self._ini("tox.ini")).get("pytest"),
            dict(self._ini("setup.cfg")).get("tool:pytest"),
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
        found = []
        for name, value in table.items():
            for each in value if isinstance(value, list) else [value]:
                details = each if isinstance(each, dict) else {"version": each}
                if name != "python" and not details.get("optional") and "version" in details:
                    line = self._line_of("pyproject.toml", name)
                    texts = (name + _from_poetry(part) for part in str(details["version"]).split("||"))
                    found += [Declared(text, self.root / "pyproject.toml", line) for text in texts]
        return found

    def _install_requires(self) -> Iterator[Declared]:
        """Yield the strings that `install_requires` is made of, directly or through variables."""
        nodes = list(ast.walk(self._setup_py))
        assigned: dict[str, list[ast.AST]] = {}
        for each in (node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)):
            for target in each.targets if isinstance(each, ast.Assign) else [each.target]:
                assigned.setdefault(ast.unparse(target), []).extend(filter(None, [each.value]))
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            name, _, method = ast.unparse(call.func).partition(".")
            assigned.setdefault(name, []).extend(call.args if method in ("append", "extend") else ())
        pending: list[ast.AST] = [
            n.value for n in nodes if isinstance(n, ast.keyword) and n.arg == "install_requires"
        ]
        for node in pending:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if node.value.endswith(".txt"):
                    yield from self.file(node.value)
                else:
                    yield Declared(node.value.strip(), self.root / "setup.py", node.lineno)
            elif isinstance(node, ast.Name):
                pending += assigned.pop(node.id, [])
            elif isinstance(node, ast.List | ast.Tuple | ast.Set | ast.BinOp | ast.Starred):
                pending += ast.iter_child_nodes(node)
            elif isinstance(node, ast.Call):
                pending += [each for each in ast.walk(node) if ".txt" in str(getattr(each, "value", ""))]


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
