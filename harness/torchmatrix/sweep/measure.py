"""Having calls run beside one torch, in batches on every core, so that a crash costs one call."""

import json
import queue
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Environment
from torchmatrix.model.observation import Observation
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.program import Program
from torchmatrix.sweep.calls import Call
from torchmatrix.sweep.plan import GROUPS, Callable
from torchmatrix.sweep.tables import table

PATIENCE = 10
"""The seconds that one call may take."""
_LARGEST_BATCH = 4000
_SMALLEST_BATCH = 2000
"""Fewer calls take less time than another worker's import of torch."""
_MOST_WORKERS = 8


class Bench:
    """New interpreters of one torch, on one device. Raises UnavailableError."""

    def __init__(self, probes: Sequence[ProbeClient], device: str) -> None:
        self.probe, self.column = probes[0], probes[0].column(device)
        if device != "cpu" and self.column.situation.torch < (2,):
            raise UnavailableError(f"a sweep on {device} needs torch 2.0 or later; use --device cpu")
        self._idle: queue.LifoQueue[ProbeClient] = queue.LifoQueue()
        self._workers = len(probes)
        for probe in reversed(probes):
            self._idle.put(probe)

    @staticmethod
    @contextmanager
    def open(environment: Environment, device: str) -> Iterator["Bench"]:
        with ExitStack() as stack:
            first = stack.enter_context(ProbeClient(environment))
            cores = min(psutil.cpu_count() or 1, _MOST_WORKERS)
            yield Bench([first, *(stack.enter_context(first.twin()) for _ in range(cores - 1))], device)

    def callables(self) -> dict[str, Callable]:
        """Return what this torch has in the namespaces that are swept."""
        namespaces = [namespace for group in GROUPS.values() for namespace in group]
        with tempfile.TemporaryDirectory(prefix="tm-") as folder:
            job = _Job(folder, "listing", "list_callables")
            result = self.probe.observe(
                job.program(namespaces=namespaces, names=list(table("objects")["others"]))
            )
            if result.outcome != "returns":
                raise self._unusable(result.describe(600))
            return {name: Callable.of(each) for name, each in json.loads(job.output.read_bytes()).items()}

    def run(self, calls: Sequence[Call], way: str = "", dirt: int = 0) -> list[str]:
        """Return each call's observation, as JSON. New memory is filled according to `dirt`."""

        def run_batch(start: int) -> list[str]:
            probe = self._idle.get()
            try:
                return self._batch(probe, calls[start : start + size], way, dirt)
            finally:
                self._idle.put(probe)

        size = min(_LARGEST_BATCH, max(_SMALLEST_BATCH, len(calls) // self._workers + 1))
        pool = ThreadPoolExecutor(self._workers)
        try:
            return [line for lines in pool.map(run_batch, range(0, len(calls), size)) for line in lines]
        finally:
            pool.shutdown(cancel_futures=True)

    def _batch(self, probe: ProbeClient, calls: Sequence[Call], way: str, dirt: int) -> list[str]:
        jobs = [(*call[1:4], f"{way} {'weighted' * call.is_weighted}") for call in calls]
        settings = {"device": self.column.device, "dirt": dirt, "patience": PATIENCE}
        lines: list[str] = []
        with tempfile.TemporaryDirectory(prefix="tm-") as folder:
            job = _Job(folder, "batch", "run_batch")
            while len(lines) < len(calls):
                job.output.unlink(missing_ok=True)
                result = probe.observe(job.program(calls=jobs[len(lines) :], **settings))
                if result.outcome is None or not job.output.exists():
                    raise self._unusable(result.describe(600))
                done = job.output.read_text(encoding="ascii").split("\n")[:-1]
                lines += map(sys.intern, done)
                # A call may die of an earlier one's damage, so its death counts only as the first.
                if not done:
                    lines.append(json.dumps(_ending(result)))
        return lines

    def _unusable(self, what: str) -> UnavailableError:
        return UnavailableError(
            f"{self.column.label} could not be swept: the probe {what}; check that it works"
        )


def _ending(result: Observation) -> dict[str, str]:
    return {"crashes": result.signal} if result.signal else {"unfinished": result.describe(200)}


class _Job:
    def __init__(self, folder: str, module: str, function: str) -> None:
        self._file, self.output = Path(folder, "job"), Path(folder, "output")
        self._code = (
            f"from _torchmatrix_probe.sweep.{module} import {function}\n{function}({str(self._file)!r})\n"
        )

    def program(self, **settings: object) -> Program:
        self._file.write_text(json.dumps({**settings, "output": str(self.output)}))
        return Program(self._code, timeout=3600)
