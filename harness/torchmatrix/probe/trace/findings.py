"""What a side has found, in room that does not grow with the run, and the file that the host reads."""

from __future__ import annotations

import contextlib
import json
import mmap
import os
import threading
from collections import Counter
from typing import Any

from . import Job
from .rounding import Distance

_POINTS = 240
_MOST_MODULES = 50
_MOST_DIFFERENCES = 500


class Findings:
    def __init__(self, job: Job) -> None:
        self._path = job.path(f"{job.role}.json")
        self._lock = threading.Lock()
        self.calls = self.steps = 0
        self.compared: Counter[tuple[Any, ...]] = Counter()
        """By site and part."""
        self.ending = ""
        """`finished`, `limit`, or nothing if the run was cut short."""
        self.one_sided = {"first": 0, "second": 0}
        self.writes: dict[tuple[Any, ...], tuple[str, Any]] = {}
        """The first few sites at which only one side changes a tensor in place."""
        self._differences: dict[tuple[Any, ...], dict[str, Any]] = {}
        self._unseen: dict[str, Any] = {}
        self._rounding: dict[tuple[str, str], list[float]] = {}
        self._width, self._points = 1, [[0.0, 0.0] for _ in range(_POINTS)]
        with open(job.path(f"{job.role}.call"), "w+b") as file:
            file.write(b"\n" * 4096)
            file.flush()
            self.current = mmap.mmap(file.fileno(), 0)
            """The site of the call that is running, where a crash leaves it for the host."""

    def unseen(self, what: str, site: Any) -> None:
        """Note something that could not be followed, and where it was first met."""
        self._unseen.setdefault(what, site)

    def rounding(self, api: str, part: str, distance: Distance) -> None:
        entry = self._rounding.setdefault((api, part), [0, 0.0])
        entry[:] = entry[0] + 1, max(entry[1], distance.relative)
        self._plot(0, distance.relative)

    def difference(
        self, site: Any, kind: str, part: str, inputs: str, distance: Distance | None, is_plotted: bool = True
    ) -> dict[str, Any] | None:
        """Count a difference. Return its entry the first time, for the caller to describe it."""
        key = (*site[:3], kind, part, inputs)
        entry = self._differences.get(key)
        is_new = entry is None
        if entry is None:
            if len(self._differences) >= _MOST_DIFFERENCES:
                self.unseen(f"differences beyond the first {_MOST_DIFFERENCES}", site)
                return None
            entry = {"site": site, "kind": kind, "part": part, "inputs": inputs, "modules": [], "count": 0}
            entry.update(first_call=self.calls, first_step=self.steps + 1, largest=None, relative=None)
            self._differences[key] = entry
        entry["count"] += 1
        if site[3] and site[3] not in entry["modules"] and len(entry["modules"]) < _MOST_MODULES:
            entry["modules"].append(site[3])
        if distance:
            entry["largest"] = max(entry["largest"] or 0.0, distance.largest)
            entry["relative"] = max(entry["relative"] or 0.0, distance.relative)
        if is_plotted:
            self._plot(1, distance.relative if distance else 1.0)
        return entry if is_new else None

    def _plot(self, series: int, relative: float) -> None:
        while self.calls >= self._width * _POINTS:
            pairs = zip(self._points[::2], self._points[1::2])
            merged = [list(map(max, one, other)) for one, other in pairs]
            self._width, self._points = self._width * 2, merged + [[0.0, 0.0] for _ in merged]
        point = self._points[self.calls // self._width]
        point[series] = max(point[series], min(relative, 1e3))

    def save(self) -> None:
        """It is also called from another thread, which may meet a change half made and then tries later."""
        with self._lock, contextlib.suppress(RuntimeError, OSError):
            differences = [
                {**entry, "compared": self.compared[(*entry["site"][:3], entry["kind"] == "gradient")]}
                for entry in self._differences.values()
            ]
            text = json.dumps(
                {
                    "calls": self.calls,
                    "steps": self.steps,
                    "compared": sum(count for key, count in self.compared.items() if not key[-1]),
                    "gradients": sum(count for key, count in self.compared.items() if key[-1]),
                    "ending": self.ending,
                    "one_sided": self.one_sided,
                    "writes": list(self.writes.values()),
                    "differences": differences,
                    "unseen": list(self._unseen.items()),
                    "rounding": [[*key, *entry] for key, entry in self._rounding.items()],
                    "plot": [
                        [at * self._width, *point] for at, point in enumerate(self._points) if any(point)
                    ],
                }
            )
            with open(self._path + ".new", "w", encoding="utf-8") as file:
                file.write(text)
            os.replace(self._path + ".new", self._path)
