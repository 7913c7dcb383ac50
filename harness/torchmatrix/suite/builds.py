"""Which builds a suite runs on."""

from collections.abc import Sequence
from dataclasses import replace

from torchmatrix.config import Project
from torchmatrix.console import say
from torchmatrix.environments import Store, local_environment
from torchmatrix.environments.installed import InstalledPackages
from torchmatrix.environments.offers import host_platform
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.metadata.project import Metadata
from torchmatrix.model.build import Build
from torchmatrix.model.releases import RELEASES, Release, dotted
from torchmatrix.running.target import Target, targets_for
from torchmatrix.suite.definition import Suite


def choose_targets(
    project: Project,
    suite: Suite,
    store: Store,
    builds: Sequence[str] | None,
    pythons: Sequence[str] | None,
    requirements: Sequence[str] | None,
    against: str | None = None,
) -> tuple[list[Target], Target | None]:
    """Make the targets, and the one of `--against`, which is added unless it may be among them."""
    metadata, wanted = suite.metadata, project.requirements_with(requirements)
    if not (builds or pythons or project.names_builds):
        builds = _admitted(project.builds, metadata)
    targets = [
        replace(each, requirements=wanted) for each in targets_for(project, builds, pythons, None, store)
    ]
    reference = None
    if against in (pythons or ()):
        reference = Target(None, wanted, against)
    elif against is not None:
        reference = Target(str(Build.parse(against)), wanted)
        if not any(_may_be(Build.parse(against), target) for target in targets):
            targets.insert(0, reference)
    if reference and len(targets) < 2:
        raise UsageError(
            f"--against {against} is the only build, so nothing is compared; add another with --torch"
        )
    for target in targets:
        if target.build and not _admits(metadata, target.build):
            declared = "; ".join(map(str, metadata.torch))
            say(f"{target.build} is outside the project's requirement, {declared}; it is run all the same")
    return targets, reference


def _may_be(wanted: Build, target: Target) -> bool:
    """Tell whether a target is that build under another name, such as `2.6.0` or an interpreter's."""
    if target.build:
        own = Build.parse(target.build)
    else:
        try:
            packages = InstalledPackages.of_local(local_environment(target.python or ""), host_platform())
        except UnavailableError:
            return False
        own = Build(dotted(packages.release), wanted.flavor)
    is_like = wanted.version == own.version or (
        wanted.numbers and own.numbers[: len(wanted.numbers)] == wanted.numbers
    )
    return bool(is_like) and wanted.flavor in (None, own.flavor)


def _admits(metadata: Metadata, build: str) -> bool:
    numbers = Build.parse(build).numbers
    releases = [release for release in RELEASES if numbers and release[: len(numbers)] == numbers]
    return not releases or any(metadata.admits(dotted(release)) for release in releases)


def _admitted_releases(metadata: Metadata) -> list[Release]:
    return [release for release in RELEASES if metadata.admits(dotted(release))]


def _admitted(defaults: Sequence[str], metadata: Metadata) -> list[str]:
    """Replace the default builds that the project excludes by the oldest or the newest that it admits."""
    kept = [build for build in defaults if _admits(metadata, build)]
    admitted = _admitted_releases(metadata)
    if not admitted or len(kept) == len(defaults):
        return list(defaults)
    ends = [_named(end, admitted) for end in (admitted[0], admitted[-1])]
    chosen = [*ends[:1] * (defaults[0] not in kept), *kept, *ends[1:] * (defaults[-1] not in kept)]
    say(f"Running on {', '.join(dict.fromkeys(chosen))}, within the project's requirement")
    return list(dict.fromkeys(chosen))


def oldest_admitted(metadata: Metadata) -> str | None:
    """Name the oldest build that a project claims to work on; None if it sets no lower bound."""
    admitted = _admitted_releases(metadata)
    return _named(admitted[0], admitted) if admitted and admitted[0] != RELEASES[0] else None


def _named(release: Release, admitted: Sequence[Release]) -> str:
    """Prefer a whole minor, which lets the store take a patch that has a CPU build."""
    is_whole = all(each in admitted for each in RELEASES if each[:2] == release[:2])
    return dotted(release[:2] if is_whole else release)
