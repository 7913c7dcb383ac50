"""The second side: it holds each result against the first side's, notes a difference, and then takes that."""

from __future__ import annotations

import math
from typing import Any, Callable, NamedTuple

from . import Job, rounding
from .calls import Call, Inputs, Part
from .findings import Findings
from .gradients import Flow, Gradients
from .link import Receiver
from .outlines import Outliner, disagreement, rebuilt, tensors_in, tokens_of
from .pool import Pool, Record
from .rounding import Allowance, Distance
from .samples import description_of, sample_of
from .stand_ins import error_of, laid_out, take_result
from .strays import Strays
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

_MOST_SAMPLES = 40
_CHECKPOINTS_OWN = "_StopRecomputationError"


class Mismatch(NamedTuple):
    kind: str
    name: str = "result"
    """Of the part."""
    sides: tuple[str, str] | None = None
    distance: Distance | None = None
    allowance: Allowance = Allowance()
    shape: tuple[int, ...] = ()


class Context:
    """What a call's gradient is judged with."""

    def __init__(self, call: Call, has_differed: bool, doubt: str) -> None:
        self.site, self.has_differed, self.doubt = call.site.plain, has_differed, doubt
        self.outputs = ["result"] if call.api.is_assignment else list(call.parts)
        self.inputs: Inputs | None = call.inputs()


