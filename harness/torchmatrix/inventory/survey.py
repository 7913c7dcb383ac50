"""Measuring the inventory: a survey of each build, merged into the facts of each release."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from pathlib import Path

from torchmatrix.console import say
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.files import write_atomically
from torchmatrix.inventory import storage
from torchmatrix.inventory.facts import HIDDEN, UNKNOWN
from torchmatrix.inventory.storage import SurveyedBuild
from torchmatrix.model.column import Column
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.program import Program
from torchmatrix.running.target import Target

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
    probe: ProbeClient, ask: Mapping[str, Sequence[str]], *, package: str = "torch", patience: float = 300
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


_OF_A_GPU = re.compile(r"cuda|cudnn|cublas|nccl|gpu", re.IGNORECASE)


def merge(surveys: Sequence[Survey]) -> tuple[list[SurveyedBuild], dict[str, dict[str, int]]]:
    """Return the releases, and for each fact of each name a bit for each release in which it holds."""
    ordered = sorted(
        surveys, key=lambda survey: (survey.column.situation.torch, survey.column.build != "cpu")
    )
    releases = [
        reduce(_combine_builds, builds) for _, builds in groupby(ordered, lambda survey: survey.column.torch)
    ]
    wanted = {name for survey in releases for name in survey.facts.keys() - survey.incidental}
    facts: dict[str, dict[str, int]] = {name: {} for name in wanted}

    def add(name: str, position: int, name_facts: Sequence[str]) -> None:
        for fact in name_facts:
            facts[name][fact] = facts[name].get(fact, 0) | 1 << position

    for position, survey in enumerate(releases):
        for name in wanted & survey.facts.keys():
            # What a class inherits from Python or from setuptools goes with their versions, not torch's.
            is_foreign = name.partition(".")[0] != "torch" and HIDDEN not in survey.facts[name]
            add(name, position, [UNKNOWN] if is_foreign else survey.facts[name])
            if name in survey.incidental:
                add(name, position, [HIDDEN])
    for name in wanted:
        for position in _left_out(name, releases):
            add(name, position, [UNKNOWN])
    columns = [survey.column for survey in releases]
    return [
        SurveyedBuild(str(column.torch), str(column.build), str(column.python), str(column.source))
        for column in columns
    ], facts


def _combine_builds(first: Survey, second: Survey) -> Survey:
    """Combine the surveys of two builds of one release. The first fills in what the second does not know."""
    known = {
        name: facts for name, facts in second.facts.items() if UNKNOWN not in facts or name not in first.facts
    }
    incidental = (first.incidental - known.keys()) | (second.incidental & known.keys())
    return Survey(second.column, {**first.facts, **known}, incidental)


def _left_out(name: str, releases: Sequence[Survey]) -> Iterator[int]:
    """Yield the releases that may lack the name only because of how they were built.

    That takes a kind of build that never has the name, and a sign: the name is there before and after, or
    it is compiled and named for a GPU. The nearest other builds still settle it if neither has the name.
    """
    owner, _, key = name.rpartition(".")
    having = [
        position
        for position, survey in enumerate(releases)
        if UNKNOWN not in survey.facts.get(name, [UNKNOWN])
    ]
    kinds = [(survey.column.source, survey.column.build == "cpu") for survey in releases]
    kinds_having = {kinds[position] for position in having}
    witnesses = [position for position, kind in enumerate(kinds) if kind in kinds_having]
    if not having or len(witnesses) == len(releases):
        return
    doubtful = [
        position
        for position, survey in enumerate(releases)
        if position not in witnesses and name not in survey.facts and "module" in survey.facts.get(owner, ())
    ]
    last = releases[having[-1]].facts[name]
    is_for_gpu = _OF_A_GPU.search(key) and "exact" not in last and "module" not in last
    if is_for_gpu or any(having[0] < position < having[-1] for position in doubtful):
        for position in doubtful:
            before, after = (
                [at for at in witnesses if at < position],
                [at for at in witnesses if at > position],
            )
            if any(at in having for at in before[-1:] + after[:1]):
                yield position


def measure_inventory(targets: Sequence[Target], folder: Path) -> Path:
    """Replace the folder's inventory with one of these builds, given from old to new, and return its path.

    Nightlies are skipped. If a build is not available, it raises UnavailableError and writes nothing.
    """
    surveys: list[Survey] = []
    ask: dict[str, set[str]] = {}
    for target in targets:
        with target.open() as environment, ProbeClient(environment) as probe:
            if probe.column().is_prerelease:
                say(f"{target.name}: not a release, so it is left out of the inventory")
                continue
            surveyed = survey(probe, {module: sorted(keys) for module, keys in ask.items()})
        surveys.append(surveyed)
        names = surveyed.facts.keys() - surveyed.incidental
        for owner, _, key in (name.rpartition(".") for name in names):
            if "module" in surveyed.facts.get(owner, ()):
                ask.setdefault(owner, set()).add(key)
        say(f"{surveyed.column.label}: {len(names):,} names")
    if not surveys:
        raise UsageError("there is no release to make an inventory of; name one")
    path = folder / storage.FILE_NAME
    write_atomically(path, storage.to_text(*merge(surveys)))
    return path
