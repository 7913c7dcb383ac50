"""Making one environment from an offer: an interpreter, torch, NumPy, and then the check."""

import sys
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from torchmatrix.console import say
from torchmatrix.environments import releases
from torchmatrix.environments.budget import CONDA_GROWTH, NoRoomError, Room, space_for_wheels
from torchmatrix.environments.check import check
from torchmatrix.environments.entries import Entry, interpreter_in, read_entry, remove_folder, write_entry
from torchmatrix.environments.layout import Layout
from torchmatrix.environments.machine import Machine
from torchmatrix.environments.offers import Offer
from torchmatrix.environments.progress import step
from torchmatrix.environments.sizes import GB, MB
from torchmatrix.environments.uv import Uv
from torchmatrix.environments.variables import stored_environment
from torchmatrix.errors import UnavailableError
from torchmatrix.model.releases import dotted

if TYPE_CHECKING:
    from torchmatrix.environments.conda import Channel, Records
    from torchmatrix.environments.wheel_index import WheelIndex


@dataclass(frozen=True)
class Installer:
    """The steps from which a source builds one environment in `prefix`."""

    layout: Layout
    machine: Machine
    room: Room
    uv: Uv
    offer: Offer
    numpy: str | None
    prefix: Path

    @property
    def _name(self) -> str:
        return f"torch {self.offer.version}+{self.offer.variant}"

    def run(self, install: Callable[[Offer, "Installer"], None]) -> Entry:
        """Call a source's `install`, check the result and write the manifest. On failure, leave nothing."""
        offer, prefix = self.offer, self.prefix
        try:
            install(offer, self)
            with step(f"Checking {self._name}"):
                found = check(stored_environment(prefix, offer, self.machine), prefix, offer)
            write_entry(
                prefix,
                offer,
                build=found.build,
                python=found.python,
                numpy=found.numpy,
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
        self.room.reserve(size * CONDA_GROWTH, self._name)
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
            self.room.reserve(300 * MB, f"Python {python}")
            self.uv.create_venv(python, prefix)

    def install_wheel(self, wheel: Path, pages: Sequence[str] = ()) -> None:
        """Install a torch wheel and its dependencies, which come from PyPI or from `pages`."""
        offer, python = self.offer, interpreter_in(self.prefix)
        unpacked = _unpacked_size(wheel)
        beside = releases.installed_beside(offer.release, self.machine, self.numpy)
        resolution = self.uv.resolve(
            python,
            [f"torch @ {wheel.as_uri()}", *(name + specifier for name, specifier in beside.items())],
            pages=pages,
            options=["--only-binary", "numpy"],
        )
        sizes = self.uv.download_sizes(python, resolution)
        self.room.reserve(unpacked + space_for_wheels(sizes.values()), self._name)
        with step(f"Installing {self._name} and its dependencies", sum(sizes.values())) as advance:
            self.uv.install(python, resolution, sizes, advance)

    def download(self, index: "WheelIndex") -> Path:
        """Download the offer's wheel into the scratch directory."""
        file = replace(self.offer.wheel, size=index.size(self.offer.wheel))
        size = file.size or (GB // 4 if self.offer.variant == "cpu" else 4 * GB)
        self.room.reserve(2 * size, self._name)  # for the wheel, and the least that it unpacks to
        self.layout.scratch.mkdir(parents=True, exist_ok=True)
        wheel = self.layout.scratch / Path(file.name).name
        with step(f"Downloading {self.offer}", file.size) as advance:
            index.download(file, wheel, advance)
        return wheel


def _unpacked_size(wheel: Path) -> int:
    """With a block to spare for each file, and with bytecode as large again as the source."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        raise UnavailableError(f"{wheel.name} is damaged: it is not a whole zip file") from None
    return sum(
        (member.file_size + 4096) * (2 if member.filename.endswith(".py") else 1) for member in members
    )
