"""The files that cases have saved, each kept once under the hash of its content. None is ever parsed."""

import base64
import hashlib
import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from torchmatrix.files import write_atomically

MAX_FILES = 10_000

_HASH = re.compile("[0-9a-f]{32}")
_DRAFT = re.compile(r"\.[0-9a-f]{32}\.tmp")
# In place of a hash, a path may have one of these.
_FOLDER = "/"
_LINK = "-> "

Files = Mapping[str, str]
"""What one run of `save` left: each path below its working folder, with the hash of its content."""


class SavedFilesError(Exception):
    """The files can't be kept, or are not those that were saved."""


def _hashes_in(files: Files) -> set[str]:
    return set(filter(_HASH.fullmatch, files.values()))


@dataclass(frozen=True)
class SavedFiles:
    path: Path

    def keep(self, work: Path, limit: int) -> dict[str, str]:
        """Take in all that a working folder holds. Raises SavedFilesError."""
        files: dict[str, str] = {}
        regular, size = [], 0
        for path in _entries(work):
            name, status = path.relative_to(work).as_posix(), path.lstat()
            if not name.isprintable() or "\\" in name:
                raise SavedFilesError(f"`save` left a file named {name!a}; give it a plain name")
            if stat.S_ISREG(status.st_mode):
                regular.append(name)
                size += status.st_size
            else:
                files[name] = _FOLDER if stat.S_ISDIR(status.st_mode) else _LINK + _target(path, work)
            if len(files) + len(regular) > MAX_FILES:
                raise SavedFilesError(f"`save` left more files than the limit of {MAX_FILES:,}; save fewer")
        if not regular:
            raise SavedFilesError("`save` left no file; have it write into its working folder")
        if size > limit:
            raise SavedFilesError(
                f"`save` left {size:,} bytes, and the limit is {limit:,}; "
                "save less, or raise TORCHMATRIX_SAVE_LIMIT"
            )
        files |= {name: self._add(work / name) for name in regular}
        return dict(sorted(files.items()))

    def copy_to(self, files: Files, folder: Path) -> None:
        """Make the files again in a new folder, as copies, so that a case can change them.

        Raises SavedFilesError.
        """
        folder.mkdir()
        # Links come last, so that nothing is written through one.
        for name, entry in sorted(files.items(), key=lambda pair: (pair[1].startswith(_LINK), pair[0])):
            path = folder / name
            if not path.resolve().is_relative_to(folder.resolve()):
                raise SavedFilesError(f"the results name a saved file {name!r}, outside the working folder")
            if entry == _FOLDER:
                path.mkdir()
            elif entry.startswith(_LINK):
                path.symlink_to(entry.removeprefix(_LINK))
            elif not (self._has(entry) and _hash_of(shutil.copyfile(self.path / entry, path)) == entry):
                raise SavedFilesError(
                    f"the saved file {name} is missing from the results folder, or damaged; "
                    "run the build that saved it again, with --missing"
                )

    def is_intact(self, files: Files) -> bool:
        """Tell whether each of the files is here, with the content that was saved."""
        return all(self._has(each) and _hash_of(self.path / each) == each for each in _hashes_in(files))

    def take_from(self, other: "SavedFiles", files: Files) -> None:
        """Copy those of the files that another folder has, and this one lacks."""
        for entry in filter(other._has, _hashes_in(files)):
            if not self.is_intact({"": entry}):
                self._add(other.path / entry)

    def keep_only(self, wanted: Iterable[Files]) -> None:
        """Remove the files that no result refers to, and what a kill left half written."""
        hashes = {entry for files in wanted for entry in files.values()}
        for path in self.path.glob("*"):
            if (_HASH.fullmatch(path.name) or _DRAFT.fullmatch(path.name)) and path.name not in hashes:
                path.unlink(missing_ok=True)
        with suppress(OSError):
            self.path.rmdir()

    def pack(self, files: Files) -> dict[str, str]:
        """Return those of the files that are here as text, by hash, to be sent to another machine."""
        present = filter(self._has, _hashes_in(files))
        return {entry: base64.b64encode((self.path / entry).read_bytes()).decode() for entry in present}

    def unpack(self, parcel: Mapping[str, str]) -> None:
        for entry in filter(_HASH.fullmatch, parcel):
            write_atomically(self.path / entry, base64.b64decode(parcel[entry]))

    def _has(self, entry: str) -> bool:
        return bool(_HASH.fullmatch(entry)) and (self.path / entry).is_file()

    def _add(self, path: Path) -> str:
        entry = _hash_of(path)
        if not self.is_intact({"": entry}):
            with path.open("rb") as file:
                write_atomically(self.path / entry, _chunks(file))
        return entry


def _entries(work: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(work):
        # Bytecode is of one Python, and holds a time.
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (Path(parent, name) for name in (*folders, *names))


def _target(link: Path, work: Path) -> str:
    """Return where a link leads, in a form that holds in any other working folder."""
    target = Path(os.path.realpath(link))
    if not (link.is_symlink() and target.is_relative_to(work.resolve())):
        raise SavedFilesError(
            f"`save` left {link.relative_to(work)}, which is no file or leads out of its working folder; "
            "have it copy the data"
        )
    return str(PurePosixPath(*Path(os.path.relpath(target, link.parent.resolve())).parts))


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    return iter(partial(file.read, 1024 * 1024), b"")
