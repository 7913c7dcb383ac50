"""What `trace` prints."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from torchmatrix.model.case import CaseFile
from torchmatrix.model.cause import Cause, Kind
from torchmatrix.model.column import confounders, distinct_labels
from torchmatrix.model.observation import Place
from torchmatrix.model.values import Json
from torchmatrix.report.answers.behaviours import behaviour_lines, plain_behaviour, source_block
from torchmatrix.report.outline import Block, heading, item, paragraph, some
from torchmatrix.report.text import counted
from torchmatrix.results.compare import compare
from torchmatrix.triage.trace.answer import Trace
from torchmatrix.triage.trials import Behaviour

_TITLES: dict[Kind, str] = {
    "error": "the outcome of {}",
    "shape": "the shape of {}",
    "dtype": "the dtype of {}",
    "value": "the value of {}",
    "gradient": "the gradient of {}",
    "random": "the random stream of {}",
    "argument": "an argument of {}",
    "call": "a call of {} on one side only",
    "unstable": "{} is not deterministic",
    "layout": "the layout of {}",
    "wording": "the error message of {}",
}
_TWO_RUNS = ("one run", "another")
_MOST_LISTED = 4


@dataclass(frozen=True)
class Traced:
    trace: Trace
    documented: Sequence[CaseFile | None]
    """For each cause."""
    saved: dict[int, Path] = field(default_factory=dict)
    """By the index of the cause."""

    @property
    def labels(self) -> tuple[str, str]:
        if self.trace.is_of_one_build:
            return _TWO_RUNS
        first, second = self.trace.columns
        if first.device == second.device and first.torch != second.torch:
            return str(first.torch), str(second.torch)
        labels = distinct_labels(self.trace.columns)
        return labels[first], labels[second]


def headline(answer: Traced) -> str:
    trace = answer.trace
    between = "from {} to {}".format(*answer.labels)
    if trace.is_of_one_build:
        between = f"between two runs on {trace.columns[0].label}"
    found = counted(len(trace.causes), "cause") if trace.causes else "no cause" + " found" * bool(trace.gaps)
    state = "The list is complete." if trace.is_complete else "The list may not be complete."
    return f"{trace.subject.name} {between}: {found}. {state}"


def outline(answer: Traced) -> Iterator[Block]:
    """Lay out what each side does, the causes, the rounding, and what is left open."""
    trace = answer.trace
    yield paragraph(headline(answer))
    if trace.untraced:
        behaviours = [[Behaviour(run, 1)] for run in trace.untraced]
        rows = (
            (
                label,
                "\n".join(
                    behaviour_lines(behaviours[at], behaviours[1 - at], trace.reading, is_first=not at)
                ),
            )
            for at, label in enumerate(answer.labels)
        )
        yield Block("entries", rows=[("torch", "untraced"), *rows])
    for index, cause in enumerate(trace.causes):
        yield heading(f"{index + 1}. {cause.place}: {_TITLES[cause.kind].format(cause.api)}")
        yield from _cause(answer, index)
    if trace.gaps:
        yield heading("Why there may be more")
        yield from (item(f"{gap.place}: {gap.what}" if gap.place else gap.what) for gap in trace.gaps)
    yield heading("In all")
    yield from map(item, [*_totals(answer), *trace.notes])
    yield source_block(trace.subject)


def _cause(answer: Traced, index: int) -> Iterator[Block]:
    cause = answer.trace.causes[index]
    labels = _TWO_RUNS if cause.kind == "unstable" else answer.labels
    for label, text in (("line", cause.place.text), ("by way of", cause.within), ("call", cause.call)):
        if text:
            yield Block("command", text, folded=label)
    if cause.modules:
        yield item(f"module: {some(cause.modules, _MOST_LISTED)}")
    if cause.detail:
        yield item(cause.detail)
    if cause.first_step is not None and (cause.compared or cause.largest):
        yield item(_extent(cause, answer.trace.steps))
    if cause.sides:
        start = (
            "the first time, in {:,} of {:,} elements, such as ".format(*cause.elements)
            if cause.elements
            else ""
        )
        if cause.kind in ("error", "wording", "call"):
            yield from (item(f"{label} {side}") for label, side in zip(labels, cause.sides, strict=True))
        else:
            start = "" if cause.kind == "argument" else start
            yield item(f"{start}{cause.sides[0]} on {labels[0]} and {cause.sides[1]} on {labels[1]}")
    if file := answer.documented[index]:
        yield item(f"in the catalogue: {file.id} ({file.title})")
    alike = [each.reproduction for each in answer.trace.causes].index(cause.reproduction)
    if cause.reproduction and alike < index:
        yield item(f"alone, it is as in {alike + 1}")
    elif cause.reproduction:
        yield paragraph("Alone, run twice on each side:")
        results = (
            f"# {label} {run.describe()}" for label, run in zip(labels, cause.reproduction.runs, strict=True)
        )
        yield Block("code", cause.reproduction.setup + cause.reproduction.code + "\n".join(results))
    elif cause.is_confirmed:
        yield item("it differs alone too, but no form of it was found that is short enough to show")
    elif cause.kind not in ("argument", "call", "unstable") and cause.first_step:
        yield item("not confirmed by making the call alone")


def _extent(cause: Cause, steps: int) -> str:
    what = "gradient" if cause.kind == "gradient" else "call"
    text = f"differs in {cause.count:,} of {counted(max(cause.compared, cause.count), what)}"
    if steps > 1 and cause.first_step:
        text += (
            f", first in step {cause.first_step}"
            if cause.first_step <= steps
            else ", after the last backward pass"
        )
    if cause.largest is None or cause.relative is None:
        return text
    if math.isinf(cause.largest):
        return f"{text}, and is NaN or infinite on one side only"
    return f"{text}, by up to {cause.largest:.3g} ({cause.relative:.2g} of the largest number)"


def _totals(answer: Traced) -> Iterator[str]:
    trace = answer.trace
    steps = f" in {counted(trace.steps, 'step')}" if trace.steps else ""
    yield f"Compared: {counted(trace.calls, 'call')} and {counted(trace.gradients, 'gradient')}{steps}."
    if trace.rounding:
        names = list(dict.fromkeys(each.api.rpartition(".")[2] for each in trace.rounding))
        yield (
            f"Within rounding: {counted(sum(each.count for each in trace.rounding), 'result')}, by up to "
            f"{trace.rounding[0].relative:.2g} of the largest number, of {some(names, _MOST_LISTED)}."
        )
    if trace.is_complete and trace.rounding and not trace.causes and _differs(trace):
        yield "That alone adds up to what differs; --exact lists those calls."
    if any(trace.one_sided):
        counts = (
            f"{count:,} on {label}"
            for count, label in zip(trace.one_sided, answer.labels, strict=True)
            if count
        )
        yield f"Calls that only one side makes: {' and '.join(counts)}."
    if (trace.causes or trace.gaps) and (others := confounders(*trace.columns)):
        yield f"More than torch differs: {', '.join(others)}."


def _differs(trace: Trace) -> bool | None:
    """Tell whether the untraced runs end differently; None if that is not known."""
    if not trace.untraced:
        return None
    comparison = compare(trace.untraced[0], trace.untraced[1], trace.reading)
    return comparison.kind in ("outcome", "value") or (None if comparison.uncompared else False)


def plain(answer: Traced) -> Json:
    """Return the answer of `--format json`."""
    trace = answer.trace
    sides = [
        {
            "request": request,
            **column.plain,
            "untraced": plain_behaviour(Behaviour(trace.untraced[at], 1)) if trace.untraced else None,
        }
        for at, (request, column) in enumerate(zip(trace.requests, trace.columns, strict=True))
    ]
    return {
        "script": trace.subject.name,
        "complete": trace.is_complete,
        "differs": _differs(trace),
        "causes": [_plain_cause(answer, index) for index in range(len(trace.causes))],
        "gaps": [{"what": gap.what, **_plain_place(gap.place)} for gap in trace.gaps],
        "rounding": [vars(each) for each in trace.rounding],
        "notes": trace.notes,
        "calls": trace.calls,
        "gradients": trace.gradients,
        "steps": trace.steps,
        "one_sided": list(trace.one_sided),
        "also_changed": list(confounders(*trace.columns)),
        "sides": sides,
        "plot": [{"call": call, "rounding": small, "beyond": large} for call, small, large in trace.plot],
    }


def _plain_place(place: Place | None) -> dict[str, Json]:
    return {key: place and getattr(place, key) for key in ("file", "line", "cell")}


def _plain_cause(answer: Traced, index: int) -> Json:
    cause = answer.trace.causes[index]
    again = cause.reproduction
    return {
        "api": cause.api,
        **_plain_place(cause.place),
        "part": cause.part,
        "kind": cause.kind,
        "source": cause.place.text,
        "within": cause.within or None,
        "modules": list(cause.modules),
        "call": cause.call or None,
        "count": cause.count,
        "compared": cause.compared,
        "first_step": cause.first_step,
        "largest_difference": _finite(cause.largest),
        "relative_difference": _finite(cause.relative),
        "sides": cause.sides,
        "detail": cause.detail or None,
        "case": file.id if (file := answer.documented[index]) else None,
        "confirmed": cause.is_confirmed,
        "reproduction": again
        and {"code": again.setup + again.code, "results": [run.plain for run in again.runs]},
        "saved": str(answer.saved[index]) if index in answer.saved else None,
    }


def _finite(number: float | None) -> float | str | None:
    return "inf" if number is not None and not math.isfinite(number) else number
