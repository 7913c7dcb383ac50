"""One pytest session, on one target, with its observations going into the journal."""

import contextlib
import io
import os
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import psutil
import pytest

from torchmatrix.console import log
from torchmatrix.errors import UsageError
from torchmatrix.model.case import CaseFile
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell
from torchmatrix.results.journal import UNFINISHED, Journal
from torchmatrix.results.measurements import key_of
from torchmatrix.results.saved_files import SavedFiles
from torchmatrix.running import plugin
from torchmatrix.running.items import Message, VariantItem, message_of
from torchmatrix.running.options import Options
from torchmatrix.running.plugin import AssignedCase, Assignment, RunPlugin

# The run has its own display, and nothing of the user's pytest set-up may change what is measured.
_UNUSED = "terminal capture cacheprovider logging faulthandler junitxml doctest pastebin stepwise unittest"
_UNUSED += " warnings legacypath tmpdir unraisableexception threadexception terminalprogress subtests"
_ARGUMENTS = [
    *(f"-pno:{name}" for name in _UNUSED.split()),
    *(
        "--disable-plugin-autoload",
        "--noconftest",
        "--assert=plain",
        f"--config-file={os.devnull}",
        "--rootdir=.",
    ),
]


@contextlib.contextmanager
def _own_settings() -> Iterator[None]:
    saved = {
        name: os.environ.pop(name) for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS") if name in os.environ
    }
    try:
        yield
    finally:
        os.environ.update(saved)


def select(files: Sequence[CaseFile], keyword: str) -> set[str]:
    """Return the names of the variants that pytest's `-k` picks."""
    names: set[str] = set()

    class Listener:
        def pytest_collection_finish(self, session: pytest.Session) -> None:
            names.update(item.name for item in session.items if isinstance(item, VariantItem))

    assignment = Assignment([AssignedCase(file.id, str(file.path), file.text) for file in files])
    with _own_settings(), contextlib.redirect_stderr(io.StringIO()) as errors:
        code = pytest.main(
            [*_ARGUMENTS, "--collect-only", "-k", f" {keyword}"], [RunPlugin(assignment), Listener()]
        )
    if code == pytest.ExitCode.USAGE_ERROR:
        cause = errors.getvalue().strip().removeprefix("ERROR: ")
        raise UsageError(f"{cause}; write words joined by and, or and not, as for pytest")
    return names


@dataclass(eq=False)
class Controller:
    journal: Journal
    request: str
    kept: Mapping[str, list[Cell]]
    advance: Callable[[], None]
    saved: SavedFiles
    blanks: Sequence[Cell] = ()
    """For loads that the plan does not list, the cells that stand until they have run."""
    failed: bool = False
    interrupted: bool = False
    _columns: dict[str, Column] = field(default_factory=dict)
    _trouble: str | None = None
    _write_error: OSError | None = None

    def run(self, assignment: Assignment, options: Options, items: int) -> None:
        arguments = [*_ARGUMENTS, *(["-x"] if options.exit_first else [])]
        workers = (options.workers or 0) if options.remotes else options.worker_count(items)
        specs = [*options.remotes, *["popen"] * workers]
        if specs:
            # With xdist's usual limit on restarts, the rest would be left out after a few deaths.
            arguments += ["-pxdist.plugin", f"-p{plugin.__name__}", "--dist=load"]
            arguments += [f"--max-worker-restart={min(items, 100) + len(specs)}", "--maxschedchunk=20"]
            arguments += [f"--tx={spec}" for spec in specs]
        log(f"pytest {shlex.join(arguments)}")
        self._before = set(psutil.Process().children())
        with _own_settings():
            code = pytest.main(arguments, [RunPlugin(assignment), self])
        if self._write_error:
            raise self._write_error
        if self._trouble is None and options.exit_first and self.failed:
            self._trouble = STOPPED
        if code in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR) and self._trouble is None:
            self._trouble = f"pytest ended with {pytest.ExitCode(code).name}; {UNFINISHED}"
        if self._trouble:
            for device in assignment.devices:
                self.journal.give_up(self.request, device, self._trouble)

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.failed |= report.failed
        message = message_of(report)
        if message is None:
            if report.failed:
                self._trouble = "a pytest-xdist worker died while this ran; run it again with --missing"
            return
        if report.failed and message.cell is None and message.unavailable is None:
            self._trouble = (
                f"torchmatrix itself failed, which is a bug to report: {report.longreprtext[-1500:]}"
            )
        try:
            self._store(message)
        except OSError as error:
            self._write_error = error
            self._session.shouldstop = "the results can't be written"
        self.advance()

    def _store(self, message: Message) -> None:
        if message.unavailable is not None:
            self.journal.give_up(self.request, message.device, message.unavailable)
        if column := message.column:
            is_new = message.column_key not in self._columns
            self._columns[message.column_key] = column
            kept = [cell for key in reversed(column.stored_keys) for cell in self.kept.get(key, [])]
            self.journal.keep(self.request, column, kept)
            if is_new and self.blanks:
                done = set(map(key_of, kept))
                self.journal.record(self.request, column, *(b for b in self.blanks if key_of(b) not in done))
        if message.cell:
            self.saved.unpack(message.parcel)
            self.journal.record(self.request, self._columns[message.column_key], message.cell)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """Stop on Ctrl-C. xdist's own subclass of KeyboardInterrupt, after `-x`, does not count."""
        if excinfo.type is not KeyboardInterrupt:
            return
        self.interrupted = True
        workers = set(psutil.Process().children()) - self._before
        if self._session.config.pluginmanager.has_plugin("dsession"):
            _end_workers(workers)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        self._trouble = f"pytest could not go on ({excinfo.exconly()}); check any --tx, then use --missing"
        print(self._trouble, file=sys.stderr)
        return True


STOPPED = "the run is incomplete: -x stopped it at the first failure; finish it with --missing"


def _end_workers(workers: set[psutil.Process]) -> None:
    """Kill the workers, whose cases xdist would wait for, and let their supervisors clean up."""
    supervisors = []
    for worker in workers:
        with contextlib.suppress(psutil.Error):
            supervisors += worker.children()
            worker.kill()
    psutil.wait_procs(supervisors, timeout=3)
