"""What `bisect` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torchmatrix.model.column import Column
from torchmatrix.model.releases import Release, dotted
from torchmatrix.model.values import Json, to_json
from torchmatrix.report.answers.behaviours import (
    behaviour_lines,
    plain_behaviour,
    plain_build,
    plain_variation,
    source_block,
    variation_lines,
)
from torchmatrix.report.outline import Block, paragraph, some
from torchmatrix.report.text import counted, one_line
from torchmatrix.triage.bisection import Bisection, BuildResult
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import compare_trials


@dataclass(frozen=True)
class Bisected:
    subject: Subject
    bisection: Bisection


def outline(answer: Bisected) -> Iterator[Block]:
    """Lay out the boundary, its two sides, the builds that were run and what is left open."""
    bisection = answer.bisection
    yield paragraph(_headline(answer.subject, bisection))
    yield Block("entries", rows=[("torch", "behaviour"), *_sides(bisection)])
    yield Block("table", rows=[("torch", "result", "with"), *_rows(bisection)], folded="The builds")
    yield from map(paragraph, _notes(bisection))
    yield source_block(answer.subject)


def plain(answer: Bisected) -> Json:
    """Return the answer of `--format json`."""
    bisection = answer.bisection
    return {
        "script": answer.subject.name,
        "before": _plain(bisection.before),
        "after": _plain(bisection.after),
        "change": bisection.kind,
        "not_compared": bisection.uncompared,
        "cause": bisection.cause,
        "also_changed": list(bisection.also_changed),
        "controls": list(map(_plain, bisection.controls)),
        "builds": list(map(_plain, bisection.results)),
        "undecided": list(map(dotted, bisection.undecided)),
        "not_visited": list(map(dotted, bisection.unvisited)),
    }


def _plain(result: BuildResult) -> dict[str, Json]:
    behaviours = [
        {
            "params": to_json(dict(trial.variant.params)),
            **plain_behaviour(behaviour),
            **plain_variation(trial.variation),
        }
        for trial in result.trials
        for behaviour in trial.behaviours
    ]
    build = plain_build(result.trials[0])
    return build | {"side": result.side, "behaviours": behaviours, "not_run": result.reason}


def _name(result: BuildResult) -> str:
    return result.trials[0].request if result.reason else f"{result.column.torch}+{result.column.build}"


def _headline(subject: Subject, bisection: Bisection) -> str:
    before, after = bisection.before.column.torch, bisection.after.column.torch
    start = f"{subject.name} on {bisection.after.column.device}: the {bisection.kind} changes"
    if before == after:
        return f"{start} between two builds of {after}."
    if bisection.cause == "not torch":
        return f"{start} between {before} and {after}, but torch is not the cause."
    if bisection.undecided or bisection.cause == "unknown":
        doubt = ", and torch may not be the cause" if bisection.cause == "unknown" else ""
        return f"{start} between {before} and {after}{doubt}."
    return f"{start} in {after}, the release after {before}."


def _sides(bisection: Bisection) -> Iterator[tuple[str, str]]:
    for own, other in ((bisection.before, bisection.after), (bisection.after, bisection.before)):
        lines = [
            f"{one_line(mine.variant.label)} {line}".lstrip() if mine.variant.label else line
            for mine, theirs in zip(own.trials, other.trials, strict=True)
            if compare_trials(mine, theirs).kind
            for line in (
                *behaviour_lines(
                    mine.behaviours, theirs.behaviours, mine.reading, is_first=own is bisection.before
                ),
                *variation_lines(mine.variation),
            )
        ]
        yield f"{_name(own)} ({own.side})", "\n".join(lines)


def _rows(bisection: Bisection) -> Iterator[tuple[str, str, str]]:
    for result in bisection.results:
        yield _name(result), result.side, result.reason or result.column.environment


def _held(column: Column) -> str:
    packages = (f"{name} {version}" for name, version in column.packages.items() if name in column.libraries)
    return ", ".join([column.environment, some(list(packages), 4)]).removesuffix(", ")


def _listed(releases: Sequence[Release]) -> str:
    return ", ".join(map(dotted, releases))


def _notes(bisection: Bisection) -> Iterator[str]:
    if bisection.undecided:
        yield (
            f"{_listed(bisection.undecided)} could not be run or compared, so the change may have come there."
        )
    if bisection.uncompared:
        yield f"More may differ than was compared: {bisection.uncompared}."
    if bisection.also_changed:
        yield " ".join(_control_sentences(bisection))
    if others := [_name(result) for result in bisection.results if result.side == "neither"]:
        yield (
            f"Like neither end, and counted as not good: {', '.join(others)}. So there is more than one "
            "change; `torchmatrix try` shows them all."
        )
    if flaky := [_name(result) for result in bisection.results if result.side == "flaky"]:
        yield f"Flaky, and counted as not good: {', '.join(flaky)}. Raise --repeat to check the others."
    if bisection.unvisited:
        yield (
            f"Not run: {counted(len(bisection.unvisited), 'release')} between the ends, "
            "where the behaviour may "
            f"flip again ({_listed(bisection.unvisited)})."
        )


def _control_sentences(bisection: Bisection) -> Iterator[str]:
    yield f"More than torch changes there: {', '.join(bisection.also_changed)}."
    if not bisection.controls:
        yield "That comes with the build, so it was not held equal."
        return
    for control in bisection.controls:
        if control.reason:
            yield f"{_name(control)} was not run: {control.reason.rstrip('.')}."
        else:
            outcome = "is like neither end" if control.side == "neither" else f"is {control.side}"
            yield f"{_name(control)} with {_held(control.column)}, {outcome}."
    yield {
        "torch": "So the change stays in the other side's environment, and is torch's.",
        "not torch": "So the change goes when these are held equal, and is not torch's.",
        "unknown": "So these could not be held equal, and may be the cause.",
    }[bisection.cause]
