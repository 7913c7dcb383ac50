"""Where a call is made: the user's line, the library's, and the module of the model."""

from __future__ import annotations

import json
import os
import re
import sys
from types import CodeType, FrameType
from typing import Any

from ..sources import Sources
from .apis import Api
from .tensors import torch

_HIDDEN = (os.path.dirname(torch.__file__) + os.sep, os.path.dirname(os.path.dirname(__file__)) + os.sep)
_USERS, _LIBRARYS, _TORCHS, _INTERNAL = range(4)


class Site:
    def __init__(self, api: str, short: str, place: tuple[str, int, str], within: str, module: str) -> None:
        self.key = (place[0], module, short)
        self.line = place[1]
        self.plain = (api, place, within, module)
        self.marker = json.dumps(self.plain).encode()[:4000] + b"\n"


class Sites:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._owners: dict[CodeType, int] = {}
        self._known: dict[tuple[Any, ...], Site] = {}
        self._paths = [""]
        self._names: dict[int, str] = {}
        self._root: Any = None

    def here(self, api: Api) -> Site | None:
        """Return None within a package's import, below the dispatcher, and with no user's code above."""
        frame: FrameType | None = sys._getframe(1)
        library = None
        while frame:
            owner = self._owners.get(frame.f_code)
            if owner is None:
                owner = self._owners[frame.f_code] = self._owner_of(frame.f_code)
            if owner == _USERS:
                key = (api.name, frame.f_code.co_filename, frame.f_lineno, library, self._paths[-1])
                site = self._known.get(key)
                if site is None:
                    within = f"{self._installed_name(library[0])}:{library[1]}" if library else ""
                    place = self._sources.place(key[1], key[2])
                    site = self._known[key] = Site(api.name, api.short, place, within, self._paths[-1])
                return site
            if owner == _INTERNAL:
                return None
            if owner == _LIBRARYS and library is None:
                library = frame.f_code.co_filename, frame.f_lineno
            frame = frame.f_back
        return None

    def _owner_of(self, code: CodeType) -> int:
        file = code.co_filename
        if file.startswith("<frozen importlib") or code.co_name == "__torch_dispatch__":
            return _INTERNAL
        if file.startswith(_HIDDEN):
            return _TORCHS
        return (
            _USERS if self._sources.is_users(file) else _LIBRARYS if self._installed_name(file) else _TORCHS
        )

    def _installed_name(self, file: str) -> str:
        for folder in self._sources.packages:
            if file.startswith(folder):
                return file[len(folder) :]
        parts = re.split(r"(?:site|dist)-packages[/\\]", file)
        return parts[-1] if parts[1:] else ""

    def enter(self, module: Any) -> None:
        """A module's path begins with the class of the outermost one that is running."""
        if len(self._paths) == 1:
            self._root, self._names = module, {}
            self._paths.append(type(module).__name__)
            return
        self._names = self._names or {id(each): name for name, each in self._root.named_modules()}
        name = self._names.get(id(module))
        self._paths.append(
            f"{self._paths[1]}.{name}" if name else f"{self._paths[-1]}/{type(module).__name__}"
        )

    def leave(self) -> None:
        self._paths.pop()
        if len(self._paths) == 1:
            self._root = None
