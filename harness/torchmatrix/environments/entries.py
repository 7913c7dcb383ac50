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
        return Version(self.numpy) == Version(pin) if pin else not self.numpy_pinned

    def touch(self) -> None:
        with suppress(OSError):
            os.utime(self.folder / MANIFEST)

    def __str__(self) -> str:
        return f"torch {self.release}+{self.build} from {self.source}"


def interpreter_in(prefix: Path) -> Path:
    if sys.platform != "win32":
        return prefix / "bin" / "python"
    return prefix / "python.exe" if (prefix / "conda-meta").is_dir() else prefix / "Scripts" / "python.exe"


def new_folder(parent: Path, offer: Offer) -> Path:
    """Each try has a folder of its own: the installer of a killed run may still be writing to the last."""
    return parent / f"{offer.version}-{offer.flavor}-{offer.source}-py{offer.python}-{uuid.uuid4().hex[:6]}"


def folders_in(parent: Path) -> list[Path]:
    """Those that `new_folder` named, finished or not."""
    return list(parent.glob("[0-9]*-py3.*-" + "[0-9a-f]" * 6))


def write_entry(
    folder: Path, offer: Offer, *, build: str, python: str, numpy: str, numpy_pinned: bool
) -> None:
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
    """None unless the install was finished, in this very place, and its interpreter is still there."""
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
    entries = filter(None, map(read_entry, folders_in(parent)))
    return sorted(entries, key=lambda entry: (Version(entry.release), entry.folder.name))


def remove_folder(folder: Path) -> None:
    """As far as it can be done; what stays has no manifest, and the next install tries again."""
    with suppress(OSError):
        (folder / MANIFEST).unlink()
    remove_tree(folder)


class Locks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def exclusive(self, name: str, waiting: str | None = None) -> Iterator[None]:
        """One holder at a time. `waiting` is said if another has it."""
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
        """One install at a time, so that the budget has one unknown and no cache is cleared under it."""
        return self.exclusive("install", "Waiting for another torchmatrix to finish its install")

    @contextmanager
    def lease(self, folder: Path) -> Iterator[bool]:
        """Keep `folder` from being removed. Yields whether it is still complete. Any number may hold one."""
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
        with self.exclusive("leases"):
            return self._is_leased(folder)

    def remove_unless_leased(self, folder: Path) -> bool:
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
