"""Times torchmatrix and its peers in turn: whole commands, on the same interpreter and the same work."""

import argparse
import os
import statistics
import sys
import tempfile
import textwrap
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from torchmatrix.running.target import Target

# pytest-forked 1.7.5 fails every test under pytest 9.2.
PEERS = ("pytest==9.1.1", "pytest-xdist", "pytest-forked")
_BACKWARD = """\
weight = torch.full((3,), {number}.0, requires_grad=True)
(weight * weight).sum().backward()
"""
_STEP = "torch.optim.SGD([weight], lr=0.25).step()\n"


@dataclass
class Contender:
    name: str
    command: list[str]
    repeats: int
    variables: dict[str, str] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    host_bytes: int = 0


def write_work(folder: Path, count: int) -> None:
    """Write the work as cases and as tests. Every tenth uses SGD, which imports torch._dynamo."""
    for name in ("cases", "tests"):
        (folder / name).mkdir()
    (folder / "ahead.py").write_text("import torch._dynamo\n")
    for number in range(count):
        steps = number % 10 == 0
        code = _BACKWARD.format(number=number) + (_STEP if steps else "")
        value, expected = ("weight", [number * 0.5] * 3) if steps else ("weight.grad", [number * 2.0] * 3)
        case = f"code: |\n{textwrap.indent(code + value, '  ')}\nexpect:\n  returns: {expected}\n"
        body = textwrap.indent(f"{code}assert {value}.tolist() == {expected}\n", "    ")
        (folder / "cases" / f"case_{number}.yaml").write_text(case)
        (folder / "tests" / f"test_{number}.py").write_text(f"import torch\n\n\ndef test_it():\n{body}")


def time_once(contender: Contender, folder: Path, *, watch_memory: bool = False) -> None:
    began = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen(
            contender.command, cwd=folder, env=os.environ | contender.variables, stdout=output, stderr=output
        )
        while watch_memory and process.poll() is None:
            contender.host_bytes = max(contender.host_bytes, _host_bytes(process))
            time.sleep(0.25)
        if process.wait() != 0:
            output.seek(0)
            sys.exit(f"{contender.name} failed:\n{output.read().decode()[-3000:]}")
    if not watch_memory:
        contender.seconds.append(time.perf_counter() - began)


def _host_bytes(command: psutil.Process) -> int:
    """Add up the memory of the command, its workers and their supervisors, which don't import torch."""
    total = 0
    with suppress(psutil.Error):
        for process in (command, *command.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss if process.exe() == command.exe() else 0
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--torch", default="2.13")
    parser.add_argument("--cases", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--peer-repeats", type=int, help="fewer for the peers, which take minutes at 2,000")
    options = parser.parse_args()
    ours = [sys.executable, "-m", "torchmatrix"]
    repeats = options.repeats if options.peer_repeats is None else options.peer_repeats
    with Target(options.torch, PEERS).open() as environment:
        variables = {name: value or "" for name, value in environment.variables.items()}
        pytest = [environment.python, "-m", "pytest", "-q", "tests"]
        for count in options.cases:
            contenders = [
                Contender(
                    "torchmatrix run -n 2",
                    [*ours, "run", "--python", environment.python, "-n2"],
                    options.repeats,
                ),
                Contender("pytest --forked -n 2", [*pytest, "--forked", "-n2"], repeats, variables),
                Contender(
                    "the same, torch._dynamo ahead",
                    [*pytest, "--forked", "-n2", "-pahead"],
                    repeats,
                    variables,
                ),
                Contender("plain pytest, no isolation", pytest, repeats, variables),
            ]
            with tempfile.TemporaryDirectory() as name:
                write_work(Path(name), count)
                time_once(contenders[0], Path(name), watch_memory=True)
                if repeats:  # The peers get their tests' bytecode written first.
                    time_once(Contender("warm-up", pytest, 1, variables), Path(name))
                for turn in range(options.repeats):
                    for contender in contenders:
                        if turn < contender.repeats:
                            time_once(contender, Path(name))
            _show(count, contenders)
    usage = Contender("--help", [*ours, "--help"], options.repeats)
    for _ in range(options.repeats):
        time_once(usage, Path.cwd())
    print(f"torchmatrix --help: {statistics.median(usage.seconds):.2f} s")


def _show(count: int, contenders: list[Contender]) -> None:
    ours = statistics.median(contenders[0].seconds)
    print(f"\n{count} cases; our host processes peak at {contenders[0].host_bytes / 1e6:.0f} MB together")
    for contender in (contender for contender in contenders if contender.seconds):
        seconds, median = contender.seconds, statistics.median(contender.seconds)
        print(
            f"  {contender.name:32}{median:7.1f} s  {median / count * 1000:6.1f} ms a case"
            f"  {median / ours:5.2f} x  ({min(seconds):.1f} to {max(seconds):.1f} s in {len(seconds)} runs)",
            flush=True,
        )


if __name__ == "__main__":
    main()
