"""How each format stores a column's cells: a reader for every format, and a writer for the newest.

Format 1 has a whole cell on each line of a column's file. Format 2 keeps each distinct result once, in
`observations.jsonl`, under a hash of its content, and a column's lines refer to those.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter

from torchmatrix.cases.load import parse_case
from torchmatrix.cases.problems import InvalidCaseError
from torchmatrix.model.case import variant_key
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation, RunKeys
from torchmatrix.model.values import Json
from torchmatrix.probe.values import pointer
from torchmatrix.results.jsonl import FORMAT, DamagedResultsError, Header, JsonlFile, to_file, to_line

OBSERVATIONS = "observations.jsonl"


@dataclass(frozen=True)
class StoredCase:
    """The copy of a case that makes a results folder enough by itself."""

    id: str
    text: str
    path: str | None = None
    """Relative to the results folder; None for a case of the installed catalogue."""


@dataclass(frozen=True)
class _Result:
    """A line of `observations.jsonl`: a cell without what belongs to its run."""

    case: str
    id: str
    observation: Observation
    params: dict[str, Json] = field(default_factory=dict)
    fix: Observation | None = None
    note: str = ""


@dataclass(frozen=True)
class _Reference:
    """A line of a column's file."""

    case: str
    result: str
    measured_at: str = ""
    """With `request`, only where either is not the header's."""
    kept_at: str = ""
    request: str = ""
    step: str = ""
    savers: tuple[str, ...] = ()


CELL = TypeAdapter(Cell)
STORED_CASE = TypeAdapter(StoredCase)
_RESULT = TypeAdapter(_Result)
_REFERENCE = TypeAdapter(_Reference)


class MissingResultError(DamagedResultsError):
    """A column refers to a result that is not there: it is damaged, or a run has just replaced it."""


class Reader:
    """Reads the column files of one folder, whatever their formats, into cells of today's."""

    def __init__(self, folder: Path, cases: Mapping[str, StoredCase]) -> None:
        self._folder = folder
        self._cases = cases
        self._references: dict[bytes, _Reference] = {}
        self._old_lines: dict[bytes, Cell] = {}
        self._migrated: dict[int, Cell] = {}

    def cells(self, file: JsonlFile) -> Iterator[Cell]:
        """Yield the cells of a column's file."""
        readers: dict[int, Callable[[JsonlFile], Iterator[Cell]]] = {1: self._format_1, 2: self._format_2}
        return readers[file.header.format](file)

    def migrated(self, cell: Cell, format: int) -> Cell:
        """Bring a whole cell, as a journal has it, from an earlier format to today's."""
        if format > 1:
            return cell
        keys = self._run_keys(cell.case)
        return replace(
            cell,
            observation=_from_format_1(cell.observation, keys),
            fix=cell.fix and _from_format_1(cell.fix, keys),
        )

    def _format_1(self, file: JsonlFile) -> Iterator[Cell]:
        for stored in file.items(CELL, self._old_lines):
            if id(stored) not in self._migrated:
                self._migrated[id(stored)] = self.migrated(stored, 1)
            cell = self._migrated[id(stored)]
            yield (
                cell
                if cell.measured_at
                else replace(cell, measured_at=file.header.measured_at, request=file.header.request)
            )

    def _format_2(self, file: JsonlFile) -> Iterator[Cell]:
        for number, line in enumerate(file.items(_REFERENCE, self._references), 2):
            result = self._results.get(line.result)
            if result is None or result.case != line.case:
                raise MissingResultError(
                    file.path, number, f"{OBSERVATIONS} beside it lacks this line's result"
                )
            run = line if line.measured_at else file.header
            yield Cell(
                case=result.case,
                observation=result.observation,
                params=result.params,
                fix=result.fix,
                note=result.note,
                measured_at=run.measured_at,
                kept_at=line.kept_at,
                request=run.request,
                step=line.step,
                savers=line.savers,
            )

    @cached_property
    def _results(self) -> dict[str, _Result]:
        path = self._folder / OBSERVATIONS
        return {result.id: result for result in JsonlFile.read(path).items(_RESULT)} if path.exists() else {}

    def _run_keys(self, case_id: str) -> RunKeys | None:
        """Format 1 does not say how a cell was run, but the folder's copy of the case does."""
        if stored := self._cases.get(case_id):
            with suppress(InvalidCaseError):
                return parse_case(stored.text, self._folder, case_id).case.run_keys
        return None


def _from_format_1(observation: Observation, run_keys: RunKeys | None) -> Observation:
    """Add the run keys, and escape the pointers. One that fits two parts of the value is dropped."""
    if observation.outcome is None:
        return observation
    arrays = observation.arrays
    if any(arrays) and isinstance(observation.value, list | dict):
        meanings: dict[str, list[str]] = {}
        for old, new in _pointers(observation.value, "", "", arrays):
            meanings.setdefault(old, []).append(new)
        arrays = {meanings[old][0]: array for old, array in arrays.items() if len(meanings.get(old, ())) == 1}
    return replace(observation, arrays=arrays, run_keys=run_keys)


def _pointers(value: Json, old: str, new: str, wanted: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    if old in wanted:
        yield old, new
    if isinstance(value, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _pointers(item, f"{old}/{key}", pointer(new, key), wanted)


class Writer:
    """Makes the files of the newest format: each column's, and then the one that they refer to."""

    def __init__(self) -> None:
        self._ids: dict[tuple[object, ...], tuple[str, Cell]] = {}
        self.lines: dict[str, bytes] = {}
        """Of `observations.jsonl`, by id."""

    def column_file(self, column: Column, cells: list[Cell], shards: Iterable[str]) -> bytes:
        """Return a column's file, and keep the results that it refers to."""
        usual, _ = Counter((cell.measured_at, cell.request) for cell in cells).most_common(1)[0]
        lines = []
        for cell in cells:
            measured_at, request = (
                ("", "") if (cell.measured_at, cell.request) == usual else (cell.measured_at, cell.request)
            )
            reference = _Reference(
                cell.case, self._id_of(cell), measured_at, cell.kept_at, request, cell.step, cell.savers
            )
            lines.append(to_line(_REFERENCE, reference))
        return to_file(Header(FORMAT, len(lines), column, *usual, sorted(shards)), lines)

    def _id_of(self, cell: Cell) -> str:
        # The cell is held, so that no other object gets the ids of its observations.
        key = cell.case, variant_key(cell.params), id(cell.observation), id(cell.fix), cell.note
        if key not in self._ids:
            result = _Result(cell.case, "", cell.observation, cell.params, cell.fix, cell.note)
            result = replace(result, id=hashlib.sha256(to_line(_RESULT, result)).hexdigest()[:16])
            self._ids[key], self.lines[result.id] = (result.id, cell), to_line(_RESULT, result)
        return self._ids[key][0]


def observations_file(lines: Iterable[bytes]) -> bytes:
    """Return `observations.jsonl` with these lines, each once, sorted by case."""
    ordered = sorted(set(lines))
    return to_file(Header(FORMAT, len(ordered)), ordered)
