"""Results as pandas frames: the flat rows, and the table of behaviours by builds."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from torchmatrix.model.column import FACTORS, Column
from torchmatrix.model.observation import ROW_KEYS
from torchmatrix.model.values import to_json
from torchmatrix.report.spans import WORDS, cells_of
from torchmatrix.results.table import History, Results, Row

_COLUMN_FIELDS = ("torch", "build", "device", "python", "source", "platform", "numpy", "packages", "gpu")
_MACHINE_FIELDS = tuple(factor.key for factor in FACTORS if factor.is_optional)
_TIMELINE_FIELDS = ("lane", "range", "change", "comparison", "largest_difference")
# A new key goes at the end, so that a program that reads the CSV by position keeps working.
FIELDS = (
    *("case", "title", "params", "column", *_COLUMN_FIELDS, "measured_at", *ROW_KEYS),
    *("fix", "verdict", "reason", "note", *_MACHINE_FIELDS, "isolation", *_TIMELINE_FIELDS),
)


def results_frame(results: Results) -> pd.DataFrame:
    """Return one flat row per variant and column.

    Every field has the dtype `object`, so that an integer never turns into a float, nor None into NaN.
    """
    columns = {
        column: (name, *(getattr(column, field) for field in _COLUMN_FIELDS))
        for column, name in results.names.items()
    }
    records = []
    for history in results.histories:
        subject = history.file.id, history.file.case.title, to_json(dict(history.variant.params))
        in_timeline = dict(_in_timeline(history))
        records += [
            (*subject, *columns[column], *_of_row(row), *in_timeline[column])
            for column, row in history.rows.items()
        ]
    return pd.DataFrame(records, columns=list(FIELDS), dtype=object)


def _of_row(row: Row) -> tuple[Any, ...]:
    cell, has_run = row.cell, row.observation.outcome is not None
    # A cell from format 1 may share a column with newer ones, but nobody knows what it ran on.
    is_known = cell.isolation is not None or not has_run
    return (
        (cell.measured_at or None) if has_run else None,
        *row.observation.plain.values(),
        *(row.fix, row.verdict.kind, row.verdict.reason, cell.note or None),
        *(getattr(row.column, field) if is_known else None for field in _MACHINE_FIELDS),
        cell.isolation if has_run else None,
    )


def _in_timeline(history: History) -> Iterator[tuple[Column, tuple[Any, ...]]]:
    for lane, timeline in history.timelines.items():
        for within in timeline.ranges:
            label = timeline.label(within.slots)
            for slot in within.slots:
                if row := history.row_at(lane, slot):
                    comparison = step.comparison if (step := timeline.steps.get(slot)) else None
                    if comparison is None:
                        yield row.column, (lane.name, label, None, None, None)
                    else:
                        yield (
                            row.column,
                            (lane.name, label, comparison.kind, comparison.answer, comparison.largest),
                        )


def table_frame(results: Results) -> pd.DataFrame:
    """Return a row for each variant and a column for each build, with what torch did in a few words."""
    records = [
        (row.name, results.labels[row.column], span.text)
        for history in results.histories
        for lane in history.timelines
        for span in cells_of(history, lane)
        if (row := history.row_at(lane, span.slots.start))
    ]
    cells = pd.DataFrame(records, columns=["behaviour", "build", "text"])
    table = cells.pivot(index="behaviour", columns="build", values="text")
    builds = [results.labels[column] for column in results.axis.columns]
    return table.reindex(index=cells["behaviour"].unique(), columns=builds).fillna(WORDS["absent"])
