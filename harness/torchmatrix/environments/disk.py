"""The store on disk: where its parts are, and how sizes are read, written and measured."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.errors import UsageError
from torchmatrix.files import digest

MB = 10**6
GB = 10**9


@dataclass(frozen=True)
class StoreLayout:
    """The store's paths. Other files in `home` are neither counted nor removed."""

    home: Path

    @property
    def parts(self) -> list[Path]:
        """The directories that count against the budget."""
        downloads = [self.scratch, self.uv_cache, self.conda_cache, self.repodata, self.pythons]
        return [self.environments, self.choices, self.local_caches, *downloads]

    @property
    def environments(self) -> Path:
        return self.home / "environments"

    @property
    def choices(self) -> Path:
        return self.home / "choices"

    @property
    def ledger(self) -> Path:
        return self.locks / "space.json"

    @property
    def locks(self) -> Path:
        return self.home / "locks"

    @property
    def scratch(self) -> Path:
        """The temporary files of the install in progress."""
        return self.home / "downloads" / "scratch"

    @property
    def uv_cache(self) -> Path:
        return self.home / "downloads" / "uv"

    @property
    def conda_cache(self) -> Path:
        return self.home / "downloads" / "conda"

    @property
    def repodata(self) -> Path:
        return self.home / "repodata"

    @property
    def pythons(self) -> Path:
        """Interpreters that uv had to download."""
        return self.home / "pythons"

    @property
    def local_caches(self) -> Path:
        """What is kept for the user's own interpreters and projects."""
        return self.home / "local"

    def cache_for(self, path: Path) -> Path:
        """Return the folder of what is kept for one interpreter or project."""
        return self.local_caches / digest([os.fspath(path)])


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
    """Return a number of bytes as text, such as `1.5 GB`."""
    if size >= GB:
        return f"{size / GB:.1f} GB"
    return f"{size / MB:.0f} MB" if size >= MB else f"{size / 1000:.0f} kB"


def disk_usage(folders: Iterable[Path], *, shared: bool = True) -> int:
    """Return the bytes used below `folders`. A hard-linked file counts once, or only if `shared`."""
    total, inodes = 0, set()
    pending = [str(folder) for folder in folders]
    while pending:
        try:
            children = list(os.scandir(pending.pop()))
        except OSError:  # removed meanwhile
            continue
        for child in children:
            try:
                if child.inode() in inodes:
                    continue
                inodes.add(child.inode())
                status = child.stat(follow_symlinks=False)
            except OSError:
                continue
            if shared or status.st_nlink == 1:
                total += status.st_blocks * 512 if hasattr(status, "st_blocks") else status.st_size
            if child.is_dir(follow_symlinks=False):
                pending.append(child.path)
    return total
