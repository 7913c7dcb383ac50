"""conda-forge, through py-rattler: its CPU builds of torch, and its Pythons."""

import asyncio
import base64
import re
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import rattler
from rattler.networking import AddHeadersMiddleware, AuthenticationMiddleware, RetryMiddleware

from torchmatrix.console import log, redact
from torchmatrix.environments.offers import HostPlatform, Offer, installed_beside
from torchmatrix.environments.settings import CONDA_FORGE, split_login
from torchmatrix.environments.steps import Advance, stopped_by
from torchmatrix.errors import UnavailableError
from torchmatrix.model.releases import dotted, release_of

T = TypeVar("T")
Records = list[rattler.RepoDataRecord]

_THE_ENVIRONMENTS_OWN = ("python", "python_abi", "libtorch")
_CPU_BUILD = re.compile(r"(cpu(?:_mkl|_generic)?_)py3(\d+)(?:_?h|_)")


def conda_offer(version: str, build_string: str) -> Offer | None:
    """Return the offer for a conda package of pytorch, or None unless it is a final CPU build."""
    match = _CPU_BUILD.match(build_string)
    if not match or not re.fullmatch(r"\d+\.\d+\.\d+", version):
        return None
    return Offer(CONDA_FORGE, version, "cpu", f"3.{match[2]}", conda_build=f"{match[1]}py*")


