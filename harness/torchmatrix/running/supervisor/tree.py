"""The processes that a case has started."""

import contextlib
import os
from collections.abc import Collection, Iterable

import psutil

# Linux's list of each thread's children spares reading all of /proc, which costs as much as a case.
_LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")


class Tree:
    """All descendants of this process, apart from the fork servers."""

    def __init__(self) -> None:
        # Outside Linux an orphan leaves the tree, so whatever was seen once is remembered.
        self._seen: set[psutil.Process] = set()

    def members(self, servers: Collection[int]) -> list[psutil.Process]:
        self._seen = {process for process in self._seen if process.is_running()}
        for pid in _descendants().difference(servers):
            with contextlib.suppress(psutil.Error):
                self._seen.add(psutil.Process(pid))
        return list(self._seen)

    def uses_more_than(self, limit: int, servers: Collection[int]) -> bool:
        """Check the memory in use, and not the address space, which CUDA reserves freely."""
        members = self.members(servers)
        if _total(members, exact=False) <= limit:
            return False
        return _total(members, exact=True) > limit

    def end(self, servers: Collection[int] = ()) -> None:
        # Again and again, since a process can fork between being listed and being killed.
        for _ in range(100):
            members = self.members(servers)
            if not members:
                return
            kill(members)


def kill(processes: Iterable[psutil.Process]) -> None:
    processes = list(processes)
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(processes, timeout=0.1)


def kill_marked(variable: str, value: str) -> None:
    """Kill a dead process's descendants, which are known only by what they inherited."""
    everyone = psutil.process_iter(["environ"])
    kill(process for process in everyone if (process.info["environ"] or {}).get(variable) == value)


def _descendants() -> set[int]:
    if not _LISTS_CHILDREN:
        return {process.pid for process in psutil.Process().children(recursive=True)}
    pids = [os.getpid()]
    for pid in pids:
        with contextlib.suppress(OSError):
            for thread in os.listdir(f"/proc/{pid}/task"):
                with open(f"/proc/{pid}/task/{thread}/children", "rb") as file:
                    pids += map(int, file.read().split())
    return set(pids[1:])


def _total(processes: Iterable[psutil.Process], *, exact: bool) -> int:
    """Add up memory. The exact figure counts shared pages once, and is slow to get."""
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            usage = process.memory_full_info() if exact else process.memory_info()
            total += getattr(usage, "pss", usage.rss)
    return total
