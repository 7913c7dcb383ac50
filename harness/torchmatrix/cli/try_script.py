"""`torchmatrix try`, and the arguments that `bisect` shares with it."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from torchmatrix.cli.arguments import (
    BuildsOption,
    DevicesOption,
    PythonsOption,
    RequirementsOption,
    VerboseOption,
    checked_timeout,
    text_width,
)
from torchmatrix.console import say
from torchmatrix.errors import ExitCode, UnavailableError, UsageError
from torchmatrix.files import write_atomically
from torchmatrix.report.answers import AnswerFormat

if TYPE_CHECKING:
    from torchmatrix.environments import Store
    from torchmatrix.running.target import Target
    from torchmatrix.triage.save import Saver
    from torchmatrix.triage.subject import Subject
    from torchmatrix.triage.trials import Trial


ScriptArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[SCRIPT]", help="A Python file, a case, an id of the catalogue, or - for standard input."
    ),
]
CodeOption = Annotated[
    str | None, typer.Option("-c", metavar="CODE", help="Run this instead; torch and device are defined.")
]
TimeoutOption = Annotated[
    float | None,
    typer.Option("--timeout", metavar="SECONDS", help="When a run counts as hanging; by default 60."),
]
RepeatOption = Annotated[
    int, typer.Option("--repeat", metavar="N", min=1, help="Runs on each build, to tell flaky from stable.")
]
ScriptFormatOption = Annotated[
    AnswerFormat, typer.Option("--format", help="markdown is ready to paste into an issue.")
]


def read_subject(script: Path | None, code: str | None, timeout: float | None) -> "Subject":
    from torchmatrix.triage.subject import Subject, read_script

    checked_timeout(timeout)
    if code is not None:
        if script is not None:
            raise UsageError("SCRIPT and -c both say what to run; give one of them")
        return Subject.from_code(code, "<code>", timeout, inline=True)
    if script is not None and str(script) != "-":
        return Subject.from_path(script, timeout)
    if sys.stdin is None or (script is None and sys.stdin.isatty()):
        raise UsageError("nothing to run: name a script, give -c CODE, or give - and paste one")
    return Subject.from_code(read_script(sys.stdin.buffer, "<stdin>"), "<stdin>", timeout)


def try_script(
    script: ScriptArgument = None,
    code: CodeOption = None,
    builds: BuildsOption = None,
    pythons: PythonsOption = None,
    devices: DevicesOption = None,
    requirements: RequirementsOption = None,
    timeout: TimeoutOption = None,
    repeat: RepeatOption = 1,
    format: ScriptFormatOption = AnswerFormat.TEXT,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="PATH", help="Also write it as a case, with its expectations."),
    ] = None,
    verbose: VerboseOption = False,
) -> None:
    """Run a script on several builds, and show which releases do what with it."""
    from torchmatrix.config import load_project
    from torchmatrix.report.answers.try_script import Tried, outline, plain
    from torchmatrix.report.outline import render
    from torchmatrix.running.options import parse_devices
    from torchmatrix.running.target import store_for, targets_for
    from torchmatrix.triage.history import histories_of
    from torchmatrix.triage.save import Saver

    subject = read_subject(script, code, timeout)
    chosen = parse_devices(devices or [])
    for device in chosen:
        subject.check_device(device)
    store = store_for(builds, pythons)
    targets = targets_for(load_project(), builds, pythons, requirements, store)
    saver = Saver(subject, _free_path(save, subject), chosen) if save else None
    trials = _run(subject, targets, store, chosen, repeat, saver)
    print(
        render(Tried(subject, histories_of(trials)), outline, format, text_width(), plain), end="", flush=True
    )
    if save and saver:
        _save(saver, trials, _free_path(save, subject))
    raise typer.Exit(ExitCode.INCOMPLETE if any(trial.reason for trial in trials) else ExitCode.OK)


def _free_path(path: Path, subject: "Subject") -> Path:
    from torchmatrix.cases.discovery import SUFFIXES

    if subject.is_case:
        raise UsageError(f"{subject.name} is a case already; fill its `expect` with `run` and `record`")
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"--save {path} is not the name of a case; end it in .yaml")
    if path.exists():
        raise UsageError(f"--save {path} exists; remove it, or choose another name")
    return path


def _run(
    subject: "Subject",
    targets: Sequence["Target"],
    store: "Store | None",
    devices: Sequence[str],
    repeat: int,
    saver: "Saver | None",
) -> list["Trial"]:
    """Run the subject on each target. After Ctrl-C, the builds that are left count as not run."""
    from torchmatrix.running.client import ProbeClient
    from torchmatrix.running.target import open_in_turn
    from torchmatrix.triage.trials import not_run, run_trials

    def skipped(target: "Target", reason: str) -> list["Trial"]:
        return [trial for device in devices for trial in not_run(subject, target.name, device, reason)]

    by_target: list[list[Trial]] = []
    with suppress(KeyboardInterrupt), open_in_turn(targets, store) as environments:
        for target, environment in zip(targets, environments, strict=True):
            say(f"Running on {target.name} ({len(by_target) + 1} of {len(targets)})")
            if isinstance(environment, UnavailableError):
                by_target.append(skipped(target, str(environment)))
                continue
            with ProbeClient(environment) as probe:
                trials = [
                    each
                    for device in devices
                    for each in run_trials(subject, probe, target.name, device, repeat)
                ]
                if saver:
                    saver.measure(probe, trials)
            by_target.append(trials)
    by_target += [skipped(target, "interrupted") for target in targets[len(by_target) :]]
    return [trial for trials in by_target for trial in trials]


def _save(saver: "Saver", trials: Sequence["Trial"], path: Path) -> None:
    from torchmatrix.record import UnrecordableError
    from torchmatrix.report.text import one_line

    try:
        recording = saver.case(trials)
    except UnrecordableError as error:
        raise UnrecordableError(one_line(f"{path} was not written: {error}")) from None
    write_atomically(path, recording.text)
    guard = [f"guard: {recording.guard}"] if recording.guard else []
    for line in (f"Wrote {path}", *(f"{path}: {note}" for note in (*guard, *recording.notes))):
        say(one_line(line))
