"""Holding a call against the first side's record of it, and taking over that side's numbers."""

from __future__ import annotations

import math
from typing import Any, Callable, NamedTuple

from . import rounding
from .calls import Call, Part
from .findings import Findings
from .outlines import disagreement, rebuilt, tokens_of
from .pool import Record
from .rounding import Allowance, Distance
from .tensors import (
    dimension_order,
    flat,
    form_of,
    is_dense,
    memory_of,
    oddity_of,
    overwrite,
    tensor_of,
    torch,
)


class Mismatch(NamedTuple):
    kind: str
    name: str = "result"
    """Of the part."""
    sides: tuple[str, str] | None = None
    distance: Distance | None = None
    allowance: Allowance = Allowance()
    shape: tuple[int, ...] = ()


class Judge:
    def __init__(self, findings: Findings, tolerances: dict[str, list[float]]) -> None:
        self._findings, self._tolerances = findings, tolerances

    def outcome(self, call: Call, record: Record) -> Mismatch | None:
        failures = record["failure"], call.failure
        if any(failures):
            first, second = (f"raises {each[1]}: {each[2]}"[:500] if each else "returns" for each in failures)
            is_reworded = len({each and each[1] for each in failures}) == 1
            return (
                None
                if first == second
                else Mismatch("wording" if is_reworded else "error", "result", (first, second))
            )
        found = disagreement(record["outline"], call.outline)
        if not found:
            return None
        values = found[1:]
        first, second = (
            "".join("tensor" if type(t) is tuple else str(t) for t in tokens_of(each))[:200]
            for each in values
        )
        if (
            all(type(each) is float for each in values)
            and math.isclose(*values, rel_tol=1e-6)
            and not self._tolerances
        ):
            call.result = rebuilt(record["outline"], [part.tensor for part in call.parts.values()])
            return None
        return Mismatch("result", "result", (first, second))

    def parts(self, call: Call, record: Record) -> Mismatch | None:
        """Overwrite each part that differs in its numbers, and return the worst difference."""
        found = []
        for name, theirs in record["parts"].items():
            if name in call.parts:
                found.append(self._part(call, name, call.parts[name], theirs, record))
        ranks = ("layout", "value", "dtype", "shape")
        mismatches = filter(None, found)
        return max(
            mismatches,
            key=lambda each: (ranks.index(each.kind), each.distance and each.distance.relative),
            default=None,
        )

    def _part(self, call: Call, name: str, own: Part, theirs: Record, record: Record) -> Mismatch | None:
        form, wanted = form_of(own.tensor), theirs["form"]
        if form[1] != wanted[1]:
            return Mismatch("shape", name, (str(list(wanted[1])), str(list(form[1]))))
        if form[0] != wanted[0]:
            return Mismatch("dtype", name, (wanted[0], form[0]))
        if own.oddity or theirs["oddity"]:
            if not own.oddity == theirs["oddity"] == "meta":
                self._findings.unseen(
                    f"the numbers of {own.oddity or theirs['oddity']} tensors", call.site.plain
                )
            return None
        if theirs["data"] is not None:
            data, ordered = record["data"][theirs["data"]], flat(own.tensor)
            if data != memory_of(ordered):
                mismatch = self._take_numbers(call, name, own, tensor_of(data, *form[:2]), ordered)
                if mismatch:
                    return mismatch
        if form[2] != wanted[2] and not (call.changed or call.api.is_backward or own.viewed is not None):
            is_comparable = not theirs["view"] and own.tensor.numel() and is_dense(form) and is_dense(wanted)
            if is_comparable and dimension_order(form) != dimension_order(wanted):
                return Mismatch("layout", name, (f"strides {list(wanted[2])}", f"strides {list(form[2])}"))
        return None

    def _take_numbers(self, call: Call, name: str, own: Part, wanted: Any, ordered: Any) -> Mismatch | None:
        def allow() -> Allowance:
            if call.api.is_backward:
                return rounding.for_accumulation(wanted)
            return rounding.for_value(call.api.short, [e for e in call.tensors if not oddity_of(e)], wanted)

        mismatch = None
        if not call.api.is_uninitialised:
            is_update = name.endswith(" parameter") and id(own.tensor) in call.copies
            known = (
                rounding.for_update(call.copies[id(own.tensor)], wanted)
                if is_update
                else rounding.for_elements(call.api.short, wanted)
            )
            part = "gradient" if call.api.is_backward else "value"
            mismatch = self._numbers(call.api.name, part, name, wanted, ordered, known or allow)
        if name == "assigned":
            call.assign(wanted)
        elif own.viewed is None:
            overwrite(own.tensor, wanted)
        elif mismatch:  # Overwriting it would change the input too.
            return mismatch._replace(kind="shape", sides=("a new tensor", "a view of its input"))
        return mismatch

    def _numbers(
        self,
        api: str,
        part: str,
        name: str,
        wanted: Any,
        own: Any,
        allow: Allowance | Callable[[], Allowance],
    ) -> Mismatch | None:
        allowance = Allowance() if callable(allow) else allow
        found = rounding.distance(wanted, own, self._tolerances, allowance)
        if not found.is_rounding and callable(allow):  # Working it out takes a pass over the inputs.
            allowance = allow()
            found = rounding.distance(wanted, own, self._tolerances, allowance)
        if found.is_rounding:
            if found.largest:  # Else it is the sign of a zero, or the bits of a NaN.
                self._findings.rounding(api, part, found)
            return None
        first, second = (
            _short(each.view(-1)[found.worst].item(), form_of(each)[0]) for each in (wanted, own.detach())
        )
        return Mismatch("value", name, (first, second), found, allowance, tuple(wanted.shape))

    def generators(
        self,
        call: Call,
        record: Record,
        drawn: dict[str, bytes],
        seeds: dict[str, Any],
        mismatch: Mismatch | None,
    ) -> Mismatch | None:
        """Leave each generator as the first side's is, and tell other draws from other arithmetic."""
        has_parted = False
        for name, generator in call.generators().items():
            is_alike = name in seeds and record["seeds"].get(name, (0,))[0] == seeds[name][0]
            if is_alike and drawn.get(name) != record["drawn"].get(name):
                state = record["drawn"].get(name, call.states[name])
                theirs = tensor_of(bytearray(state), "uint8", (len(state),)).clone()
                # A state also holds leftovers, so it is the next draws that count.
                draws = []
                for each in (generator.get_state(), theirs):
                    generator.set_state(each)
                    draws.append(
                        torch.randint(1 << 16, (4,), generator=generator, device=generator.device).tolist()
                    )
                generator.set_state(theirs)
                has_parted |= draws[0] != draws[1]
        if mismatch and mismatch.kind == "value":
            return mismatch._replace(kind="random")
        if has_parted and not mismatch and seeds == record["seeds"]:
            return Mismatch("random", "generator")
        return mismatch

    def gradient(
        self, api: str, wanted: Any, own: Any, incoming: list[Any], is_same: bool
    ) -> Mismatch | None:
        """`is_same` tells that the gradients that came in were the first side's to the last bit."""

        def allow() -> Allowance:
            return rounding.for_gradient([each for each in incoming if not oddity_of(each)], wanted)

        is_summed = not is_same or sum(each.numel() for each in incoming) != wanted.numel()
        known = None if is_summed else rounding.for_elements(api.rpartition(".")[2].strip("_"), wanted)
        return self._numbers(api, "gradient", "result", wanted, own, known or allow)


def _short(number: Any, dtype: str) -> str:
    return f"{number:.8g}" if isinstance(number, float) and dtype != "float64" else repr(number)
