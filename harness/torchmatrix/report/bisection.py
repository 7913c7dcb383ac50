"""What `bisect` prints."""

import json
import textwrap
from collections.abc import Iterator, Sequence

from torchmatrix.analysis.history.bisection import Bisection, Sample
from torchmatrix.analysis.history.subject import Subject
from torchmatrix.analysis.history.trials import change_of
from torchmatrix.model.releases import Release, dotted
from torchmatrix.model.values import Json, to_json
from torchmatrix.report import behaviours as words
from torchmatrix.report.markdown import escape
from torchmatrix.report.text import counted, one_line


def render_text(subject: Subject, found: Bisection) -> str:
    def paragraph(text: str) -> str:
        return textwrap.fill(one_line(text), 100, break_long_words=False, break_on_hyphens=False)

    sides = [[label, *(f"  {line}" for line in lines)] for label, lines in _sides(found)]
    rows = [tuple(map(one_line, row)) for row in _rows(found)]
    width = max(len(row[0]) for row in rows)
    blocks = [paragraph(_headline(subject, found)), *("\n".join(lines) for lines in sides)]
    blocks.append("\n".join(f"{name:{width}}  {side:7}  {detail}" for name, side, detail in rows))
    return "\n\n".join([*blocks, *map(paragraph, _notes(found))]) + "\n"


def render_markdown(subject: Subject, found: Bisection) -> str:
    blocks = [
        f"**{escape(_headline(subject, found))}**",
        words.table([("torch", "behaviour"), *_sides(found)]),
    ]
    blocks += map(escape, _notes(found))
    builds = words.table([("torch", "result", "with"), *_rows(found)])
    return "\n\n".join([*blocks, words.folded_source(subject), words.folded("The builds", builds)]) + "\n"


def render_json(subject: Subject, found: Bisection) -> str:
    plain = {
        "script": subject.name,
        "before": _plain(found.before),
        "after": _plain(found.after),
        "change": found.kind,
        "cause": found.cause,
        "also_changed": list(found.also_changed),
        "controls": list(map(_plain, found.controls)),
        "builds": list(map(_plain, found.samples)),
        "undecided": list(map(dotted, found.undecided)),
        "not_visited": list(map(dotted, found.unvisited)),
    }
    return json.dumps(plain, indent=2) + "\n"


def _plain(sample: Sample) -> dict[str, Json]:
    behaviours = [
        {"params": to_json(dict(trial.variant.params)), **words.plain_behaviour(behaviour)}
        for trial in sample.trials
        for behaviour in trial.behaviours
    ]
    build = {"request": sample.trials[0].request, **words.plain_build(sample.column)}
    return build | {"side": sample.side, "behaviours": behaviours, "not_run": sample.reason}


def _name(sample: Sample) -> str:
    return sample.trials[0].request if sample.reason else f"{sample.column.torch}+{sample.column.build}"


def _headline(subject: Subject, found: Bisection) -> str:
    before, after = found.before.column.torch, found.after.column.torch
    start = f"{subject.name} on {found.after.column.device}: the {found.kind} changes"
    if before == after:
        return f"{start} between two builds of {after}."
    if found.cause == "not torch":
        return f"{start} between {before} and {after}, but torch is not the cause."
    if found.undecided or found.cause == "unknown":
        doubt = ", and torch may not be the cause" if found.cause == "unknown" else ""
        return f"{start} between {before} and {after}{doubt}."
    return f"{start} in {after}, the release after {before}."


def _sides(found: Bisection) -> Iterator[tuple[str, list[str]]]:
    for own, other in ((found.before, found.after), (found.after, found.before)):
        lines = [
            f"{one_line(mine.variant.label)} {line}".lstrip() if mine.variant.label else line
            for mine, theirs in zip(own.trials, other.trials, strict=True)
            if change_of(mine, theirs)
            for line in words.behaviour_lines(mine.behaviours, theirs.behaviours)
        ]
        yield f"{_name(own)} ({own.side})", lines


def _rows(found: Bisection) -> Iterator[tuple[str, str, str]]:
    for sample in found.samples:
        yield _name(sample), sample.side, sample.reason or words.surroundings(sample.column)


def _listed(releases: Sequence[Release]) -> str:
    return ", ".join(map(dotted, releases))


def _notes(found: Bisection) -> Iterator[str]:
    if found.undecided:
        yield f"{_listed(found.undecided)} could not be run, so the change may have come there."
    if found.also_changed:
        yield " ".join(_control_sentences(found))
    if others := [_name(sample) for sample in found.samples if sample.side == "neither"]:
        yield (
            f"Like neither end, and counted as not good: {', '.join(others)}. So there is more than one "
            "change; `torchmatrix try` shows them all."
        )
    if flaky := [_name(sample) for sample in found.samples if sample.side == "flaky"]:
        yield f"Flaky, and counted as not good: {', '.join(flaky)}. Raise --repeat to check the others."
    if found.unvisited:
        yield (
            f"Not run: {counted(len(found.unvisited), 'release')} between the ends, where the behaviour may "
            f"flip again ({_listed(found.unvisited)})."
        )


def _control_sentences(found: Bisection) -> Iterator[str]:
    yield f"More than torch changes there: {', '.join(found.also_changed)}."
    for control in found.controls:
        if control.reason:
            yield f"{_name(control)} was not run: {control.reason.rstrip('.')}."
        else:
            result = "is like neither end" if control.side == "neither" else f"is {control.side}"
            yield f"{_name(control)} with {words.surroundings(control.column)}, {result}."
    yield {
        "torch": "So the change stays when these are held equal, and is torch's.",
        "not torch": "So the change goes when these are held equal, and is not torch's.",
        "unknown": "So these could not be held equal, and may be the cause.",
    }[found.cause]
