"""What a script did, and on which builds, in the words and the plain data that its commands share."""

from collections.abc import Iterable, Iterator, Sequence

from torchmatrix.model.observation import OUTPUT_CUT, Observation
from torchmatrix.model.values import Json, shorten
from torchmatrix.report.outline import Block
from torchmatrix.report.text import counted, printable
from torchmatrix.results.output import STREAMS, LineChange, Masked, Reading, Stream, Variation, lines_of
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Behaviour, Trial

_WIDTH = 200
_PRINTED_LINES = 10
_LAST_LINES = 6
_CHANGES = 4
_WARNINGS = 5


def behaviour_lines(
    behaviours: Sequence[Behaviour], others: Sequence[Behaviour], reading: Reading, *, is_first: bool = False
) -> list[str]:
    """Describe what happened. Of a text that is too long to show whole, show what differs from `others`.

    They came before it, unless it `is_first`.
    """
    if len(behaviours) == 1:
        other = others[0].observation if others else Observation()
        return list(_lines(behaviours[0].observation, other, reading, is_first))
    total = sum(behaviour.count for behaviour in behaviours)
    lines = []
    for index, behaviour in enumerate(behaviours):
        first, *rest = _lines(behaviour.observation, behaviours[index - 1].observation, reading, index == 0)
        lines += [f"flaky, in {behaviour.count} of {total} runs: {first}", *(f"  {line}" for line in rest)]
    return lines


def variation_lines(variation: Variation) -> Iterator[str]:
    """Say what was not compared, since it varies from run to run."""
    counts = variation.counts
    nouns: dict[Masked, tuple[str, str]] = {"time": ("time", "times"), "address": ("address", "addresses")}
    if masked := [
        f"{counts[kind]:,} {noun[counts[kind] > 1]}" for kind, noun in nouns.items() if counts[kind]
    ]:
        yield f"masked: {' and '.join(masked)}"
    if variation.example:
        first, second = variation.example
        yield f"unstable, so not compared: {counted(counts['unstable'], 'number')} that a second run changes"
        yield from (f"  one run: {_excerpt(first, second)}", f"  another: {_excerpt(second, first)}")


def plain_variation(variation: Variation) -> dict[str, Json]:
    counts = variation.counts
    return {
        "masked": {"times": counts["time"], "addresses": counts["address"]},
        "unstable": counts["unstable"],
    }


def _lines(own: Observation, other: Observation, reading: Reading, is_first: bool) -> Iterator[str]:
    if not (own.outcome == "returns" and own.value is None and (own.stdout or own.log)):
        yield _excerpt(own.describe(None), other.describe(None))
    if own.raised_at:
        yield _excerpt(f"at {own.raised_at}: {own.raised_at.text}".removesuffix(": "), "")
    nested = {pointer: array for pointer, array in own.arrays.items() if pointer}
    if other.outcome == "returns" and (news := [p for p in nested if nested[p] != other.arrays.get(p)]):
        yield f"with {nested[news[0]].dtype}, shape {list(nested[news[0]].shape)}, at {news[0]}"
    for stream in STREAMS:
        yield from _output(own, other, reading, stream, is_first)
    if own.outcome == "crashes":
        yield from (f"says {_excerpt(line, '')}" for line in own.stderr.strip().splitlines()[-_LAST_LINES:])
    given, known = _warnings(own), _warnings(other)
    for text in sorted(given, key=known.__contains__)[:_WARNINGS]:
        nearest = max(known, key=lambda each: _shared(each, text) if each != text else 0, default="")
        yield f"warns {_excerpt(text, nearest)}"
    if len(given) > _WARNINGS:
        yield f"and {counted(len(given) - _WARNINGS, 'more warning')}"


def _output(
    own: Observation, other: Observation, reading: Reading, stream: Stream, is_first: bool
) -> Iterator[str]:
    """Show a short output whole. Of a long one, show its ends, or else how it differs from the one before."""
    verb = "prints" if stream == "stdout" else "logs"
    lines, earlier = lines_of(own, stream), lines_of(other, stream)

    def shown(indices: Iterable[int]) -> Iterator[str]:
        for index in indices:
            yield f"{verb} {_excerpt(lines[index], earlier[index] if index < len(earlier) else '')}".rstrip()

    if len(lines) <= _PRINTED_LINES:
        yield from shown(range(len(lines)))
    elif is_first or not earlier:
        # Why it failed, and what it came to, are at the end.
        head = _PRINTED_LINES - _LAST_LINES - 1
        yield from shown(range(head))
        yield f"{verb} {counted(len(lines) - head - _LAST_LINES, 'more line')}, and then"
        yield from shown(range(len(lines) - _LAST_LINES, len(lines)))
    elif changes := reading.difference(other, own, stream).changes:
        yield f"{verb} {counted(len(lines), 'line')}, with {counted(len(changes), 'change')}:"
        yield from _diff(changes, earlier, lines)
    else:
        yield f"{verb} {counted(len(lines), 'line')}, as before"
    if getattr(own, stream).endswith(OUTPUT_CUT):
        yield "and more than is kept"


def _diff(changes: Sequence[LineChange], old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """Show the first changes, and the last."""
    hidden = len(changes) - _CHANGES - 1
    for index, change in enumerate([*changes[:_CHANGES], changes[-1]] if hidden > 0 else changes):
        if hidden > 0 and index == _CHANGES:
            yield f"  and {hidden:,} more, then"
        before, after = (
            "" if at is None else lines[at] for at, lines in ((change.old, old), (change.new, new))
        )
        for mark, at, line, facing in (("-", change.old, before, after), ("+", change.new, after, before)):
            if at is not None:
                yield f"  {mark} line {at + 1}: {_excerpt(line, facing)}".rstrip()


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
    run = behaviour.observation
    return run.plain | {
        "runs": behaviour.count,
        "log": run.log,
        "raised_at": run.raised_at and str(run.raised_at),
    }
