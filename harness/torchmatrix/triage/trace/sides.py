"""The two sides of a trace: each a torch that is new enough, on a device that works."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from torchmatrix.environments import Store
from torchmatrix.errors import UnavailableError, UsageError
from torchmatrix.model.column import Column
from torchmatrix.model.releases import release_of
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.target import Target
from torchmatrix.triage.runner import Runner, open_environment
from torchmatrix.triage.subject import Subject

_OLDEST = (1, 13)


@dataclass(frozen=True)
class Side:
    request: str
    runner: Runner
    column: Column

    @property
    def name(self) -> str:
        return self.request if self.column.device == "cpu" else f"{self.request} ({self.column.device})"


def _check_release(version: str | None, name: str) -> None:
    if version and re.match(r"\d+\.\d+", version) and release_of(version)[:2] < _OLDEST:
        raise UsageError(
            f"trace needs torch 1.13 or later, which has function modes, and {name} is older; "
            "choose a newer build, or use `try` and `bisect`"
        )


@contextmanager
def open_sides(
    subject: Subject, wanted: Sequence[tuple[Target, str]], store: Store | None
) -> Iterator[list[Side]]:
    def side(target: Target, device: str, runner: Runner) -> Side:
        try:
            column = runner.probe.column(device)
        except UnavailableError as error:
            raise UnavailableError(f"{target.name} was not run: {error}") from None
        _check_release(column.torch, f"{target.name}, with {column.torch},")
        return Side(target.name, runner, column)

    for target, _ in wanted:
        _check_release(target.build and target.build.partition("+")[0], target.name)
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        futures = []
        for target, device in wanted:
            environment = stack.enter_context(open_environment(subject, target, store))
            runner = Runner(subject, environment, stack.enter_context(ProbeClient(environment)))
            futures.append(pool.submit(side, target, device, runner))
        yield [future.result() for future in futures]
