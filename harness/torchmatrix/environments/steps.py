"""The slow steps of an install: their commands, their progress, and running them in the background."""

import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

from torchmatrix.console import log, log_command, redact, say
from torchmatrix.environments.disk import MB, format_size
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Environment

Opener = Callable[[], AbstractContextManager[Environment]]

_AHEAD = 2  # each is leased, so more would keep other runs from making room
_CLEANUP_SECONDS = 3
_INTERRUPTED_STATUSES = (130, 0xC000013A)  # Ctrl-C, as uv and as Windows report it

Advance = Callable[[int], None]
"""Called with the number of bytes that have arrived so far."""


class Postponed(BaseException):
    """Ends background work without a verdict. No handler takes it for the failure of a source."""


class NoRoomError(UnavailableError):
    """The budget or the disk is too small, so trying another source would not help."""


def in_turn(
    openers: Sequence[Opener], held: dict[int, ExitStack] | None = None
) -> Generator[Environment | UnavailableError, None, None]:
    """Yield each opener's environment, or why it is not available, while the next ones are installed.

    An environment stays leased until the next is asked for or the generator is closed. Any other exception
    is raised at its opener's turn. Only one opener runs at a time, so they may share a `Store`.

    With `held`, each lease is put there instead, by position, for the caller to remove and close. The oldest
    are taken back where a build has no room otherwise.
    """
    ahead: deque[_Prefetch] = deque()
    try:
        for position, opener in enumerate(openers):
            with ExitStack() as lease:
                outcome = _take_turn(opener, ahead, lease)
                while held and isinstance(outcome, NoRoomError):
                    held.pop(min(held)).close()
                    outcome = _take_turn(opener, ahead, lease)
                if held is not None and isinstance(outcome, Environment):
                    held[position] = lease.pop_all()
                while ahead and ahead[-1].is_postponed:  # the last lease has ended, so there may be room now
                    ahead.pop()
                for later in openers[position + 1 + len(ahead) : position + 1 + _AHEAD]:
                    ahead.append(_Prefetch(later, ahead[-1] if ahead else None))
                    ahead[-1].start()
                yield outcome
    finally:
        _close_all(ahead)


def _take_turn(opener: Opener, ahead: deque["_Prefetch"], lease: ExitStack) -> Environment | UnavailableError:
    try:
        if ahead and (environment := ahead[0].result()):
            lease.callback(ahead.popleft().close)
            return environment
    except UnavailableError as error:
        ahead.popleft()
        return error
    _close_all(ahead)
    try:
        return lease.enter_context(opener())
    except UnavailableError as error:
        return error


def _close_all(ahead: deque["_Prefetch"]) -> None:
    for prefetch in ahead:
        prefetch.cancel()
    while ahead:
        ahead.popleft().close()


class _Prefetch(threading.Thread):
    """Opens one environment once `previous` is open, and holds it until closed."""

    def __init__(self, opener: Opener, previous: "_Prefetch | None") -> None:
        super().__init__(name="torchmatrix-prefetch", daemon=True)
        self._opener = opener
        self._previous = previous
        self._outcome: Environment | BaseException | None = None
        self._settled = threading.Event()
        self.cancelled = threading.Event()
        self.stoppers: list[Callable[[], object]] = []

    @property
    def is_postponed(self) -> bool:
        return isinstance(self._outcome, Postponed)

    def run(self) -> None:
        try:
            if self._previous:
                self._previous._settled.wait()
                # Its turn comes first, so it has the first claim to any room; and an error ends the run.
                if not isinstance(self._previous._outcome, Environment | UnavailableError):
                    raise Postponed("an earlier build is not ready")
            check_cancelled()
            with self._opener() as self._outcome:
                self._settled.set()
                self.cancelled.wait()
        except BaseException as error:
            self._outcome = error
            if self.is_postponed and not self.cancelled.is_set():
                log(f"postponing a background install: {error}")
        finally:
            self._settled.set()

    def result(self) -> Environment | None:
        """Wait for the environment, or raise what its opener raised. Return None if it was postponed."""
        while not self._settled.wait(0.2):  # on Windows, Ctrl-C cannot end a wait that has no timeout
            pass
        if isinstance(self._outcome, Postponed):
            return None
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome

    def cancel(self) -> None:
        self.cancelled.set()
        for stop in list(self.stoppers):
            stop()

    def close(self) -> None:
        """Stop the work or end the lease. What is not removed in time has no manifest, so never counts."""
        self.cancel()
        if self.is_alive():
            self.join(_CLEANUP_SECONDS)


def in_background() -> bool:
    """Return whether this thread is opening an environment ahead of its turn."""
    return isinstance(threading.current_thread(), _Prefetch)


def check_cancelled() -> None:
    """Raise Postponed if this is background work that is no longer wanted."""
    thread = threading.current_thread()
    if isinstance(thread, _Prefetch) and thread.cancelled.is_set():
        raise Postponed("cancelled")


@contextmanager
def stopped_by(stop: Callable[[], object]) -> Iterator[None]:
    """Have another thread call `stop`, which must end the block, if this background work is cancelled."""
    thread = threading.current_thread()
    stoppers = thread.stoppers if isinstance(thread, _Prefetch) else []
    stoppers.append(stop)
    try:
        check_cancelled()
        yield
    finally:
        stoppers.remove(stop)
        check_cancelled()


@contextmanager
def started(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """Log and start a command. Wait for it after the block, or kill it on an exception or a cancellation."""
    check_cancelled()
    log_command(command)
    with subprocess.Popen(command, encoding="utf-8", errors="replace", **options) as process:
        try:
            with stopped_by(lambda: _kill_tree(process)):
                yield process
                status = process.wait()
        except BaseException:
            _kill_tree(process)
            raise
    # Ctrl-C reaches the command before the run can cancel it, and the cases may have taken its memory.
    if in_background() and (status < 0 or status in _INTERRUPTED_STATUSES):
        raise Postponed(f"{command[0]} was killed")


def _kill_tree(process: "subprocess.Popen[str]") -> None:
    import psutil

    descendants = []
    if process.returncode is None:
        with suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()


@contextmanager
def step(title: str, total: int | None = None) -> Iterator[Advance]:
    """Show a step: as a progress bar in a terminal, else as a line for each quarter of a large download."""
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
    reported = 0

    def advance(done: int) -> None:
        nonlocal reported
        if total >= 500 * MB and reported < (quarter := 4 * done // total) < 4:
            reported = quarter
            say(f"{title}: {25 * quarter}%")

    return advance
