"""Asking the configured sources what they have. Each is asked once, and a dead one is not asked again."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from torchmatrix.console import say
from torchmatrix.environments import releases
from torchmatrix.environments.layout import Layout
from torchmatrix.environments.machine import Machine
from torchmatrix.environments.offers import File, Offer, has_version, wheel_offers
from torchmatrix.environments.settings import CONDA_FORGE, PYPI, PYTORCH, WHEELS, Settings
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import LATEST, NIGHTLY, Build
from torchmatrix.model.releases import MINORS, Release, is_prerelease

if TYPE_CHECKING:
    from torchmatrix.environments.conda import Channel
    from torchmatrix.environments.wheel_index import WheelIndex

# The only packages besides torch that may come from the official index, which also holds stale copies
# of common ones.
_TRITONS = (
    "triton",
    "pytorch-triton",
    "triton-rocm",
    "pytorch-triton-rocm",
    "triton-xpu",
    "pytorch-triton-xpu",
)
_LIBRARIES = ("torchvision", "torchaudio")


class Sources:
    def __init__(self, settings: Settings, machine: Machine) -> None:
        self.settings = settings
        self.machine = machine
        self.unreachable: dict[str, str] = {}
        """Why, for each source that gave no answer."""
        self.refusals: dict[str, str] = {}
        """What a source last said of a page that it does not have."""
        self._listed: dict[tuple[str, str], list[Offer]] = {}

    @cached_property
    def channel(self) -> "Channel":
        from torchmatrix.environments.conda import Channel

        return Channel(self.settings.conda_channel, Layout(self.settings.home).repodata, self.machine)

    def index(self, source: str) -> "WheelIndex":
        from torchmatrix.environments.wheel_index import WheelIndex

        return WheelIndex(self.settings.pytorch_index if source == PYTORCH else self.settings.pypi_index)

    def offers(self, source: str, build: Build) -> list[Offer]:
        """What `source` has where `build` would be; nothing if it cannot be reached."""
        self.refusals.pop(source, None)
        if source == WHEELS:
            return list(wheel_offers(WHEELS, self._local_files(), self.machine))
        if source == PYTORCH:
            return self._official_offers(build)
        if build.version == NIGHTLY:
            return []
        if source == CONDA_FORGE:
            return self._ask(source, "", lambda: self.channel.offers())
        return self._wheels(PYPI, "torch")

    def final_releases(self) -> set[Release]:
        return {
            offer.release
            for source in self.settings.sources
            for offer in self.offers(source, Build(LATEST, "cpu"))
            if not is_prerelease(offer.version)
        }

    def companion_pages(self, offer: Offer, *, libraries: bool) -> list[str]:
        """The official index's pages, login included, for what must match a build that came from it."""
        from torchmatrix.environments.wheel_index import NotListedError

        if offer.source != PYTORCH or PYTORCH in self.unreachable:
            return []
        folder = _folder(offer.variant, nightly=is_prerelease(offer.version))
        index, pages = self.index(PYTORCH), []
        for name in _LIBRARIES if libraries else () if offer.variant == "cpu" else _TRITONS:
            try:
                index.files(f"{folder}/{name}")
            except NotListedError:
                continue
            except UnavailableError as error:
                self._pass_over(PYTORCH, error)
                break
            pages.append(f"{self.settings.pytorch_index}/{folder}/{name}/")
        return pages

    def _official_offers(self, build: Build) -> list[Offer]:
        nightly = build.version == NIGHTLY
        cuda = releases.default_cuda(MINORS[-1] if nightly else build.numbers[:2], self.machine)
        variants = {None: ["cpu", cuda], "cuda": [cuda]}.get(build.variant, [build.variant])
        offers: list[Offer] = []
        for variant in filter(None, variants):
            offers += self._wheels(PYTORCH, f"{_folder(variant, nightly=nightly)}/torch", variant)
            if any(has_version(build, offer) for offer in offers):
                break
        return offers

    def _wheels(self, source: str, page: str, variant: str = "") -> list[Offer]:
        def listing() -> list[Offer]:
            return list(wheel_offers(source, self.index(source).files(page), self.machine, variant))

        return self._ask(source, page, listing)

    def _ask(self, source: str, page: str, listing: Callable[[], list[Offer]]) -> list[Offer]:
        from torchmatrix.environments.wheel_index import NotListedError

        if (source, page) not in self._listed and source not in self.unreachable:
            try:
                self._listed[source, page] = listing()
            except NotListedError as error:
                self.refusals.setdefault(source, str(error))
            except UnavailableError as error:
                self._pass_over(source, error)
        return self._listed.get((source, page), [])

    def _pass_over(self, source: str, error: UnavailableError) -> None:
        self.unreachable[source] = " ".join(str(error).split())
        say(f"Passing over {source}, which {self.unreachable[source]}")

    def _local_files(self) -> list[File]:
        wheels = [wheel for folder in self.settings.wheel_folders for wheel in sorted(folder.glob("*.whl"))]
        return [File(wheel.name, str(wheel), 0) for wheel in wheels]


def _folder(variant: str, *, nightly: bool) -> str:
    return f"nightly/{variant}" if nightly else variant
