"""What an interpreter already has, and the stand-ins by which a resolution leaves that alone."""

import json
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from email.message import Message
from importlib.metadata import distributions
from pathlib import Path
from typing import Self

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from torchmatrix.environments.entries import StoredEnvironment
from torchmatrix.environments.install import run_script
from torchmatrix.environments.offers import HostPlatform, bounds
from torchmatrix.model.build import Environment
from torchmatrix.model.releases import Release, public_version, release_of

_NO_TORCH = "torch could not be imported"


@dataclass(frozen=True)
class InstalledPackages:
    """What an environment already has, which a resolution for `--with` must leave alone."""

    torch: str
    """The release as libraries know it. conda-forge's metadata says 2.0.0.post104 or 1.13.1a0 instead."""
    installed: dict[str, Version]
    constraints: list[str]

    @classmethod
    def of_stored(cls, entry: StoredEnvironment, machine: HostPlatform) -> Self:
        """Read the packages' metadata, without starting the environment's Python."""
        folders = [*entry.folder.glob("lib/python3.*/site-packages"), entry.folder / "Lib" / "site-packages"]
        installed, torch_requires = _read(map(str, folders))
        version = installed.pop("torch", None)
        local = f"+{version.local}" if version and version.local == entry.offer.flavor else ""
        limits = bounds(entry.offer.release, machine)
        limits |= {"numpy": f"=={entry.numpy}"} if entry.numpy_pinned else {}
        return cls(entry.release + local, installed, _constraints(limits, torch_requires, installed))

    @classmethod
    def of_local(cls, environment: Environment, machine: HostPlatform) -> Self:
        """Read what an interpreter of the user's finds on its path. Raises UnavailableError."""
        script = "import json, sys; print(); print(json.dumps(sys.path[1:]))"
        installed, torch_requires = _read(
            json.loads(run_script(environment, script, "Python does not start"))
        )
        if not (version := installed.pop("torch", None)):
            version = Version(run_script(environment, "import torch; print(torch.__version__)", _NO_TORCH))
        limits = bounds(release_of(str(version)), machine)
        return cls(public_version(str(version)), installed, _constraints(limits, torch_requires, installed))

    @property
    def release(self) -> Release:
        return release_of(self.torch)

    def meets(self, text: str) -> bool:
        """Tell whether a plain requirement is installed in a version that it takes."""
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            return False
        if requirement.extras or requirement.url:
            return False
        version = self.installed.get(canonicalize_name(requirement.name))
        return version is not None and requirement.specifier.contains(version, True)

    def lacks(self, pin: str) -> bool:
        """Return whether the overlay must supply this pinned requirement."""
        name, _, version = pin.partition("==")
        return " @ " in pin or self.installed.get(name) != Version(version.split()[0])


def _read(folders: Iterable[str]) -> tuple[dict[str, Version], list[str]]:
    installed: dict[str, Version] = {}
    torch_requires: list[str] = []
    for distribution in distributions(path=list(folders)):
        try:
            metadata = distribution.metadata
            name, version = str(canonicalize_name(metadata["Name"])), Version(metadata["Version"])
        except (InvalidVersion, AttributeError, KeyError, TypeError):
            continue
        if name == "torch" and name not in installed:
            torch_requires = distribution.requires or []
        installed.setdefault(name, version)
    return installed, torch_requires


def _constraints(limits: dict[str, str], requires: list[str], installed: dict[str, Version]) -> list[str]:
    """Add those of torch's own requirements that the environment meets; conda-forge overrules some."""
    met = [name + specifier for name, specifier in limits.items()]
    for text in requires:
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            continue
        version = installed.get(canonicalize_name(requirement.name))
        optional = "extra" in str(requirement.marker)
        if (
            version
            and requirement.specifier
            and not optional
            and requirement.specifier.contains(version, True)
        ):
            met.append(f"{requirement.name}{requirement.specifier}")
    return met


@dataclass(frozen=True)
class StandIn:
    """An empty wheel that takes a package's place in a resolution, since the real one comes another way."""

    name: str
    version: str
    requires: tuple[str, ...] = ()
    provides: tuple[str, ...] = ()
    """Its extras."""
    python: str = ""

    def write(self, folder: Path, extras: str = "") -> str:
        """Write the wheel, and return a requirement to resolve it by."""
        metadata = Message()
        fields = {
            "Metadata-Version": ["2.1"],
            "Name": [self.name],
            "Version": [self.version],
            "Requires-Python": [self.python] if self.python else [],
            "Requires-Dist": list(self.requires),
            "Provides-Extra": list(self.provides),
        }
        for key, values in fields.items():
            for value in values:
                metadata[key] = value
        stem = f"{self.name.replace('-', '_')}-{self.version}"
        wheel = folder / f"{stem}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(f"{stem}.dist-info/METADATA", metadata.as_string())
            archive.writestr(
                f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
            )
        return f"{self.name}{extras} @ {wheel.as_uri()}"
