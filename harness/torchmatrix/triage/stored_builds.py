"""The builds that a bisection runs on, from the store."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from torchmatrix.console import say
from torchmatrix.environments import Store, known_releases
from torchmatrix.environments.entries import StoredEnvironment
from torchmatrix.environments.store import Pins
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Build
from torchmatrix.model.column import Column
from torchmatrix.model.releases import RELEASES, Release, dotted, is_prerelease, may_get_patches, release_of
from torchmatrix.running.client import ProbeClient
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial, not_run, run_trials


@dataclass(frozen=True)
class StoredBuilds:
    subject: Subject
    device: str
    repeat: int
    requirements: Sequence[str] = ()
    store: Store = field(default_factory=Store)

    def run(self, build: Build, like: Column | None = None) -> Sequence[Trial]:
        held = ", ".join([like.environment, *_pinned_packages(like)]) if like else ""
        request = f"{build} with {held}" if like else str(build)
        say(f"Running on {request}")
        try:
            return self.trials(build, request, like)
        except UnavailableError as error:
            return not_run(self.subject, request, self.device, str(error))

    def trials(self, build: Build, request: str, like: Column | None) -> Sequence[Trial]:
        """Raises UnavailableError."""
        pins, packages = (pins_of(like), _pinned_packages(like)) if like else (Pins(), [])
        with (
            self.store.acquire(build, [*self.requirements, *packages], **pins) as environment,
            ProbeClient(environment) as probe,
        ):
            return run_trials(self.subject, probe, request, self.device, self.repeat)

    def between(self, older: Release, newer: Release) -> Sequence[Release]:
        beyond_the_table = may_get_patches(newer[:2]) and newer not in RELEASES
        known = map(release_of, known_releases(self.store.sources)) if beyond_the_table else RELEASES
        return [release for release in known if older <= release <= newer]

    def stored(self, flavor: str | None, like: Column | None = None) -> Collection[Release]:
        def fits(entry: StoredEnvironment) -> bool:
            if like is None:
                return not entry.numpy_pinned
            pins = pins_of(like)
            same = entry.source == pins["source"] and entry.has_numpy(pins["numpy"])
            return same and dotted(release_of(entry.python)[:2]) == pins["python"]

        versions = {entry.release for entry in self.store.entries() if not is_prerelease(entry.release)}
        releases = set(map(release_of, versions))
        return {r for r in releases if any(map(fits, self.store.matching(Build(dotted(r), flavor))))}


def pins_of(column: Column) -> Pins:
    """Return what asks the store for a column's Python, NumPy and source."""
    numpy = column.situation.numpy
    python = dotted(column.situation.python[:2])
    return {"python": python, "numpy": dotted(numpy) if numpy else None, "source": column.source}


def _pinned_packages(column: Column) -> list[str]:
    return [f"{name}=={version}" for name, version in column.library_versions.items()]
