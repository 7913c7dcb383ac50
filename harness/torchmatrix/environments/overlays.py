"""Overlays: directories that hold the packages which an environment lacks, and leave it as it is."""

import json
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import astuple, replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import canonicalize_name

from torchmatrix.environments.budget import DiskBudget, space_for_wheels
from torchmatrix.environments.companions import check_companion, companions_in, install_from_conda, matching
from torchmatrix.environments.disk import StoreLayout
from torchmatrix.environments.entries import MANIFEST, Locks, StoredEnvironment, remove_folder
from torchmatrix.environments.install import check
from torchmatrix.environments.installed import InstalledPackages, StandIn
from torchmatrix.environments.projects import (
    build_against_torch,
    build_project,
    cached_wheel,
    fingerprint,
    stand_in_for,
)
from torchmatrix.environments.requirements import Additions, LocalPackage, package_names
from torchmatrix.environments.settings import CONDA_FORGE
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.steps import step
from torchmatrix.environments.uv import Resolution, Uv
from torchmatrix.environments.variables import with_overlays
from torchmatrix.errors import UnavailableError
from torchmatrix.files import digest, write_atomically
from torchmatrix.model.build import COMPANIONS, Environment
from torchmatrix.model.releases import is_prerelease

# Python reads no .pth file from a directory on PYTHONPATH.
_SITECUSTOMIZE = "import os, site\nsite.addsitedir(os.path.dirname(os.path.abspath(__file__)))\n"


class UnresolvableError(UnavailableError):
    """No versions of the requirements suit this torch and its Python."""


