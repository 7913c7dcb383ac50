"""A results folder: a file per column, their observations, the cases and their files, and runs' journals."""

import os
import uuid
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from torchmatrix.files import RESULTS_LOCK, SAVED_FOLDER, write_atomically
from torchmatrix.model.case import CaseFile
from torchmatrix.model.column import Column
from torchmatrix.model.observation import SAVE
from torchmatrix.results.formats import (
    OBSERVATIONS,
    STORED_CASE,
    MissingResultError,
    Reader,
    StoredCase,
    Writer,
    observations_file,
)
from torchmatrix.results.journal import Journal, Plan, read_journal
from torchmatrix.results.jsonl import FORMAT, DamagedResultsError, Header, JsonlFile, to_file, to_line
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.saved_files import SavedFiles
from torchmatrix.shipped import CATALOGUE

_CASES = "cases.jsonl"
_JOURNAL = "journal-"
_OF_A_SAVE = f'"step":"{SAVE}"'.encode()


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def saved(self) -> SavedFiles:
        return SavedFiles(self.path / SAVED_FOLDER)

    def read(self, columns: Collection[Column] | None = None) -> tuple[Measurements, dict[str, StoredCase]]:
        """Return all that it holds, unfinished runs included. It writes nothing, so it needs no lock.

        With `columns`, others may be listed without their cells, but for what they saved.
        """
        while True:
            journal_paths = self._journals()
            with suppress(FileNotFoundError):
                # A run that ends meanwhile writes its columns before it removes its journal.
                journals, files = list(map(JsonlFile.read, journal_paths)), self._column_files()
                cases = self._read_cases()
                reader = Reader(self.path, cases)
                try:
                    return _measurements(reader, files, journals, columns), cases
                except MissingResultError:
                    if files == self._column_files():
                        raise
            for path in self.path.glob("*.jsonl"):
                if path.is_symlink() and not path.exists():
                    raise DamagedResultsError(path, 1, "this is a link to a file that is gone")

    @contextmanager
    def run(self, plan: Plan, cases: Sequence[CaseFile], scanned: Iterable[Path] = ()) -> Iterator[Journal]:
        """Keep a journal, and at the end, however it comes, fold it into the columns.

        Stored cases that lay in a `scanned` folder, and are there no longer, go with their cells.
        """
        self.path.mkdir(parents=True, exist_ok=True)
        path = self.path / f"{_JOURNAL}{uuid.uuid4().hex[:12]}.jsonl"
        alive = FileLock(self._lock_of(path))
        with self._lock():
            self.read()  # A damaged folder is refused before the work, not after it.
            if any(
                file.header.format < FORMAT
                for file in map(JsonlFile.read, [*self._column_paths(), *self._journals()])
            ):
                self._fold(
                    None, set()
                )  # A migration reads the copies of the cases, which are about to change.
            self._store_cases(cases)
            alive.acquire()
            journal = Journal(path, plan)
        try:
            yield journal
        finally:
            with self._lock():
                alive.release()
                self._fold(journal, self._gone(plan, [path.resolve() for path in scanned if path.is_dir()]))

    def adopt(self, saves: Measurements, others: Iterable["Folder"]) -> None:
        """Add runs of `save` from other folders, with copies of their files."""
        with self._lock():
            for other in others:
                for _, cell in saves:
                    self.saved.take_from(other.saved, cell.observation.files)
            measurements = _measurements(
                Reader(self.path, self._read_cases()), self._column_files(), [], None
            )
            measurements.merge(saves)
            measurements.settle()
            self.write(measurements)

    def write(self, measurements: Measurements) -> None:
        """Replace all columns by these. At every moment, a column's file finds its observations."""
        writer, shared = Writer(), self.path / OBSERVATIONS
        files = {
            self.path / f"{column.key}.jsonl": writer.column_file(
                column, [cells[key] for key in sorted(cells)], measurements.shards[column]
            )
            for column, cells in measurements.cells.items()
            if cells
        }
        earlier = [line + b"\n" for line in JsonlFile.read(shared).lines] if shared.exists() else []
        _write_if_changed(shared, observations_file([*earlier, *writer.lines.values()]))
        for path, content in files.items():
            _write_if_changed(path, content)
        for path in set(self._column_paths()) - files.keys():
            path.unlink(missing_ok=True)
        _write_if_changed(shared, observations_file(writer.lines.values()))

    def origin(self, stored: StoredCase) -> Path:
        """Return where the case's file was, which it may be no longer."""
        if stored.path is None:
            return CATALOGUE / f"{stored.id}.yaml"
        return Path(os.path.normpath(self.path.resolve() / stored.path))

    def _lock(self) -> FileLock:
        return FileLock(self.path / RESULTS_LOCK)

    def _lock_of(self, journal: Path) -> Path:
        return self.path / f".{journal.stem}.lock"

    def _journals(self) -> list[Path]:
        return sorted(self.path.glob(f"{_JOURNAL}*.jsonl"))

    def _column_paths(self) -> list[Path]:
        paths = sorted(self.path.glob("[!.]*.jsonl"))
        return [
            path
            for path in paths
            if path.name not in (_CASES, OBSERVATIONS) and not path.name.startswith(_JOURNAL)
        ]

    def _column_files(self) -> list[JsonlFile]:
        return list(map(JsonlFile.read, self._column_paths()))

    def _read_cases(self) -> dict[str, StoredCase]:
        path = self.path / _CASES
        return {case.id: case for case in JsonlFile.read(path).items(STORED_CASE)} if path.exists() else {}

    def _store_cases(self, cases: Sequence[CaseFile]) -> None:
        here = self.path.resolve()
        stored = self._read_cases()
        for file in cases:
            path = None
            if not file.path.is_relative_to(CATALOGUE):
                try:
                    path = Path(os.path.relpath(file.path.resolve(), here)).as_posix()
                except ValueError:  # Another drive, on Windows.
                    path = file.path.as_posix()
            stored[file.id] = StoredCase(file.id, file.text, path)
        lines = [to_line(STORED_CASE, stored[case_id]) for case_id in sorted(stored)]
        write_atomically(self.path / _CASES, to_file(Header(FORMAT, len(lines)), lines))

    def _gone(self, plan: Plan, scanned: list[Path]) -> set[str]:
        """Return the ids of the stored cases that lay in these folders, and do so no longer."""
        planned = {case_id for case_id, _ in plan.variants}
        others = {
            case.id: self.origin(case) for case in self._read_cases().values() if case.id not in planned
        }
        return {
            key
            for key, path in others.items()
            if any(map(path.is_relative_to, scanned)) and not path.exists()
        }

    def _fold(self, own: Journal | None, gone: set[str]) -> None:
        """Move this run's journal, and those of runs that died, into the columns."""
        reader = Reader(self.path, self._read_cases())
        measurements = _measurements(reader, self._column_files(), [], None)
        ended = [
            path for path in self._journals() if not (own and path == own.path) and not self._is_alive(path)
        ]
        runs = [read_journal(JsonlFile.read(path), reader) for path in ended]
        for run in [*runs, own.measurements()] if own else runs:
            measurements.take_in(run)
            measurements.replace_other_versions(run)
        measurements.forget(gone)
        measurements.settle()
        self.write(measurements)
        for path in [*ended, own.path] if own else ended:
            path.unlink(missing_ok=True)
            self._lock_of(path).unlink(missing_ok=True)
        if self.saved.path.is_dir() and not self._journals():  # A run that goes on may have just saved.
            self.saved.keep_only(cell.observation.files for _, cell in measurements)

    def _is_alive(self, journal: Path) -> bool:
        try:
            with FileLock(self._lock_of(journal), timeout=0):
                return False
        except Timeout:
            return True


def _measurements(
    reader: Reader,
    files: Iterable[JsonlFile],
    journals: Iterable[JsonlFile],
    columns: Collection[Column] | None,
) -> Measurements:
    measurements = Measurements()
    # By name, since a column of format 1 may turn out to be part of one that is wanted.
    names = None if columns is None else {column.name for column in columns}
    for file in files:
        column = file.header.column
        if column is None or file.header.count is None:
            raise DamagedResultsError(file.path, 1, "this is no column of results")
        is_wanted = names is None or column.name in names
        if not is_wanted:
            file = replace(file, lines=[line for line in file.lines if _OF_A_SAVE in line])
        measurements.add(column, reader.cells(file), file.header.shards)
    for journal in journals:
        measurements.take_in(read_journal(journal, reader))
    return measurements


def _write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)
