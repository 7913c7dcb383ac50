"""A stored sweep: `sweep.jsonl.xz`, a line for the columns and then one for each finding."""

import json
import lzma
from dataclasses import asdict
from pathlib import Path
from typing import Any

from torchmatrix.errors import UsageError
from torchmatrix.files import display_path, write_atomically
from torchmatrix.model.column import Column
from torchmatrix.shipped import BASELINE
from torchmatrix.sweep.findings import Coverage, Finding, Sweep

FILE_NAME = "sweep.jsonl.xz"
FORMAT = 1


def write_sweep(sweep: Sweep, folder: Path) -> Path:
    """Replace the folder's sweep, and return its path."""
    head = {
        "format": FORMAT,
        "columns": [column.plain for column in sweep.columns],
        "coverage": [asdict(each) for each in sweep.coverage],
        "compared": sweep.compared,
    }
    lines = (json.dumps(each, separators=(",", ":")) for each in (head, *map(vars, sweep.findings)))
    write_atomically(folder / FILE_NAME, lzma.compress("\n".join(lines).encode()))
    return folder / FILE_NAME


def load_sweep(folder: Path = BASELINE) -> Sweep | None:
    """Return None if the folder has no sweep. Raises UsageError if it is damaged."""
    if not (path := folder / FILE_NAME).is_file():
        return None
    try:
        head, *findings = map(json.loads, lzma.decompress(path.read_bytes()).splitlines())
        if head["format"] != FORMAT:
            raise UsageError(
                f"{display_path(path)} has format {head['format']}; upgrade torchmatrix to read it"
            )
        return Sweep(
            tuple(Column(**each) for each in head["columns"]),
            tuple(Coverage(**each) for each in head["coverage"]),
            tuple(map(_finding, findings)),
            head["compared"],
        )
    except (lzma.LZMAError, ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{display_path(path)} is damaged ({error}); restore it, or sweep again") from None


def _finding(stored: dict[str, Any]) -> Finding:
    fields: dict[str, Any] = {
        key: tuple(each) if isinstance(each, list) else each for key, each in stored.items()
    }
    return Finding(**fields)
