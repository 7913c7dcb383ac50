"""Keeping the store within its budget and the disk's free space. Only the holder of the install lock may."""

import json
import shutil
import time
from collections.abc import Iterable

from torchmatrix.console import log, say
from torchmatrix.environments.disk import GB, MB, StoreLayout, disk_usage, format_size
from torchmatrix.environments.entries import Locks, folders_in, read_entries, read_entry, remove_folder
from torchmatrix.environments.steps import NoRoomError, Postponed, in_background
from torchmatrix.environments.uv import Uv
from torchmatrix.files import write_atomically

_SPARE_DISK = 200 * MB
_SPARE_DISK_FOR_CASES = 2 * GB
_LEDGER_SECONDS = 3600  # runs add bytecode and compiled kernels that no reservation covers

# Bytes on disk for each byte downloaded, with bytecode; each is above the most that any release took.
CONDA_GROWTH = 8
_LARGE_WHEEL_GROWTH = 3
_SMALL_WHEEL_GROWTH = 7


def space_for_wheels(sizes: Iterable[int]) -> int:
    """Return the disk space that wheels of these sizes need. Small ones are source, which packs well."""
    return sum(size * (_LARGE_WHEEL_GROWTH if size > 50 * MB else _SMALL_WHEEL_GROWTH) for size in sizes)


class DiskBudget:
    """Accounts for the disk space of one install, and frees what it needs."""

    def __init__(self, layout: StoreLayout, budget: int, locks: Locks, uv: Uv) -> None:
        self._layout = layout
        self._budget = budget
        self._locks = locks
        self._uv = uv
        # Measuring takes seconds, so a ledger keeps an upper bound: the last measure and what came since.
        self._used, self._measured_at = self._read_ledger()

    def reserve(self, size: int, purpose: str) -> None:
        """Make room for `size` more bytes: remove download caches, then the least recently used builds."""
        if in_background() and size + _SPARE_DISK_FOR_CASES > self._disk_free():
            raise Postponed(f"{purpose} would leave too little disk space for the cases that are running")
        if not (0 <= time.time() - self._measured_at < _LEDGER_SECONDS and self._fits(size)):
            self._measure()
        if not self._fits(size):
            self._free(size, purpose)
        self._used += size
        write_atomically(self._layout.ledger, json.dumps([self._used, self._measured_at]))

    def remove_leftovers(self) -> None:
        """Remove what interrupted installs left behind."""
        remove_folder(self._layout.scratch)
        for folder in folders_in(self._layout.environments):
            if read_entry(folder) is None:
                self._locks.remove_unless_leased(folder)

    def clear_downloads(self) -> None:
        """Remove the download caches. Environments keep their files, which are hard links."""
        log("clearing the download caches")
        remove_folder(self._layout.conda_cache)
        self._uv.clear_cache()
        self._measured_at = 0

    def _free(self, size: int, purpose: str) -> None:
        entries = sorted(read_entries(self._layout.environments), key=lambda entry: entry.last_used)
        idle = [entry for entry in entries if not self._locks.is_leased(entry.folder)]
        in_use = set(folders_in(self._layout.environments)) - {entry.folder for entry in idle}
        kept = disk_usage([*in_use, self._layout.scratch])
        if kept + size <= self._budget and size + _SPARE_DISK <= self._disk_free() + self._used - kept:
            self.clear_downloads()
            self._measure()
            for entry in idle:
                if self._fits(size):
                    break
                unshared = disk_usage([entry.folder], shared=False)
                if self._locks.remove_unless_leased(entry.folder):
                    say(f"Removed {entry}, the least recently used, to make room")
                    self._used -= unshared
            if not self._fits(size):
                self._measure()
            if self._fits(size):
                return
            kept = self._used
        needs = f"{purpose} needs about {format_size(size)}"
        if in_background():
            raise Postponed(needs)
        if kept + size > self._budget:
            raise NoRoomError(
                f"{needs}, and {format_size(kept)} of the store's budget of {format_size(self._budget)} "
                "is in use; raise TORCHMATRIX_BUDGET, or run fewer builds at once"
            )
        raise NoRoomError(
            f"{needs}, and the disk of {self._layout.home} has {format_size(self._disk_free())} free; "
            "free some space, or set TORCHMATRIX_HOME to a directory on another disk"
        )

    def _measure(self) -> None:
        self._used, self._measured_at = disk_usage(self._layout.parts), time.time()

    def _read_ledger(self) -> tuple[int, float]:
        try:
            used, measured_at = json.loads(self._layout.ledger.read_bytes())
            return int(used), float(measured_at)
        except (OSError, ValueError, TypeError):
            return 0, 0

    def _fits(self, size: int) -> bool:
        return self._used + size <= self._budget and size + _SPARE_DISK <= self._disk_free()

    def _disk_free(self) -> int:
        return shutil.disk_usage(self._layout.home).free
