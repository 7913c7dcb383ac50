"""What `--with` names: packages from an index or an address, and projects or files on this machine."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from packaging.specifiers import SpecifierSet

from torchmatrix.console import redact
from torchmatrix.errors import UsageError
from torchmatrix.files import decode

_EXTRAS = re.compile(r"(.*?)(\[[\w\s,.-]*\])?")
_ADDRESS = re.compile(r"(git\+\w+|https?)://\S+")
_ARCHIVES = (".whl", ".tar.gz", ".zip")


@dataclass(frozen=True)
class LocalPackage:
    path: Path
    """A project's folder, a wheel or a source archive."""
    extras: str = ""
    requires_python: str = ""
    build_requires: tuple[str, ...] = ()

    @property
    def builds_against_torch(self) -> bool:
        return any(re.match(r"\s*torch(?![\w.-])", text, re.IGNORECASE) for text in self.build_requires)

    def __str__(self) -> str:
        return f"{self.path}{self.extras}"


Wanted = str | LocalPackage


def parse_requirements(texts: Iterable[str]) -> list[Wanted]:
    """Relative paths start from the current folder. Raises UsageError."""
    return list(dict.fromkeys(_parse(text.strip()) for text in texts))


def python_required_by(wanted: Iterable[Wanted]) -> list[str]:
    return [
        item.requires_python for item in wanted if isinstance(item, LocalPackage) and item.requires_python
    ]


def package_names(wanted: Iterable[Wanted]) -> set[str]:
    """Return the canonical names that the requirements state. A bare URL or a path states none."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    named = [item for item in wanted if isinstance(item, str) and not _ADDRESS.fullmatch(item)]
    return {canonicalize_name(Requirement(text).name) for text in named}


def _parse(text: str) -> Wanted:
    from packaging.requirements import InvalidRequirement, Requirement

    problem = UsageError(
        redact(
            f"--with {text!r} is not a requirement; write one such as torchmetrics, "
            "'einops>=0.6', . or './library[extra]', and repeat --with for each"
        )
    )
    found = _EXTRAS.fullmatch(text)
    if not found or not text.isprintable() or text.startswith("-"):
        raise problem
    if _ADDRESS.fullmatch(text):
        return text
    path, extras = found[1], found[2] or ""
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


def _path_of(address: str) -> str:
    from urllib.request import url2pathname

    return url2pathname(urlsplit(address).path)


def _local(text: str, extras: str) -> LocalPackage:
    path = Path(text).expanduser().resolve()
    if path.is_file() and _is_file(path.name):
        return LocalPackage(path, extras)
    pyproject = path / "pyproject.toml"
    if not pyproject.is_file():
        if (path / "setup.py").is_file():
            return LocalPackage(path, extras)
        raise UsageError(
            f"--with {text}: {path} is neither a folder with a pyproject.toml or setup.py, "
            "nor a wheel or source archive; name one that is"
        )
    try:
        tables = tomllib.loads(decode(pyproject.read_bytes()))
        python = str(SpecifierSet(tables.get("project", {}).get("requires-python", "")))
        return LocalPackage(path, extras, python, tuple(tables.get("build-system", {}).get("requires", ())))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise UsageError(f"{pyproject}: {error}; mend the file") from None
