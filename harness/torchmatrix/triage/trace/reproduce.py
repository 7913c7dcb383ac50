"""Making a call that differed again, alone and on both sides, and then ever smaller."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from torchmatrix.model.case import Case, Variant
from torchmatrix.model.cause import Reproduction
from torchmatrix.model.observation import Observation
from torchmatrix.model.values import Tolerance
from torchmatrix.results.compare import compare
from torchmatrix.results.noise import without_noise
from torchmatrix.running.program import Program, program_of_case
from torchmatrix.triage.trace.runs import Plain, tolerances_of
from torchmatrix.triage.trace.samples import Sample
from torchmatrix.triage.trace.sides import Side

_AT_ONCE = 24
_MOST_ELEMENTS_AT_ONCE = 10**7
_MOST_ROUNDS = 16
_MOST_NUMBERS = 600
_SHOWN_NUMBERS = 8
_TIMEOUT = 120
_SHOWING = {"dtype": "str({}.dtype)", "shape": "list({}.shape)", "layout": "list({}.stride())"}
_SHOWING |= {"error": "None", "wording": "None"}


@dataclass(frozen=True)
class Reproducer:
    first: Side
    second: Side
    tolerance: Tolerance
    folder: Path

    def reproduce(self, difference: Plain) -> tuple[bool, Reproduction | None]:
        """Tell whether the call differs alone, and return a short form of it if there is one."""
        plain, kind = difference.get("sample"), difference["kind"]
        if not plain:
            return False, None
        devices = {self.first.column.device, self.second.column.device}
        sample = Sample.of(plain, "" if devices == {"cpu"} else self.second.column.device)
        showing = _SHOWING.get(kind, "{}")
        (answer,) = self._differences([sample], showing, plain["allowance"])
        if not answer or (answer[0] == "error") != (showing == "None"):
            return False, None
        sample = self._shrunk(_at(sample, answer), showing, plain["allowance"], answer)
        if sample.own_numbers > _MOST_NUMBERS:
            return True, None
        if answer[0] == "value":
            start = min(sample.worst, max(math.prod(sample.shape) - _SHOWN_NUMBERS, 0))
            is_long = math.prod(sample.shape) > 2 * _SHOWN_NUMBERS
            showing = "{}" + f".flatten()[{start}:{start + _SHOWN_NUMBERS}]" * is_long + ".tolist()"
        return True, self._confirmed(sample, "" if showing == "None" else showing.format(sample.part))

    def _shrunk(
        self, sample: Sample, showing: str, allowance: Sequence[Any], wanted: Sequence[Any]
    ) -> Sample:
        def is_the_same(answer: Sequence[Any] | None) -> bool:
            return answer is not None and (answer == wanted or answer[0] == wanted[0] == "value")

        waiting = sample.smaller()
        for left in reversed(range(_MOST_ROUNDS)):
            if left < 2 and sample.own_numbers > _MOST_NUMBERS:
                waiting = sample.without_own_numbers()[1 - left :]
            if not waiting:
                break
            count = max(1, min(_AT_ONCE, _MOST_ELEMENTS_AT_ONCE // (waiting[:_AT_ONCE][-1].weight[0] + 1)))
            tried, waiting = waiting[:count], waiting[count:]
            for each, answer in zip(tried, self._differences(tried, showing, allowance), strict=True):
                if is_the_same(answer):
                    sample = _at(each, answer)
                    waiting = sample.smaller()
                    break
        return sample

    def _differences(self, samples: Sequence[Sample], showing: str, allowance: Sequence[Any]) -> list[Any]:
        codes = [f"{each.setup()}{each.code}found = {showing.format(each.part)}" for each in samples]
        path, tolerances = str(self.folder / "first"), tolerances_of(self.tolerance)
        one = _call(self.first, "run_first", codes, self.first.column.device, path)
        if one.outcome != "returns":
            return [None] * len(samples)
        other = _call(
            self.second, "run_second", codes, self.second.column.device, path, tolerances, allowance
        )
        return other.value if other.outcome == "returns" else [None] * len(samples)

    def _confirmed(self, sample: Sample, value: str) -> Reproduction | None:
        own = {index: each.source for index, each in sample.tensors.items() if each.filling == "own"}
        literals = (
            _call(self.second, "literals_of", list(own.values())) if own else Observation("returns", value=[])
        )
        if literals.outcome != "returns":
            return None
        setup = sample.setup(dict(zip(own, literals.value, strict=True)))
        found = self.confirm(setup, sample.code + value)
        # As text, a value is compared to its last digit.
        return found if found or not value else self.confirm(setup, f"{sample.code}str({value})")

    def confirm(self, setup: str, code: str) -> Reproduction | None:
        """Run the lines as a case, twice on each side, and return them if they differ."""
        case = Case(setup=setup, code=code.rstrip() + "\n", timeout=_TIMEOUT)
        runs = [
            without_noise(side.runner.probe.observe(program_of_case(case, Variant({}), side.column.device)))
            for side in (self.first, self.first, self.second, self.second)
        ]
        if not all(run.outcome and run.phase == "code" for run in runs):
            return None
        first, again, second, once_more = runs
        if self.first is self.second:
            second = next((run for run in runs if _differ(first, run)), first)
        elif _differ(first, again) or _differ(second, once_more):
            return None
        return Reproduction(setup, case.code, (first, second)) if _differ(first, second) else None


def _differ(one: Observation, other: Observation) -> bool:
    return compare(replace(one, warnings=()), replace(other, warnings=())).kind is not None


def _at(sample: Sample, answer: Sequence[Any]) -> Sample:
    return replace(sample, worst=answer[1], shape=tuple(answer[2])) if answer[0] == "value" else sample


def _call(side: Side, function: str, *arguments: object) -> Observation:
    text = f"from _torchmatrix_probe.trace.again import {function}\nresult = {function}(*{arguments!r})\n"
    return side.runner.probe.observe(Program(text, timeout=_TIMEOUT, replay=True))
