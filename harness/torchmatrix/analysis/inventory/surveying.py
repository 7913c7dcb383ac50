"""Asking one torch for its names."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.errors import UnavailableError
from torchmatrix.model.column import Column
from torchmatrix.running.client import Probe
from torchmatrix.running.program import Program

MAX_BAD_MODULES = 20
_SURVEY = "from _torchmatrix_probe.inventory import survey\nsurvey({job!r})\n"


@dataclass(frozen=True)
class Survey:
    """The names of one build."""

    column: Column
    facts: Mapping[str, Sequence[str]]
    incidental: frozenset[str]
    """Names that are not API here. They count only where another release has them as API."""


def survey(
    probe: Probe, ask: Mapping[str, Sequence[str]], *, package: str = "torch", patience: float = 300
) -> Survey:
    """Return the names of the probe's torch, with their facts. Raises UnavailableError.

    `ask` has, by module, names to try on one that makes them on demand.
    A module that kills the process, or takes over `patience` seconds, is left unknown in the next try.
    """
    column = probe.column()
    skip: list[str] = []
    with tempfile.TemporaryDirectory(prefix="tm-") as folder:
        job, progress, output = (Path(folder, name) for name in ("job", "progress", "output"))
        while True:
            settings = {"package": package, "ask": ask, "skip": skip, "patience": patience}
            job.write_text(json.dumps(settings | {"progress": str(progress), "output": str(output)}))
            progress.write_text("")
            result = probe.observe(Program(_SURVEY.format(job=str(job)), timeout=3600, fresh=True))
            if result.outcome == "returns":
                listing = json.loads(output.read_bytes())
                return Survey(column, listing["facts"], frozenset(listing["incidental"]))
            culprit = progress.read_text(encoding="utf-8")
            if result.outcome is None or culprit in ("", package) or len(skip) == MAX_BAD_MODULES:
                raise UnavailableError(
                    f"the names of {column.label} could not be listed: the survey {result.describe(600)}; "
                    "check that this torch works"
                )
            skip.append(culprit)
