"""Running pytest beside one torch, and starting it again wherever a test has killed it."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Collection as Set
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

import psutil

import torchmatrix.probe
from torchmatrix.console import log_command, redact
from torchmatrix.environments import cache_for, process_variables
from torchmatrix.files import digest, remove_tree
from torchmatrix.model.build import Environment
from torchmatrix.model.messages import strip_ansi
from torchmatrix.model.observation import Observation, Phase, Warned
from torchmatrix.model.suite import Collection, PytestReport, in_shard
from torchmatrix.probe.values import clean_text
from torchmatrix.running.child_reports import ending_of, scrubbed
from torchmatrix.running.supervisor import tree
from torchmatrix.suite.definition import Suite

_PLUGIN_FOLDER = Path(torchmatrix.probe.__file__).with_name("suite")
_JOB = "TORCHMATRIX_SUITE_JOB"
_TICK = 0.1
_LEAST_PATIENCE = _LEAST_PATIENCE_FOR_A_MODULE = 120
"""The seconds that starting, ending or importing a module may take, however short a test's limit is."""
_PHASES: dict[str, Phase] = {"setup": "setup", "teardown": "teardown"}
_USAGE_ERROR = 4
_ORDINARY_ENDINGS = (0, 1, 5)
_Event = dict[str, Any]


