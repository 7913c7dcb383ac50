"""Sizes in bytes: as people write them, and as files take them up."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from torchmatrix.errors import UsageError

MB = 10**6
GB = 10**9


def read_size(
    name: str, variables: Mapping[str, str] = os.environ, *, needs_unit: bool = False
) -> int | None:
    """Return the bytes that an environment variable names, or None if it is not set. Raises UsageError."""
    text = variables.get(name, "").strip()
    if not text:
        return None
    from pydantic import ByteSize, TypeAdapter, ValidationError

    # ByteSize ignores what it cannot read, so 1,5GB would be one byte; and it lacks the spelling 4Gi.
    parts = re.fullmatch(r"\d*\.?\d+\s*([a-z]*)", text.lower())
    if parts and (parts[1] or not needs_unit):
        with suppress(ValidationError, OverflowError):
            return int(TypeAdapter(ByteSize).validate_python(f"{text}B" if parts[1].endswith("i") else text))
    raise UsageError(f"{name}={text} is not a size; write one such as 4GB")


def format_size(size: float) -> str:
    if size >= GB:
        return f"{size / GB:.1f} GB"
    return f"{size / MB:.0f} MB" if size >= MB else f"{size / 1000:.0f} kB"


def disk_usage(folders: Iterable[Path], *, shared: bool = True) -> int:
    """The space below `folders`, where a file with several hard links counts once, or not at all."""
    total, seen = 0, set()
    pending = [str(folder) for folder in folders]
    while pending:
        try:
            children = list(os.scandir(pending.pop()))
        except OSError:  # removed meanwhile
            continue
        for child in children:
            try:
                if child.inode() in seen:
                    continue
                seen.add(child.inode())
                status = child.stat(follow_symlinks=False)
            except OSError:
                continue
            if shared or status.st_nlink == 1:
                total += status.st_blocks * 512 if hasattr(status, "st_blocks") else status.st_size
            if child.is_dir(follow_symlinks=False):
                pending.append(child.path)
    return total
