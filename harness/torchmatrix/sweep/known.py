"""A file of the changes that earlier sweeps reported, so that a scheduled one tells only what is new."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from torchmatrix.errors import UsageError
from torchmatrix.files import decode, display_path, write_atomically
from torchmatrix.sweep.changes import SweptChange
from torchmatrix.sweep.findings import TOLD_BY_TEXT, gist_of


class KnownChanges:
    """A line of JSON for each change. Raises UsageError for a file that holds something else."""

    def __init__(self, path: Path) -> None:
        if path.is_dir():
            raise UsageError(f"--known {path} is a folder; name a file, such as known.jsonl")
        self._path = path
        self._lines = decode(path.read_bytes(), "replace").splitlines() if path.exists() else []
        self._keys: set[tuple[str, ...]] = set()
        for number, line in enumerate(self._lines, 1):
            try:
                self._keys |= _keys(**json.loads(line)) if line.strip() else set()
            except (ValueError, TypeError, AttributeError):
                raise UsageError(
                    f"{display_path(path)}:{number}: this is not a change that a sweep wrote; "
                    "remove the line, or give --known another file"
                ) from None

    def has(self, change: SweptChange) -> bool:
        """A change that has spread to another name, or gives another result now, is new again."""
        return _keys(**_line(change)) <= self._keys

    def add(self, changes: Iterable[SweptChange]) -> None:
        lines = [*self._lines, *(json.dumps(_line(change)) for change in changes)]
        write_atomically(self._path, "".join(f"{line}\n" for line in lines))


def _line(change: SweptChange) -> dict[str, Any]:
    return {"kind": change.kind, "apis": change.apis, "new": change.new}


def _keys(kind: str, apis: list[str], new: str) -> set[tuple[str, ...]]:
    return {(kind, api, gist_of(new) if kind in TOLD_BY_TEXT else new) for api in apis}