@dataclass
class Session:
    """All of a suite, or a part, on one build. What it has found out is in its fields."""

    suite: Suite
    environment: Environment
    device: str = "cpu"
    output: Path | None = None
    """Where pytest's own output and reports are kept."""
    shard: tuple[int, int] = (1, 1)
    only: Set[str] | None = None
    done: set[str] = field(default_factory=set)
    """The tests that have a result, or need none."""
    collection: Collection | None = field(default=None, init=False)
    torch: str | None = field(default=None, init=False)
    """The version that the tests imported."""
    warnings: dict[Warned, None] = field(default_factory=dict, init=False)
    """Those from outside any test."""
    failure: Observation | None = field(default=None, init=False)
    """How pytest itself failed, where no test is to blame."""
    reason: str | None = field(default=None, init=False)
    """Why the remaining tests were not run."""
    is_misused: bool = field(default=False, init=False)
    """pytest refused its arguments."""
    _fatal: list[str] = field(default_factory=list, init=False)
    _failures: int = field(default=0, init=False)

    @property
    def remaining(self) -> list[str]:
        """The tests that were collected, are wanted, and have no result yet."""
        tests = self.collection.tests if self.collection else ()
        wanted = (name for name in tests if self.only is None or name in self.only)
        return [name for name in wanted if name not in self.done and in_shard(name, self.shard)]

    def run(self) -> Generator[dict[str, Observation], None, None]:
        """Yield the results by id as they come. Closing the generator ends every process."""
        scratch = Path(os.path.realpath(tempfile.mkdtemp(prefix="tm-")))
        output = self.output or scratch
        output.mkdir(parents=True, exist_ok=True)
        try:
            with (output / "pytest.log").open("w+b") as log:
                while True:
                    attempt = _Attempt(self._start(scratch, output, log), scratch / "events", log)
                    try:
                        yield from self._follow(attempt)
                    finally:
                        attempt.close(str(scratch / "job.json"))
                    if not (attempt.has_lost and (self.collection is None or self.remaining)):
                        return self._conclude(attempt)
        finally:
            remove_tree(scratch)

    def _start(self, scratch: Path, output: Path, log: BinaryIO) -> "subprocess.Popen[bytes]":
        self.reason = None
        root, variables = self.suite.root, process_variables(self.environment.variables)
        remove_tree(scratch / "events")
        (scratch / "events").mkdir()
        bytecode = cache_for(root) / f"bytecode-{digest([self.environment.python])}"
        job = {
            "root": str(root),
            "foreign": [
                os.path.join(folder, "") for folder in self._installed if not root.is_relative_to(folder)
            ],
            "events": str(scratch / "events"),
            "output": str(output),
            "bytecode": "" if variables.get("PYTHONDONTWRITEBYTECODE") else str(bytecode),
            "device": self.device,
            "shard": self.shard,
            "only": None if self.only is None else list(self.only),
            "done": list(self.done),
            "fatal": self._fatal,
            "is_whole": self.only is None and not self.done and self.shard == (1, 1),
        }
        (scratch / "job.json").write_text(json.dumps(job), encoding="utf-8")
        variables = {"COVERAGE_FILE": str(output / ".coverage"), **variables, _JOB: str(scratch / "job.json")}
        variables.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(scratch / "hypothesis"))
        variables["PYTHONPATH"] = os.pathsep.join(
            filter(None, [variables.get("PYTHONPATH"), str(_PLUGIN_FOLDER)])
        )
        variables |= {"TORCHMATRIX_DEVICE": self.device} | (
            {"CUDA_VISIBLE_DEVICES": ""} if self.device == "cpu" else {}
        )
        variables = {
            name: value for name, value in variables.items() if not name.startswith("PYTEST_XDIST_WORKER")
        }
        command = [self.environment.python, "-m", "_torchmatrix_suite", "--continue-on-collection-errors"]
        command += ["-o", f"cache_dir={scratch / 'cache'}", *self.suite.settings.args]
        log_command(command)
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=root,
            env=variables,
            start_new_session=True,
        )

    @property
    def _installed(self) -> list[str]:
        return [*self.environment.overlays, str(Path(self.environment.python).parents[1])]

    def _follow(self, attempt: "_Attempt") -> Iterator[dict[str, Observation]]:
        timeout = self.suite.settings.timeout
        while not attempt.has_ended:
            results = {}
            for event in attempt.poll(timeout):
                if "result" in event and event["result"] not in self.done:
                    self.done.add(event["result"])
                    results[event["result"]] = self._observation(event)
                    self._failures += event["status"] == "failed"
                    if "ending" in event and event.get("is_collector"):
                        self._fatal.append(event["result"])
                elif "result" not in event:
                    self._note(event)
            yield results

    def _note(self, event: _Event) -> None:
        self.warnings |= dict.fromkeys(self._warnings(event))
        if "stopped" in event:
            self.reason = f"pytest stopped before it: {self._text(event['stopped']) or 'it was interrupted'}"
        if "collected" in event:
            earlier, self.torch = self.collection.tests if self.collection else (), event["torch"]
            arguments = self.suite.settings.args
            self.collection = Collection(
                tuple(dict.fromkeys([*earlier, *event["collected"]])),
                event["base"],
                tuple(self._text(argument) for argument in arguments if argument not in event["paths"]),
                self.suite.flags,
                tuple(event["unmatched"]),
            )

    def _conclude(self, attempt: "_Attempt") -> None:
        """Account for how pytest ended, unless a test that is recorded explains it."""
        status, said = attempt.status, self._text(attempt.last_words())
        is_explained = (
            bool(self.collection) and status in _ORDINARY_ENDINGS and (status != 1 or self._failures > 0)
        )
        if self.collection is None and self._failures:
            self.collection = Collection(flags=self.suite.flags)
        elif self.collection is None and (status == _USAGE_ERROR or (status == 0 and said)):
            self.is_misused, self.reason = True, f"pytest ran no test: {said}"
        elif not (is_explained or attempt.has_lost or self.reason):
            report = PytestReport("failed", traceback=said)
            self.failure = Observation(**ending_of(status), stderr=said, report=report)
            self.collection = self.collection or Collection(flags=self.suite.flags)
        if self.remaining and not self.reason:
            self.reason = f"pytest ended without running it: {said.splitlines()[-1] if said else status}"

    def _observation(self, event: _Event) -> Observation:
        text = self._text(event.get("traceback", ""))
        report = PytestReport(
            event["status"],
            defined_at=self._text(event["defined_at"]),
            raised_at=event.get("raised_at")
            or next(iter(_OWN_FRAME.findall(text)), "").replace('", line ', ":"),
            traceback=text,
            is_collector=event.get("is_collector", False),
            reruns=tuple(event.get("reruns", ())),
        )
        common = Observation(
            reason=self._text(event.get("reason") or "") or None,
            warnings=self._warnings(event),
            report=report,
        )
        if "ending" in event:
            return replace(common, **ending_of(event["ending"]), stderr=text)
        if "exception" in event:
            phase, message = _PHASES.get(event.get("when", ""), "code"), self._text(event["message"])
            return replace(
                common, outcome="raises", phase=phase, exception=event["exception"], message=message
            )
        return replace(common, outcome="returns" if report.status == "passed" else None)

    def _warnings(self, event: _Event) -> tuple[Warned, ...]:
        return tuple(
            Warned(each["category"], self._text(each["message"]), location=each["location"])
            for each in event.get("warnings", ())
        )

    def _text(self, text: str) -> str:
        if not text:
            return text
        aliases = [*((folder, "<env>") for folder in self._installed), (str(self.suite.root), "")]
        return redact(
            scrubbed(strip_ansi(clean_text(text)), sorted(aliases, key=lambda alias: -len(alias[0])))
        )


