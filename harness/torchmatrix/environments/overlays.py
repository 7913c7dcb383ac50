"""The packages of `--with`: a folder laid over an environment, holding only what the environment lacks."""

import hashlib
import json
import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import canonicalize_name

from torchmatrix.console import redact
from torchmatrix.environments.budget import Room, space_for_wheels
from torchmatrix.environments.check import check
from torchmatrix.environments.entries import MANIFEST, Entry, interpreter_in, remove_folder
from torchmatrix.environments.held import Held, name_in
from torchmatrix.environments.layout import Layout
from torchmatrix.environments.locks import Locks
from torchmatrix.environments.progress import step
from torchmatrix.environments.projects import build_against_torch, build_project, fingerprint
from torchmatrix.environments.requirements import LocalPackage, Wanted
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.uv import Resolution, Uv
from torchmatrix.environments.variables import stored_environment
from torchmatrix.errors import UnavailableError
from torchmatrix.files import write_atomically

# Python reads no .pth file from a folder on PYTHONPATH.
_SITECUSTOMIZE = "import os, site\nsite.addsitedir(os.path.dirname(os.path.abspath(__file__)))\n"


class Overlays:
    """Those of one environment, which the caller has leased. Each is named for what it was asked to hold."""

    def __init__(self, entry: Entry, sources: Sources, locks: Locks, uv: Uv) -> None:
        self._entry = entry
        self._python = interpreter_in(entry.folder)
        self._sources = sources
        self._layout = Layout(sources.settings.home)
        self._locks = locks
        self._uv = uv

    def obtain(self, wanted: Sequence[Wanted], leases: ExitStack) -> Path:
        with TemporaryDirectory(prefix="torchmatrix-") as output:
            local = [item for item in wanted if isinstance(item, LocalPackage)]
            files = {item: self._packed(item, Path(output), leases) for item in local}
            asked = _digest(sorted(map(str, wanted)))
            name = f"{asked}-{_digest(sorted(map(fingerprint, files.values())))}"
            if ready := self._lease(name, leases):
                return ready
            with self._locks.installing():
                if ready := self._lease(name, leases):
                    return ready
                for superseded in self._entry.overlays.glob(f"{asked}-*"):
                    self._locks.remove_unless_leased(superseded)
                folder = self._entry.overlays / f"{name}-{uuid.uuid4().hex[:6]}"
                lines = [item if isinstance(item, str) else _line(item, files[item]) for item in wanted]
                own = [file.stat().st_size for file in files.values()]
                self._install(lines, own, folder, redact(", ".join(map(str, wanted))))
                leases.enter_context(self._locks.lease(folder))
                return folder

    def _packed(self, package: LocalPackage, output: Path, leases: ExitStack) -> Path:
        if package.path.is_file():
            return package.path
        tools = self.obtain(package.build_requires, leases) if package.builds_against_torch else None
        # Build backends write into the project's folder, so two runs must take turns.
        with (
            self._locks.exclusive(f"project-{_digest([str(package.path)])}"),
            step(f"Building {package.path}"),
        ):
            if tools is None:
                return build_project(self._uv, package.path, self._python, output)
            beside = stored_environment(self._entry.folder, self._entry.offer, self._sources.machine, tools)
            variables = {name: value for name, value in beside.variables.items() if value is not None}
            return build_against_torch(self._uv, package.path, self._python, output, variables)

    def _lease(self, name: str, leases: ExitStack) -> Path | None:
        for folder in self._entry.overlays.glob(f"{name}-*"):
            if (folder / MANIFEST).exists() and leases.enter_context(self._locks.lease(folder)):
                return folder
        return None

    def _install(self, lines: Sequence[str], local_sizes: Sequence[int], folder: Path, title: str) -> None:
        entry, machine = self._entry, self._sources.machine
        room = Room(self._layout, self._sources.settings.budget, self._locks, self._uv)
        room.remove_leftovers()
        held = Held.read(entry, machine)
        try:
            with step(f"Resolving {title} beside torch {held.torch}"):
                resolution = self._resolve(lines, held, title)
                sizes = self._uv.download_sizes(self._python, resolution)
            room.reserve(space_for_wheels([*sizes.values(), *local_sizes]), title)
            folder.mkdir(parents=True)
            if resolution.pins:
                with step(f"Installing {title}", sum(sizes.values())) as advance:
                    self._uv.install(self._python, resolution, sizes, advance, folder)
            if any(folder.glob("*.pth")) and not (folder / "sitecustomize.py").exists():
                write_atomically(folder / "sitecustomize.py", _SITECUSTOMIZE)
            hides = any(name_in(pin) in held.installed for pin in resolution.pins)
            if hides or any((folder / name).exists() for name in ("torch", "torch.py", "sitecustomize.py")):
                check(
                    stored_environment(entry.folder, entry.offer, machine, folder), entry.folder, entry.offer
                )
            write_atomically(folder / MANIFEST, json.dumps({"with": title}))
        except BaseException:
            remove_folder(folder)
            raise
        finally:
            remove_folder(self._layout.scratch)

    def _resolve(self, lines: Sequence[str], held: Held, title: str) -> Resolution:
        scratch = self._layout.scratch
        constraints, preferred = scratch / "constraints.txt", scratch / "preferred.txt"
        write_atomically(constraints, "\n".join(held.constraints))
        # uv keeps the versions in an existing output file wherever it can.
        write_atomically(
            preferred, "\n".join(f"{name}=={version}" for name, version in held.installed.items())
        )
        try:
            resolution = self._uv.resolve(
                self._python,
                [held.stand_in_for_torch(scratch), *lines],
                pages=self._sources[self._entry.source].library_pages(self._entry.offer),
                # As relative paths, because uv splits these arguments at spaces.
                options=["-c", self._relative(constraints), "-o", self._relative(preferred)],
            )
        except UnavailableError as error:
            beside = f"torch {self._entry.release} on Python {self._entry.offer.python}"
            raise UnavailableError(f"{title} cannot be installed beside {beside}; {error}") from None
        return replace(resolution, pins=[pin for pin in resolution.pins if held.lacks(pin)])

    def _relative(self, file: Path) -> str:
        return str(file.relative_to(self._layout.home))


def packages_in(overlay: Path) -> set[str]:
    """Return the canonical names of the packages that an overlay holds."""
    return {canonicalize_name(info.stem.rpartition("-")[0]) for info in overlay.glob("*.dist-info")}


def _line(package: LocalPackage, file: Path) -> str:
    name = file.name.partition("-")[0] if file.name.endswith(".whl") else None
    return f"{name}{package.extras} @ {file.as_uri()}" if name else f"{file.as_uri()}{package.extras}"


def _digest(parts: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]
