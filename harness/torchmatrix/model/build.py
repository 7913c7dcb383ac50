"""What a user asks for: a torch build such as `2.6+cpu`, with packages beside it, or an interpreter."""

import re
from dataclasses import dataclass
from typing import Self

from torchmatrix.errors import UsageError

LATEST = "latest"
NIGHTLY = "nightly"

FLAVOR = r"cpu|cuda|cu\d{2,3}|rocm\d{1,2}(?:\.\d{1,2}){1,2}|xpu"
"""A pattern for what follows the `+`."""

_NAME = re.compile(rf"(?:(latest|nightly)|v?(\d{{1,4}}(?:\.\d{{1,4}}){{1,2}}))(?:\+({FLAVOR}))?", re.ASCII)
# Commas part the requirements of a request, and also the extras and the clauses within one.
_PACKAGE = re.compile(r"(?![\s,])(?:\[[^\]]*\]|,(?=\s*[<>=!~])|[^,])+")


def is_cuda_variant(variant: str | None) -> bool:
    return variant is not None and variant.startswith("cu")


def family_of(flavor: str) -> str:
    """Return `cpu`, `cuda`, `rocm` or `xpu`: the flavor without its toolkit's version."""
    return "cuda" if is_cuda_variant(flavor) else flavor.rstrip("0123456789.")


@dataclass(frozen=True)
class Build:
    """What was asked for. What was really imported is a column's business."""

    version: str
    """`2.6`, `2.6.0`, `latest` or `nightly`."""
    variant: str | None = None
    """What follows the `+`: `cpu`, `cuda`, `cu124`, `rocm6.2` or `xpu`."""

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _NAME.fullmatch(text.strip().lower())
        if not found:
            raise UsageError(
                f"{text!r} does not name a torch build; write one such as "
                "2.6, 2.6.0, 2.6+cpu, 2.6.0+cu124, 2.6+cuda, latest or nightly"
            )
        return cls(found[1] or ".".join(str(int(part)) for part in found[2].split(".")), found[3])

    @property
    def numbers(self) -> tuple[int, ...]:
        """Two or three numbers; none for `latest` and `nightly`."""
        return () if self.version in (LATEST, NIGHTLY) else tuple(map(int, self.version.split(".")))

    @property
    def is_cuda(self) -> bool:
        return is_cuda_variant(self.variant)

    def __str__(self) -> str:
        return f"{self.version}+{self.variant}" if self.variant else self.version


@dataclass(frozen=True)
class Request:
    """What a run was asked to measure. Results store it as text, such as `2.6 with timm, einops`."""

    build: Build | None = None
    packages: tuple[str, ...] = ()
    """What `--with` named, without URLs and paths."""
    python: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the stored text. What names no build is an interpreter."""
        name, _, packages = text.partition(" with ")
        if not _NAME.fullmatch(name):
            return cls(python=text)
        return cls(Build.parse(name), tuple(_PACKAGE.findall(packages)))

    @property
    def package_names(self) -> frozenset[str]:
        """The packages without their versions, whether those stand in a specifier or in a file's name."""
        return frozenset(re.split(r"-\d|[\s<>=!~;\[]", text)[0].lower() for text in self.packages)

    def __str__(self) -> str:
        if self.build is None:
            return self.python or ""
        return f"{self.build} with {', '.join(self.packages)}" if self.packages else str(self.build)
