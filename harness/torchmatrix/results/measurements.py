"""Cells by column, and what happens when two runs have the same one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from torchmatrix.model.build import Request
from torchmatrix.model.case import variant_key
from torchmatrix.model.column import Column, confounders
from torchmatrix.model.observation import SAVE, Cell, Observation

CellKey = tuple[str, str]
"""A case's id, and a variant's key with any step after it."""


def cell_key(case_id: str, variant: str, step: str = "") -> CellKey:
    return case_id, variant + step


def key_of(cell: Cell) -> CellKey:
    """Return what a column holds the cell under."""
    return cell_key(cell.case, variant_key(cell.params), cell.step)


def variant_of(cell: Cell) -> CellKey:
    """Return the key of the cell's variant, whatever its step."""
    return cell.case, variant_key(cell.params)


@dataclass
class Measurements:
    cells: dict[Column, dict[CellKey, Cell]] = field(default_factory=dict)
    shards: dict[Column, set[str]] = field(default_factory=dict)
    replaced: list[tuple[Column, Cell]] = field(default_factory=list)
    """Cells that lost their place. `2.6` and `2.6+cpu` can be one column, and both requests were met."""

    def __iter__(self) -> Iterator[tuple[Column, Cell]]:
        return ((column, cell) for column, cells in self.cells.items() for cell in cells.values())

    @property
    def latest(self) -> str:
        """When the last of its runs began."""
        return max((cell.measured_at for _, cell in self), default="")

    def add(self, column: Column, cells: Iterable[Cell], shards: Iterable[str] = ()) -> None:
        """Add cells to a column. Of two for one variant, that of the later run stays."""
        held = self.cells.setdefault(column, {})
        self.shards.setdefault(column, set()).update(shards)
        for cell in cells:
            key = key_of(cell)
            if key in held:
                earlier, cell = sorted([held[key], cell], key=lambda each: each.measured_at)
                self.replaced.append((column, earlier))
            held[key] = cell

    def merge(self, other: "Measurements") -> None:
        """Add all cells of another."""
        for column, cells in other.cells.items():
            self.add(column, cells.values(), other.shards[column])
        self.replaced += other.replaced

    def take_in(self, run: "Measurements") -> None:
        """Add a run's cells. Where it was to load a variant's files, no earlier load stays beside its own."""
        for column, cells in run.cells.items():
            began = {key: cell.measured_at for key, cell in cells.items() if cell.savers}
            held = self.cells.get(column, {}) if began else {}
            for key, cell in list(held.items()):
                if cell.is_load and cell.measured_at < began.get(variant_of(cell), ""):
                    del held[key]
        self.merge(run)

    def forget(self, case_ids: Collection[str]) -> None:
        """Drop the cells of these cases."""
        if case_ids:
            self.keep_only({cell.case for _, cell in self}.difference(case_ids))

    def keep_only(self, case_ids: Collection[str]) -> None:
        """Drop the cells of all other cases."""
        for column, cells in self.cells.items():
            self.cells[column] = {key: cell for key, cell in cells.items() if cell.case in case_ids}

    def narrowed(self, columns: Collection[Column]) -> "Measurements":
        """Return the cells of these columns, and of the others only what they saved."""
        names = {column.name for column in columns}  # One of format 1 may be part of one that is wanted.
        cells = {
            column: own
            if column.name in names
            else {key: cell for key, cell in own.items() if cell.step == SAVE}
            for column, own in self.cells.items()
        }
        return Measurements(cells, self.shards, self.replaced)

    def replace_other_versions(self, run: "Measurements") -> None:
        """Let a run's columns take the place of those that had other versions of the same packages.

        What the run did not measure again is stale there, so that no old result passes for the new version's.
        """
        for new in (column for column in run.cells if not column.is_gap):
            for old in [column for column in self.cells if column not in run.cells]:
                if self._is_other_version(old, new):
                    cause = ", ".join(confounders(old, new)) or "other versions"
                    stale = Observation(
                        reason=f"stale: the packages have changed since ({cause}); run it again"
                    )
                    self.shards.pop(old)
                    for key, cell in self.cells.pop(old).items():
                        self.cells[new].setdefault(key, replace(cell, observation=stale, fix=None, note=""))

    def settle(self) -> None:
        """Join the columns that turn out to be one, and drop what has no cell left."""
        self.adopt_format_1()
        self._close_gaps()
        self.cells = {column: cells for column, cells in self.cells.items() if cells}

    def adopt_format_1(self) -> None:
        """Merge each column of format 1 into the newer column of its name, if there is just one.

        It does not say which processor it ran on, and to format 1 the two were one column.
        """
        for old in [column for column in self.cells if column.key == column.name and not column.is_gap]:
            heirs = [
                new
                for new in self.cells
                if new.name == old.name and new != old and self._asked_alike(old, new)
            ]
            if len(heirs) == 1:
                newer = self.cells.pop(heirs[0])
                self.cells[heirs[0]] = self.cells.pop(old)
                self.add(heirs[0], newer.values(), self.shards.pop(old))

    def _is_other_version(self, old: Column, new: Column) -> bool:
        updated = replace(old, packages=new.packages)
        is_same_machine = updated == new or updated.key == new.name
        return old.packages != new.packages and is_same_machine and self._asked_alike(old, new, packages=True)

    def _asked_alike(self, old: Column, new: Column, *, packages: bool = False) -> bool:
        """Tell whether two columns were asked for with one interpreter, or with the same packages."""
        if old.interpreter or (old.source != "local" and not packages):
            return True
        before, after = (
            {(request.python, request.package_names) for request in self._requests(column)}
            for column in (old, new)
        )
        return not before.isdisjoint(after)

    def _requests(self, column: Column) -> Iterator[Request]:
        return map(Request.parse, {cell.request for cell in self.cells[column].values()})

    def _close_gaps(self) -> None:
        """Drop the cells of a gap that the same request has since filled in a real column."""
        gaps = {
            (column.request, column.device): cells for column, cells in self.cells.items() if column.is_gap
        }
        if not gaps:
            return
        for column, cell in [*self, *self.replaced]:
            waiting, key = gaps.get((cell.request, column.device), {}), key_of(cell)
            is_later = key in waiting and waiting[key].measured_at <= max(cell.measured_at, cell.kept_at)
            if is_later and not column.is_gap:
                del waiting[key]
