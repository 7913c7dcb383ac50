"""From the differences that the tracer met to causes, and to gaps where no call is to blame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from torchmatrix.model.cause import Cause
from torchmatrix.model.messages import missing_names
from torchmatrix.model.observation import Observation, Place
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trace.answer import Gap
from torchmatrix.triage.trace.reproduce import Reproducer
from torchmatrix.triage.trace.runs import Plain, Run

_MOST_GAPS = 3


def place_of(subject: Subject, site: Sequence[Any] | None) -> Place | None:
    return subject.located(Place(*site[1])) if site else None


def cause_of(subject: Subject, difference: Plain) -> Cause:
    api, place, within, _ = difference["site"]
    sides, elements = difference.get("sides"), difference.get("elements")
    return Cause(
        api,
        subject.located(Place(*place)),
        difference["kind"],
        difference["part"],
        within,
        difference["modules"],
        difference.get("call", ""),
        difference["count"],
        difference["compared"],
        difference["first_step"],
        difference["largest"],
        difference["relative"],
        elements and (elements[0], elements[1]),
        sides and (sides[0], sides[1]),
    )


def sort_out(
    subject: Subject, differences: Sequence[Plain], reproducer: Reproducer
) -> tuple[list[Cause], list[Gap]]:
    """A call whose inputs differed is a cause only if it also differs alone, on the same inputs."""
    causes, gaps = [], []
    for difference in differences:
        cause, inputs = cause_of(subject, difference), difference["inputs"]
        if difference["kind"] == "uninitialised":
            continue
        if inputs == "unseeded" and reproducer.first is reproducer.second:
            causes.append(unstable_of(subject, difference, ""))
            continue
        if difference["kind"] == "call" and difference["compared"]:
            gaps.append(
                Gap(f"the sides lost step: both call {cause.api}, but not equally often", cause.place)
            )
            continue
        is_confirmed, reproduction = reproducer.reproduce(difference)
        # After a gap, inputs that look the same by a sample of them may well not be.
        if is_confirmed or (inputs == "same" and not (gaps and cause.part != "outcome")):
            causes.append(replace(cause, is_confirmed=is_confirmed, reproduction=reproduction))
        elif inputs == "argument":
            name, *sides = difference["argument"]
            detail = f"its argument {int(name) + 1 if name.isdigit() else name} differs"
            causes.append(replace(cause, kind="argument", detail=detail, sides=(sides[0], sides[1])))
        elif inputs != "explained":
            gaps.append(Gap(_unexplained(cause, inputs), cause.place))
    return merged(causes), gaps[:_MOST_GAPS]


def unstable_of(subject: Subject, difference: Plain, where: str) -> Cause:
    """Make the cause for a difference between two runs on one build."""
    detail = {
        "unseeded": "its generator has another seed in each run",
        "argument": f"what it is given differs between two runs{where}",
    }.get(difference["inputs"], f"it differs between two runs{where}")
    return replace(cause_of(subject, difference), kind="unstable", detail=detail)


def _unexplained(cause: Cause, inputs: str) -> str:
    if inputs == "unseeded":
        return f"{cause.api} draws from a generator that is in another state on each side"
    if cause.api.endswith((".backward", ".grad")):
        return f"{cause.api} differs in a step that belongs to no call that was compared"
    what = "the gradient that comes into" if cause.part == "gradient" else "what goes into"
    return f"{what} {cause.api} already differs, from something untraced such as NumPy, a file or a worker"


def merged(causes: Iterable[Cause]) -> list[Cause]:
    """Join those of one site and kind, and rank them."""
    joined: dict[tuple[object, ...], Cause] = {}
    for cause in causes:
        key = cause.api, cause.place, cause.within, cause.kind, cause.part
        if earlier := joined.get(key):
            cause = replace(
                earlier if earlier.reproduction or not cause.reproduction else cause,
                count=earlier.count + cause.count,
                modules=list(dict.fromkeys([*earlier.modules, *cause.modules])),
                largest=max(earlier.largest or 0.0, cause.largest or 0.0) or None,
                relative=max(earlier.relative or 0.0, cause.relative or 0.0) or None,
            )
        joined[key] = cause
    return sorted(joined.values(), key=lambda cause: cause.rank)


def uninitialised(subject: Subject, differences: Sequence[Plain]) -> Iterator[Cause]:
    """For a script that differs from itself, the memory that it reads before it writes it."""
    for difference in differences:
        if difference["kind"] == "uninitialised":
            detail = "its memory is read before anything is written to it"
            yield replace(cause_of(subject, difference), kind="unstable", detail=detail)


def ending_of(run: Observation) -> str:
    return (
        "runs to its end"
        if run.outcome == "returns" and run.value is None and not run.report
        else run.describe(160)
    )


def of_the_ending(
    subject: Subject, runs: Sequence[Run], untraced: Sequence[Observation], reproducer: Reproducer
) -> Iterator[Cause]:
    """Name what ended one side, where there was no result to compare: a crash, or a name that it lacks."""
    sides = ending_of(runs[0].observation), ending_of(runs[1].observation)
    for run, alone in zip(runs, untraced, strict=True):
        ending = run.observation
        if run.last_call and ending.outcome == alone.outcome and ending.outcome in ("crashes", "hangs"):
            api, place, within, module = run.last_call
            modules = [module] if module else []
            yield Cause(api, subject.located(Place(*place)), "error", "outcome", within, modules, sides=sides)
        elif ending.raised_at and (names := missing_names(ending.message or "")):
            name = names[0]
            is_keyword = name.kind == "argument"
            api = name.owner if is_keyword else f"{name.owner}.{name.key}".strip(".")
            named = f"import {name.owner}\n" * (name.owner != "torch") + f"{api} is not None\n"
            alone_too = reproducer.confirm("", named) if name.kind == "attribute" else None
            cause = Cause(api, ending.raised_at, "error", "outcome", sides=sides)
            yield replace(cause, is_confirmed=bool(alone_too), reproduction=alone_too)
