"""What a script did, and on which builds, in the words and the plain data that `try` and `bisect` share."""

from collections.abc import Iterator, Sequence

from torchmatrix.model.observation import OUTPUT_CUT, Observation
from torchmatrix.model.values import Json, shorten
from torchmatrix.report.outline import Block
from torchmatrix.report.text import counted, printable
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Behaviour, Trial

_WIDTH = 200
_PRINTED_LINES = 10
_WARNINGS = 5


def behaviour_lines(behaviours: Sequence[Behaviour], others: Sequence[Behaviour] = ()) -> list[str]:
    """Describe what happened. Of a text that is too long to show whole, show what differs from `others`."""
    if len(behaviours) == 1:
        return list(_lines(behaviours[0].observation, others[0].observation if others else Observation()))
    total = sum(behaviour.count for behaviour in behaviours)
    lines = []
    for index, behaviour in enumerate(behaviours):
        first, *rest = _lines(behaviour.observation, behaviours[index - 1].observation)
        lines += [f"flaky, in {behaviour.count} of {total} runs: {first}", *(f"  {line}" for line in rest)]
    return lines


def _lines(own: Observation, other: Observation) -> Iterator[str]:
    if not (own.outcome == "returns" and own.value is None and own.stdout):
        yield _excerpt(own.describe(None), other.describe(None))
    nested = {pointer: array for pointer, array in own.arrays.items() if pointer}
    if other.outcome == "returns" and (news := [p for p in nested if nested[p] != other.arrays.get(p)]):
        yield f"with {nested[news[0]].dtype}, shape {list(nested[news[0]].shape)}, at {news[0]}"
    printed, earlier = (each.stdout.removesuffix(OUTPUT_CUT).splitlines() for each in (own, other))
    same = _shared(printed, earlier)
    start = max(0, min(same - 2, len(printed) - _PRINTED_LINES)) if earlier else 0
    yield from [f"prints {counted(start, 'line')}, and then"] if start else []
    for index, line in enumerate(printed[start : start + _PRINTED_LINES], start):
        yield f"prints {_excerpt(line, earlier[index] if index < len(earlier) else '')}".rstrip()
    if own.is_output_cut:
        yield "and more than is kept" + (", ending with" if own.stdout_end else "")
        yield from (f"prints {_excerpt(line, '')}" for line in own.stdout_end.splitlines())
    elif (more := len(printed) - start - _PRINTED_LINES) > 0:
        yield f"and {counted(more, 'more line')}"
    given, known = _warnings(own), _warnings(other)
    for text in sorted(given, key=known.__contains__)[:_WARNINGS]:
        nearest = max(known, key=lambda each: _shared(each, text) if each != text else 0, default="")
        yield f"warns {_excerpt(text, nearest)}"
    if len(given) > _WARNINGS:
        yield f"and {counted(len(given) - _WARNINGS, 'more warning')}"


def _warnings(own: Observation) -> list[str]:
    return list(dict.fromkeys(each.describe(None) for each in own.warnings))


def _shared(own: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(own, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(own), len(other)))


def _excerpt(text: str, other: str) -> str:
    same = _shared(text, other)
    if len(text) > _WIDTH and same > _WIDTH - 40 and text != other:
        text = f"{text[:60]} ... {text[same - 40 :]}"
    return printable(shorten(text, _WIDTH))


def source_block(subject: Subject) -> Block:
    """Return the script itself, for an issue."""
    language, what = ("yaml", "case") if subject.is_case else ("python", "script")
    return Block(
        "code", subject.text.rstrip(), language=language, folded=f"The {what}", is_markdown_only=True
    )


def plain_build(trial: Trial) -> dict[str, Json]:
    """Return what was asked for, and the column that it turned out to be."""
    return {"request": trial.request, **trial.column.plain}


def plain_behaviour(behaviour: Behaviour) -> dict[str, Json]:
    """Return a behaviour with the keys of `report --format json`."""
    return behaviour.observation.plain | {"runs": behaviour.count}
