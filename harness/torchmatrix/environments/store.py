"""The store of environments, shared by every run, session and checkout of one user."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import TypedDict

from torchmatrix.console import say
from torchmatrix.environments.budget import DiskBudget
from torchmatrix.environments.companions import OtherPythonError
from torchmatrix.environments.cuda_builds import CudaMachine
from torchmatrix.environments.disk import StoreLayout, disk_usage
from torchmatrix.environments.entries import Locks, StoredEnvironment, new_folder, read_entries, remove_folder
from torchmatrix.environments.gpus import read_driver
from torchmatrix.environments.install import Installer, InstallPlan, plan_install, plan_stored
from torchmatrix.environments.names import Chooser, OfferChoice
from torchmatrix.environments.offers import BuildRequest, Offer, has_flavor, has_version, host_platform
from torchmatrix.environments.requirements import (
    AddedRequirement,
    Additions,
    LocalPackage,
    parse_requirements,
    python_required_by,
)
from torchmatrix.environments.settings import SOURCES, StoreSettings
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.steps import NoRoomError
from torchmatrix.environments.uv import Uv
from torchmatrix.environments.variables import stored_environment
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.files import digest, write_atomically
from torchmatrix.model.build import AUTO, LATEST, Build, Environment


class Pins(TypedDict, total=False):
    """The keywords of `Store.acquire` that overrule its own choice."""

    python: str | None
    numpy: str | None
    source: str | None


class Store:
    """The stored environments. Keep one instance for a whole run: it asks each source only once.

    `devices` are what its builds are for. One that can use none of them is not downloaded.
    """

    def __init__(self, devices: Collection[str] = ()) -> None:
        self._devices = set(devices)
        self.settings = StoreSettings.read()
        self._machine = host_platform()
        self._layout = StoreLayout(self.settings.home)
        self._locks = Locks(self._layout.locks)
        self.sources = Sources(self.settings, self._machine)
        self._chooser = Chooser(self.sources, self._layout.choices)
        self._uv = Uv(self.settings)

    @contextmanager
    def acquire(
        self,
        build: Build,
        requirements: Sequence[str] = (),
        *,
        python: str | None = None,
        numpy: str | None = None,
        source: str | None = None,
        tested: str | None = None,
        preferred: Mapping[str, str] | None = None,
    ) -> Iterator[Environment]:
        """Yield an environment with `build`, installed if necessary. Nothing removes it while this is open.

        `python` (`"3.11"`), `numpy` (`"1.26.4"`) and `source` (`"pypi"`) overrule the store's own choice.
        `tested` is a project, such as `.[test]`, that is added whatever torch it asks for, and `preferred`
        has the versions to take wherever they can be had.
        Raises UnavailableError with the reason, and UsageError for a malformed requirement.
        """
        additions = _additions(requirements, tested, preferred)
        projects = [*additions.wanted, *filter(None, [additions.tested])]
        # Where a companion has called for another Python once, that is not found out again.
        note = self._layout.choices / f"python-{digest([str(build), repr(additions), source])}.json"
        with ExitStack() as leases:
            with self._explained():
                known = python or (json.loads(note.read_bytes()) if note.is_file() else None)
                try:
                    environment = self._open(
                        _request(build, projects, known, numpy, source), additions, leases
                    )
                except OtherPythonError as error:
                    if python:
                        raise
                    say(f"Taking Python {error.python} for torch {build}, since {error}")
                    leases.close()
                    request = _request(build, projects, error.python, numpy, source)
                    environment = self._open(request, additions, leases)
                    write_atomically(note, json.dumps(error.python))
            yield environment

    def _open(self, request: BuildRequest, additions: Additions, leases: ExitStack) -> Environment:
        entry = self._obtain(request, leases)
        entry.touch()
        return self._with(
            additions, stored_environment(entry.folder, entry.offer, self._machine), entry, leases
        )

    @contextmanager
    def supplement(
        self, local: Environment, requirements: Sequence[str], *, tested: str | None = None
    ) -> Iterator[Environment]:
        """Yield an interpreter of the user's with what it lacks beside it. Nothing is installed into it."""
        additions = _additions(requirements, tested, None)
        with ExitStack() as leases:
            with self._explained():
                environment = self._with(additions, local, None, leases)
            yield environment

    def _with(
        self, additions: Additions, base: Environment, entry: StoredEnvironment | None, leases: ExitStack
    ) -> Environment:
        if not additions:
            return base
        from torchmatrix.environments.overlays import Overlays

        return Overlays(base, entry, self.sources, self._locks, self._uv).apply(additions, leases)

    def plan(
        self, build: Build, requirements: Sequence[str] = (), *, source: str | None = None
    ) -> InstallPlan:
        """Return what `acquire` would do, and install nothing."""
        request = _request(build, parse_requirements(requirements), None, None, source)
        with self._explained():
            request, choice = self._settle(request)
            offer = choice.offer
            stored = self._stored(offer, request)
            self._check_gpu(offer, may_refuse=not stored)
            if stored:
                return plan_stored(build, stored[0], requirements)
            return plan_install(build, offer, self.sources[offer.source].estimate(offer), requirements)

    def entries(self) -> list[StoredEnvironment]:
        """Return the stored environments, oldest release first."""
        return read_entries(self._layout.environments)

    def size(self) -> int:
        """Return the bytes that count against the budget."""
        return disk_usage(self._layout.parts)

    def matching(self, build: Build) -> list[StoredEnvironment]:
        """Return every stored environment that `build` could name, whatever its patch, source and Python."""
        if build.flavor == AUTO:
            return next(filter(None, map(self.matching, self._cuda.candidates(build))), [])
        entries = [entry for entry in self.entries() if has_version(build, entry.offer)]
        if build.version == LATEST:
            entries = [entry for entry in entries if entry.release == entries[-1].release]
        return [
            entry
            for entry in entries
            if build.flavor == entry.build or has_flavor(build, entry.offer, self._machine)
        ]

    def remove(self, entry: StoredEnvironment) -> bool:
        """Remove an environment. Return False if a run is using it."""
        with self._explained(), self._locks.installing():
            removed = self._locks.remove_unless_leased(entry.folder)
            if removed:  # the caches link to the same files, so nothing is freed until they go too
                self._budget().clear_downloads()
            return removed

    def prune(self) -> None:
        """Remove all that can be made again cheaply, and forget what each name stood for."""
        with self._explained(), self._locks.installing():
            budget = self._budget()
            budget.remove_leftovers()
            budget.clear_downloads()
            self._chooser.forget()
            for entry in self.entries():
                for overlay in entry.overlays.glob("*"):
                    self._locks.remove_unless_leased(overlay)
                if not self._locks.is_leased(entry.folder):
                    remove_folder(entry.folder / "inductor")
            for cache in self._layout.local_caches.glob("[0-9a-f]" * 12):
                if not any(map(self._locks.is_leased, cache.glob("overlays/*"))):
                    remove_folder(cache)
            budget.reserve(0, "the store")

    def _obtain(self, request: BuildRequest, leases: ExitStack) -> StoredEnvironment:
        failed: dict[Offer, str] = {}
        request, choice = self._settle(request)
        while True:
            entry = self._lease(choice.offer, request, leases)
            if entry is None and choice.offer.is_listed:
                self._check_gpu(choice.offer, may_refuse=True)
                try:
                    entry = self._install(choice.offer, request, leases)
                except NoRoomError:
                    raise
                except UnavailableError as error:
                    failed[choice.offer] = str(error)
            if entry:  # else it failed, or was removed this moment: choose again
                if choice != self._chooser.recall(request):
                    self._chooser.remember(request, choice)
                return entry
            choice = self._choose(request, failed)

    def _settle(self, request: BuildRequest) -> tuple[BuildRequest, OfferChoice]:
        """Choose an offer. For `+auto`, also return the request that it stands for on this machine."""
        if request.build.flavor != AUTO:
            return request, self._choose(request, {})
        *for_a_gpu, plain = (replace(request, build=each) for each in self._cuda.candidates(request.build))
        for candidate in for_a_gpu:
            with suppress(UnavailableError):
                return candidate, self._choose(candidate, {})
        why = self._cuda.driver.problem or "no CUDA build of this release runs on this GPU and driver"
        if for_a_gpu:
            why = f"no source has {' or '.join(str(each.build) for each in for_a_gpu)}"
        say(f"{request.build}: taking a build for the CPU, since {why}")
        return plain, self._choose(plain, {})

    @cached_property
    def _cuda(self) -> CudaMachine:
        return CudaMachine(self._machine, read_driver())

    def _check_gpu(self, offer: Offer, *, may_refuse: bool) -> None:
        minor = offer.release[:2]
        if "cuda" in self._devices and (obstacle := self._cuda.obstacle(minor, offer.flavor)):
            message = f"{offer} can't use the device cuda: {obstacle}; {self._cuda.remedy(minor)}"
            if may_refuse and self._devices == {"cuda"}:
                raise UnavailableError(f"{message}. It was not downloaded.")
            say(message)

    def _choose(self, request: BuildRequest, failed: dict[Offer, str]) -> OfferChoice:
        stored = [entry.offer for entry in self.entries() if entry.has_numpy(request.numpy)]
        last = self._chooser.recall(request)
        if last and last.holds and last.offer in stored:
            return last
        return self._chooser.choose(request, stored, failed)

    def _stored(self, offer: Offer, request: BuildRequest) -> list[StoredEnvironment]:
        return [entry for entry in self.entries() if entry.offer == offer and entry.has_numpy(request.numpy)]

    def _lease(self, offer: Offer, request: BuildRequest, leases: ExitStack) -> StoredEnvironment | None:
        for entry in self._stored(offer, request):
            if leases.enter_context(self._locks.lease(entry.folder)):
                return entry
        return None

    def _install(self, offer: Offer, request: BuildRequest, leases: ExitStack) -> StoredEnvironment:
        with self._locks.installing():
            if entry := self._lease(offer, request, leases):  # another run made it while this one waited
                return entry
            budget = self._budget()
            budget.remove_leftovers()
            prefix = new_folder(self._layout.environments, offer)
            installer = Installer(self._layout, self._machine, budget, self._uv, offer, request.numpy, prefix)
            entry = installer.run(self.sources[offer.source].install)
            leases.enter_context(self._locks.lease(entry.folder))
        say(f"Installed {entry}, with Python {entry.python} and NumPy {entry.numpy}")
        return entry

    def _budget(self) -> DiskBudget:
        return DiskBudget(self._layout, self.settings.budget, self._locks, self._uv)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(
                f"the store in {self._layout.home} cannot be used: {error}; "
                "fix that, or set TORCHMATRIX_HOME to another directory"
            ) from error


def _additions(
    requirements: Sequence[str], tested: str | None, preferred: Mapping[str, str] | None
) -> Additions:
    projects = (
        item for item in parse_requirements([tested] if tested else []) if isinstance(item, LocalPackage)
    )
    return Additions(parse_requirements(requirements), next(projects, None), preferred or {})


def _request(
    build: Build,
    wanted: Sequence[AddedRequirement],
    python: str | None,
    numpy: str | None,
    source: str | None,
) -> BuildRequest:
    if python and not re.fullmatch(r"3\.\d+(\.\d+)?", python, re.ASCII):
        raise UsageError(f"{python!r} is not a Python version; write one such as 3.11")
    if numpy and not re.fullmatch(r"\d+\.\d+\.\d+", numpy, re.ASCII):
        raise UsageError(f"{numpy!r} is not a NumPy version; write one such as 1.26.4")
    if source and source not in SOURCES:
        raise UsageError(f"{source!r} is not a source; choose from {', '.join(SOURCES)}")
    pinned = [f"==3.{python.split('.')[1]}.*"] if python else []
    return BuildRequest(
        build, ",".join([*pinned, *python_required_by(wanted)]), numpy or None, source or None
    )
