"""Running uv. URLs reach it through variables and standard input, never its command line."""

import re
import subprocess
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.console import redact
from torchmatrix.environments.disk import MB, StoreLayout
from torchmatrix.environments.settings import StoreSettings
from torchmatrix.environments.steps import Advance, started
from torchmatrix.environments.variables import process_variables
from torchmatrix.errors import UnavailableError

# Of the user's settings for uv only those about the network are kept: others could move torch.
_KEPT = re.compile(
    r"UV_(INDEX|INDEX_\w+_(USERNAME|PASSWORD)|EXTRA_INDEX_URL|HTTP_\w+|NATIVE_TLS|SYSTEM_CERTS|INSECURE_HOST"
    r"|KEYRING_PROVIDER|OFFLINE|CONCURRENT_\w+|PYTHON_DOWNLOADS|PYTHON_INSTALL_MIRROR)"
)
_DROPPED = ("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "PYTHONHOME")
_OFFLINE = {"UV_OFFLINE": "1"}
_UNLISTED_SIZE = 10 * MB
_UNLISTED_GPU_LIBRARY_SIZE = 200 * MB


@dataclass(frozen=True)
class Resolution:
    """The packages that uv chose for some requirements."""

    pins: list[str]
    """One requirement for each package: `name==version`, or `name @ URL`."""
    variables: Mapping[str, str]
    """Where uv found them."""


class Uv:
    """Runs uv on the store's cache and index. Its methods raise UnavailableError."""

    def __init__(self, settings: StoreSettings) -> None:
        self._settings = settings
        self._layout = StoreLayout(settings.home)

    def create_venv(self, python: str, prefix: Path) -> None:
        """Create a virtual environment. `python` is a path or a version."""
        self._run(["venv", "--no-project", "--python", python, str(prefix)], f"uv has no Python {python}")

    def resolve(
        self, python: Path, requirements: Sequence[str], *, pages: Sequence[str], options: Sequence[str] = ()
    ) -> Resolution:
        """Pin `requirements` and their dependencies. With local wheels, try without any index first."""
        online = self._links(pages)
        command = ["pip", "compile", "-", "--python", str(python), "--no-header", "--no-annotate", *options]

        def attempt(variables: Mapping[str, str]) -> Resolution:
            output = self._run(command, "the requirements cannot be met", requirements, variables)
            return Resolution([line for line in output.splitlines() if line.strip()], variables)

        if self._settings.wheel_folders and not pages:
            try:
                return attempt(online | _OFFLINE)
            except UnavailableError:
                pass
        return attempt(online)

    def download_sizes(self, python: Path, resolution: Resolution) -> dict[str, int]:
        """Return the bytes to download for each package, or a guess where the index lists no size."""
        pins = [pin for pin in resolution.pins if " @ " not in pin]
        command = ["pip", "compile", "-", "--python", str(python), "--no-deps", "--format", "pylock.toml"]
        lock = tomllib.loads(self._run(command, "the packages cannot be listed", pins, resolution.variables))
        sizes = {}
        for package in lock.get("packages", []):
            name, files = package["name"], package.get("wheels") or [package.get("sdist", {})]
            guess = _UNLISTED_GPU_LIBRARY_SIZE if re.search("nvidia|triton", name) else _UNLISTED_SIZE
            sizes[name] = max(file.get("size", guess) for file in files)
        return sizes

    def install(
        self,
        python: Path,
        resolution: Resolution,
        sizes: Mapping[str, int],
        advance: Advance,
        target: Path | None = None,
    ) -> None:
        """Install the pinned packages into the environment of `python`, or into `target`."""
        arrived = 0

        def watch(line: str) -> None:
            nonlocal arrived
            if match := re.match(r"\s*Downloaded (\S+)", line):
                arrived += sizes.get(match[1], 0)
                advance(arrived)

        command = ["pip", "install", "--python", str(python), "--no-deps", "-r", "-"]
        command += ["--target", str(target)] if target else []
        self._run(command, "the install failed", resolution.pins, resolution.variables, watch)

    def build(
        self, project: Path, python: Path, output: Path, options: Sequence[str], variables: Mapping[str, str]
    ) -> None:
        """Build a project, offline first, so that a backend which is already cached needs no network."""
        command = ["build", str(project), "--python", str(python), "--out-dir", str(output), "--no-sources"]
        online = {**variables, **self._links(())}
        try:
            self._run([*command, *options], "", variables=online | _OFFLINE)
        except UnavailableError:
            self._run([*command, *options], f"{project} cannot be built", variables=online)

    def clear_cache(self) -> None:
        """Remove all that uv has downloaded."""
        if self._layout.uv_cache.exists():
            self._run(["cache", "clean"], "the download cache cannot be cleared")

    def _links(self, pages: Sequence[str]) -> dict[str, str]:
        links = [*(folder.as_uri() for folder in self._settings.wheel_folders), *pages]
        return {"UV_FIND_LINKS": ",".join(link.replace(",", "%2C") for link in links)} if links else {}

    def _run(
        self,
        arguments: Sequence[str],
        problem: str,
        lines: Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
        watch: Callable[[str], None] = lambda _line: None,
    ) -> str:
        from tempfile import TemporaryFile

        from uv import find_uv_bin

        log = []
        with TemporaryFile() as stdin, TemporaryFile() as output:
            stdin.write("".join(f"{line}\n" for line in lines).encode())
            stdin.seek(0)
            with started(
                [find_uv_bin(), *arguments],
                stdin=stdin,
                stdout=output,
                stderr=subprocess.PIPE,
                cwd=self._layout.home,
                env=self._variables() | dict(variables or {}),
            ) as process:
                for line in process.stderr or ():
                    log.append(line.rstrip())
                    watch(line)
            if process.returncode:
                raise UnavailableError(redact(f"{problem}: {_explanation(log)}"))
            output.seek(0)
            return output.read().decode()

    def _variables(self) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in process_variables({}).items()
            if name not in _DROPPED and (not name.startswith("UV_") or _KEPT.fullmatch(name))
        }
        return {
            "UV_SYSTEM_CERTS": "1",
            "UV_HTTP_TIMEOUT": "180",
            **inherited,
            "UV_NO_CONFIG": "1",
            "UV_NO_WRAP": "1",
            "UV_LINK_MODE": "hardlink",
            "UV_CACHE_DIR": str(self._layout.uv_cache),
            "UV_PYTHON_INSTALL_DIR": str(self._layout.pythons),
            **({"UV_DEFAULT_INDEX": mirror} if (mirror := self._settings.pypi_mirror) else {}),
            "NO_COLOR": "1",
        }


def _explanation(log: Sequence[str]) -> str:
    """Return the end of uv's output, without its progress lines."""
    noise = re.compile(r"\s*(error: No solution found|Using |Resolved |Download(ing|ed) |Prepared |$)")
    lines = [re.sub(r"^\s*(error: |cause: )?", "", line) for line in log if not noise.match(line)]
    return "\n".join(lines[-25:]) or "uv gave no reason"
