"""The flat rows as CSV and as JSON.

Rows repeat most of their fields, so each distinct value is written once and rows are joined from
those texts. The page carries the same texts, which is why its downloads equal these reports.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from torchmatrix.model.values import Json, to_json
from torchmatrix.report.frames import FIELDS, flat_rows
from torchmatrix.report.text import printable
from torchmatrix.results.table import Results

# A spreadsheet skips leading white space, and some take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_STRICT = json.JSONEncoder(allow_nan=False, separators=(",", ":"))
_READABLE = json.JSONEncoder(ensure_ascii=False)
_ROWS_IN_A_PART = 2000
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


@dataclass(frozen=True)
class Field:
    name: str
    values: list[Json]
    """The distinct ones."""
    codes: list[int]
    """For each row, the position of its value."""


def encode(results: Results) -> list[Field]:
    """Return each field of the rows as its distinct values and a code for each row."""
    rows, fields = flat_rows(results), []
    positions = pd.Index(rows.positions, dtype=int)
    for name in FIELDS:
        values = (rows.own if name in rows.own else rows.shared)[name]
        # By repr, since 1, 1.0 and true are different values, and a list can't be a key.
        keys = values.map(repr)
        codes = keys.factorize()[0]
        by_row = codes if name in rows.own else codes[positions]
        fields.append(Field(name, values[~keys.duplicated()].tolist(), by_row.tolist()))
    return fields


@dataclass(frozen=True)
class Dialect:
    text_of: Callable[[str, Json], str]
    """Of a field's name and value."""
    head: str
    """`{names}` stands for the names of the fields."""
    row: tuple[str, str]
    between: str
    tail: str

    def head_of(self, fields: list[Field]) -> str:
        return self.head.format(names=",".join(field.name for field in fields))

    def texts_of(self, field: Field) -> list[str]:
        return [self.text_of(field.name, value) for value in field.values]

    def render(self, fields: list[Field]) -> Iterator[str]:
        """Yield the text in parts, since that of a large suite would not fit in memory twice."""
        columns = [map(self.texts_of(field).__getitem__, field.codes) for field in fields]
        opening, closing = self.row
        rows = (opening + ",".join(texts) + closing for texts in zip(*columns, strict=True))
        yield self.head_of(fields) + next(rows, "")
        while part := list(islice(rows, _ROWS_IN_A_PART)):
            yield self.between.join(["", *part])
        yield self.tail


def _json_text(name: str, value: Json) -> str:
    return f'"{name}":{_STRICT.encode(to_json(value))}'


def _csv_text(name: str, value: Json) -> str:
    if value is None:
        return ""
    as_it_is = isinstance(value, str) and name != "value"
    text = printable(value if as_it_is else _READABLE.encode(to_json(value)))
    if as_it_is and _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


CSV = Dialect(_csv_text, head="{names}\r\n", row=("", "\r\n"), between="", tail="")
JSON = Dialect(_json_text, head="[\n", row=("{", "}"), between=",\n", tail="\n]\n")
