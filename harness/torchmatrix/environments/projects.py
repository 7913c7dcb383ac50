"""Building a local project into a wheel, once for each state of its files, and without a trace in them."""

import hashlib
import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.parser import BytesHeaderParser
from pathlib import Path
from tempfile import mkdtemp

from packaging.utils import canonicalize_name

from torchmatrix.environments.companions import for_any_torch
from torchmatrix.environments.installed import StandIn
from torchmatrix.environments.uv import Uv
from torchmatrix.errors import UnavailableError
from torchmatrix.files import digest, project_files, remove_tree

_LEFT_BY_BACKENDS = ("build", ".eggs", "__pycache__", "*.egg-info", "*/*.egg-info", "*/__pycache__")


class BuildFailedError(UnavailableError):
    """A project's own build backend has failed."""


def cached_wheel(project: Path, cache: Path, output: Path, build: Callable[[], Path]) -> Path:
    """Return a wheel in `output`. A pure one is kept in `cache` until a file of the project changes."""
    before = _state_of(project)
    if kept := next((cache / before).glob("*.whl"), None):
        return Path(shutil.copy(kept, mkdtemp(dir=output)))
    with _tidied(project):
        wheel = build()
    remove_tree(cache)
    if wheel.name.endswith("-none-any.whl"):
        draft = cache / "draft"
        draft.mkdir(parents=True)
        shutil.copy(wheel, draft)
        draft.rename(cache / before)
    return wheel


def _state_of(project: Path) -> str:
    stamps = []
    # A commit can change the version and no file.
    for path in [*project_files(project), project / ".git" / "logs" / "HEAD"]:
        with suppress(OSError):
            status = path.stat()
            # Some backends write this file in every build.
            mark = path.read_bytes().hex() if path.name == "_version.py" else status.st_mtime_ns
            stamps.append((os.fspath(path), status.st_size, mark))
    return digest(stamps)


@contextmanager
def _tidied(project: Path) -> Iterator[None]:
    """Remove the working folders that a build backend adds to the project."""

    def leftovers() -> set[Path]:
        return {path for pattern in _LEFT_BY_BACKENDS for path in project.glob(pattern)}

    before = leftovers()
    try:
        yield
    finally:
        for path in leftovers() - before:
            remove_tree(path)


def build_project(uv: Uv, project: Path, python: Path, output: Path) -> Path:
    """Build a wheel for `python`. The host's Python is tried first, since new backends drop old ones."""
    try:
        wheel = _build(uv, project, Path(sys.executable), output, {})
        if wheel.name.endswith("-none-any.whl"):
            return wheel
    except BuildFailedError as error:
        try:
            return _build(uv, project, python, output, {})
        except BuildFailedError:
            raise error from None
    return _build(uv, project, python, output, {})


def build_against_torch(uv: Uv, project: Path, python: Path, output: Path, variables: dict[str, str]) -> Path:
    """Build a wheel without isolation, which would download another torch and compile against that."""
    with _tidied(project):
        return _build(uv, project, python, output, variables, "--no-build-isolation")


def _build(
    uv: Uv, project: Path, python: Path, output: Path, variables: dict[str, str], *options: str
) -> Path:
    folder, variables = Path(mkdtemp(dir=output)), variables | {"PYTHONDONTWRITEBYTECODE": "1"}
    try:
        # By way of a source archive: setuptools would pack the deleted modules that its build/ still holds.
        uv.build(project, python, folder, options, variables)
    except UnavailableError:
        try:
            uv.build(project, python, folder, [*options, "--wheel"], variables)
        except UnavailableError as error:
            raise BuildFailedError(str(error)) from None
    return next(folder.glob("*.whl"))


def stand_in_for(wheel: Path) -> StandIn:
    """Return a stand-in with the wheel's requirements, except that it takes any torch."""
    with zipfile.ZipFile(wheel) as archive:
        path = min((name for name in archive.namelist() if name.endswith(".dist-info/METADATA")), key=len)
        metadata = BytesHeaderParser().parsebytes(archive.read(path))
    return StandIn(
        canonicalize_name(metadata["Name"]),
        metadata["Version"],
        tuple(map(for_any_torch, metadata.get_all("Requires-Dist", []))),
        tuple(metadata.get_all("Provides-Extra", [])),
        metadata.get("Requires-Python", ""),
    )


def fingerprint(package: Path) -> str:
    """Return a hash of a wheel's contents without their dates, or of any other file's bytes."""
    hashed = hashlib.sha256(package.name.encode(errors="replace"))
    if not package.name.endswith(".whl"):
        hashed.update(package.read_bytes())
        return hashed.hexdigest()
    try:
        with zipfile.ZipFile(package) as archive:
            for name in sorted(archive.namelist()):
                hashed.update(name.encode() + hashlib.sha256(archive.read(name)).digest())
    except zipfile.BadZipFile:
        raise UnavailableError(f"{package} is damaged: it is not a whole zip file") from None
    return hashed.hexdigest()
