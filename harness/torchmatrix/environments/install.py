"""Installing one environment: what it would take, the steps, and the check that ends them."""

import json
import subprocess
import sys
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from torchmatrix.console import redact, say
from torchmatrix.environments.budget import CONDA_GROWTH, DiskBudget, space_for_wheels
from torchmatrix.environments.disk import GB, MB, StoreLayout, format_size
from torchmatrix.environments.entries import (
    StoredEnvironment,
    interpreter_in,
    read_entry,
    remove_folder,
    write_entry,
)
from torchmatrix.environments.offers import HostPlatform, Offer, installed_beside
from torchmatrix.environments.steps import NoRoomError, started, step
from torchmatrix.environments.uv import Uv
from torchmatrix.environments.variables import process_variables, stored_environment
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Build, Environment, is_cuda_flavor
from torchmatrix.model.releases import dotted, release_of

if TYPE_CHECKING:
    from torchmatrix.environments.conda import Channel, Records
    from torchmatrix.environments.wheel_index import WheelIndex

_SECONDS = 600

# Runs on Python 3.7 and torch 1.0. Making an optimizer compiles the modules that torch imports late.
_SCRIPT = """
import json, platform
import numpy, torch
assert torch.from_numpy(numpy.ones(2)).numpy().tolist() == [1, 1], "the NumPy bridge gave a wrong value"
try:
    torch.optim.SGD([torch.ones(1, requires_grad=True)], lr=1)
except Exception:
    pass
toolkits = {name: getattr(torch.version, name, None) for name in ("cuda", "hip", "xpu")}
facts = [torch.__file__, torch.__version__, toolkits, platform.python_version(), numpy.__version__]
print("\\n" + json.dumps(facts))
"""


@dataclass(frozen=True)
class CheckResult:
    """The build and the versions that a new environment reported."""

    build: str
    python: str
    numpy: str


def check(environment: Environment, prefix: Path, offer: Offer) -> CheckResult:
    """Import torch, pass an array to NumPy and back, and compare the version and flavor with `offer`."""
    file, version, toolkits, python, numpy = json.loads(
        run_script(environment, _SCRIPT, "torch does not work")
    )
    if not Path(file).is_relative_to(prefix) or Path(file).is_relative_to(prefix / "overlays"):
        raise UnavailableError(f"another torch, {file}, is imported instead of the environment's own")
    build = _build(toolkits, offer.flavor)
    is_as_offered = is_cuda_flavor(build) if offer.flavor == "cuda" else build == offer.flavor
    if release_of(version) != offer.release or not is_as_offered:
        raise UnavailableError(
            f"what was offered as {offer.version}+{offer.flavor} turned out to be {version}, a {build} build"
        )
    return CheckResult(build, python, numpy)


