"""What the sources offer, and which offer a build's name stands for. Nothing here touches the network."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from torchmatrix.environments import releases
from torchmatrix.environments.machine import Machine
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import NIGHTLY, Build, is_cuda_variant
from torchmatrix.model.releases import Release, dotted, is_prerelease, last_patch, may_get_patches, release_of

_OLDEST_PYTHON = 7  # the probe is written for Python 3.7


class NotListedError(UnavailableError):
    """The index answered, and has no such page. The official one says so with a 403."""


@dataclass(frozen=True)
class Request:
    build: Build
    python: str = ""
    """A specifier, which is held against whole minors of Python."""
    numpy: str | None = None
    source: str | None = None


@dataclass(frozen=True)
class File:
    name: str
    location: str = field(repr=False)
    """An address, or the path of a local file."""
    size: int | None = None
    sha256: str | None = None


@dataclass(frozen=True)
class Offer:
    """One build of one version for one Python."""

    source: str
    version: str
    variant: str
    python: str
    file: File | None = field(default=None, compare=False)
    conda_build: str = field(default="", compare=False)
    """A pattern for the build string, such as `cpu_mkl*`."""

    @property
    def release(self) -> Release:
        return release_of(self.version)

    @property
    def wheel(self) -> File:
        """The file of an offer that a source of wheels listed."""
        if self.file is None:
            raise ValueError(f"{self} has no wheel")
        return self.file

    @property
    def is_listed(self) -> bool:
        """Whether it comes from a source's list, and not from memory, so that it can be installed."""
        return bool(self.file or self.conda_build)

    def __str__(self) -> str:
        return f"torch {self.version}+{self.variant} from {self.source}"


def wheel_offers(source: str, files: Iterable[File], machine: Machine, folder: str = "") -> Iterator[Offer]:
    """The torch wheels that `machine` runs. `folder` is their variant's on the official index."""
    from packaging.utils import parse_wheel_filename

    for file in files:
        try:
            name, version, _, tags = parse_wheel_filename(file.name)
        except ValueError:
            continue
        if name != "torch":
            continue
        release = release_of(version.public)
        variant = version.local or _bare_variant(release, machine, folder)
        for tag in tags:
            python = re.fullmatch(r"cp3(\d+)", tag.interpreter)
            ordinary = tag.abi in (tag.interpreter, f"{tag.interpreter}m", "none", "abi3")
            if python and ordinary and machine.runs(tag.platform):
                yield Offer(source, version.public, variant, f"3.{python[1]}", file)


def _bare_variant(release: Release, machine: Machine, folder: str) -> str:
    if not folder:
        return releases.pypi_variant(release, machine)
    # Every folder of the index also lists the wheels for macOS and the CPU wheels for Arm.
    return "cpu" if machine.system == "darwin" or (machine.arch != "x86_64" and release < (2, 4)) else folder


def has_version(build: Build, offer: Offer) -> bool:
    if build.version == NIGHTLY:
        return Version(offer.version).is_devrelease
    return not is_prerelease(offer.version) and offer.release[: len(build.numbers)] == build.numbers


def has_variant(build: Build, offer: Offer, machine: Machine) -> bool:
    if build.variant != "cuda":
        return build.variant in (None, offer.variant)
    default = releases.default_cuda(offer.release[:2], machine)
    return offer.variant == default if default else is_cuda_variant(offer.variant)


def satisfies(request: Request, offer: Offer, machine: Machine) -> bool:
    return (
        has_version(request.build, offer)
        and has_variant(request.build, offer, machine)
        and request.source in (None, offer.source)
        and release_of(offer.python)[1] >= _OLDEST_PYTHON
        and any(SpecifierSet(request.python).contains(f"{offer.python}.{patch}") for patch in (0, 99))
    )


def best_offer(request: Request, offers: Iterable[Offer], machine: Machine) -> Offer | None:
    """The newest patch; of its builds a CPU build; of those the first source's. `offers` go by source."""
    fitting = [offer for offer in offers if satisfies(request, offer, machine)]
    sources = list(dict.fromkeys(offer.source for offer in fitting))

    def merit(offer: Offer) -> tuple[object, ...]:
        version = Version(offer.version)
        distance = release_of(offer.python)[1] - releases.preferred_python(offer.release)[1]
        return (
            (offer.release, version.dev or 0),
            (offer.variant == "cpu", is_cuda_variant(offer.variant)),
            -sources.index(offer.source),
            "generic" not in offer.conda_build,  # MKL, as in the official builds
            (-abs(distance), distance),
            (version, offer.variant),
        )

    return max(fitting, key=merit, default=None)


def is_newest_patch(build: Build, offer: Offer) -> bool:
    """Whether the table rules out that the name will ever stand for a later version."""
    minor = offer.release[:2]
    closed = not may_get_patches(minor) and offer.release >= (last_patch(minor) or minor)
    return len(build.numbers) == 3 or (len(build.numbers) == 2 and closed)


def is_unbeatable(build: Build, offer: Offer) -> bool:
    """Whether later sources need not be asked."""
    return is_newest_patch(build, offer) and (build.variant is not None or offer.variant == "cpu")


def what_it_has(build: Build, offers: Iterable[Offer], machine: Machine) -> str:
    """For a source that did not supply `build`: what comes nearest."""
    minor = Build(dotted(build.numbers[:2])) if build.numbers else build
    pythons: dict[str, set[Release]] = {}
    for offer in sorted(offers, key=lambda offer: Version(offer.version)):
        if has_version(minor, offer):
            pythons.setdefault(f"{offer.version}+{offer.variant}", set()).add(release_of(offer.python))
    nearest = [
        f"{name} (Python {' '.join(dotted(python[:2]) for python in sorted(found))})"
        for name, found in list(pythons.items())[-3:]
    ]
    return f"has only {', '.join(nearest)}" if nearest else f"has no {minor.version} for {machine}"
