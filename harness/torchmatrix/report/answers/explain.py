"""The outline of `explain`."""

from collections.abc import Iterator

from torchmatrix.answers.explain.answer import Explanation, Match, Remedy
from torchmatrix.model.values import shorten
from torchmatrix.report.answers.since import history_blocks, read_block, without_history
from torchmatrix.report.outline import Block, heading, item, paragraph


def outline(answer: Explanation) -> Iterator[Block]:
    """Yield the blocks of the answer: missing names, the best case, the others, and what was left out."""
    for missing in answer.missing:
        if missing.history:
            yield from history_blocks(missing.history)
            if missing.history.kind == "module":
                yield item(f"it is a module, so it may need `import {missing.name}`")
        else:
            yield without_history(missing.name, missing.unknown)
        if missing.suggestions:
            yield item(f"similar names: {', '.join(missing.suggestions)}")
    if answer.matches:
        best, *others = answer.matches
        yield from _match(best)
        if others:
            yield paragraph("Other cases that match:")
            yield from (item(f"{other.case}: {other.title}") for other in others)
    elif not answer.missing:
        yield paragraph("No match: no measured case gives this error or warning, or is about these words.")
    yield from map(paragraph, answer.omitted)
    yield read_block(answer.read)


def _match(match: Match) -> Iterator[Block]:
    yield heading(match.title)
    yield item(f"case: {match.case}")
    if match.message:
        yield item(f"message: {shorten(match.message, 400)}")
        yield item(f"shown by: {'; '.join(match.shown)}")
    yield from (item(f"{'but on' if match.message else 'on'} {other}") for other in match.otherwise)
    if match.meaning:
        yield paragraph(match.meaning)
    yield paragraph("Reproduction:")
    yield Block("code", match.reproduction)
    if match.fix:
        yield from _fix(match.fix)
    if match.sources:
        yield paragraph("Sources:")
        yield from map(item, match.sources)


def _fix(fix: Remedy) -> Iterator[Block]:
    yield paragraph(f"Fix: {fix.text or ''}")
    if fix.code:
        yield Block("code", fix.code.rstrip())
    outcomes = {
        "proven on": fix.proven,
        "runs, with its value unchecked, on": fix.runs,
        "fails on": fix.fails,
    }
    yield from (item(f"{words} {'; '.join(where)}") for words, where in outcomes.items() if where)
    if not any(outcomes.values()):
        yield item("not measured")
