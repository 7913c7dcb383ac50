"""Making one environment from an offer: an interpreter, torch, NumPy, and then the check."""

import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from torchmatrix.console import say
from torchmatrix.environments import releases
from torchmatrix.environments.budget import CONDA_GROWTH, NoRoomError, Room, space_for_wheels
from torchmatrix.environments.check import check
from torchmatrix.environments.entries import Entry, interpreter_in, read_entry, remove_folder, write_entry
from torchmatrix.environments.layout import Layout
from torchmatrix.environments.offers import File, Offer
from torchmatrix.environments.progress import step
from torchmatrix.environments.settings import WHEELS
from torchmatrix.environments.sizes import GB, MB
from torchmatrix.environments.sources import Sources
from torchmatrix.environments.uv import Uv
from torchmatrix.environments.variables import stored_environment
from torchmatrix.errors import UnavailableError
from torchmatrix.model.releases import dotted

if TYPE_CHECKING:
    from torchmatrix.environments.conda import Records


class Installer:
    def __init__(self, sources: Sources, room: Room, uv: Uv, offer: Offer, numpy: str | None) -> None:
        self._sources = sources
        self._layout = Layout(sources.settings.home)
        self._room = room
        self._uv = uv
        self._offer = offer
        self._numpy = numpy
        self._name = f"torch {offer.version}+{offer.variant}"

    def install(self, prefix: Path) -> Entry:
        """Ends with a manifest in `prefix`, or with no `prefix` at all."""
        offer = self._offer
        try:
            if offer.file is None:
                records = self._sources.channel.solve_torch(offer, self._numpy)
                self._install_records(records, prefix, f"Installing {offer}")
            else:
                self._install_wheel(offer.file, prefix)
            with step(f"Checking {self._name}"):
                found = check(stored_environment(prefix, offer, self._sources.machine), prefix, offer)
            write_entry(
                prefix,
                offer,
                build=found.build,
                python=found.python,
                numpy=found.numpy,
                numpy_pinned=self._numpy is not None,
            )
            entry = read_entry(prefix)
            if entry is None:
                raise UnavailableError(f"{prefix} was removed during the install")
            return entry
        except BaseException:
            remove_folder(prefix)
            raise
        finally:
            remove_folder(self._layout.scratch)

    def _install_records(self, records: "Records", prefix: Path, title: str) -> None:
        from torchmatrix.environments.conda import download_size

        size = download_size(records)
        self._room.reserve(size * CONDA_GROWTH, self._name)
        with step(title, size) as advance:
            self._sources.channel.install(records, prefix, self._layout.conda_cache, advance)

    def _install_python(self, prefix: Path) -> None:
        """The running Python if it will do; else conda-forge's, which go back to 3.7; else any of uv's."""
        python = self._offer.python
        if python == dotted(sys.version_info[:2]):
            self._uv.create_venv(sys.executable, prefix)
            return
        try:
            records = self._sources.channel.solve_python(python)
            self._install_records(records, prefix, f"Installing Python {python} from conda-forge")
        except NoRoomError:
            raise
        except UnavailableError as error:
            say(f"Asking uv for Python {python}, since {error}")
            remove_folder(prefix)
            self._room.reserve(300 * MB, f"Python {python}")
            self._uv.create_venv(python, prefix)

    def _install_wheel(self, file: File, prefix: Path) -> None:
        offer = self._offer
        self._install_python(prefix)
        python = interpreter_in(prefix)
        wheel = Path(file.location) if offer.source == WHEELS else self._download(file)
        unpacked = _unpacked_size(wheel)
        beside = releases.installed_beside(offer.release, self._sources.machine, self._numpy)
        resolution = self._uv.resolve(
            python,
            [f"torch @ {wheel.as_uri()}", *(name + specifier for name, specifier in beside.items())],
            pages=self._sources.companion_pages(offer, libraries=False),
            options=["--only-binary", "numpy"],
        )
        sizes = self._uv.download_sizes(python, resolution)
        self._room.reserve(unpacked + space_for_wheels(sizes.values()), self._name)
        with step(f"Installing {self._name} and its dependencies", sum(sizes.values())) as advance:
            self._uv.install(python, resolution, sizes, advance)

    def _download(self, file: File) -> Path:
        index = self._sources.index(self._offer.source)
        file = replace(file, size=index.size(file))
        size = file.size or (GB // 4 if self._offer.variant == "cpu" else 4 * GB)
        self._room.reserve(2 * size, self._name)  # for the wheel, and the least that it unpacks to
        self._layout.scratch.mkdir(parents=True, exist_ok=True)
        wheel = self._layout.scratch / Path(file.name).name
        with step(f"Downloading {self._offer}", file.size) as advance:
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
