"""The file that a run appends to, so that whatever ends the run, what finished is kept.

It begins with the plan, written in one step. Reading it gives every planned cell, with its
observation or with the reason why it has none.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter

from torchmatrix.files import write_atomically
from torchmatrix.model.column import Column
from torchmatrix.model.observation import SAVE, Cell, Observation
from torchmatrix.model.values import Json
from torchmatrix.results.formats import Reader
from torchmatrix.results.jsonl import FORMAT, DamagedResultsError, Header, JsonlFile, to_file, to_line
from torchmatrix.results.measurements import Measurements, key_of

UNFINISHED = "the run is incomplete: it ended before this ran; finish it with --missing"


def now() -> str:
    """Return the time in ISO 8601 and UTC."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Plan:
    """Every variant, for every request, on every device."""

    requests: list[str]
    devices: list[str]
    variants: list[tuple[str, dict[str, Json]]]
    measured_at: str
    shard: str = "1/1"
    paired: list[str] = field(default_factory=list)
    """The ids of the cases that have a `save`."""
    saving: list[str] = field(default_factory=list)
    """The requests that run it."""
    savers: dict[str, list[str]] = field(default_factory=dict)
    """For each request that loads, the requests whose files it loads."""

    def blank_cells(self, request: str, reason: str) -> Iterator[Cell]:
        """Make a cell for each variant that says why it did not run."""
        blank = Observation(reason=reason)
        for case, params in self.variants:
            cell = Cell(case, blank, params, measured_at=self.measured_at, request=request)
            if case not in self.paired:
                yield cell
                continue
            if request in self.savers:
                yield replace(cell, savers=tuple(self.savers[request]))
            if request in self.saving:
                yield replace(cell, step=SAVE)


@dataclass(frozen=True)
class _Event:
    """One of: the plan; a request's column on a device; a cell of a column; why the rest did not run."""

    plan: Plan | None = None
    request: str = ""
    column: Column | None = None
    column_name: str = ""
    cells: list[Cell] = field(default_factory=list)
    device: str = ""
    reason: str = ""


_EVENT = TypeAdapter(_Event)


class Journal:
    """The journal of the run that is going on."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self.path = path
        self.plan = plan
        self._events = [_Event(plan=plan)]
        self._opened: set[tuple[str, str]] = set()
        self._given_up: set[tuple[str, str]] = set()
        self._broken = False
        write_atomically(path, to_file(Header(FORMAT), [to_line(_EVENT, self._events[0])]))

    def record(self, request: str, column: Column, *cells: Cell) -> None:
        """Append cells that were just measured."""
        self._open(request, column, [])
        dated = [replace(cell, measured_at=self.plan.measured_at, request=request) for cell in cells]
        self._append(_Event(request=request, column_name=column.key, cells=dated))

    def keep(self, request: str, column: Column, cells: list[Cell]) -> None:
        """Count earlier cells as this run's, under their own dates."""
        kept = [replace(cell, request=request, kept_at=self.plan.measured_at) for cell in cells]
        self._open(request, column, kept)

    def give_up(self, request: str, device: str, reason: str) -> None:
        """Say why the cells that are still missing will stay so."""
        if (request, device) not in self._given_up:
            self._given_up.add((request, device))
            self._append(_Event(request=request, device=device, reason=reason))

    def measurements(self) -> Measurements:
        """Return every planned cell, as far as the run has come."""
        return _cells_of(self.plan, self._events)

    def _open(self, request: str, column: Column, cells: list[Cell]) -> None:
        if (request, column.key) not in self._opened:
            self._opened.add((request, column.key))
            self._append(_Event(request=request, column=column, column_name=column.key, cells=cells))

    def _append(self, event: _Event) -> None:
        self._events.append(event)
        if self._broken:  # Nothing may follow half a line.
            return
        try:
            with self.path.open("ab") as file:
                file.write(to_line(_EVENT, event))
        except OSError as error:
            self._broken = True
            raise OSError(error.errno, error.strerror, os.fspath(self.path)) from error


def read_journal(file: JsonlFile, reader: Reader) -> Measurements:
    """Return every cell that a run planned, with its observation or with the reason why it has none."""
    path, version = file.path, file.header.format
    events = [
        replace(event, cells=[reader.migrated(cell, version) for cell in event.cells])
        for event in file.items(_EVENT)
    ]
    if not events or events[0].plan is None:
        raise DamagedResultsError(path, 2, "the file is cut short: it has no plan")
    try:
        return _cells_of(events[0].plan, events)
    except KeyError:
        raise DamagedResultsError(path, 2, "the file is damaged: a cell has no column") from None


def _cells_of(plan: Plan, events: list[_Event]) -> Measurements:
    measurements = Measurements()
    named: dict[str, Column] = {}
    homes: dict[tuple[str, str], Column] = {}
    reasons: dict[tuple[str, str], str] = {}
    done = set()
    for event in events:
        if event.column:
            named[event.column_name] = event.column
            homes.setdefault((event.request, event.column.device), event.column)
        if event.cells:
            column = named[event.column_name]
            measurements.add(column, event.cells, [plan.shard])
            done |= {(event.request, column.device, key_of(cell)) for cell in event.cells}
        if event.reason:
            reasons.setdefault((event.request, event.device), event.reason)
    for request in plan.requests:
        for device in plan.devices:
            column = homes.get((request, device), Column(device, request=request))
            blanks = plan.blank_cells(request, reasons.get((request, device), UNFINISHED))
            # Two requests can turn out to be one column, and then a blank must not hide a result.
            held = measurements.cells.get(column, {})
            left = [
                cell
                for cell in blanks
                if (request, device, key_of(cell)) not in done and key_of(cell) not in held
            ]
            measurements.add(column, left, [plan.shard])
    return measurements