class Second:
    keeps_copies = is_listening = True

    def __init__(self, job: Job, findings: Findings) -> None:
        self._job, self._findings = job, findings
        self._tolerances, self._across_devices = job.settings["tolerances"], job.settings["across_devices"]
        self._strays = Strays(findings)
        self._link = Receiver(job)
        self._pool = Pool(self._link, self._strays.passed, self._strays.dropped)
        self._samples = 0

    def finish(self) -> None:
        self._pool.drain()

    def leave(self) -> None:
        """In a fork, let go of the link."""
        self._link.close()

    def settle(self, call: Call, edges: dict[Any, int], gradients: Gradients, ends_step: bool) -> None:
        record = self._pool.take_end_of_step() if ends_step else self._record_for(call)
        if record is None:
            return self._strays.unmatched(call)
        if any(failure and failure[1] == _CHECKPOINTS_OWN for failure in (call.failure, record["failure"])):
            return None
        self._findings.compared[(*call.site.plain[:3], False)] += 1
        drawn, seeds = call.drawn, call.seeds
        inputs = self._inputs_of(call, record, has_drawn=bool(drawn or record["drawn"]))
        mismatch = self._compare_outcome(call, record) or self._compare_parts(call, record)
        if self._across_devices and call.api.short in ("repr", "format"):
            call.result, mismatch = record["outline"], None
        if drawn or record["drawn"]:
            mismatch = self._follow_generators(call, record, drawn, seeds, mismatch)
        if mismatch:
            inputs = self._strays.blame(call, record, inputs) if inputs in ("differ", "unseeded") else inputs
            self._note(call, record, mismatch, inputs)
        self._strays.matched(call, record)
        if mismatch and mismatch.kind in ("error", "wording", "dtype", "shape", "result", "layout"):
            self._stand_in(call, record, mismatch)
        if record["has_gradient"] and edges and not call.error:
            has_differed = mismatch is not None and mismatch.kind != "layout"
            gradients.watch(call, edges, Flow(record["number"], Context(call, has_differed, inputs)))
        return None

    def _record_for(self, call: Call) -> Record | None:
        shapes, line = call.shapes, call.site.line

        def fits(record: Record) -> bool:
            return (
                record["shapes"] == shapes
                and not record["ends_step"]
                and (record["checksums"] == call.checksums or None in (record["checksums"], call.checksums))
                and (record["site"][1][1] == line or bool(call.checksums))
                and not disagreement(record["arguments"], call.arguments)
            )

        def may_do(record: Record) -> bool:
            is_alike = record["shapes"] == shapes or not (record["site"][2] or call.site.plain[2])
            return record["site"][1][1] == line and is_alike and not record["ends_step"]

        return self._pool.take(call.site.key, fits, may_do)

    def _inputs_of(self, call: Call, record: Record, has_drawn: bool) -> str:
        """Tell whether the call had the same to work on as the first side's, and if not, what differed."""
        checksums = record["checksums"], call.checksums
        if record["shapes"] != call.shapes or (None not in checksums and checksums[0] != checksums[1]):
            return "differ"
        if disagreement(record["arguments"], call.arguments):
            return "argument"
        pairs = [(seed, record["seeds"].get(name, seed)) for name, seed in call.seeds.items()]
        if has_drawn and any(own != theirs and own[0] == theirs[0] for own, theirs in pairs):
            return "unseeded"
        # Numbers may come from what has no outline, such as an array, but an error is the call's own.
        is_known = call.is_whole and not call.api.is_backward
        return "same" if is_known or call.failure or record["failure"] else "differ"

    def _compare_outcome(self, call: Call, record: Record) -> Mismatch | None:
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

    def _compare_parts(self, call: Call, record: Record) -> Mismatch | None:
        """Overwrite each part that differs in its numbers, and return the worst difference."""
        found = []
        for name, theirs in record["parts"].items():
            if name in call.parts:
                found.append(self._compare_part(call, name, call.parts[name], theirs, record))
        ranks = ("layout", "value", "dtype", "shape")
        mismatches = filter(None, found)
        return max(
            mismatches,
            key=lambda each: (ranks.index(each.kind), each.distance and each.distance.relative),
            default=None,
        )

    def _compare_part(
        self, call: Call, name: str, own: Part, theirs: Record, record: Record
    ) -> Mismatch | None:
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
            known = rounding.for_update(call.copies[id(own.tensor)], wanted) if is_update else None
            part = "gradient" if call.api.is_backward else "value"
            mismatch = self._judge(call.api.name, part, name, wanted, ordered, known or allow)
        if name == "assigned":
            call.assign(wanted)
        elif own.viewed is None:
            overwrite(own.tensor, wanted)
        elif mismatch:  # Overwriting it would change the input too.
            return mismatch._replace(kind="shape", sides=("a new tensor", "a view of its input"))
        return mismatch

    def _judge(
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
            self._findings.rounding(api, part, found)
            return None
        first, second = (
            _short(each.view(-1)[found.worst].item(), form_of(each)[0]) for each in (wanted, own.detach())
        )
        return Mismatch("value", name, (first, second), found, allowance, tuple(wanted.shape))

    def _follow_generators(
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

    def _stand_in(self, call: Call, record: Record, mismatch: Mismatch) -> None:
        if record["failure"]:
            call.error = error_of(record["failure"])
            return
        if mismatch.kind == "layout":
            outliner = Outliner()
            outline = outliner(call.result)
            for name, index in tensors_in(outline, "result"):
                if name in record["parts"] and not oddity_of(outliner.tensors[index]):
                    outliner.tensors[index] = laid_out(outliner.tensors[index], record["parts"][name]["form"])
            result = rebuilt(outline, outliner.tensors)
            call.result = type(call.result)(result) if isinstance(result, tuple) else result
        else:
            known = [part.tensor for part in call.parts.values()] + call.tensors
            try:
                take_result(call, record, known[0].device if known else self._job.settings["device"])
            except LookupError:
                self._findings.unseen("a result that could not be carried over", call.site.plain)
        call.finish()

    def settle_gradient(self, flow: Flow, index: int, gradient: Any) -> Any:
        """Return the first side's gradient, if it is another."""
        context = flow.context
        record = self._pool.take((flow.number, index), lambda _: True, lambda _: False)
        oddity = (record and record["oddity"]) or (gradient is not None and oddity_of(gradient))
        if oddity:
            self._findings.unseen(f"the numbers of {oddity} tensors", context.site)
        if record is None or oddity or (gradient is None and record["form"] is None):
            return None
        self._findings.compared[(*context.site[:3], True)] += 1
        form = (record["form"] or form_of(gradient))[:2]
        zeros = [
            torch.zeros(form[1], dtype=getattr(torch, form[0]), device="cpu")
            for _ in range(gradient is None or not record["form"])
        ]
        own = zeros[0] if gradient is None else flat(gradient)
        if (
            form_of(own)[:2] != form
            or (record["form"] and record["data"][0] == memory_of(own))
            or not own.numel()
        ):
            return None
        wanted = tensor_of(record["data"][0], *form) if record["form"] else zeros[0]
        if context.has_differed:  # Then so does what it saved, such as a mask.
            return wanted
        incoming = [each for each in flow.incoming.values() if not oddity_of(each)]
        mismatch = self._judge(
            context.site[0],
            "gradient",
            "result",
            wanted,
            own,
            lambda: rounding.for_gradient(incoming, wanted),
        )
        if mismatch:
            is_same = record["checksums"] == flow.incoming_checksums()
            inputs = context.doubt if is_same else "explained" if self._strays.has_blamed else "differ"
            entry = self._findings.difference(context.site, "gradient", "gradient", inputs, mismatch.distance)
            if entry is not None:
                named = {context.outputs[at]: each.detach() for at, each in flow.incoming.items()}
                self._describe(entry, context.inputs, mismatch, index, named)
        return wanted

    def _note(self, call: Call, record: Record, mismatch: Mismatch, inputs: str) -> None:
        kind = "value" if mismatch.kind == "result" else mismatch.kind
        part = "outcome" if kind in ("error", "wording") else "gradient" if call.api.is_backward else "value"
        entry = self._findings.difference(call.site.plain, kind, part, inputs, mismatch.distance)
        if entry is not None:
            argument = disagreement(record["arguments"], call.arguments) if inputs == "argument" else None
            if argument:
                shown = ["".join(map(str, tokens_of(each)))[:200] for each in argument[1:]]
                entry["argument"] = [argument[0], *shown]
            self._describe(entry, None if call.api.is_backward else call.inputs(), mismatch, None, {})

    def _describe(
        self,
        entry: dict[str, Any],
        inputs: Inputs | None,
        mismatch: Mismatch,
        wanted: int | None,
        incoming: dict[str, Any],
    ) -> None:
        entry["sides"] = mismatch.sides
        if mismatch.distance:
            entry["elements"] = [mismatch.distance.elements, int(torch.Size(mismatch.shape).numel())]
        if inputs:
            entry["call"] = description_of(inputs)
            if self._samples < _MOST_SAMPLES and (wanted or 0) >= 0:
                self._samples += 1
                sample = sample_of(
                    inputs,
                    mismatch.name,
                    wanted,
                    incoming,
                    self._job.path(f"sample{self._samples}"),
                    mismatch.kind in ("error", "wording"),
                )
                worst = mismatch.distance.worst if mismatch.distance else 0
                facts = {"shape": mismatch.shape, "worst": worst, "allowance": mismatch.allowance}
                entry["sample"] = sample and {**sample, **facts}
        self._findings.save()


def _short(number: Any, dtype: str) -> str:
    return f"{number:.8g}" if isinstance(number, float) and dtype != "float64" else repr(number)
