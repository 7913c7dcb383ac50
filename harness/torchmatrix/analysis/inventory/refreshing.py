"""Measuring the inventory."""

from collections.abc import Sequence
from pathlib import Path

from torchmatrix.analysis.inventory import storage
from torchmatrix.analysis.inventory.merging import merge
from torchmatrix.analysis.inventory.surveying import Survey, survey
from torchmatrix.console import say
from torchmatrix.errors import UsageError
from torchmatrix.files import write_atomically
from torchmatrix.running.client import Probe
from torchmatrix.running.target import Target


def measure_inventory(targets: Sequence[Target], folder: Path) -> Path:
    """Replace the folder's inventory with one of these builds, given from old to new, and return its path.

    Nightlies are skipped. If a build is not available, it raises UnavailableError and writes nothing.
    """
    surveys: list[Survey] = []
    ask: dict[str, set[str]] = {}
    for target in targets:
        with target.open() as environment, Probe(environment) as probe:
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
