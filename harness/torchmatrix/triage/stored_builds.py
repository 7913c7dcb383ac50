"""The builds that a bisection runs on, from the store."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from torchmatrix.console import say
from torchmatrix.environments import Store, known_releases
from torchmatrix.environments.entries import StoredEnvironment
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Build
from torchmatrix.model.column import Column
from torchmatrix.model.releases import RELEASES, Release, dotted, is_prerelease, may_get_patches, release_of
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.target import Target
from torchmatrix.triage.runner import Runner, open_environment, pinned_packages, pins_of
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
        held = ", ".join([like.environment, *pinned_packages(like)]) if like else ""
        request = f"{build} with {held}" if like else str(build)
        say(f"Running on {request}")
        target = Target(str(build), tuple(self.requirements))
        try:
            with (
                open_environment(self.subject, target, self.store, like) as environment,
                ProbeClient(environment) as probe,
            ):
                return run_trials(Runner(self.subject, environment, probe), request, self.device, self.repeat)
        except UnavailableError as error:
            return not_run(self.subject, request, self.device, str(error))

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
