"""Sharing the store between processes. The system releases every lock here when its holder dies."""

import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from torchmatrix.console import log, say
from torchmatrix.environments.background import check_cancelled
from torchmatrix.environments.entries import MANIFEST, remove_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock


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
