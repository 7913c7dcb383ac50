"""torchvision and torchaudio, which are compiled against one build of torch and work with no other."""

from collections.abc import Callable, Collection
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from torchmatrix.environments.budget import CONDA_GROWTH
from torchmatrix.environments.entries import StoredEnvironment
from torchmatrix.environments.install import run_script
from torchmatrix.environments.installed import StandIn
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.steps import step
from torchmatrix.errors import UnavailableError
from torchmatrix.files import write_atomically
from torchmatrix.model.build import COMPANIONS, Environment
from torchmatrix.model.releases import Release

_PREFIX = "conda"
# torchvision imports without its operators, and fails only at the first use of one.
_CHECK = """
import {name}
getattr(getattr({name}, "extension", None), "_assert_has_ops", int)()
print("imported")
"""


class OtherPythonError(UnavailableError):
    """conda-forge has the companion for this release, but not for the environment's Python."""

    def __init__(self, title: str, python: str) -> None:
        super().__init__(
            f"conda-forge has the {title} for this torch only on other Pythons, such as {python}"
        )
        self.python = python


def matching(name: str, release: Release) -> str:
    """Return the specifier of the versions that go with a torch.

    After 2.10 one version serves several releases, so its own metadata has to decide.
    """
    major, minor, _ = release
    if (major, minor) > (2, 10):
        return ">=0.26" if name == "torchvision" else ">=2.11"
    if name == "torchvision":
        return f"==0.{minor + (15 if major == 2 else 1)}.*" if release >= (1, 1) else "<0.3"
    return f"==2.{minor}.*" if major == 2 else f"==0.{minor}.*"


def for_any_torch(text: str) -> str:
    """Take the versions off a requirement of torch or a companion, since the build decides those."""
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        return text
    name = canonicalize_name(requirement.name)
    if name not in ("torch", *COMPANIONS):
        return text
    return f"{name}; {requirement.marker}" if requirement.marker else name


def install_from_conda(
    names: Collection[str],
    entry: StoredEnvironment,
    sources: Sources,
    overlay: Path,
    cache: Path,
    reserve: Callable[[int, str], None],
) -> list[StandIn]:
    """Install conda-forge's builds into an overlay. Their stand-ins require the Python packages they need."""
    from torchmatrix.environments.conda import download_size

    title, prefix = " and ".join(sorted(names)), overlay / _PREFIX
    specs = {name: matching(name, entry.offer.release) for name in names}
    pythons = set.intersection(*(sources.channel.pythons_of(*spec) for spec in specs.items()))
    if pythons and entry.offer.python not in pythons:
        raise OtherPythonError(title, max(pythons, key=Version))
    try:
        records = sources.channel.solve_beside(entry.folder, specs)
    except UnavailableError as error:
        raise UnavailableError(
            f"{title} must come from conda-forge, as {entry} did, and no CPU build there matches it; "
            f"take the release from another source, as with --torch {entry.release}+cuda. {error}"
        ) from None
    size = download_size(records)
    reserve(size * CONDA_GROWTH, title)
    with step(f"Installing {title} from conda-forge", size) as advance:
        sources.channel.install(records, prefix, cache, advance)
    folders = [*prefix.glob("lib/python3.*/site-packages"), *prefix.glob("Lib/site-packages")]
    write_atomically(overlay / "conda.pth", "".join(f"{path.relative_to(overlay)}\n" for path in folders))
    requires = {each.name: each.requires or [] for each in distributions(path=list(map(str, folders)))}
    return [
        StandIn(name, str(record.version), tuple(map(for_any_torch, requires.get(name, ()))))
        for record in records
        if (name := record.name.normalized) in names
    ]


def companions_in(overlay: Path) -> list[str]:
    """Return those that an overlay holds, from whichever source."""
    places = ("", f"{_PREFIX}/lib/python3.*/site-packages/", f"{_PREFIX}/Lib/site-packages/")
    return [name for name in COMPANIONS if any(any(overlay.glob(f"{at}{name}-*-info")) for at in places)]


def check_companion(name: str, environment: Environment, beside: str) -> None:
    """Raise UnavailableError unless its compiled part loads."""
    run_script(
        environment, _CHECK.format(name=name), f"the {name} that could be had does not work with {beside}"
    )
