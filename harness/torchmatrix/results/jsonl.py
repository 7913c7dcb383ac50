"""The files of a results folder: JSON Lines, after a header that gives the format."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter, ValidationError

from torchmatrix.errors import UsageError
from torchmatrix.files import display_path
from torchmatrix.model.column import Column

FORMAT = 2
"""The format that is written. formats.py reads this one and every earlier one."""
_T = TypeVar("_T")


class DamagedResultsError(UsageError):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(
            f"{display_path(path)}:{line}: {cause}; restore the file, or remove it and run its cases again"
        )


@dataclass(frozen=True)
class Header:
    format: int
    count: int | None = None
    """How many lines follow. A journal, which grows, has none."""
    column: Column | None = None
    measured_at: str = ""
    """Of every cell that does not give its own, so that a new run changes one line."""
    request: str = ""
    shards: list[str] = field(default_factory=list)
    """The `--shard I/N` of the runs that filled it; `1/1` for a whole one."""


_HEADER = TypeAdapter(Header)


def to_plain(kind: TypeAdapter[_T], item: _T) -> Any:
    """Return an item as JSON data, without the fields that have their defaults."""
    return kind.dump_python(item, mode="json", exclude_defaults=True)


def to_line(kind: TypeAdapter[_T], item: _T) -> bytes:
    """Write an item as a line."""
    # A path that is not valid UTF-8 must not make the file unreadable.
    text = json.dumps(to_plain(kind, item), separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="replace") + b"\n"


def to_file(header: Header, lines: Iterable[bytes]) -> bytes:
    """Put a header and its lines together."""
    return to_line(_HEADER, header) + b"".join(lines)


@dataclass(frozen=True)
class JsonlFile:
    """A file that is whole, and in a format that this version reads. Its lines are parsed on demand."""

    path: Path
    header: Header
    lines: list[bytes]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a file, and check its header and its length. Raises UsageError."""
        first, *lines = path.read_bytes().split(b"\n")
        header = _read_header(path, first)
        # In a journal, what follows the last newline is a write that a kill or a full disk cut off.
        if lines and (header.count is None or not lines[-1].strip()):
            lines.pop()
        if header.count is not None and len(lines) != header.count:
            cause = f"the file is cut short or was edited: it has {len(lines)} of its {header.count} entries"
            raise DamagedResultsError(path, len(lines) + 1, cause)
        return cls(path, header, lines)

    def items(self, kind: TypeAdapter[_T], known: dict[bytes, _T] | None = None) -> Iterator[_T]:
        """Parse each line.

        `known` has the lines parsed so far, since most columns repeat those of another.
        """
        known = {} if known is None else known
        for number, line in enumerate(self.lines, 2):
            if line not in known:
                known[line] = _read_line(self.path, number, line, kind)
            yield known[line]


def _read_header(path: Path, line: bytes) -> Header:
    try:
        version = json.loads(line)["format"]
        is_newer = version > FORMAT
    except (ValueError, KeyError, TypeError):
        raise DamagedResultsError(path, 1, "the file is cut short, or is no results file") from None
    if is_newer:
        raise UsageError(
            f"{display_path(path)}:1: these results are in format {version}, which is newer than the "
            f"format {FORMAT} that this torchmatrix reads; upgrade torchmatrix"
        )
    if version not in range(1, FORMAT + 1):
        raise DamagedResultsError(path, 1, f"there is no format {version}")
    return _read_line(path, 1, line, _HEADER)


def _read_line(path: Path, number: int, line: bytes, kind: TypeAdapter[_T]) -> _T:
    try:
        return kind.validate_json(line)
    except ValidationError as error:
        cause = f"this line is cut short or damaged ({error.errors()[0]['msg']})"
        raise DamagedResultsError(path, number, cause) from None
