"""What the store tells the user, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from torchmatrix.console import redact, say
from torchmatrix.environments.background import check_cancelled, in_background
from torchmatrix.environments.sizes import MB, format_size

Advance = Callable[[int], None]
"""Is told how many bytes have arrived so far."""


@contextmanager
def step(title: str, total: int | None = None) -> Iterator[Advance]:
    """A progress bar in a terminal; elsewhere a line, and one more for each quarter of a large download."""
    title = redact(title)
    check_cancelled()
    if in_background() or not sys.stderr.isatty():  # the run has its own live display
        say(f"{title} ({format_size(total)})" if total else title)
        yield _quarters(title, total or 0)
        return

    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeElapsedColumn

    columns = [TextColumn("{task.description}", markup=False), BarColumn()]
    columns += [DownloadColumn(), TimeElapsedColumn()] if total else [TimeElapsedColumn()]
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total or None)
        yield lambda done: bar.update(task, completed=min(done, total or 0))


def _quarters(title: str, total: int) -> Advance:
    said = 0

    def advance(done: int) -> None:
        nonlocal said
        if total >= 500 * MB and said < (quarter := 4 * done // total) < 4:
            said = quarter
            say(f"{title}: {25 * quarter}%")

    return advance
