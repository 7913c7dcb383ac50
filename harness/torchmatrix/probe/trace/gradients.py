"""The gradient that each call hands back to each of its inputs.

A call may leave any number of nodes in autograd's graph, and other ones in another release. The edges from
those nodes to its inputs are what both sides have in common, so that is where the hooks go.
"""

from __future__ import annotations

import threading
import weakref
from typing import Any, Callable, ContextManager

from .calls import Call
from .tensors import checksum_of, oddity_of, torch

_MOST_NODES = 100_000


def edges_of(call: Call) -> dict[Any, int]:
    """Before a call, map what leads to each input to its index: a node and its output, or a leaf's id."""
    edges: dict[Any, int] = {}
    if not torch.is_grad_enabled():
        return edges
    for index, tensor in enumerate(call.tensors):
        if tensor.requires_grad:
            node = tensor.grad_fn
            edges.setdefault(id(tensor) if node is None else (node, tensor.output_nr), index)
        # Changing a view changes the graph of its base.
        base = tensor._base if call.changed or call.api.is_assignment else None
        if base is not None and base.grad_fn is not None:
            edges.setdefault((base.grad_fn, base.output_nr), -1 - index)
    return edges


class Flow:
    """The gradient through one call. It holds no node, since Python could not collect such a cycle."""

    def __init__(self, number: int, context: Any) -> None:
        self.number, self.context = number, context
        self.incoming: dict[int, Any] = {}
        """By the position of the output."""
        self.leaves: dict[int, Any] = {}
        self.reach: list[dict[int, set[tuple[int, int]]]] = []
        """For each node of an output, the edges to each input that it leads to."""
        self.awaited: dict[int, set[tuple[int, int]]] = {}
        self.passed: set[tuple[int, int]] = set()
        self.sums: dict[int, Any] = {}
        self.checksums: list[int] | None = None

    def incoming_checksums(self) -> list[int]:
        if self.checksums is None:
            self.checksums = sorted(
                checksum_of(each) for each in self.incoming.values() if not oddity_of(each)
            )
        return self.checksums


class Gradients:
    def __init__(
        self, settle: Callable[[Flow, int, Any], Any], untraced: Callable[[], ContextManager[None]]
    ) -> None:
        """`settle` gets a call's whole gradient for one input, and may return another."""
        self._settle, self._untraced = settle, untraced
        self._open: dict[Flow, None] = {}
        self._leaves: dict[int, tuple[tuple[int, int], Any]] = {}
        self._lock = threading.RLock()  # Each device has a thread of its own in backward.

    def watch(self, call: Call, edges: dict[Any, int], flow: Flow) -> bool:
        """Hook the nodes that a call has made, and tell whether there were any."""
        roots: dict[Any, list[tuple[int, int]]] = {}
        for position, tensor in enumerate(call.outputs()):
            node = tensor.grad_fn
            if node is not None and (node, tensor.output_nr) not in edges:
                roots.setdefault(node, []).append((position, tensor.output_nr))
        exits: dict[Any, list[tuple[int, int]]] = {}
        numbers: dict[Any, int] = {}
        for root in roots:
            reach: dict[int, set[tuple[int, int]]] = {}
            seen, stack = {root}, [root]
            while stack and len(seen) < _MOST_NODES:
                node = stack.pop()
                number, own = numbers.setdefault(node, len(numbers)), []
                for slot, edge in enumerate(node.next_functions):
                    leaf = getattr(edge[0], "variable", None) if edge not in edges else None
                    index = edges.get(edge if leaf is None else id(leaf))
                    if index is not None:
                        own.append((slot, index))
                        reach.setdefault(index, set()).add((number, slot))
                        if leaf is not None:
                            flow.leaves[index] = weakref.ref(leaf)
                    elif edge[0] is not None and edge[0] not in seen:
                        seen.add(edge[0])
                        stack.append(edge[0])
                if own or node in roots:
                    exits[node] = own
            flow.reach.append(reach)
        order = {root: position for position, root in enumerate(roots)}
        for node, own in exits.items():
            node.register_hook(self._hook(flow, numbers[node], own, order.get(node), roots.get(node, [])))
        return bool(exits)

    def _hook(
        self,
        flow: Flow,
        number: int,
        exits: list[tuple[int, int]],
        root: int | None,
        outputs: list[tuple[int, int]],
    ) -> Callable[[Any, Any], Any]:
        def hook(outgoing: Any, incoming: Any) -> Any:
            replaced = list(outgoing)
            with self._lock, self._untraced():
                self._open[flow] = None
                if root is not None:
                    flow.incoming.update(
                        (at, incoming[slot]) for at, slot in outputs if incoming[slot] is not None
                    )
                    flow.checksums = None
                    for index, reached in flow.reach[root].items():
                        flow.awaited.setdefault(index, set()).update(reached - flow.passed)
                for slot, index in exits:
                    replaced[slot] = self._pass(flow, (number, slot), index, outgoing[slot])
                if not any(flow.awaited.values()):
                    self._close(flow)
            return None if all(new is old for new, old in zip(replaced, outgoing)) else tuple(replaced)

        return hook

    def _pass(self, flow: Flow, edge: tuple[int, int], index: int, gradient: Any) -> Any:
        flow.passed.add(edge)
        flow.awaited.get(index, set()).discard(edge)
        earlier = flow.sums.pop(index, None)
        total = (
            gradient
            if earlier is None
            else earlier
            if gradient is None
            else earlier.detach() + gradient.detach()
        )
        if flow.awaited.get(index):
            flow.sums[index] = total
            return gradient
        leaf = flow.leaves[index]() if index in flow.leaves else None
        if leaf is not None:
            name = flow.number, index
            self._leaves[id(leaf)] = min(name, self._leaves.get(id(leaf), (name,))[0]), leaf
        wanted = self._settle(flow, index, total)
        if wanted is None or gradient is None:
            return gradient
        replacement = gradient.clone()  # Which stays in the graph, if backward is making one.
        replacement.data.copy_(wanted if earlier is None else wanted.to(earlier.device) - earlier.detach())
        return replacement

    def _close(self, flow: Flow) -> None:
        flow.incoming, flow.awaited, flow.passed, flow.sums = {}, {}, set(), {}
        if flow.context:
            flow.context.inputs = None  # A loss that is kept keeps its graph, but must not keep the tensors.
        self._open.pop(flow, None)

    def end(self) -> None:
        """After a backward pass, settle what waited for an edge that the pass did not take."""
        for flow in list(self._open):
            for index, total in flow.sums.items():
                if total is not None:
                    self._settle(flow, index, total)
            self._close(flow)

    def take_accumulated(self) -> dict[str, Any]:
        """Return `.grad` of the leaves that were reached since the last time."""
        leaves, self._leaves = self._leaves, {}
        return {f"grad {name}": leaf.grad for name, leaf in leaves.values() if leaf.grad is not None}
