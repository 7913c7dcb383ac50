"""The rows of a case with `save`: each saver with each loader, worked out from the cells that are stored.

For a variant, a column stores up to three kinds of cell, told apart by their `step`:

- `SAVE`: its run of `save`, with the hashes of the files.
- A load, for each distinct set of files. It names the files and not their saver, so equal files are loaded
  once, and a load says nothing of what that saver saves later.
- With no step, and never an outcome: that it is a loader, whose files it owes, and why any are left undone.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from torchmatrix.model.case import Case, CaseFile, Saver, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import SAVE, Cell, Observation, load_step
from torchmatrix.results.axis import Axis, axis_of
from torchmatrix.results.journal import UNFINISHED
from torchmatrix.results.measurements import CellKey, cell_key
from torchmatrix.results.verdicts import STALE

Columns = Sequence[tuple[Column, Mapping[CellKey, Cell]]]
Pair = tuple[Variant, Column, Cell]


def pairs_of(file: CaseFile, variant: Variant, columns: Columns) -> Iterator[Pair]:
    """Yield a variant's pairs, by saver and loader. A loader that has none gets a cell that says why."""
    saves = {
        column: cell
        for column, cells in columns
        if (cell := cells.get(cell_key(file.id, variant.key, SAVE))) and file.case.runs_on(column.device)
    }
    plans = {
        column: (plan, cells) for column, cells in columns if (plan := cells.get((file.id, variant.key)))
    }
    loaders = [(column, *own) for column, own in plans.items() if file.case.runs_on(column.device)]
    axis, unpaired = saver_axis(frozenset(saves)), dict(plans)
    for saver, saved in saves.items():
        paired = Variant(variant.params, Saver(saver, _name(saver, axis), saved.observation))
        key = cell_key(file.id, variant.key, load_step(saved.observation.files))
        has_saved = file.case.has_saved(saved.observation, variant)
        for column, plan, cells in loaders:
            if cell := (cells.get(key) or _owed(paired, saved, plan)) if has_saved else _blank(plan):
                unpaired.pop(column, None)
                yield paired, column, cell
    for column, (plan, _) in unpaired.items():
        yield variant, column, _blank(plan, None if column.is_gap else _why_unpaired(plan, saves))


@lru_cache(maxsize=16)
def saver_axis(savers: frozenset[Column]) -> Axis:
    """Arrange savers. They have an axis of their own, since a column may save and load nothing."""
    return axis_of(savers)


def own_saver(column: Column, savers: Iterable[Column]) -> Column | None:
    """Return the column itself, or else the same build as another machine ran it, as CI's jobs do."""
    alike = [saver for saver in savers if saver.label == column.label]
    return column if column in alike else next(iter(alike), None)


def is_current_step(case: Case, variant: Variant, cell: Cell) -> bool:
    """Tell whether a save or a load ran, and is of the case as it is now."""
    code = case.save if cell.step == SAVE else None
    return cell.observation.outcome is not None and case.is_current(cell.observation, variant, code)


def _name(saver: Column, axis: Axis) -> str:
    lane = axis.lane_of[saver]
    slot = axis.slots[axis.along[lane].index(saver)]
    name = f"{saver.request} (not run)" if saver.is_gap else slot.name
    return name if lane.name == "cpu" else f"{name} on {lane.name}"


def _owed(paired: Variant, saved: Cell, plan: Cell) -> Cell | None:
    """Return a cell that says why a pair was not loaded, if a run had planned it."""
    if paired.saver is None or saved.request not in plan.savers:
        return None
    if _is_outdated(plan, saved):
        return _blank(
            plan, f"stale: {paired.saver.name} has saved other files since; load them with --missing"
        )
    return _blank(plan)


def _why_unpaired(plan: Cell, saves: Mapping[Column, Cell]) -> str | None:
    if plan.observation.outcome:  # It ran before the case had a `save`.
        return STALE
    if any(_is_outdated(plan, saved) for saved in saves.values()):
        return "stale: the files that it loaded have been replaced since; load the new ones with --missing"
    return None


def _is_outdated(plan: Cell, saved: Cell) -> bool:
    """Tell whether a save came after the loader's run, and that has no better reason for what it lacks."""
    return saved.measured_at > plan.measured_at and plan.observation.reason == UNFINISHED


def _blank(plan: Cell, reason: str | None = None) -> Cell:
    observation = Observation(reason=reason or plan.observation.reason or STALE)
    return replace(plan, observation=observation, fix=None, note="")
