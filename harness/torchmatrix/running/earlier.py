"""What a run takes from earlier ones: results that need no repeating, and files to load."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from torchmatrix.console import say
from torchmatrix.files import display_path
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import SAVE, Cell
from torchmatrix.results.folder import Folder
from torchmatrix.results.load import read_folder
from torchmatrix.results.measurements import Measurements, variant_of
from torchmatrix.results.pairs import is_current_step
from torchmatrix.results.saved_files import SavedFiles
from torchmatrix.results.table import Row
from torchmatrix.results.verdicts import judge_fix
from torchmatrix.running.items import item_name
from torchmatrix.running.options import Options
from torchmatrix.running.plan import Selection


@dataclass(frozen=True)
class Stored:
    """A cell of one of the run's variants."""

    file: CaseFile
    variant: Variant
    column: Column
    cell: Cell

    @property
    def name(self) -> str:
        """That of the item which would measure it again."""
        return item_name(self.file.id, self.variant.label, self.cell.step)

    @property
    def has_files(self) -> bool:
        """Whether it is a run of `save`, as that is now, which left something to load."""
        return self.cell.step == SAVE and self.file.case.has_saved(self.cell.observation, self.variant)

    def is_whole(self, folders: Iterable[SavedFiles]) -> bool:
        """Tell whether it is of the very code that would run now, and lacks neither its fix nor its files."""
        case, cell = self.file.case, self.cell
        if case.save is None:
            row = Row.judged(self.file, self.variant, self.column, cell)
            return not cell.step and row.observation.outcome is not None and row.fix != "not-run"
        if not (cell.step and is_current_step(case, self.variant, cell)):
            return False
        if cell.is_load:
            return judge_fix(case, self.variant, cell) != "not-run"
        return any(saved.is_intact(cell.observation.files) for saved in folders)


def stored_in(cells: Iterable[tuple[Column, Cell]], selection: Selection) -> Iterator[Stored]:
    """Yield those of the cells that are of the chosen variants."""
    chosen = {(file.id, each.key): (file, each) for file, variants in selection.items() for each in variants}
    for column, cell in cells:
        if own := chosen.get(variant_of(cell)):
            yield Stored(*own, column, cell)


def is_isolated(cell: Cell, options: Options) -> bool:
    """Tell whether it was isolated as well as the run asks."""
    too_weak = ("fork", "replay") if options.fresh else () if options.replay else ("replay",)
    return cell.isolation not in too_weak


def saves_in(measurements: Measurements, selection: Selection) -> Iterator[Stored]:
    return stored_in(((column, cell) for column, cell in measurements if cell.step == SAVE), selection)


def borrow(
    folders: Sequence[Folder], selection: Selection, options: Options
) -> tuple[Measurements, set[str]]:
    """Return the runs of `save` that other folders have, and the requests that need not save again."""
    saves = Measurements()
    for folder in folders:
        if not (own := list(saves_in(read_folder(folder)[0], selection))):
            say(f"--saved {display_path(folder.path)}: none of this run's cases has saved there")
        for each in own:
            saves.add(each.column, [each.cell])
    saves.settle()
    done: dict[str, set[tuple[str, str]]] = {}
    for each in stored_in(saves, selection):
        if each.is_whole(folder.saved for folder in folders):
            done.setdefault(each.cell.request, set()).add((each.name, each.column.device))
    needed = {
        (item_name(file.id, variant.label, SAVE), device)
        for file, variants in selection.items()
        for variant in variants
        for device in options.devices
        if file.case.save and file.case.runs_on(device)
    }
    return saves, {request for request, own in done.items() if own >= needed}
