"""Overlays: directories that hold the packages of `--with` that an environment lacks."""

import hashlib
import json
import uuid
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from torchmatrix.console import redact
from torchmatrix.environments.budget import DiskBudget, space_for_wheels
from torchmatrix.environments.disk import StoreLayout
from torchmatrix.environments.entries import MANIFEST, Locks, StoredEnvironment, interpreter_in, remove_folder
from torchmatrix.environments.install import check
from torchmatrix.environments.offers import HostPlatform, bounds
from torchmatrix.environments.requirements import (
    AddedRequirement,
    LocalPackage,
    build_against_torch,
    build_project,
    fingerprint,
)
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.steps import step
from torchmatrix.environments.uv import Resolution, Uv
from torchmatrix.environments.variables import stored_environment
from torchmatrix.errors import UnavailableError
from torchmatrix.files import write_atomically

# Python reads no .pth file from a directory on PYTHONPATH.
_SITECUSTOMIZE = "import os, site\nsite.addsitedir(os.path.dirname(os.path.abspath(__file__)))\n"


@dataclass(frozen=True)
class InstalledPackages:
    """What an environment already has, which a resolution for `--with` must leave alone."""

    torch: str
    """The release as libraries know it. conda-forge's metadata says 2.0.0.post104 or 1.13.1a0 instead."""
    installed: dict[str, Version]
    constraints: list[str]

    @classmethod
    def read(cls, entry: StoredEnvironment, machine: HostPlatform) -> Self:
        """Read the packages' metadata, without starting the environment's Python."""
        folders = [*entry.folder.glob("lib/python3.*/site-packages"), entry.folder / "Lib" / "site-packages"]
        installed, torch_requires = {}, []
        for distribution in distributions(path=[str(folder) for folder in folders]):
            try:
                name = canonicalize_name(distribution.name)
                installed[str(name)] = Version(distribution.version)
            except (InvalidVersion, AttributeError, KeyError, TypeError):
                continue
            if name == "torch":
                torch_requires = distribution.requires or []
        torch_version = installed.pop("torch", None)
        local = (
            f"+{torch_version.local}" if torch_version and torch_version.local == entry.offer.flavor else ""
        )
        limits = bounds(entry.offer.release, machine)
        limits |= {"numpy": f"=={entry.numpy}"} if entry.numpy_pinned else {}
        constraints = [name + specifier for name, specifier in limits.items()]
        return cls(entry.release + local, installed, constraints + _met(torch_requires, installed))

    def stand_in_for_torch(self, folder: Path) -> str:
        """Write an empty wheel with torch's name and version, and return a requirement to resolve it by."""
        wheel = folder / f"torch-{self.torch}-py3-none-any.whl"
        info = f"torch-{self.torch}.dist-info"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(
                f"{info}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {self.torch}\n"
            )
            archive.writestr(
                f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
            )
        return f"torch @ {wheel.as_uri()}"

    def lacks(self, pin: str) -> bool:
        """Return whether the overlay must supply this pinned requirement."""
        name, _, version = pin.partition("==")
        if " @ " in pin:
            return name_in(pin) != "torch"
        return self.installed.get(name) != Version(version.split()[0])


def name_in(pin: str) -> str:
    """Return the package name of a pinned requirement."""
    return pin.split()[0].partition("==")[0]


def _met(requires: list[str], installed: dict[str, Version]) -> list[str]:
    """Return torch's own requirements that the environment meets; conda-forge overrules some."""
    met = []
    for text in requires:
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            continue
        version = installed.get(canonicalize_name(requirement.name))
        optional = "extra" in str(requirement.marker)
        if (
            version
            and requirement.specifier
            and not optional
            and requirement.specifier.contains(version, True)
        ):
            met.append(f"{requirement.name}{requirement.specifier}")
    return met


class Overlays:
    """The overlays of one leased environment. Each is named after the requirements that it holds."""

    def __init__(self, entry: StoredEnvironment, sources: Sources, locks: Locks, uv: Uv) -> None:
        self._entry = entry
        self._python = interpreter_in(entry.folder)
        self._sources = sources
        self._layout = StoreLayout(sources.settings.home)
        self._locks = locks
        self._uv = uv

    def obtain(self, wanted: Sequence[AddedRequirement], leases: ExitStack) -> Path:
        """Return the overlay for `wanted`, installed if necessary, and add its lease to `leases`."""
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
                sizes = [file.stat().st_size for file in files.values()]
                self._install(lines, sizes, folder, redact(", ".join(map(str, wanted))))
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
        budget = DiskBudget(self._layout, self._sources.settings.budget, self._locks, self._uv)
        budget.remove_leftovers()
        packages = InstalledPackages.read(entry, machine)
        try:
            with step(f"Resolving {title} beside torch {packages.torch}"):
                resolution = self._resolve(lines, packages, title)
                sizes = self._uv.download_sizes(self._python, resolution)
            budget.reserve(space_for_wheels([*sizes.values(), *local_sizes]), title)
            folder.mkdir(parents=True)
            if resolution.pins:
                with step(f"Installing {title}", sum(sizes.values())) as advance:
                    self._uv.install(self._python, resolution, sizes, advance, folder)
            if any(folder.glob("*.pth")) and not (folder / "sitecustomize.py").exists():
                write_atomically(folder / "sitecustomize.py", _SITECUSTOMIZE)
            hides = any(name_in(pin) in packages.installed for pin in resolution.pins)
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

    def _resolve(self, lines: Sequence[str], packages: InstalledPackages, title: str) -> Resolution:
        scratch = self._layout.scratch
        constraints, preferred = scratch / "constraints.txt", scratch / "preferred.txt"
        write_atomically(constraints, "\n".join(packages.constraints))
        # uv keeps the versions in an existing output file wherever it can.
        write_atomically(
            preferred, "\n".join(f"{name}=={version}" for name, version in packages.installed.items())
        )
        try:
            resolution = self._uv.resolve(
                self._python,
                [packages.stand_in_for_torch(scratch), *lines],
                pages=self._sources[self._entry.source].library_pages(self._entry.offer),
                # As relative paths, because uv splits these arguments at spaces.
                options=["-c", self._relative(constraints), "-o", self._relative(preferred)],
            )
        except UnavailableError as error:
            beside = f"torch {self._entry.release} on Python {self._entry.offer.python}"
            raise UnavailableError(f"{title} cannot be installed beside {beside}; {error}") from None
        return replace(resolution, pins=[pin for pin in resolution.pins if packages.lacks(pin)])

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
