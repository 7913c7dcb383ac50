"""What acquiring a build would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from torchmatrix.console import redact
from torchmatrix.environments import releases
from torchmatrix.environments.entries import Entry
from torchmatrix.environments.machine import Machine
from torchmatrix.environments.offers import Offer
from torchmatrix.environments.sizes import MB, format_size
from torchmatrix.model.build import Build, is_cuda_variant


@dataclass(frozen=True)
class Estimate:
    numpy: str
    """A version, or the specifier that it will meet."""
    download: int | None
    """About how many bytes; None where the index does not say."""


@dataclass(frozen=True)
class Plan:
    asked: Build
    release: str
    build: str
    source: str
    python: str
    numpy: str
    """A version, or the specifier that it will meet."""
    requirements: tuple[str, ...]
    stored: bool
    download: int | None
    """About how many bytes, without `requirements`; None where the index does not say."""

    def __str__(self) -> str:
        if self.stored:
            state = "in the store"
        elif self.download is None:
            state = "would download an unknown amount"
        else:
            state = f"would download about {format_size(self.download)}"
        added = redact(f", then add {', '.join(self.requirements)}") if self.requirements else ""
        return (
            f"{self.asked}: torch {self.release}+{self.build} from {self.source}, "
            f"Python {self.python}, NumPy {self.numpy}: {state}{added}"
        )


def plan_stored(asked: Build, entry: Entry, requirements: Sequence[str]) -> Plan:
    found = (entry.release, entry.build, entry.source, entry.python, entry.numpy)
    return Plan(asked, *found, tuple(requirements), stored=True, download=0)


def plan_install(asked: Build, offer: Offer, estimate: Estimate, requirements: Sequence[str]) -> Plan:
    found = (offer.version, offer.variant, offer.source, offer.python, estimate.numpy)
    return Plan(asked, *found, tuple(requirements), stored=False, download=estimate.download)


def estimate_wheel(offer: Offer, wheel_size: int | None, machine: Machine) -> Estimate:
    numpy = releases.installed_beside(offer.release, machine, None)["numpy"] or "newest"
    return Estimate(numpy, None if wheel_size is None else wheel_size + _beside_the_wheel(offer, machine))


def _beside_the_wheel(offer: Offer, machine: Machine) -> int:
    """An estimate: an index need not serve a wheel's requirements apart from the wheel."""
    is_split = offer.release >= ((1, 13) if offer.file and "+" not in offer.file.name else (2, 2))
    if not (machine.system == "linux" and is_cuda_variant(offer.variant) and is_split):
        return 60 * MB
    return (900 if offer.release < (2, 0) else 2000 if offer.release < (2, 7) else 2600) * MB
