"""What a script did, and on which builds, in the words and the plain data that `try` and `bisect` share."""

import re
from collections.abc import Iterable, Iterator, Sequence

from torchmatrix.analysis.history.subject import Subject
from torchmatrix.analysis.history.trials import Behaviour
from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.model.values import Json, shorten
from torchmatrix.report.markdown import escape
from torchmatrix.report.text import counted, printable

_WIDTH = 200
_PRINTED_LINES = 10
_WARNINGS = 5


def behaviour_lines(behaviours: Sequence[Behaviour], others: Sequence[Behaviour] = ()) -> list[str]:
    """Where a text is too long to show whole, the part that differs from `others` is shown."""
    if len(behaviours) == 1:
        return list(_lines(behaviours[0].seen, others[0].seen if others else Observation()))
    total = sum(behaviour.count for behaviour in behaviours)
    lines = []
    for index, behaviour in enumerate(behaviours):
        first, *rest = _lines(behaviour.seen, behaviours[index - 1].seen)
        lines += [f"flaky, in {behaviour.count} of {total} runs: {first}", *(f"  {line}" for line in rest)]
    return lines


def _lines(seen: Observation, other: Observation) -> Iterator[str]:
    if not (seen.outcome == "returns" and seen.value is None and seen.stdout):
        yield _excerpt(seen.describe(None), other.describe(None))
    nested = {place: array for place, array in seen.arrays.items() if place}
    if other.outcome == "returns" and (news := [p for p in nested if nested[p] != other.arrays.get(p)]):
        yield f"with {nested[news[0]].dtype}, shape {list(nested[news[0]].shape)}, at {news[0]}"
    printed, earlier = seen.stdout.splitlines(), other.stdout.splitlines()
    same = _shared(printed, earlier)
    start = max(0, min(same - 2, len(printed) - _PRINTED_LINES)) if earlier else 0
    yield from [f"prints {counted(start, 'line')}, and then"] if start else []
    for index, line in enumerate(printed[start : start + _PRINTED_LINES], start):
        yield f"prints {_excerpt(line, earlier[index] if index < len(earlier) else '')}".rstrip()
    if (more := len(printed) - start - _PRINTED_LINES) > 0:
        yield f"and {counted(more, 'more line')}"
    given, known = _warnings(seen), _warnings(other)
    for text in sorted(given, key=known.__contains__)[:_WARNINGS]:
        nearest = max(known, key=lambda each: _shared(each, text) if each != text else 0, default="")
        yield f"warns {_excerpt(text, nearest)}"
    if len(given) > _WARNINGS:
        yield f"and {counted(len(given) - _WARNINGS, 'more warning')}"


def _warnings(seen: Observation) -> list[str]:
    return list(dict.fromkeys(f"{each.category}: {normalise(each.message)}" for each in seen.warnings))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _excerpt(text: str, other: str) -> str:
    same = _shared(text, other)
    if len(text) > _WIDTH and same > _WIDTH - 40 and text != other:
        text = f"{text[:60]} ... {text[same - 40 :]}"
    return printable(shorten(text, _WIDTH))


def surroundings(column: Column) -> str:
    return f"Python {column.python}, NumPy {column.numpy or 'none'}, {column.source}"


def table(rows: Iterable[Sequence[str | Sequence[str]]]) -> str:
    """In Markdown. The first row is the heading, and a cell is a text or its lines."""
    cells = [["<br>".join(map(escape, [c] if isinstance(c, str) else c)) for c in row] for row in rows]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def folded_source(subject: Subject) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", subject.text))])
    language, what = ("yaml", "case") if subject.is_case else ("python", "script")
    return folded(f"The {what}", f"{fence}{language}\n{printable(subject.text).rstrip()}\n{fence}")


def folded(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def plain_build(column: Column) -> dict[str, Json]:
    keys = ("torch", "build", "device", "python", "numpy", "source", "platform", "gpu")
    return {key: getattr(column, key) for key in keys}


def plain_behaviour(behaviour: Behaviour) -> dict[str, Json]:
    """With the keys of `report --format json`."""
    seen = behaviour.seen
    keys = (
        "outcome",
        "phase",
        "value",
        "dtype",
        "shape",
        "stdout",
        "exception",
        "message",
        "signal",
        "exit_code",
    )
    warnings = [{"category": each.category, "message": each.message} for each in seen.warnings]
    return {key: getattr(seen, key) for key in keys} | {"warnings": warnings, "runs": behaviour.count}
