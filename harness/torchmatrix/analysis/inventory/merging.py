"""From the surveys of many builds to the facts of each release."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby

from torchmatrix.analysis.inventory.facts import HIDDEN, UNKNOWN
from torchmatrix.analysis.inventory.storage import SurveyedBuild
from torchmatrix.analysis.inventory.surveying import Survey

_OF_A_GPU = re.compile(r"cuda|cudnn|cublas|nccl|gpu", re.IGNORECASE)


def merge(surveys: Sequence[Survey]) -> tuple[list[SurveyedBuild], dict[str, dict[str, int]]]:
    """The releases, and for each fact of each name a bit for each release in which it holds."""
    ordered = sorted(surveys, key=lambda one: (one.column.situation.torch, one.column.build != "cpu"))
    releases = [reduce(_both, builds) for _, builds in groupby(ordered, lambda one: one.column.torch)]
    wanted = {name for one in releases for name in one.facts.keys() - one.incidental}
    facts: dict[str, dict[str, int]] = {name: {} for name in wanted}

    def add(name: str, position: int, held: Sequence[str]) -> None:
        for fact in held:
            facts[name][fact] = facts[name].get(fact, 0) | 1 << position

    for position, one in enumerate(releases):
        for name in wanted & one.facts.keys():
            # What a class inherits from Python or from setuptools goes with their versions, not torch's.
            is_foreign = name.partition(".")[0] != "torch" and HIDDEN not in one.facts[name]
            add(name, position, [UNKNOWN] if is_foreign else one.facts[name])
            add(name, position, [HIDDEN] * (name in one.incidental))
    for name in wanted:
        for position in _left_out(name, releases):
            add(name, position, [UNKNOWN])
    columns = [one.column for one in releases]
    return [SurveyedBuild(str(c.torch), str(c.build), str(c.python), str(c.source)) for c in columns], facts


def _both(first: Survey, second: Survey) -> Survey:
    """Two builds of one release: what the second does not know, the first may."""
    known = {
        name: held for name, held in second.facts.items() if UNKNOWN not in held or name not in first.facts
    }
    incidental = (first.incidental - known.keys()) | (second.incidental & known.keys())
    return Survey(second.column, {**first.facts, **known}, incidental)


def _left_out(name: str, releases: Sequence[Survey]) -> Iterator[int]:
    """Where a module may lack the name only because of how it was built, which its source does not show.

    That takes a kind of build that never has the name, and a sign: the name is there before and after, or
    it is compiled and named for a GPU. The nearest other builds still settle it if neither has the name.
    """
    owner, _, key = name.rpartition(".")
    having = [
        position for position, one in enumerate(releases) if UNKNOWN not in one.facts.get(name, [UNKNOWN])
    ]
    kinds = [(one.column.source, one.column.build == "cpu") for one in releases]
    able = {kinds[position] for position in having}
    witnesses = [position for position, kind in enumerate(kinds) if kind in able]
    if not having or len(witnesses) == len(releases):
        return
    doubtful = [
        position
        for position, one in enumerate(releases)
        if position not in witnesses and name not in one.facts and "module" in one.facts.get(owner, ())
    ]
    last = releases[having[-1]].facts[name]
    is_for_gpu = _OF_A_GPU.search(key) and "exact" not in last and "module" not in last
    if is_for_gpu or any(having[0] < position < having[-1] for position in doubtful):
        for position in doubtful:
            before, after = (
                [at for at in witnesses if at < position],
                [at for at in witnesses if at > position],
            )
            if any(at in having for at in before[-1:] + after[:1]):
                yield position
