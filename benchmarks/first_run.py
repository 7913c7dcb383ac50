"""Times a first run, from an empty store: several builds in one command, against one command for each."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.errors import ExitCode

ROOT = Path(__file__).resolve().parent.parent
_INSTALL = """\
import sys
from torchmatrix.environments import Store
from torchmatrix.model.build import Build
with Store().acquire(Build.parse(sys.argv[1])):
    pass
"""


@dataclass(frozen=True)
class Timing:
    wall: float = 0
    cpu: float = 0

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.wall + other.wall, self.cpu + other.cpu)

    def __str__(self) -> str:
        return f"{self.wall:8.1f}{self.cpu:8.1f}"


def cpu_seconds() -> float:
    """Return the CPU time of all child processes that have ended, with their descendants."""
    times = os.times()
    return times.children_user + times.children_system


@contextmanager
def empty_store(parent: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="torchmatrix-first-run-", dir=parent) as directory:
        yield Path(directory).resolve()


def time_python(arguments: Sequence[str], directory: Path) -> Timing:
    """Time one Python command on the store in `directory`. Exit if it fails."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    finished = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | {"TORCHMATRIX_HOME": str(directory / "store")},
        capture_output=True,
        text=True,
    )
    if finished.returncode:
        problem = (
            f"{finished.stdout[-2000:]}{finished.stderr[-2000:]}\nThe exit code was {finished.returncode}"
        )
        # A case that fails was still run and timed.
        if finished.returncode != ExitCode.UNEXPECTED or "Traceback" in finished.stderr:
            sys.exit(f"{problem}, so there is no time to report.")
        print("Some cases failed; their time is included.", file=sys.stderr)
    return Timing(time.perf_counter() - wall, cpu_seconds() - cpu)


def time_run(builds: str, run_arguments: Sequence[str], directory: Path) -> Timing:
    command = [
        "-m",
        "torchmatrix",
        "run",
        "-k",
        "not checkpoints/",
        "--torch",
        builds,
        "--out",
        str(directory / "results"),
    ]
    return time_python([*command, *run_arguments], directory)


def show(label: str, timing: Timing) -> None:
    print(f"{label:<36}{timing}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `torchmatrix run`.")
    parser.add_argument("--torch", default="1.12,2.6,2.16", help="the builds, with commas")
    parser.add_argument("--directory", type=Path, help="where to put the temporary stores")
    options, run_arguments = parser.parse_known_args()
    builds = options.torch.split(",")

    print(f"{f'seconds, on {os.cpu_count()} cores':<36}{'wall':>8}{'CPU':>8}")
    # The overlapped run goes first, so that any cache on the way to the sources counts against it.
    with empty_store(options.directory) as directory:
        overlapped = time_run(options.torch, run_arguments, directory)
    show("one command, overlapped", overlapped)

    separate = Timing()
    with empty_store(options.directory) as directory:
        for build in builds:
            separate += time_run(build, run_arguments, directory)
    show("one command for each build", separate)

    # Installing in a process of its own costs a start-up, so the ratio does not use these times.
    installs = cases = Timing()
    with empty_store(options.directory) as directory:
        for build in builds:
            install = time_python(["-c", _INSTALL, build], directory)
            show(f"  {build}: install", install)
            run = time_run(build, run_arguments, directory)
            show(f"  {build}: cases", run)
            installs, cases = installs + install, cases + run
    show("  all installs", installs)
    show("  all cases", cases)
    print(f"\nWith overlap, a first run takes {overlapped.wall / separate.wall:.2f} of the time.")


if __name__ == "__main__":
    main()