class Overlays:
    """The overlays of one environment. Each is named after the requirements that it holds."""

    def __init__(
        self, base: Environment, entry: StoredEnvironment | None, sources: Sources, locks: Locks, uv: Uv
    ) -> None:
        """`entry` is leased, or None for an interpreter of the user's."""
        self._base = base
        self._entry = entry
        self._python = Path(base.python)
        self._sources = sources
        self._layout = StoreLayout(sources.settings.home)
        self._parent = entry.overlays if entry else self._layout.cache_for(self._python) / "overlays"
        self._locks = locks
        self._uv = uv

    def apply(self, additions: Additions, leases: ExitStack) -> Environment:
        """Return the environment with the additions, installed if necessary, and lease what it needs."""
        with TemporaryDirectory(prefix="torchmatrix-") as output:
            folders, tested = [], None
            if additions.tested:
                # In an overlay of its own, so that an edit does not install its dependencies again.
                wheel = self._packed(additions.tested, Path(output), leases)
                name = f"{digest(['tested', str(additions.tested.path)])}-{digest([fingerprint(wheel)])}"
                tested = stand_in_for(wheel)
                folders.append(self._obtain(name, leases, partial(self._install_wheel, wheel, tested.name)))
            folders += self._dependencies(additions, tested, Path(output), leases)
        added = package_names(additions.wanted).union(*map(_packages_in, folders))
        return with_overlays(self._base, folders, added)

    @cached_property
    def _packages(self) -> InstalledPackages:
        if self._entry:
            return InstalledPackages.of_stored(self._entry, self._sources.machine)
        return InstalledPackages.of_local(self._base, self._sources.machine)

    def _dependencies(
        self, additions: Additions, tested: StandIn | None, output: Path, leases: ExitStack
    ) -> list[Path]:
        wanted, state = list(additions.wanted), list[object]()
        if self._entry is None:  # What the user's interpreter has needs no index, and may change any day.
            meets = self._packages.meets
            wanted = [item for item in wanted if not (isinstance(item, str) and meets(item))]
            tested = tested and replace(tested, requires=tuple(r for r in tested.requires if not meets(r)))
            state.append(repr(self._packages))
        if not (wanted or tested or additions.preferred):
            return []
        files = {
            item: self._packed(item, output, leases) for item in wanted if isinstance(item, LocalPackage)
        }
        asked = [*sorted(map(str, wanted)), *([str(additions.tested)] if tested else [])]
        asked += [f"preferring {pair}" for pair in sorted(additions.preferred.items())]
        # Without the version, which a project's every commit may change.
        state += [*sorted(map(fingerprint, files.values())), *([astuple(tested)[2:]] if tested else [])]
        lines = [item if isinstance(item, str) else _line(item, files[item]) for item in wanted]
        sizes = [file.stat().st_size for file in files.values()]
        install = partial(self._install, additions, lines, tested, sizes)
        return [self._obtain(f"{digest(asked)}-{digest(state)}", leases, install)]

    def _obtain(self, name: str, leases: ExitStack, install: Callable[[Path], None]) -> Path:
        """Lease an overlay. A new one replaces the idle ones whose names begin alike."""
        if ready := self._lease(name, leases):
            return ready
        with self._locks.installing():
            if ready := self._lease(name, leases):
                return ready
            for superseded in self._parent.glob(f"{name.partition('-')[0]}-*"):
                self._locks.remove_unless_leased(superseded)
            folder = self._parent / f"{name}-{uuid.uuid4().hex[:6]}"
            self._budget().remove_leftovers()
            try:
                folder.mkdir(parents=True)
                install(folder)
                write_atomically(folder / MANIFEST, json.dumps({"with": sorted(_packages_in(folder))}))
            except BaseException:
                remove_folder(folder)
                raise
            finally:
                remove_folder(self._layout.scratch)
            leases.enter_context(self._locks.lease(folder))
            return folder

    def _lease(self, name: str, leases: ExitStack) -> Path | None:
        for folder in self._parent.glob(f"{name}-*"):
            if (folder / MANIFEST).exists() and leases.enter_context(self._locks.lease(folder)):
                return folder
        return None

    def _budget(self) -> DiskBudget:
        return DiskBudget(self._layout, self._sources.settings.budget, self._locks, self._uv)

    def _packed(self, package: LocalPackage, output: Path, leases: ExitStack) -> Path:
        if package.path.is_file():
            return package.path
        tools = (
            self.apply(Additions(package.build_requires), leases) if package.builds_against_torch else None
        )

        def build() -> Path:
            with step(f"Building {package.path}"):
                if tools is None:
                    return build_project(self._uv, package.path, self._python, output)
                variables = {name: value for name, value in tools.variables.items() if value is not None}
                return build_against_torch(self._uv, package.path, self._python, output, variables)

        # Build backends write into the project's folder, so two runs must take turns.
        with self._locks.exclusive(f"project-{digest([str(package.path)])}"):
            if tools:
                return build()
            return cached_wheel(package.path, self._layout.cache_for(package.path) / "wheel", output, build)

    def _install_wheel(self, wheel: Path, name: str, folder: Path) -> None:
        self._budget().reserve(space_for_wheels([wheel.stat().st_size]), name)
        self._uv.install(
            self._python, Resolution([f"{name} @ {wheel.as_uri()}"], {}), {}, lambda _: None, folder
        )

    def _install(
        self,
        additions: Additions,
        lines: Sequence[str],
        tested: StandIn | None,
        local_sizes: Sequence[int],
        folder: Path,
    ) -> None:
        entry, packages, title, budget = self._entry, self._packages, str(additions), self._budget()
        stand_ins = [StandIn("torch", packages.torch), *filter(None, [tested])]
        stand_ins += [
            StandIn(name, str(packages.installed[name])) for name in COMPANIONS if name in packages.installed
        ]
        with step(f"Resolving {title} beside torch {packages.torch}"):
            resolution = self._resolve(additions, lines, stand_ins)
        if entry and entry.source == CONDA_FORGE and (names := set(COMPANIONS) & _names_in(resolution)):
            cache = self._layout.conda_cache
            stand_ins += install_from_conda(names, entry, self._sources, folder, cache, budget.reserve)
            resolution = self._resolve(additions, lines, stand_ins)
        if resolution.pins:
            sizes = self._uv.download_sizes(self._python, resolution)
            budget.reserve(space_for_wheels([*sizes.values(), *local_sizes]), title)
            with step(f"Installing {title}", sum(sizes.values())) as advance:
                self._uv.install(self._python, resolution, sizes, advance, folder)
        if any(folder.glob("*.pth")) and not (folder / "sitecustomize.py").exists():
            write_atomically(folder / "sitecustomize.py", _SITECUSTOMIZE)
        environment = with_overlays(self._base, [folder], ())
        hides = _names_in(resolution) & packages.installed.keys()
        if entry and (
            hides or any((folder / name).exists() for name in ("torch", "torch.py", "sitecustomize.py"))
        ):
            check(environment, entry.folder, entry.offer)
        for name in companions_in(folder):
            check_companion(name, environment, str(entry or f"torch {packages.torch}"))

    def _resolve(
        self, additions: Additions, lines: Sequence[str], stand_ins: Sequence[StandIn]
    ) -> Resolution:
        entry, packages, scratch = self._entry, self._packages, self._layout.scratch
        constraints, preferred = scratch / "constraints.txt", scratch / "preferred.txt"
        supplied = {each.name for each in stand_ins}
        # Left to itself, the resolver would go back to a companion so old that it names no torch.
        limits = [name + matching(name, packages.release) for name in COMPANIONS if name not in supplied]
        write_atomically(
            constraints, "\n".join(packages.constraints + ([] if is_prerelease(packages.torch) else limits))
        )
        # uv keeps the versions in an existing output file wherever it can.
        versions = {**packages.installed, **additions.preferred}
        write_atomically(preferred, "\n".join(f"{name}=={version}" for name, version in versions.items()))
        # As relative paths, because uv splits these arguments at spaces.
        options = ["-c", self._relative(constraints), "-o", self._relative(preferred)]
        if additions.preferred:  # An old version must not be compiled for a Python that it never knew.
            lines, options = [*lines, "numpy"], [*options, "--only-binary", "numpy", "--only-binary", "scipy"]
        extras = additions.tested.extras if additions.tested else ""
        written = [each.write(scratch, extras if each.provides else "") for each in stand_ins]
        pages = self._sources[entry.source].library_pages(entry.offer) if entry else []
        try:
            resolution = self._uv.resolve(self._python, [*written, *lines], pages=pages, options=options)
        except UnavailableError as error:
            beside = (
                f"torch {entry.release} on Python {entry.offer.python}"
                if entry
                else f"torch {packages.torch}"
            )
            raise UnresolvableError(f"{additions} cannot be installed beside {beside}; {error}") from None
        pins = [pin for pin in resolution.pins if _name_in(pin) not in supplied and packages.lacks(pin)]
        return replace(resolution, pins=pins)

    def _relative(self, file: Path) -> str:
        return str(file.relative_to(self._layout.home))


def _name_in(pin: str) -> str:
    return pin.split()[0].partition("==")[0]


def _names_in(resolution: Resolution) -> set[str]:
    return set(map(_name_in, resolution.pins))


def _packages_in(overlay: Path) -> set[str]:
    names = {canonicalize_name(info.stem.rpartition("-")[0]) for info in overlay.glob("*.dist-info")}
    return {*names, *companions_in(overlay)}


def _line(package: LocalPackage, file: Path) -> str:
    name = file.name.partition("-")[0] if file.name.endswith(".whl") else None
    return f"{name}{package.extras} @ {file.as_uri()}" if name else f"{file.as_uri()}{package.extras}"