_OWN_FRAME = re.compile(r'^  File "((?![</])[^"]+", line \d+) in ', re.MULTILINE)


class _Attempt:
    """One pytest process, with its workers."""

    def __init__(self, process: "subprocess.Popen[bytes]", events: Path, log: BinaryIO) -> None:
        self.has_ended = False
        self.has_lost = False
        """A test or a module has ended a process, or hung."""
        self.status: int | None = None
        """None where pytest itself hung."""
        self._process = process
        self._events = events
        self._log = Path(log.name)
        self._log_start = self._log.stat().st_size
        self._offsets: dict[int, int] = {}
        self._running: dict[int, tuple[_Event, float]] = {}
        self._heard_at = time.monotonic()

    def poll(self, timeout: float) -> Iterator[_Event]:
        """Wait a moment, and yield what has happened. A test that ends its process gets its result here."""
        with suppress(subprocess.TimeoutExpired):
            self.status, self.has_ended = self._process.wait(_TICK), True
        ended = {self._process.pid: self.status} if self.has_ended else {}
        for pid, event in self._read():
            self._heard_at = time.monotonic()
            if "start" in event:
                self._running[pid] = event, self._heard_at
            elif "result" in event or "idle" in event:
                self._running.pop(pid, None)
                self.has_lost |= "is_fatal" in event
            elif "ended" in event:
                ended[event["ended"]] = event["status"]
            yield event
        for pid, (event, began) in list(self._running.items()):
            # Through a launcher, as in a virtual environment on Windows, pytest has another process id.
            if pid in ended or (self.has_ended and len(self._offsets) == 1):
                yield self._lost(pid, ended.get(pid, self.status))
            elif time.monotonic() - began > max(
                timeout, _LEAST_PATIENCE_FOR_A_MODULE * ("is_collector" in event)
            ):
                self._end_hanging(pid)
                yield self._lost(pid, None)
        if not (self.has_ended or self._running) and time.monotonic() - self._heard_at > max(
            timeout, _LEAST_PATIENCE
        ):
            self._end_hanging(self._process.pid)
            self.has_ended = True

    def close(self, mark: str) -> None:
        """End pytest, and whatever the tests have left running."""
        self._process.kill()
        self._process.wait()
        tree.kill_marked(_JOB, mark)

    def last_words(self) -> str:
        """Return pytest's stack if it crashed or hung, or else the end of its output."""
        with self._log.open("rb") as file:
            file.seek(max(self._log_start, self._log.stat().st_size - 100_000))
            text = file.read().decode(errors="replace")
        return self._stack(self._process.pid) or "\n".join(text.strip().splitlines()[-12:])

    def _stack(self, pid: int) -> str:
        """Return where a process was as it ended, down to pytest's own frames."""
        path = self._events / f"{pid}.stack"
        text = path.read_text("utf-8", "replace") if path.exists() else ""
        stack = re.search(r"(?m)^(?:Current thread|Stack) .*:\n(?:  (?!.*[/\\]_pytest[/\\]).*\n)*", text)
        return stack[0].rstrip() if stack else ""

    def _read(self) -> Iterator[tuple[int, _Event]]:
        pids = [int(name) for name in os.listdir(self._events) if name.isdigit()]
        # The controller's comes first, so that all that a worker wrote before it ended is read with that.
        for pid in sorted(pids, key=lambda pid: pid != self._process.pid):
            with (self._events / str(pid)).open("rb") as file:
                file.seek(self._offsets.get(pid, 0))
                whole = file.read().rpartition(b"\n")[0]
            self._offsets[pid] = self._offsets.get(pid, 0) + (len(whole) + 1 if whole else 0)
            yield from ((pid, json.loads(line)) for line in whole.splitlines())

    def _lost(self, pid: int, status: int | None) -> _Event:
        event, _ = self._running.pop(pid)
        self.has_lost, self._heard_at = True, time.monotonic()
        return {
            **event,
            "warnings": [],
            "result": event["start"],
            "status": "failed",
            "ending": status,
            "traceback": self._stack(pid),
        }

    def _end_hanging(self, pid: int) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            family = [process, *process.children(recursive=True)]
            if hasattr(signal, "SIGUSR2"):  # The plugin has it print its stack.
                process.send_signal(signal.SIGUSR2)
                time.sleep(3 * _TICK)
            for each in family:
                with suppress(psutil.Error):
                    each.kill()
