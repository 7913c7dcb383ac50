"""`torchmatrix try`, and the arguments that `bisect` shares with it."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from torchmatrix.cli.arguments import Builds, Devices, Pythons, Requirements
from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.files import write_atomically

if TYPE_CHECKING:
    from torchmatrix.analysis.history.saving import Saver
    from torchmatrix.analysis.history.subject import Subject
    from torchmatrix.analysis.history.trials import Trial
    from torchmatrix.running.target import Target


class Style(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


Script = Annotated[
    Path | None,
    typer.Argument(
        metavar="[SCRIPT]", help="A Python file, a case, an id of the catalogue, or - for standard input."
    ),
]
Code = Annotated[
    str | None, typer.Option("-c", metavar="CODE", help="Run this instead; torch and device are defined.")
]
Timeout = Annotated[
    float | None,
    typer.Option("--timeout", metavar="SECONDS", help="When a run counts as hanging; by default 60."),
]
Repeat = Annotated[
    int, typer.Option("--repeat", metavar="N", min=1, help="Runs on each build, to tell flaky from stable.")
]
Styles = Annotated[Style, typer.Option("--format", help="markdown is ready to paste into an issue.")]


def read_subject(script: Path | None, code: str | None, timeout: float | None) -> "Subject":
    from torchmatrix.analysis.history.subject import Subject, decode_script

    if timeout is not None and not 0 < timeout <= 86400:
        raise UsageError(f"--timeout {timeout:g} is out of range; give over 0 and up to 86400 seconds")
    if code is not None:
        if script is not None:
            raise UsageError("SCRIPT and -c both say what to run; give one of them")
        return Subject.from_code(code, "<code>", timeout, inline=True)
    if script is not None and str(script) != "-":
        return Subject.from_path(script, timeout)
    if sys.stdin is None or (script is None and sys.stdin.isatty()):
        raise UsageError("nothing to run: name a script, give -c CODE, or give - and paste one")
    return Subject.from_code(decode_script(sys.stdin.buffer.read(), "<stdin>"), "<stdin>", timeout)


def try_script(
    script: Script = None,
    code: Code = None,
    builds: Builds = None,
    pythons: Pythons = None,
    devices: Devices = None,
    requirements: Requirements = None,
    timeout: Timeout = None,
    repeat: Repeat = 1,
    style: Styles = Style.TEXT,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="PATH", help="Also write it as a case, with its expectations."),
    ] = None,
) -> None:
    """Run a script on several builds, and show which releases do what with it."""
    from torchmatrix.analysis.history.saving import Saver
    from torchmatrix.analysis.history.stretches import histories_of
    from torchmatrix.config import load_project
    from torchmatrix.report import history
    from torchmatrix.running.options import parse_devices
    from torchmatrix.running.target import targets_for

    subject = read_subject(script, code, timeout)
    chosen = parse_devices(devices or [])
    for device in chosen:
        subject.check_device(device)
    targets = targets_for(load_project(), builds, pythons, requirements)
    saver = Saver(subject, _free_path(save, subject), chosen) if save else None
    trials = _run(subject, targets, chosen, repeat, saver)
    render = {"text": history.render_text, "markdown": history.render_markdown, "json": history.render_json}
    print(render[style](subject, histories_of(trials)), end="", flush=True)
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
    devices: Sequence[str],
    repeat: int,
    saver: "Saver | None",
) -> list["Trial"]:
    """After Ctrl-C, the builds that are left count as not run."""
    from torchmatrix.analysis.history.trials import opened, run_trials
    from torchmatrix.console import say

    trials: list[Trial] = []
    for position, target in enumerate(targets):
        say(f"Running on {target.name} ({position + 1} of {len(targets)})")
        try:
            with opened(target.open()) as probe:
                found = [
                    t for device in devices for t in run_trials(subject, probe, target.name, device, repeat)
                ]
                if saver and not isinstance(probe, str):
                    saver.measure(probe, found)
        except KeyboardInterrupt:
            left = [(other.name, device) for other in targets[position:] for device in devices]
            return trials + [t for pair in left for t in run_trials(subject, "interrupted", *pair, repeat)]
        trials += found
    return trials


def _save(saver: "Saver", trials: Sequence["Trial"], path: Path) -> None:
    from torchmatrix.analysis.recording import UnrecordableError
    from torchmatrix.report.text import one_line

    try:
        recording = saver.case(trials)
    except UnrecordableError as error:
        raise UnrecordableError(one_line(f"{path} was not written: {error}")) from None
    write_atomically(path, recording.text)
    guard = [f"guard: {recording.guard}"] if recording.guard else []
    for line in (f"Wrote {path}", *(f"{path}: {note}" for note in (*guard, *recording.notes))):
        print(one_line(line), file=sys.stderr)
