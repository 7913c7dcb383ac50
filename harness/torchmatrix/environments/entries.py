"""A stored environment: a folder that counts only once its manifest, which is written last, is there."""

import json
import os
import sys
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from packaging.version import Version

from torchmatrix.environments.offers import Offer
from torchmatrix.environments.sizes import disk_usage
from torchmatrix.files import remove_tree, write_atomically

MANIFEST = "torchmatrix.json"
_FORMAT = 1


@dataclass(frozen=True)
class Entry:
    folder: Path
    offer: Offer
    """What was asked of the source."""
    build: str
    """`cpu` or `cu124`, as the imported torch says."""
    python: str
    numpy: str
    numpy_pinned: bool
    size: int
    """In bytes when it was installed, the files that it shares with other environments included."""
    last_used: datetime

    @property
    def release(self) -> str:
        return self.offer.version

    @property
    def source(self) -> str:
        return self.offer.source

    @property
    def overlays(self) -> Path:
        return self.folder / "overlays"

    def has_numpy(self, pin: str | None) -> bool:
        return Version(self.numpy) == Version(pin) if pin else not self.numpy_pinned

    def touch(self) -> None:
        with suppress(OSError):
            os.utime(self.folder / MANIFEST)

    def __str__(self) -> str:
        return f"torch {self.release}+{self.build} from {self.source}"


def interpreter_in(prefix: Path) -> Path:
    if sys.platform != "win32":
        return prefix / "bin" / "python"
    return prefix / "python.exe" if (prefix / "conda-meta").is_dir() else prefix / "Scripts" / "python.exe"


def new_folder(parent: Path, offer: Offer) -> Path:
    """Each try has a folder of its own: the installer of a killed run may still be writing to the last."""
    return parent / f"{offer.version}-{offer.variant}-{offer.source}-py{offer.python}-{uuid.uuid4().hex[:6]}"


def folders_in(parent: Path) -> list[Path]:
    """Those that `new_folder` named, finished or not."""
    return list(parent.glob("[0-9]*-py3.*-" + "[0-9a-f]" * 6))


def write_entry(
    folder: Path, offer: Offer, *, build: str, python: str, numpy: str, numpy_pinned: bool
) -> None:
    manifest = {
        "format": _FORMAT,
        "folder": str(folder),
        "offer": [offer.source, offer.version, offer.variant, offer.python],
        "build": build,
        "python": python,
        "numpy": numpy,
        "numpy_pinned": numpy_pinned,
        "size": disk_usage([folder]),
    }
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=2))


def read_entry(folder: Path) -> Entry | None:
    """None unless the install was finished, in this very place, and its interpreter is still there."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (manifest["format"], manifest["folder"]) != (_FORMAT, str(folder)):
            return None
        interpreter_in(folder).stat()
        return Entry(
            folder,
            Offer(*manifest["offer"]),
            **{key: manifest[key] for key in ("build", "python", "numpy", "numpy_pinned", "size")},
            last_used=datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime, UTC),
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def read_entries(parent: Path) -> list[Entry]:
    entries = filter(None, map(read_entry, folders_in(parent)))
    return sorted(entries, key=lambda entry: (Version(entry.release), entry.folder.name))


def remove_folder(folder: Path) -> None:
    """As far as it can be done; what stays has no manifest, and the next install tries again."""
    with suppress(OSError):
        (folder / MANIFEST).unlink()
    remove_tree(folder)