class Channel:
    """A client for conda-forge or a mirror of it. Its methods raise UnavailableError."""

    def __init__(self, url: str, repodata_cache: Path, machine: HostPlatform) -> None:
        self._url, login = split_login(url)
        self._machine = machine
        self._client = _client(self._url, login)
        self._gateway = rattler.Gateway(cache_dir=repodata_cache, client=self._client)

    def offers(self) -> list[Offer]:
        """Return the CPU builds of torch that the channel has for this platform."""
        log(f"listing pytorch in {self._url}")
        subdir = rattler.Subdir(self._machine.conda_subdir)
        query = self._gateway.query([self._url], [subdir], ["pytorch"], recursive=False)
        records = [record for per_subdir in _finish(query, "cannot be reached") for record in per_subdir]
        return [offer for record in records if (offer := conda_offer(str(record.version), str(record.build)))]

    def solve_torch(self, offer: Offer, numpy: str | None) -> Records:
        """Return the packages of an environment with `offer`. `numpy` pins NumPy's version."""
        beside = installed_beside(offer.release, self._machine, numpy)
        specs = [f"pytorch =={offer.version} {offer.conda_build}", f"python {offer.python}.*"]
        specs += [f"{name} {specifier}".strip() for name, specifier in beside.items()]
        # Before 2.4 libtorch needs iJIT_NotifyEvent, which MKL 2024.1 dropped.
        return self._solve(specs, ["mkl <2024.1"] if offer.release < (2, 4) else [])

    def solve_python(self, python: str) -> Records:
        """Return the packages of an environment with only that minor version of Python."""
        return self._solve([f"python {python}.*"], [])

    def pythons_of(self, name: str, specifier: str) -> set[str]:
        """Return the Pythons, such as `3.10`, for which a package has a CPU build."""
        subdir = rattler.Subdir(self._machine.conda_subdir)
        query = self._gateway.query([self._url], [subdir], [_cpu_spec(name, specifier)], recursive=False)
        builds = (str(record.build) for records in _finish(query, "cannot be reached") for record in records)
        return {f"3.{match[2]}" for match in map(_CPU_BUILD.match, builds) if match}

    def solve_beside(self, prefix: Path, specifiers: Mapping[str, str]) -> Records:
        """Return CPU builds of packages that suit an environment's torch, with the C libraries they load."""
        installed = [rattler.PrefixRecord.from_path(path) for path in prefix.glob("conda-meta/*.json")]
        held = [record for record in installed if record.name.normalized in ("python", "pytorch", "numpy")]
        specs = [
            f"{record.name.normalized} {dotted(release_of(str(record.version))[:2])}.*" for record in held
        ]
        specs += [f"pytorch =={r.version} {r.build}" for r in held if r.name.normalized == "pytorch"]
        specs += [_cpu_spec(name, specifier) for name, specifier in specifiers.items()]
        solved = {record.name.normalized: record for record in self._solve(specs, [], installed)}

        def needs(name: str) -> list[str]:
            return [text.split()[0] for text in solved[name].depends]

        chosen = list(specifiers)
        for name in chosen:
            chosen += [
                other
                for other in dict.fromkeys(needs(name))
                if other in solved
                and other not in (*chosen, *_THE_ENVIRONMENTS_OWN)
                and "python" not in needs(other)
            ]
        return [solved[name] for name in chosen]

    def install(self, records: Records, prefix: Path, cache: Path, advance: Advance) -> None:
        """Download packages into `cache`, and link them into `prefix`."""
        log(f"installing {len(records)} conda packages into {prefix}")
        work = rattler.install(
            records,
            prefix,
            cache_dir=cache,
            execute_link_scripts=False,
            client=self._client,
            reporter=_Reporter(records, advance),  # type: ignore[abstract]  # the rest do nothing by default
        )
        _finish(work, "the install failed")
        if redact(self._url) != self._url:  # a token in the path is saved with every package
            for record in prefix.glob("conda-meta/*.json"):
                record.write_text(redact(record.read_text("utf-8")), "utf-8")

    def _solve(
        self,
        specs: Sequence[str],
        constraints: Sequence[str],
        preferred: Sequence[rattler.RepoDataRecord] = (),
    ) -> Records:
        log(f"solving {', '.join([*specs, *constraints])} in {self._url}")
        work = rattler.solve(
            [self._url],
            specs,
            gateway=self._gateway,
            constraints=constraints,
            locked_packages=preferred,
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        return _finish(work, f"conda-forge cannot supply {', '.join(specs)}")


def _cpu_spec(name: str, specifier: str) -> str:
    return f"{name} {specifier.removeprefix('==')} cpu*"


def download_size(records: Records) -> int:
    """Return the packages' total size in bytes."""
    return sum(record.size or 0 for record in records)


def _client(url: str, login: tuple[str, str] | None) -> rattler.Client:
    """Return a client that sends the login in a header, because rattler saves every URL that it is given."""
    if login is None:
        return rattler.Client([RetryMiddleware(2), AuthenticationMiddleware()])
    header = {"Authorization": "Basic " + base64.b64encode(":".join(login).encode()).decode()}
    own_host = urlsplit(url).hostname
    sign = AddHeadersMiddleware(lambda host, _path: header if host == own_host else None)
    return rattler.Client([RetryMiddleware(2), sign])


def _finish(work: Coroutine[Any, Any, T], problem: str) -> T:
    try:
        if not _in_event_loop():
            return asyncio.run(_cancellable(work))
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, work).result()
    except Exception as error:  # rattler's exceptions have no common base
        raise UnavailableError(redact(f"{problem} ({str(error).strip()})")) from None


async def _cancellable(work: Coroutine[Any, Any, T]) -> T:
    task = asyncio.ensure_future(work)

    def cancel() -> None:
        with suppress(RuntimeError):  # the loop has just closed
            task.get_loop().call_soon_threadsafe(task.cancel)

    with stopped_by(cancel):
        return await task


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


class _Reporter(rattler.InstallerReporter):
    """Counts a package's bytes as they arrive, or all at once if it was cached."""

    def __init__(self, records: Records, advance: Advance) -> None:
        self._sizes = {record.name.normalized: record.size or 0 for record in records}
        self._names: dict[int, str] = {}
        self._done: dict[int, int] = {}
        self._advance = advance

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        self._names[operation] = package_name
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._done[download_idx] = progress
        self._advance(sum(list(self._done.values())))

    def on_populate_cache_complete(self, cache_entry: int) -> None:
        self.on_download_progress(cache_entry, self._sizes.get(self._names.get(cache_entry, ""), 0), None)
