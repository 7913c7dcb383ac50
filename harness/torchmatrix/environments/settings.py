"""The store's settings, read from environment variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit, urlunsplit

from torchmatrix.environments.disk import GB, read_size
from torchmatrix.errors import UsageError

WHEELS = "wheels"
PYTORCH = "pytorch"
CONDA_FORGE = "conda-forge"
PYPI = "pypi"
SOURCES = (WHEELS, PYTORCH, CONDA_FORGE, PYPI)

_PYTORCH_INDEX = "https://download.pytorch.org/whl"
_OTHER_TOOLS_INDEX = ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")


@dataclass(frozen=True, repr=False)  # no repr: the URLs may hold passwords
class StoreSettings:
    """Where the store is, how large it may grow, and where its builds come from."""

    home: Path
    sources: tuple[str, ...]
    budget: int
    pytorch_index: str
    pypi_mirror: str
    """Empty for PyPI itself."""
    conda_channel: str
    wheel_folders: tuple[Path, ...]

    @classmethod
    def read(cls, variables: Mapping[str, str] = os.environ) -> Self:
        """Read the settings from environment variables. Raises UsageError."""
        budget = read_size("TORCHMATRIX_BUDGET", variables, needs_unit=True)
        folders = _wheel_folders(variables.get("TORCHMATRIX_WHEELS", ""))
        inherited = (variables.get(name, "") for name in _OTHER_TOOLS_INDEX)
        pypi_mirror = next(filter(_is_web_url, inherited), "")
        return cls(
            home=home_folder(variables),
            sources=_sources(variables.get("TORCHMATRIX_SOURCES", ""), has_wheels=bool(folders)),
            budget=25 * GB if budget is None else budget,
            pytorch_index=_url(variables, "TORCHMATRIX_PYTORCH_INDEX", _PYTORCH_INDEX),
            pypi_mirror=_url(variables, "TORCHMATRIX_PYPI_INDEX", pypi_mirror),
            conda_channel=_url(variables, "TORCHMATRIX_CONDA_CHANNEL", CONDA_FORGE),
            wheel_folders=folders,
        )

    @property
    def pypi_index(self) -> str:
        """The mirror's URL, or PyPI's. pypi-simple is slow to import, so stored builds do without this."""
        if self.pypi_mirror:
            return self.pypi_mirror
        from pypi_simple import PYPI_SIMPLE_ENDPOINT

        return PYPI_SIMPLE_ENDPOINT.rstrip("/")

    def places(self) -> list[str]:
        """Return all that decides what the sources offer, without logins, which decide nothing."""
        urls = (self.pytorch_index, self.pypi_mirror, self.conda_channel)
        wheels = sorted(str(wheel) for folder in self.wheel_folders for wheel in folder.glob("torch-*.whl"))
        return [*self.sources, *(split_login(url)[0] for url in urls), *wheels]


def home_folder(variables: Mapping[str, str] = os.environ) -> Path:
    """Return the store's directory."""
    if home := variables.get("TORCHMATRIX_HOME"):
        return Path(home).expanduser().resolve()
    from platformdirs import user_cache_path

    return user_cache_path("torchmatrix", appauthor=False).resolve()


def _sources(text: str, *, has_wheels: bool) -> tuple[str, ...]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()] or [PYTORCH, CONDA_FORGE, PYPI]
    if not set(names) <= set(SOURCES):
        raise UsageError(
            f"TORCHMATRIX_SOURCES: list some of {', '.join(SOURCES)}, with commas; "
            "a mirror's URL has a setting of its own, such as TORCHMATRIX_PYPI_INDEX"
        )
    if WHEELS in names and not has_wheels:
        raise UsageError("TORCHMATRIX_SOURCES names wheels; set TORCHMATRIX_WHEELS to their directory")
    return tuple(dict.fromkeys([WHEELS, *names] if has_wheels and WHEELS not in names else names))


def _wheel_folders(text: str) -> tuple[Path, ...]:
    folders = tuple(Path(name).expanduser().resolve() for name in text.split(os.pathsep) if name)
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(
                f"TORCHMATRIX_WHEELS: {folder} is not a directory; name one that holds .whl files"
            )
    return folders


def _is_web_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        # An @ after the host means that an unescaped / ? or # cut a password in two.
        whole = "@" not in parts.path + parts.query + parts.fragment and len(text.split()) == 1
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and whole
    except ValueError:
        return False


def _url(variables: Mapping[str, str], name: str, default: str) -> str:
    url = variables.get(name, "").strip() or default
    if url != default and not _is_web_url(url):
        raise UsageError(  # the value is left out: a malformed URL cannot be redacted
            f"{name} is not an http or https URL; percent-encode any special character of a "
            "password, and name a directory of wheels in TORCHMATRIX_WHEELS"
        )
    return url.rstrip("/")


def split_login(url: str) -> tuple[str, tuple[str, str] | None]:
    """Return the URL without its user and password, and those two, so that they are never saved."""
    parts = urlsplit(url)
    if "@" not in parts.netloc:
        return url, None
    bare = urlunsplit(parts._replace(netloc=parts.netloc.rpartition("@")[2]))
    return bare, (unquote(parts.username or ""), unquote(parts.password or ""))