def run_script(environment: Environment, script: str, problem: str) -> str:
    """Run `script`, and return the last line that it prints."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": None, "PYTHONPYCACHEPREFIX": None, "PYTHONWARNINGS": None}
    try:
        with started(
            [environment.python, "-c", script],
            cwd=Path(environment.python).parent,
            env=process_variables({**environment.variables, **bytecode, "PYTHONIOENCODING": "utf-8"}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            stdout, stderr = process.communicate(timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise UnavailableError(f"{problem}: no answer in {_SECONDS} seconds") from None
    if process.returncode or not stdout.strip():
        last_lines = stderr.strip().splitlines()[-3:] or [f"Python ended with status {process.returncode}"]
        raise UnavailableError(f"{problem}: " + "\n".join(last_lines))
    return stdout.strip().splitlines()[-1]


def _build(toolkits: dict[str, str | None], offered: str) -> str:
    if cuda := toolkits["cuda"]:
        return "cu" + "".join(cuda.split(".")[:2])
    if toolkits["hip"]:  # HIP's version is not always ROCm's
        return offered if offered.startswith("rocm") else "rocm"
    return "xpu" if toolkits["xpu"] else "cpu"


@dataclass(frozen=True)
class Installer:
    """The steps from which a source builds one environment in `prefix`."""

    layout: StoreLayout
    machine: HostPlatform
    budget: DiskBudget
    uv: Uv
    offer: Offer
    numpy: str | None
    prefix: Path

    @property
    def _name(self) -> str:
        return f"torch {self.offer.version}+{self.offer.flavor}"

    def run(self, install: Callable[[Offer, "Installer"], None]) -> StoredEnvironment:
        """Call a source's `install`, check the result and write the manifest. On failure, leave nothing."""
        offer, prefix = self.offer, self.prefix
        try:
            install(offer, self)
            with step(f"Checking {self._name}"):
                checked = check(stored_environment(prefix, offer, self.machine), prefix, offer)
            write_entry(
                prefix,
                offer,
                build=checked.build,
                python=checked.python,
                numpy=checked.numpy,
                numpy_pinned=self.numpy is not None,
            )
            entry = read_entry(prefix)
            if entry is None:
                raise UnavailableError(f"{prefix} was removed during the install")
            return entry
        except BaseException:
            remove_folder(prefix)
            raise
        finally:
            remove_folder(self.layout.scratch)

    def install_records(self, channel: "Channel", records: "Records", title: str) -> None:
        """Install the conda packages of a solve."""
        from torchmatrix.environments.conda import download_size

        size = download_size(records)
        self.budget.reserve(size * CONDA_GROWTH, self._name)
        with step(title, size) as advance:
            channel.install(records, self.prefix, self.layout.conda_cache, advance)

    def install_python(self, channel: "Channel") -> None:
        """Use the running Python if it fits; else conda-forge's, which go back to 3.7; else uv's."""
        python, prefix = self.offer.python, self.prefix
        if python == dotted(sys.version_info[:2]):
            self.uv.create_venv(sys.executable, prefix)
            return
        try:
            records = channel.solve_python(python)
            self.install_records(channel, records, f"Installing Python {python} from conda-forge")
        except NoRoomError:
            raise
        except UnavailableError as error:
            say(f"Asking uv for Python {python}, since {error}")
            remove_folder(prefix)
            self.budget.reserve(300 * MB, f"Python {python}")
            self.uv.create_venv(python, prefix)

    def install_wheel(self, wheel: Path, pages: Sequence[str] = ()) -> None:
        """Install a torch wheel and its dependencies, which come from PyPI or from `pages`."""
        offer, python = self.offer, interpreter_in(self.prefix)
        unpacked = _unpacked_size(wheel)
        beside = installed_beside(offer.release, self.machine, self.numpy)
        resolution = self.uv.resolve(
            python,
            [f"torch @ {wheel.as_uri()}", *(name + specifier for name, specifier in beside.items())],
            pages=pages,
            options=["--only-binary", "numpy"],
        )
        sizes = self.uv.download_sizes(python, resolution)
        self.budget.reserve(unpacked + space_for_wheels(sizes.values()), self._name)
        with step(f"Installing {self._name} and its dependencies", sum(sizes.values())) as advance:
            self.uv.install(python, resolution, sizes, advance)

    def download(self, index: "WheelIndex") -> Path:
        """Download the offer's wheel into the scratch directory."""
        file = replace(self.offer.wheel, size=index.size(self.offer.wheel))
        size = file.size or (GB // 4 if self.offer.flavor == "cpu" else 4 * GB)
        self.budget.reserve(2 * size, self._name)  # for the wheel, and the least that it unpacks to
        self.layout.scratch.mkdir(parents=True, exist_ok=True)
        wheel = self.layout.scratch / Path(file.name).name
        with step(f"Downloading {self.offer}", file.size) as advance:
            index.download(file, wheel, advance)
        return wheel


def _unpacked_size(wheel: Path) -> int:
    """Return a wheel's installed size, with a spare block for each file and with room for bytecode."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        raise UnavailableError(f"{wheel.name} is damaged: it is not a whole zip file") from None
    return sum(
        (member.file_size + 4096) * (2 if member.filename.endswith(".py") else 1) for member in members
    )


@dataclass(frozen=True)
class Estimate:
    """What a source expects an install to take."""

    numpy: str
    """A version, or the specifier that it will meet."""
    download: int | None
    """About how many bytes; None where the index does not say."""


@dataclass(frozen=True)
class InstallPlan:
    """What acquiring a build would do, as `--dry-run` shows it."""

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


def plan_stored(asked: Build, entry: StoredEnvironment, requirements: Sequence[str]) -> InstallPlan:
    """Return the plan for a build that is already in the store."""
    columns = (entry.release, entry.build, entry.source, entry.python, entry.numpy)
    return InstallPlan(asked, *columns, tuple(requirements), stored=True, download=0)


def plan_install(asked: Build, offer: Offer, estimate: Estimate, requirements: Sequence[str]) -> InstallPlan:
    """Return the plan for a build that must be installed."""
    columns = (offer.version, offer.flavor, offer.source, offer.python, estimate.numpy)
    return InstallPlan(asked, *columns, tuple(requirements), stored=False, download=estimate.download)


def estimate_wheel(offer: Offer, wheel_size: int | None, machine: HostPlatform) -> Estimate:
    """Estimate the install of a torch wheel with its dependencies."""
    numpy = installed_beside(offer.release, machine, None)["numpy"] or "newest"
    return Estimate(numpy, None if wheel_size is None else wheel_size + _beside_the_wheel(offer, machine))


def _beside_the_wheel(offer: Offer, machine: HostPlatform) -> int:
    """Guess the size of a wheel's dependencies, which an index need not list apart from the wheel."""
    is_split = offer.release >= ((1, 13) if offer.file and "+" not in offer.file.name else (2, 2))
    if not (machine.system == "linux" and is_cuda_flavor(offer.flavor) and is_split):
        return 60 * MB
    return (900 if offer.release < (2, 0) else 2000 if offer.release < (2, 7) else 2600) * MB
