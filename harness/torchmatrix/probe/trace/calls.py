"""One call as either side sees it: what went in, what came out, and the record that stands for it."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple
from zlib import crc32

from ..recorder import text_of
from .apis import Api
from .outlines import Outliner, tensors_in
from .sites import Site
from .tensors import checksum_of, flat, form_of, memory_of, oddity_of, storage_of, torch


class Unit(NamedTuple):
    """How to trace, as one call, something that torch would not hand over as one."""

    changed: Callable[[], dict[str, Any]] | None = None
    """Gives the tensors that it changes, by a name that holds on both sides."""
    recipe: str = ""
    """`optimizer`, `clip`, or the code that makes a module."""
    parameters: tuple[Any, ...] = ()


class Part(NamedTuple):
    """A tensor that a call made or changed."""

    tensor: Any
    oddity: str | None
    storage: int
    viewed: int | None
    """The index of the input that it is a view of."""


class Inputs(NamedTuple):
    """Enough to make a call again, and no part of autograd's graph."""

    api: Api
    arguments: Any
    tensors: list[Any]
    requires_grad: list[bool]
    recipe: str
    autocast: tuple[str, str] | None


class Call:
    def __init__(
        self, api: Api, site: Site, args: tuple[Any, ...], kwargs: dict[str, Any], unit: Unit
    ) -> None:
        self.api, self.site, self.unit = api, site, unit
        self.result: Any = None
        self.error: Exception | None = None
        self._args, self._generator = args, kwargs.get("generator")
        outliner = Outliner()
        self.arguments = (
            "dict",
            {key: outliner(value) for key, value in (*enumerate(args), *kwargs.items())},
        )
        self.is_whole = outliner.is_whole
        self.tensors = [*outliner.tensors, *unit.parameters]
        self.storages = [0 if oddity_of(each) else storage_of(each) for each in self.tensors]
        self.changed = self._changed(kwargs)
        self.ignored = self._indices("out") + (
            self._indices(0 if args else "tensor") if api.ignores_first else []
        )
        self.checksums = self._checksums() if self.changed or api.is_assignment else None
        self.copies: dict[int, Any] = {}
        """Of what is about to be changed, by the id of the tensor."""
        self.states = self.generator_states() if api.may_draw or self._generator else {}
        self.parts: dict[str, Part] = {}
        self.outline: Any = None

    def _indices(self, key: int | str) -> list[int]:
        outline = self.arguments[1].get(key)
        return [index for _, index in tensors_in(outline, "")] if outline else []

    def _changed(self, kwargs: dict[str, Any]) -> dict[str, Any]:
        if self.unit.changed:
            return self.unit.changed()
        indices = self._indices("out") if "out" in kwargs else []
        if self.api.is_in_place or kwargs.get("inplace"):
            indices = self._indices(0 if self._args else "tensor")
        elif self.api.keeps_statistics:
            indices = [
                at
                for at, each in enumerate(self.tensors)
                if at and each.dim() == 1 and not each.requires_grad
            ]
        elif kwargs.get("max_norm") is not None and "embedding" in self.api.short:
            indices = [1]
        return {f"changed {order}": self.tensors[index] for order, index in enumerate(indices)}

    def _checksums(self) -> list[int] | None:
        if not all(self.storages) and any(each.is_meta for each in self.tensors):
            return None
        pairs = enumerate(zip(self.tensors, self.storages))
        sums = [checksum_of(each) for at, (each, storage) in pairs if storage and at not in self.ignored]
        return sorted(sums) if self.unit.recipe else sums  # An optimizer's state has no fixed order.

    def keep_copies(self) -> None:
        ignored = {id(self.tensors[index]) for index in self.ignored}
        for each in self.changed.values():
            if id(each) not in ignored and not oddity_of(each):
                self.copies[id(each)] = each.detach().clone()

    def inputs(self) -> Inputs:
        tensors = [
            self.copies[id(each)] if id(each) in self.copies else each.detach() for each in self.tensors
        ]
        wanted = [each.requires_grad and torch.is_grad_enabled() for each in self.tensors]
        return Inputs(self.api, self.arguments, tensors, wanted, self.unit.recipe, _autocast())

    def generators(self) -> dict[str, Any]:
        if self._generator is not None:
            return {f"given {self._generator.device.type}": self._generator}
        on_gpu = (
            torch.cuda.default_generators[torch.cuda.current_device() :][:1]
            if torch.cuda.is_initialized()
            else ()
        )
        return dict(zip(("cpu", "cuda"), (torch.default_generator, *on_gpu)))

    def generator_states(self) -> dict[str, bytes]:
        states = {name: generator.get_state() for name, generator in self.generators().items()}
        return {name: bytes(memory_of(state)) for name, state in states.items()}

    def finish(self) -> None:
        """Take in the result."""
        outliner = Outliner()
        self.outline = outliner(self.result)
        found = {path: outliner.tensors[index] for path, index in tensors_in(self.outline, "result")}
        changed = self.unit.changed() if self.unit.changed else self.changed
        changing = set(map(id, changed.values()))
        if self.error is None:
            returned = set(map(id, outliner.tensors))
            found.update((name, each) for name, each in changed.items() if id(each) not in returned)
            if self.api.is_assignment:
                found["assigned"] = self._args[0].detach()[self._args[1]]
        self.parts = {}
        for name, tensor in found.items():
            oddity = oddity_of(tensor)
            storage = 0 if oddity else storage_of(tensor)
            is_view = (
                storage and storage in self.storages and id(tensor) not in changing and name != "assigned"
            )
            self.parts[name] = Part(
                tensor, oddity, storage, self.storages.index(storage) if is_view else None
            )
        if self.checksums is None and not self.is_view:
            self.checksums = self._checksums()

    @property
    def is_view(self) -> bool:
        return bool(self.parts) and all(part.viewed is not None for part in self.parts.values())

    @property
    def seeds(self) -> dict[str, tuple[int, int]]:
        """The length and a checksum of each generator's state before the call."""
        return {name: (len(state), crc32(state)) for name, state in self.states.items()}

    @property
    def drawn(self) -> dict[str, bytes]:
        """The state after the call, of each generator that it drew from."""
        states = self.generator_states() if self.states else {}
        return {name: state for name, state in states.items() if state != self.states.get(name, state)}

    @property
    def failure(self) -> tuple[str, str, str] | None:
        error = self.error
        return None if error is None else (type(error).__module__, type(error).__name__, text_of(error))

    def outputs(self) -> list[Any]:
        """Return what autograd goes back through. For a view that was changed, that is its base."""
        outputs = [self._args[0]] if self.api.is_assignment else [part.tensor for part in self.parts.values()]
        if self.changed or self.api.is_assignment:
            return [
                each if each._base is None or not each._base.requires_grad else each._base for each in outputs
            ]
        return outputs

    def assign(self, values: Any) -> None:
        """Do an assignment again, with other numbers."""
        self._args[0].data[self._args[1]] = values.to(self._args[0].device)

    def record(self) -> tuple[dict[str, Any], list[Any]]:
        """Return what the other side is told, and the flat tensors whose bytes go with it."""
        parts: dict[str, Any] = {}
        sent: list[Any] = []
        for name, (tensor, oddity, storage, viewed) in self.parts.items():
            offset = 0 if viewed is None else tensor.storage_offset() - self.tensors[viewed].storage_offset()
            has_data = not oddity and viewed is None
            parts[name] = {
                "form": form_of(tensor),
                "oddity": oddity,
                "storage": storage,
                "view": None if viewed is None else (viewed, offset),
                "data": len(sent) if has_data else None,
                "requires_grad": tensor.requires_grad,
            }
            if has_data:
                sent.append(flat(tensor))
        record = {
            "key": self.site.key,
            "site": self.site.plain,
            "arguments": self.arguments,
            "shapes": self.shapes,
            "checksums": self.checksums,
            "storages": self.storages,
            "seeds": self.seeds,
            "drawn": self.drawn,
            "outline": self.outline,
            "parts": parts,
            "failure": self.failure,
        }
        return record, sent

    @property
    def shapes(self) -> list[int]:
        """The number of elements of each input."""
        return sorted(each.numel() for each in self.tensors)


def _autocast() -> tuple[str, str] | None:
    if hasattr(torch, "get_autocast_dtype"):
        device = next((each for each in ("cpu", "cuda") if torch.is_autocast_enabled(each)), None)
        return (device, str(torch.get_autocast_dtype(device))) if device else None
    if torch.is_autocast_cpu_enabled():
        return "cpu", str(torch.get_autocast_cpu_dtype())
    return ("cuda", str(torch.get_autocast_gpu_dtype())) if torch.is_autocast_enabled() else None
