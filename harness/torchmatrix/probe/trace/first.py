"""The first side: it changes nothing, and tells the second what each call gave."""

from __future__ import annotations

from typing import Any

from . import Job
from .calls import Call
from .gradients import Flow, Gradients
from .link import Sender
from .tensors import flat, form_of, memory_of, oddity_of


class First:
    keeps_copies = False

    def __init__(self, job: Job) -> None:
        self._link = Sender(job)
        self._number = 0

    @property
    def is_listening(self) -> bool:
        return self._link.is_open

    def settle(self, call: Call, edges: dict[Any, int], gradients: Gradients, ends_step: bool) -> None:
        record, tensors = call.record()
        # Going back through a view only moves numbers, unless it repeats them.
        is_plain_view = (
            call.is_view and sum(each.numel() for each in call.outputs()) <= call.tensors[0].numel()
        )
        is_watched = edges and not (is_plain_view or call.api.is_backward or call.error)
        record["has_gradient"] = bool(is_watched) and gradients.watch(call, edges, Flow(self._number, None))
        record["ends_step"] = ends_step
        self._send(record, tensors)

    def settle_gradient(self, flow: Flow, index: int, gradient: Any) -> None:
        is_there = gradient is not None and not oddity_of(gradient)
        record = {
            "key": (flow.number, index),
            "form": form_of(gradient) if is_there else None,
            "oddity": None if gradient is None else oddity_of(gradient),
            "checksums": flow.incoming_checksums(),
        }
        self._send(record, [flat(gradient)] if is_there else [])

    def _send(self, record: dict[str, Any], tensors: list[Any]) -> None:
        record["number"], self._number = self._number, self._number + 1
        self._link.send(record, [memory_of(each) for each in tensors])

    def finish(self) -> None:
        self._link.flush()
        self._link.close()

    def leave(self) -> None:
        """In a fork, let go of the link."""
        self._link.close()
