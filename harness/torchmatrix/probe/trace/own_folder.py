"""A working folder for one run alone, since two that run at once would read each other's checkpoints.

It is made of links to the user's files. A link gives way to a real file or folder when it is written to.
"""

from __future__ import annotations

import contextlib
import functools
import os
import pathlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from typing import Any, Callable

_WRITES = os.O_WRONLY | os.O_RDWR


class OwnFolder:
    def __init__(self, original: str) -> None:
        self._root = os.path.join(os.path.realpath(tempfile.mkdtemp(prefix="cwd-")), "root")
        self._is_busy = False
        drive, rest = os.path.splitdrive(original)
        os.symlink(drive + os.sep, self._root, target_is_directory=True)
        # The folders above it are there too, for paths that begin with `..`.
        self.path = os.path.join(self._root, rest.lstrip(os.sep)).rstrip(os.sep)
        self._make_real(self.path)
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._audit)
        for owner, name in ((os.path, "realpath"), (pathlib.Path, "resolve")):
            setattr(owner, name, self._staying_inside(getattr(owner, name)))

    def _staying_inside(self, resolve: Callable[..., Any]) -> Callable[..., Any]:
        """Following a link would lead to the user's own file, which would then be written to."""

        @functools.wraps(resolve)
        def resolving(path: Any, *args: Any, **kwargs: Any) -> Any:
            found = resolve(path, *args, **kwargs)
            if self._is_busy or isinstance(found, bytes) or not self._inside(path) or self._inside(found):
                return found
            return type(found)(self._root + os.path.splitdrive(found)[1])

        return resolving

    def _inside(self, name: Any) -> str | None:
        """Return the full path for a name, if it leads into this folder or one of those above it."""
        path = os.path.abspath(os.fsdecode(name)) if isinstance(name, (str, bytes, os.PathLike)) else ""
        return path if path.startswith(self._root + os.sep) else None

    def cover_torch_save(self, torch: Any) -> None:
        """It opens its file in C++, where Python's hook does not see it."""
        save = torch.save

        @functools.wraps(save)
        def saving(obj: object, f: Any, *args: Any, **kwargs: Any) -> Any:
            self._before_change(f, is_kept=False)
            return save(obj, f, *args, **kwargs)

        torch.save = torch.serialization.save = saving

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if arguments[2] & _WRITES:
                self._before_change(arguments[0], is_kept=not arguments[2] & os.O_TRUNC)
        elif event in ("os.mkdir", "os.remove"):
            self._before_change(arguments[0], is_kept=None)
        elif event in ("os.scandir", "os.listdir"):
            self._before_listing(arguments[0])
        elif event == "os.rename":
            self._before_change(arguments[0], is_kept=None)
            self._before_change(arguments[1], is_kept=None)
        elif event in ("os.rmdir", "shutil.rmtree"):
            self._before_change(arguments[0], is_kept=True)

    def _before_change(self, name: Any, is_kept: bool | None) -> None:
        """Cut the links on the way to a file, and its own unless `is_kept` is None."""
        path = None if self._is_busy else self._inside(name)
        if path:
            with self._busy():
                self._make_real(os.path.dirname(path))
                if is_kept is not None and os.path.islink(path):
                    self._cut(path, is_kept)

    def _before_listing(self, name: Any) -> None:
        """Make the folders in a real one real too, since `os.walk` and `rglob` enter no link."""
        path = None if self._is_busy else self._inside(os.curdir if name is None else name)
        with self._busy(), contextlib.suppress(OSError):
            if path and os.path.realpath(path) == path:
                for entry in list(os.scandir(path)):
                    if entry.is_symlink() and entry.is_dir() and not os.path.islink(os.readlink(entry.path)):
                        self._cut(entry.path, is_kept=True)

    @contextlib.contextmanager
    def _busy(self) -> Iterator[None]:
        was_busy, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = was_busy

    def _make_real(self, folder: str) -> None:
        if folder != self._root:
            self._make_real(os.path.dirname(folder))
        if os.path.islink(folder):
            self._cut(folder, is_kept=True)

    def _cut(self, link: str, is_kept: bool) -> None:
        target = os.path.realpath(link)
        if os.path.isdir(target):
            os.unlink(link)
            os.mkdir(link)
            with contextlib.suppress(PermissionError):
                for name in os.listdir(target):
                    os.symlink(os.path.join(target, name), os.path.join(link, name))
        elif os.path.isfile(target):
            os.unlink(link)
            shutil.copy(target, link) if is_kept else open(link, "w").close()
