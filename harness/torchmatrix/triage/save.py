"""Turning a script into a case.

A rule can ask nothing of printed output, so a script that prints is given a `setup` that collects its
lines, and they become the value. Whether it prints is known only after the last build, so both drafts
are measured on each. The rules come from those runs, never from the script's own.
"""

import ast
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from torchmatrix.cases.script import splice
from torchmatrix.model.case import Case, CaseFile, parse_python
from torchmatrix.model.messages import ADDRESS, ADDRESS_IN_OUTPUT, VERSION
from torchmatrix.record import Recording, Sample, UnrecordableError, record_case
from torchmatrix.record.drafts import draft_of
from torchmatrix.record.yaml_emit import text_scalar
from torchmatrix.results.noise import without_noise
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.program import program_of_case
from torchmatrix.triage.history import histories_of
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial

_COLLECTING = f"""\
import io, sys
sys.stdout = _output = io.StringIO()

def _printed():
    import re
    text = _output.getvalue().replace(torch.__version__, "{VERSION}")
    lines = re.sub(r"{ADDRESS_IN_OUTPUT.pattern}", "{ADDRESS}", text).splitlines()
    # A number with decimals stands alone, and so is compared as a number.
    split = re.compile(r" *(?<![\\w.])(-?\\d+\\.\\d+(?:e[-+]\\d+)?)(?![\\d.]) *").split
    return [
        [float(part) if odd % 2 else part for odd, part in enumerate(parts) if part] if parts[1:] else line
        for line, parts in zip(lines, map(split, lines))
    ]
"""
_EXITS = ("sys.exit", "exit", "SystemExit")


@dataclass
class _Draft:
    file: CaseFile
    trials: list[Trial] = field(default_factory=list)


class Saver:
    def __init__(self, subject: Subject, path: Path, devices: Sequence[str]) -> None:
        arguments = f"import sys\nsys.argv[1:] = {list(subject.args)!r}\n" if subject.args else ""
        setup = {"setup": arguments} if arguments else {}
        self._plain = _Draft(_draft(subject, path, devices, setup | {"code": subject.text}))
        returning = _without_last_exit(subject.text)
        self._collected = ("returns",) if returning == subject.text else ("returns", "exits")
        blocks = {"setup": arguments + _COLLECTING, "code": _returning_lines(returning)}
        self._printing = _Draft(_draft(subject, path, devices, blocks))

    def measure(self, probe: ProbeClient, trials: Sequence[Trial]) -> None:
        """Run both drafts as `run` would, and twice, since a case that varies could not pass."""
        ran = [trial for trial in trials if trial.runs]
        for draft, trial in itertools.product((self._plain, self._printing), ran):
            program = program_of_case(draft.file.case, trial.variant, trial.column.device)
            runs = [probe.observe(program)]
            runs += [] if runs[0].outcome == "hangs" else [probe.observe(program)]
            # No rule sees what a case prints, so that must not count in its history.
            silent = [
                replace(without_noise(run, draft.file.case), stdout="", stdout_digest="", stdout_end="")
                for run in runs
            ]
            draft.trials.append(Trial(trial.request, trial.variant, trial.column).with_runs(silent))

    def case(self, trials: Sequence[Trial]) -> Recording:
        """Write the case. `trials` are the script's own. Raises UnrecordableError."""
        ran = [trial for trial in trials if trial.runs]
        if not ran:
            raise UnrecordableError(f"it ran on no build: {trials[0].reason}")
        prints = any(run.stdout and run.outcome in self._collected for trial in ran for run in trial.runs)
        draft = self._printing if prints else self._plain
        for trial in (*ran, *draft.trials):
            if trial.reason:
                raise UnrecordableError(f"the case was not run on {trial.column.label}: {trial.reason}")
            if trial.is_flaky:
                raise UnrecordableError(
                    f"its runs on {trial.column.label} differ; take timings and chance out of the script"
                )
        for own, drafted in zip(ran, draft.trials, strict=False):
            if own.runs[0].exception != (run := drafted.runs[0]).exception == "ModuleNotFoundError":
                raise UnrecordableError(
                    f"as a case it {run.describe()}; copy the code of that module into it"
                )
        samples = [Sample(trial.variant, trial.column, trial.runs[0]) for trial in draft.trials]
        recording = record_case(draft.file, draft.file.text, sorted(samples, key=lambda p: p.column.order))
        if self._outline(ran) == self._outline(draft.trials):
            return recording
        note = (
            "the case's history is not the script's: a case imports torch first, and keeps only what "
            "Python prints in a run that returns; compare its rules with the history above"
        )
        return replace(recording, notes=[*recording.notes, note])

    def _outline(self, trials: Sequence[Trial]) -> list[object]:
        """Return where each stretch begins, and how it ends."""
        firsts = (stretch.trials[0] for history in histories_of(trials) for stretch in history.stretches)
        return [
            (trial.column, run.outcome in self._collected or run.outcome, run.exception)
            for trial in firsts
            for run in trial.runs[:1]
        ]


def _without_last_exit(code: str) -> str:
    """Turn a closing `sys.exit(main())` into `result = main()`, so that the printed lines can be returned."""
    last = parse_python(code).body[-1]
    if isinstance(last, ast.If) and not last.orelse:
        last = last.body[-1]
    match last:
        case ast.Expr(value=ast.Call() as call) | ast.Raise(exc=ast.Call() as call) if (
            ast.unparse(call.func) in _EXITS
        ):
            status = ast.unparse(call.args[0]) if call.args else "None"
            return splice(code, last, f"result = ({status}", ")", keep=False)
    return code


def _returning_lines(code: str) -> str:
    """Return the code, followed by an expression for what it printed, and for its own value if it has one."""
    tree = parse_python(code)
    match last := tree.body[-1]:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            has_value = False
        case ast.Expr():
            lines = code.split("\n")
            line = lines[last.lineno - 1].encode()  # A node's columns count bytes.
            lines[last.lineno - 1] = (
                line[: last.col_offset] + b"result = " + line[last.col_offset :]
            ).decode()
            code, has_value = "\n".join(lines), True
        case _:
            has_value = any(isinstance(node, ast.Name) and node.id == "result" for node in ast.walk(tree))
    value = '{"printed": _printed(), "result": globals().get("result")}' if has_value else "_printed()"
    return f"{code.rstrip()}\n{value}\n"


def _draft(subject: Subject, path: Path, devices: Sequence[str], blocks: dict[str, str]) -> CaseFile:
    """Make the case without its `expect`."""
    title = (ast.get_docstring(parse_python(subject.text)) or "").partition("\n")[0].strip().rstrip(".")
    head = f"title: {text_scalar(title)}\n" if title else ""
    head += f"devices: [{', '.join(devices)}]\n" if list(devices) != ["cpu"] else ""
    if subject.case.timeout != Case.model_fields["timeout"].default:
        head += f"timeout: {subject.case.timeout:g}\n"
    return draft_of(head, blocks, path)
