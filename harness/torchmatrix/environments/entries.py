"""Stored environments: the manifest that makes one count, and the locks that let processes share it."""

import json
import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.version import Version

from torchmatrix.console import log, say
from torchmatrix.environments.disk import disk_usage
from torchmatrix.environments.offers import Offer
from torchmatrix.environments.steps import check_cancelled
from torchmatrix.files import remove_tree, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock

MANIFEST = "torchmatrix.json"
_FORMAT = 1


@dataclass(frozen=True)
class StoredEnvironment:
    """A finished install, as its manifest describes it."""

    folder: Path
    offer: Offer
    """What was asked of the source."""
    build: str
    """`cpu` or `cu124`, as the imported torch says."""
    python: str
    numpy: str
    numpy_pinned: bool
    size: int
    """In bytes when it was installed, the files that it shares with other environments included."""
    last_used: datetime

    @property
    def release(self) -> str:
        return self.offer.version

    @property
    def source(self) -> str:
        return self.offer.source

    @property
    def overlays(self) -> Path:
        return self.folder / "overlays"

    def has_numpy(self, pin: str | None) -> bool:
        """Return whether NumPy is the pinned version or, without a pin, the store's own choice."""
        return Version(self.numpy) == Version(pin) if pin else not self.numpy_pinned

    def touch(self) -> None:
        """Record that the environment was used just now."""
        with suppress(OSError):
            os.utime(self.folder / MANIFEST)

    def __str__(self) -> str:
        return f"torch {self.release}+{self.build} from {self.source}"


def interpreter_in(prefix: Path) -> Path:
    """Return the path of Python in a virtual or conda environment."""
    if sys.platform != "win32":
        return prefix / "bin" / "python"
    return prefix / "python.exe" if (prefix / "conda-meta").is_dir() else prefix / "Scripts" / "python.exe"


def new_folder(parent: Path, offer: Offer) -> Path:
    """Return an unused path for an install: that of a killed run may still be writing to the last one."""
    return parent / f"{offer.version}-{offer.flavor}-{offer.source}-py{offer.python}-{uuid.uuid4().hex[:6]}"


def folders_in(parent: Path) -> list[Path]:
    """Return the directories that `new_folder` named, finished or not."""
    return list(parent.glob("[0-9]*-py3.*-" + "[0-9a-f]" * 6))


def write_entry(
    folder: Path, offer: Offer, *, build: str, python: str, numpy: str, numpy_pinned: bool
) -> None:
    """Write the manifest, which makes the environment count as installed."""
    manifest = {
        "format": _FORMAT,
        "folder": str(folder),
        "offer": [offer.source, offer.version, offer.flavor, offer.python],
        "build": build,
        "python": python,
        "numpy": numpy,
        "numpy_pinned": numpy_pinned,
        "size": disk_usage([folder]),
    }
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=2))


def read_entry(folder: Path) -> StoredEnvironment | None:
    """Read a manifest. Return None if the install is unfinished, was moved or has lost its interpreter."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (manifest["format"], manifest["folder"]) != (_FORMAT, str(folder)):
            return None
        interpreter_in(folder).stat()
        return StoredEnvironment(
            folder,
            Offer(*manifest["offer"]),
            **{key: manifest[key] for key in ("build", "python", "numpy", "numpy_pinned", "size")},
            last_used=datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime, UTC),
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def read_entries(parent: Path) -> list[StoredEnvironment]:
    """Return the finished environments, oldest release first."""
    entries = filter(None, map(read_entry, folders_in(parent)))
    return sorted(entries, key=lambda entry: (Version(entry.release), entry.folder.name))


def remove_folder(folder: Path) -> None:
    """Remove a directory, manifest first, so that whatever is left does not count as installed."""
    with suppress(OSError):
        (folder / MANIFEST).unlink()
    remove_tree(folder)


class Locks:
    """File locks on the store. The system releases each when its holder dies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def exclusive(self, name: str, waiting: str | None = None) -> Iterator[None]:
        """Hold the lock `name`. If another process has it, print `waiting` and wait."""
        lock = self._lock(f"{name}.lock")
        if not _try(lock):
            if waiting:
                say(waiting)
            while not _try(lock, seconds=0.2):
                check_cancelled()
        try:
            yield
        finally:
            lock.release()

    def installing(self) -> AbstractContextManager[None]:
        """Allow one install at a time, so that the budget holds and no cache is cleared while in use."""
        return self.exclusive("install", "Waiting for another torchmatrix to finish its install")

    @contextmanager
    def lease(self, folder: Path) -> Iterator[bool]:
        """Keep `folder` from being removed, and yield whether it is complete. Leases can be shared."""
        with self.exclusive("leases"):
            lock = self._lock(f"{folder.name}@{uuid.uuid4().hex}.lease")
            lock.acquire()
        try:
            log(f"leased {folder}")
            yield (folder / MANIFEST).exists()
        finally:
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            log(f"released {folder}")

    def is_leased(self, folder: Path) -> bool:
        """Return whether a running process holds a lease on `folder`."""
        with self.exclusive("leases"):
            return self._is_leased(folder)

    def remove_unless_leased(self, folder: Path) -> bool:
        """Remove `folder` unless it is leased, and return whether it was removed."""
        with self.exclusive("leases"):
            if self._is_leased(folder):
                return False
            with suppress(FileNotFoundError, NotADirectoryError):
                (folder / MANIFEST).unlink()
        log(f"removing {folder}")
        remove_folder(folder)
        return True

    def _is_leased(self, folder: Path) -> bool:
        for file in self._folder.glob("*.lease"):
            if file.name.partition("@")[0] == folder.name:
                lock = self._lock(file.name)
                if not _try(lock):
                    return True
                lock.release()
                with suppress(OSError):
                    file.unlink()
        return False

    def _lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        self._folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self._folder / name, thread_local=False)


def _try(lock: "BaseFileLock", seconds: float = 0) -> bool:
    try:
        lock.acquire(timeout=seconds)
    except TimeoutError:
        return False
    return True
