"""What an answer is read from: the shipped baseline, or results folders."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from torchmatrix.cases.discovery import id_of, load_catalogue
from torchmatrix.cases.load import load_case
from torchmatrix.files import decode, display_path
from torchmatrix.inventory.table import Inventory, load_inventory
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell
from torchmatrix.results.folder import Folder
from torchmatrix.results.load import load_results, read_folder, read_suite
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.table import Results, judge_all
from torchmatrix.shipped import BASELINE, CATALOGUE
from torchmatrix.sweep.findings import Sweep
from torchmatrix.sweep.storage import load_sweep

SHIPPED_SWEEP = "the shipped sweep"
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
    def sweep(self) -> Sweep | None:
        """The shipped one, which goes by the release alone, as the inventory does."""
        return load_sweep()

    @cached_property
    def columns(self) -> list[Column]:
        return sorted(self.stored().cells, key=lambda column: column.order)

    @cached_property
    def tests(self) -> Measurements:
        """The cells of a user's own tests."""
        return read_suite(self.folders)

    def stored(self) -> Measurements:
        """Return the cells unjudged, so one may be stale."""
        return self._stored

    @cached_property
    def distinct_cells(self) -> list[Cell]:
        """One of all the stored cells that share an observation."""
        return list({(cell.case, id(cell.observation)): cell for _, cell in self._stored}.values())

    @cached_property
    def _stored(self) -> Measurements:
        merged = Measurements()
        for path in self.folders or (BASELINE,):
            merged.merge(read_folder(Folder(path))[0])
        merged.adopt_format_1()
        return merged

    @cached_property
    def texts(self) -> dict[str, str]:
        """Each case's YAML, by id."""
        paths = {} if self.folders else {id_of(path, CATALOGUE): path for path in CATALOGUE.rglob("*.yaml")}
        copies = {}
        for folder in map(Folder, self.folders):
            for case in read_folder(folder, ())[1].values():
                copies[case.id], paths[case.id] = case.text, folder.origin(case)
        present = {case_id: path for case_id, path in paths.items() if path.is_file()}
        return copies | {key: decode(path.read_bytes(), "replace") for key, path in present.items()}

    def judged(
        self, case_ids: Collection[str] | None = None, columns: Collection[Column] | None = None
    ) -> Results:
        if self.folders:
            return load_results(self.folders, case_ids=case_ids, columns=columns)
        if case_ids is None:
            files = load_catalogue()
        else:
            files = [
                load_case(CATALOGUE / f"{key}.yaml", key) for key in sorted(self.texts.keys() & case_ids)
            ]
        return Results(
            judge_all(files, self.stored() if columns is None else self.stored().narrowed(columns))
        )
