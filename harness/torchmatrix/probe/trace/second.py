"""The second side: it finds the first side's record for each call, and writes down where they differ."""

from __future__ import annotations

from typing import Any

from . import Job
from .calls import Call, Inputs
from .findings import Findings
from .gradients import Flow, Gradients
from .judge import Judge, Mismatch
from .link import Receiver
from .outlines import disagreement, tokens_of
from .pool import Pool, Record
from .samples import description_of, sample_of
from .stand_ins import take_outcome
from .strays import Strays
from .tensors import (
    flat,
    form_of,
    memory_of,
    oddity_of,
    tensor_of,
    torch,
)

_MOST_SAMPLES = 40
_CHECKPOINTS_OWN = "_StopRecomputationError"


class Context:
    """What a call's gradient is judged with."""

    def __init__(self, call: Call, has_differed: bool, doubt: str) -> None:
        self.site, self.has_differed, self.doubt = call.site.plain, has_differed, doubt
        self.outputs = ["result"] if call.api.is_assignment else list(call.parts)
        self.inputs: Inputs | None = call.inputs()
        self.is_of_a_view = any(each._base is not None for each in call.changed.values())


class Second:
    keeps_copies = is_listening = True

    def __init__(self, job: Job, findings: Findings) -> None:
        self._job, self._findings = job, findings
        self._judge, self._across_devices = (
            Judge(findings, job.settings["tolerances"]),
            job.settings["across_devices"],
        )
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
        mismatch = self._judge.outcome(call, record) or self._judge.parts(call, record)
        if self._across_devices and call.api.short in ("repr", "format"):
            call.result, mismatch = record["outline"], None
        if drawn or record["drawn"]:
            mismatch = self._judge.generators(call, record, drawn, seeds, mismatch)
        if mismatch:
            inputs = self._strays.blame(call, record, inputs) if inputs in ("differ", "unseeded") else inputs
            self._note(call, record, mismatch, inputs)
        self._strays.matched(call, record)
        self._strays.has_blamed &= not ends_step
        if mismatch and mismatch.kind in ("error", "wording", "dtype", "shape", "result", "layout"):
            try:
                take_outcome(call, record, self._job.settings["device"], is_layout=mismatch.kind == "layout")
            except LookupError:
                self._findings.unseen("past a result that it could not carry over", call.site.plain)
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
        wanted = _wanted_gradient(record, gradient)
        if wanted is None or context.has_differed:  # If the value did, so does what it saved, such as a mask.
            return wanted
        own = torch.zeros_like(wanted) if gradient is None else flat(gradient)
        is_same = record["checksums"] == flow.incoming_checksums()
        mismatch = self._judge.gradient(context.site[0], wanted, own, list(flow.incoming.values()), is_same)
        if mismatch:
            inputs = context.doubt if is_same else "explained" if self._strays.has_blamed else "differ"
            entry = self._findings.difference(context.site, "gradient", "gradient", inputs, mismatch.distance)
            if entry is not None:
                named = {context.outputs[at]: each.detach() for at, each in flow.incoming.items()}
                if context.is_of_a_view and context.inputs:  # What came in has the shape of the base.
                    named = {"result": torch.ones_like(context.inputs.tensors[0])}
                self._describe(entry, context.inputs, mismatch, max(index, -1 - index), named)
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
            if self._samples < _MOST_SAMPLES and (wanted is None or incoming):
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


def _wanted_gradient(record: Record, gradient: Any) -> Any:
    """Return the first side's, unless it is the same or does not fit. A missing gradient stands for zeros."""
    if gradient is None:
        wanted = tensor_of(record["data"][0], *record["form"][:2])
        return wanted if wanted.any() else None
    own = flat(gradient)
    if record["form"] is None:
        return torch.zeros_like(own) if own.any() else None
    is_other = form_of(own)[:2] == record["form"][:2] and record["data"][0] != memory_of(own)
    return tensor_of(record["data"][0], *record["form"][:2]) if is_other else None
