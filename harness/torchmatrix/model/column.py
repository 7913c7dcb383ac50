"""A column: one torch on one device, labelled by what was really imported."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

from torchmatrix.model.fields import DEVICES
from torchmatrix.model.observation import Warned
from torchmatrix.model.releases import Release, is_prerelease, release_of
from torchmatrix.model.rule import Situation


@dataclass(frozen=True)
class Column:
    """Where nothing could be imported, the column is a gap: it has only `device` and `request`."""

    device: str
    torch: str | None = None
    build: str | None = None
    python: str | None = None
    source: str | None = None
    platform: str | None = None
    numpy: str | None = None
    packages: dict[str, str] = field(default_factory=dict)
    gpu: str | None = None
    request: str | None = None
    """For a gap, what was asked for."""
    import_warnings: tuple[Warned, ...] = field(default=(), compare=False)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def is_gap(self) -> bool:
        return self.torch is None

    @property
    def is_prerelease(self) -> bool:
        return self.torch is not None and is_prerelease(self.torch)

    @cached_property
    def situation(self) -> Situation:
        if self.torch is None or self.python is None or self.platform is None:
            raise ValueError(f"the column {self.label} was not measured")
        numpy = release_of(self.numpy) if self.numpy else None
        return Situation(release_of(self.torch), release_of(self.python), numpy, self.device, self.platform)

    @cached_property
    def label(self) -> str:
        """For people, such as `2.6.0+cu124 on cpu`. Two columns may share one: see `distinct_labels`."""
        if self.is_gap:
            return f"{self.request} on {self.device} (not run)"
        return f"{self.torch}+{self.build} on {self.device}"

    @cached_property
    def name(self) -> str:
        """Differs wherever anything about the column does, and is safe as a file name."""
        identity = json.dumps(asdict(replace(self, import_warnings=())), sort_keys=True)
        digest = hashlib.sha256(identity.encode()).hexdigest()[:8]
        subject = f"not-run-{self.request}" if self.is_gap else f"{self.torch}+{self.build}"
        readable = re.sub(r"[^A-Za-z0-9.+]+", "-", f"{subject[:60]}-{self.device}")
        return f"{readable}-{digest}"

    @cached_property
    def order(self) -> tuple[bool, Release, bool, str, str, int, str]:
        """Sorts by release, a nightly before its release, CPU first, and gaps last."""
        release = release_of(self.torch) if self.torch else (0, 0, 0)
        device = DEVICES.index(self.device) if self.device in DEVICES else len(DEVICES)
        return (
            self.is_gap,
            release,
            not self.is_prerelease,
            self.torch or "",
            self.build or "",
            device,
            self.name,
        )


def distinct_labels(columns: list[Column]) -> dict[Column, str]:
    """Each column's label, followed by what tells it from others that have the same."""
    labels = {}
    for column in columns:
        twins = [other for other in columns if other.label == column.label]
        keys = [
            key
            for key in ("python", "numpy", "source", "platform", "gpu")
            if len({getattr(twin, key) for twin in twins}) > 1
        ]
        details = [f"{key} {getattr(column, key)}" for key in keys]
        if len({tuple(getattr(twin, key) for key in keys) for twin in twins}) < len(twins):
            details.append(f"packages {column.name[-8:]}")
        labels[column] = column.label + (f" ({', '.join(details)})" if details else "")
    return labels
