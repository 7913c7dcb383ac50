"""What `try` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torchmatrix.model.values import EXACT, Json, to_json
from torchmatrix.report.answers.behaviours import (
    behaviour_lines,
    plain_behaviour,
    plain_build,
    plain_variation,
    source_block,
    variation_lines,
)
from torchmatrix.report.outline import Block, paragraph
from torchmatrix.report.text import one_line
from torchmatrix.results.output import Reading
from torchmatrix.triage.history import ScriptHistory, Stretch
from torchmatrix.triage.runner import NO_FILES, misses_a_file
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Behaviour


@dataclass(frozen=True)
class Tried:
    subject: Subject
    histories: Sequence[ScriptHistory]


def outline(answer: Tried) -> Iterator[Block]:
    """Lay out each history, and for an issue the script and the builds."""
    for history in answer.histories:
        yield paragraph(_heading(answer.subject, history))
        yield Block("entries", rows=[("torch", "change", "behaviour"), *_entries(history)])
    runs = (run for history in answer.histories for trial in history.trials for run in trial.runs)
    if not answer.subject.cwd and any(map(misses_a_file, runs)):
        yield paragraph(f"A file seems to be missing: {NO_FILES}.")
    yield source_block(answer.subject)
    columns = dict.fromkeys(
        trial.column for history in answer.histories for trial in history.trials if trial.runs
    )
    if builds := [(each.label, ", ".join(map(" ".join, each.facts.items()))) for each in columns]:
        yield Block("table", rows=[("torch", "with"), *builds], folded="The builds", is_markdown_only=True)


def plain(answer: Tried) -> Json:
    """Return the answer of `--format json`."""
    histories = [
        {
            "params": to_json(dict(history.variant.params)),
            "device": history.lane.device,
            "ranges": list(map(_plain_stretch, history.stretches)),
        }
        for history in answer.histories
    ]
    return {"script": answer.subject.name, "histories": histories}


def _plain_stretch(stretch: Stretch) -> Json:
    comparison = stretch.comparison
    return {
        "range": stretch.label,
        "builds": list(map(plain_build, stretch.trials)),
        "change": comparison and comparison.kind,
        "comparison": comparison and comparison.answer,
        "not_compared": comparison and comparison.uncompared,
        "largest_difference": stretch.farthest[1].largest,
        "also_changed": list(stretch.step.confounders if stretch.step else ()),
        "behaviours": list(map(plain_behaviour, stretch.behaviours)),
        "not_run": stretch.reason,
        **plain_variation(stretch.variation),
    }


def _heading(subject: Subject, history: ScriptHistory) -> str:
    trials = history.trials
    ran, repeat = (
        sum(bool(trial.runs) for trial in trials),
        min((len(t.runs) for t in trials if t.runs), default=0),
    )
    count = f"{ran}" if ran == len(trials) else f"{ran} of {len(trials)}"
    each = f", {repeat} runs on each" if repeat > 1 else ""
    builds = "build" if len(trials) == 1 else "builds"
    return f"{subject.name}{history.variant.label} on {history.lane.name}: {count} {builds}{each}"


def _entries(history: ScriptHistory) -> Iterator[tuple[str, str, str]]:
    ran = [stretch for stretch in history.stretches if not stretch.reason]
    # The first is set against the second, so that a long text shows the same part in both.
    other: Sequence[Behaviour] = ran[1].behaviours if len(ran) > 1 else ()
    for stretch in history.stretches:
        if stretch.reason:
            yield stretch.label, "", f"not run: {one_line(stretch.reason)}"
        else:
            lines = behaviour_lines(stretch.behaviours, other, stretch.reading, is_first=stretch is ran[0])
            yield stretch.label, _change(stretch), "\n".join([*lines, *_caveats(stretch)])
            other = stretch.behaviours


def _change(stretch: Stretch) -> str:
    comparison = stretch.comparison
    if comparison and comparison.answer == "not-compared":
        return "not compared"
    if comparison and comparison.kind:
        return f"the {comparison.kind} changes"
    return "unstable" if stretch.variation.example else ""


def _caveats(stretch: Stretch) -> Iterator[str]:
    trial, within = stretch.farthest
    if within.largest is not None:
        first = stretch.trials[0]
        lines, same = (
            behaviour_lines(each.behaviours, first.behaviours, Reading(EXACT)) for each in (trial, first)
        )
        own = next((line for line in lines if line not in same), lines[0]).removesuffix(":")
        yield (
            f"that is on {first.column.torch}; the others are within tolerance, "
            f"by {within.largest:.2g} at most: {trial.column.torch} {own}"
        )
    yield from variation_lines(stretch.variation)
    if stretch.comparison and stretch.comparison.uncompared:
        yield f"not compared with the one before: {stretch.comparison.uncompared}"
    if stretch.step and stretch.step.confounders:
        yield f"may not be torch's doing: {', '.join(stretch.step.confounders)}"
