"""Progress, on standard error: a bar on a terminal, and a few plain lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from torchmatrix.console import say

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def counting(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield the function to call after each of `total` steps."""
    began = last = time.monotonic()
    done = 0

    def line() -> None:
        say(f"{title}: {done} of {total} in {time.monotonic() - began:.1f} s")

    with _bar(title, total) as move:

        def advance() -> None:
            nonlocal done, last
            done += 1
            if move:
                move()
            elif time.monotonic() - last > _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                line()

        yield advance
    line()


@contextmanager
def ongoing(title: str) -> Iterator[Callable[[str], None]]:
    """Yield the function to call with how far it has come, for work whose length is not known."""
    say(title)
    last = time.monotonic()

    def line(text: str) -> None:
        nonlocal last
        if text and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{title}: {text}")

    if not sys.stderr.isatty():
        yield line
        return
    from rich.console import Console

    with Console(stderr=True).status("") as status:
        yield status.update


@contextmanager
def _bar(title: str, total: int) -> Iterator[Callable[[], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
        task = progress.add_task(title, total=total)
        yield lambda: progress.advance(task)
