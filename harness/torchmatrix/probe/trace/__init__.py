"""The tracer: two runs of a script in step, of which the second takes over each result of the first.

This module needs no torch. The others are imported once the script has imported it.
"""

from __future__ import annotations

import _thread
import importlib
import json
import os
import random
import time
from typing import Any, Callable

from .. import importing
from ..sources import Sources
from .own_folder import OwnFolder

JOB_VARIABLE = "TORCHMATRIX_TRACE_JOB"
_TICK = 0.25


class Job:
    """What one run is to do. Its role is `plain`, `passive` (traced, but alone), `first` or `second`."""

    def __init__(self, settings: dict[str, Any], sources: Sources) -> None:
        self.role: str = settings["role"]
        self.settings, self.sources = settings, sources
        self.folder: OwnFolder | None = None
        self.on_tick: Callable[[], None] = lambda: None

    def path(self, name: str) -> str:
        """Name a file in the folder that the host and both sides share."""
        return os.path.join(self.settings["folder"], name)

    def stop(self) -> None:
        """End this run and the other."""
        try:
            self.on_tick()
            open(self.path("stop"), "w").close()
        finally:
            os._exit(0)

    def watch(self) -> None:
        while not os.path.exists(self.path("stop")):
            self.on_tick()
            time.sleep(_TICK)
        self.stop()


def start(sources: Sources, cwd: str = "") -> str:
    """Do the job that the environment names, if any. Return the folder to work in, in place of `cwd`."""
    job_file = os.environ.pop(JOB_VARIABLE, None)
    if not (job_file and os.path.exists(job_file)):
        return cwd
    with open(job_file, encoding="utf-8") as file:
        job = Job(json.load(file), sources)
    os.unlink(job_file)  # pytest is started again after a crash, and is then not traced.
    _thread.start_new_thread(job.watch, ())
    if cwd and job.settings["shares_cwd"]:
        job.folder = OwnFolder(cwd)
        importing.after_import("torch", job.folder.cover_torch_save)
    if job.role != "plain":
        importing.after_import("torch", lambda _: importlib.import_module(".tracer", __name__).Tracer(job))
    return job.folder.path if job.folder else cwd


def start_in_suite(root: str, installed: list[str]) -> None:
    """Do the same in pytest, with the seeds that a script gets."""
    random.seed(importing.SEED)
    importing.after_import("numpy.random", lambda module: module.seed(importing.SEED))
    importing.after_import("torch", lambda module: module.manual_seed(importing.SEED))
    start(Sources(root, installed))
