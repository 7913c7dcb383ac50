"""What an answer is read from: the shipped baseline, or results folders."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from torchmatrix.analysis.inventory.table import Inventory, load_inventory
from torchmatrix.cases.discovery import id_of
from torchmatrix.files import decode, display_path
from torchmatrix.model.column import Column
from torchmatrix.results.folder import Folder
from torchmatrix.results.loading import load_baseline, load_results, read_folder
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.part import WHOLE, Part
from torchmatrix.results.table import Results
from torchmatrix.shipped import BASELINE, CATALOGUE

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def as_paths(given: Paths | None) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | os.PathLike) else tuple(map(Path, given or ()))


@dataclass(frozen=True)
class Evidence:
    """Parsing and judging cases is what takes the time, so an answer first searches what is stored."""

    folders: tuple[Path, ...] = ()
    """None for the baseline."""

    @property
    def name(self) -> str:
        return ", ".join(map(display_path, self.folders)) or "the shipped baseline"

    @cached_property
    def inventory(self) -> Inventory:
        return load_inventory(self.folders)

    @property
    def inventory_name(self) -> str:
        path, labels = self.inventory.path, self.inventory.label(self.inventory.positions)
        return f"{'the shipped inventory' if path.parent == BASELINE else display_path(path)} ({labels})"

    @cached_property
    def columns(self) -> list[Column]:
        return sorted(self.stored(Part(columns=())).cells, key=lambda column: column.order)

    def stored(self, part: Part = WHOLE) -> Measurements:
        """Unjudged, so a cell may be stale."""
        found, *others = (read_folder(Folder(path), part)[0] for path in self.folders or (BASELINE,))
        for other in others:
            found.merge(other)
        return found

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each case's YAML, by id."""
        paths = {} if self.folders else {id_of(path, CATALOGUE): path for path in CATALOGUE.rglob("*.yaml")}
        found = {}
        for folder in map(Folder, self.folders):
            for case in read_folder(folder, Part(columns=()))[1].values():
                found[case.id], paths[case.id] = case.text, folder.origin(case)
        present = {case_id: path for case_id, path in paths.items() if path.is_file()}
        return found | {key: decode(path.read_bytes(), "replace") for key, path in present.items()}

    def judged(
        self, case_ids: Collection[str] | None = None, columns: Collection[Column] | None = None
    ) -> Results:
        if self.folders:
            return load_results(self.folders, part=Part(case_ids, columns))
        known = None if case_ids is None else sorted(self.texts.keys() & case_ids)
        return load_baseline(known, columns)
