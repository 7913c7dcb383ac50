"""Parsing the requirements of `--with`."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from packaging.specifiers import SpecifierSet

from torchmatrix.console import redact
from torchmatrix.errors import UsageError
from torchmatrix.files import decode

_EXTRAS = re.compile(r"(.*?)(\[[\w\s,.-]*\])?")
_URL = re.compile(r"(git\+\w+|https?)://\S+")
_ARCHIVES = (".whl", ".tar.gz", ".zip")


@dataclass(frozen=True)
class LocalPackage:
    """A requirement that is a path on this machine."""

    path: Path
    """A project's directory, a wheel or a source archive."""
    extras: str = ""
    requires_python: str = ""
    build_requires: tuple[str, ...] = ()

    @property
    def builds_against_torch(self) -> bool:
        """Whether the project needs torch in order to be built."""
        return any(re.match(r"\s*torch(?![\w.-])", text, re.IGNORECASE) for text in self.build_requires)

    def __str__(self) -> str:
        return f"{self.path}{self.extras}"


AddedRequirement = str | LocalPackage


@dataclass(frozen=True)
class Additions:
    """What is to lie beside a torch."""

    wanted: Sequence[AddedRequirement] = ()
    tested: LocalPackage | None = None
    """A project whose suite is to run, whatever torch its metadata asks for."""
    preferred: Mapping[str, str] = field(default_factory=dict)
    """By name, the versions to take wherever they can be had."""

    def __bool__(self) -> bool:
        return bool(self.wanted or self.tested or self.preferred)

    def __str__(self) -> str:
        if self.tested:
            return f"{self.tested.path.name}{self.tested.extras} and its test dependencies"
        return redact(", ".join(map(str, self.wanted))) or "NumPy"


def parse_requirements(texts: Iterable[str]) -> list[AddedRequirement]:
    """Parse the values of `--with`. Relative paths start from the current directory. Raises UsageError."""
    return list(dict.fromkeys(_parse(text.strip()) for text in texts))


def python_required_by(wanted: Iterable[AddedRequirement]) -> list[str]:
    """Return the `requires-python` specifiers of the local projects."""
    return [
        item.requires_python for item in wanted if isinstance(item, LocalPackage) and item.requires_python
    ]


def package_names(wanted: Iterable[AddedRequirement]) -> set[str]:
    """Return the canonical names that the requirements state. A bare URL or a path states none."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    named = [item for item in wanted if isinstance(item, str) and not _URL.fullmatch(item)]
    return {canonicalize_name(Requirement(text).name) for text in named}


def _parse(text: str) -> AddedRequirement:
    from packaging.requirements import InvalidRequirement, Requirement

    problem = UsageError(
        redact(
            f"--with {text!r} is not a requirement; write one such as torchmetrics, "
            "'einops>=0.6', . or './library[extra]', and repeat --with for each"
        )
    )
    match = _EXTRAS.fullmatch(text)
    if not match or not text.isprintable() or text.startswith("-"):
        raise problem
    if _URL.fullmatch(text):
        return text
    path, extras = match[1], match[2] or ""
    if path.startswith("file:"):
        return _local(_path_of(path), extras)
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        if "://" not in path and (path.startswith((".", "~")) or re.search(r"[/\\]", path) or _is_file(path)):
            return _local(path, extras)
        raise problem from None
    if requirement.url and requirement.url.startswith("file:"):
        named = ",".join(sorted(requirement.extras))
        return _local(_path_of(requirement.url), f"[{named}]" if named else "")
    return _local(path, extras) if not requirement.url and _is_file(path) else text


def _is_file(text: str) -> bool:
    return text.endswith(_ARCHIVES)


def _path_of(url: str) -> str:
    from urllib.request import url2pathname

    return url2pathname(urlsplit(url).path)


def _local(text: str, extras: str) -> LocalPackage:
    path = Path(text).expanduser().resolve()
    if path.is_file() and _is_file(path.name):
        return LocalPackage(path, extras)
    pyproject = path / "pyproject.toml"
    if not pyproject.is_file():
        if (path / "setup.py").is_file():
            return LocalPackage(path, extras)
        raise UsageError(
            f"--with {text}: {path} is neither a directory with a pyproject.toml or setup.py, "
            "nor a wheel or source archive; name one that is"
        )
    try:
        tables = tomllib.loads(decode(pyproject.read_bytes()))
        python = str(SpecifierSet(tables.get("project", {}).get("requires-python", "")))
        return LocalPackage(path, extras, python, tuple(tables.get("build-system", {}).get("requires", ())))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise UsageError(f"{pyproject}: {error}; fix the file") from None
