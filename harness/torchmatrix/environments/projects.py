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
from torchmatrix.files import RESULTS_LOCK, digest, project_files, remove_tree
from torchmatrix.metadata.project import Metadata

_LEFT_BY_BACKENDS = ("build", ".eggs", "__pycache__", "*.egg-info", "*/*.egg-info", "*/__pycache__")
# Where a package lies at the top, it is imported from there, and needs that file.
_VERSION_FILES = "src/**/*version*.py"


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
    """Remove what a build backend adds to the project."""

    def leftovers() -> set[Path]:
        return {path for pattern in (*_LEFT_BY_BACKENDS, _VERSION_FILES) for path in project.glob(pattern)}

    before = leftovers()
    try:
        yield
    finally:
        for path in leftovers() - before:
            if path.is_file():
                path.unlink()
            remove_tree(path)


def build_project(uv: Uv, project: Path, python: Path, output: Path) -> Path:
    """Build a wheel for `python`. The host's Python is tried first, since new backends drop old ones."""
    if Metadata(project).discovers_packages:
        project = _without_results(project, output)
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


def _without_results(project: Path, output: Path) -> Path:
    """Return a copy if the project holds results, whose folder setuptools would take for a second package."""
    tops = {path.relative_to(project).parts[0] for path in project_files(project)}
    found = (
        path.relative_to(project).parts[0]
        for depth in range(1, 5)
        for path in project.glob("*/" * depth + RESULTS_LOCK)
    )
    if all(name in tops or name.startswith(".") for name in found):
        return project
    copy = Path(mkdtemp(dir=output), project.name)
    for path in filter(Path.is_file, project_files(project)):
        (copy / path.relative_to(project)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, copy / path.relative_to(project))
    if (project / ".git").is_dir():  # For a version that comes from tags.
        (copy / ".git").write_text(f"gitdir: {project / '.git'}\n", encoding="utf-8")
    return copy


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
