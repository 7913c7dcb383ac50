"""Arguments and results as plain data, with their tensors set apart.

An outline is a number, a string, a bool or None, or else a pair of a tag and what belongs to it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from .tensors import torch

_PLAIN = frozenset([bool, int, str, complex, type(None)])
_NAMED = (torch.dtype, torch.memory_format, torch.layout, type(Ellipsis))
_MOST_NUMBERS = 1000


class Outliner:
    def __init__(self) -> None:
        self.tensors: list[Any] = []
        self.is_whole = True
        """False once something was met that has no outline."""
        self._room = _MOST_NUMBERS

    def __call__(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in _PLAIN:
            return thing
        if isinstance(thing, torch.Tensor):
            self.tensors.append(thing)
            return "tensor", len(self.tensors) - 1
        if isinstance(thing, float):
            return float(thing) if math.isfinite(thing) else ("code", f'float("{float(thing)}")')
        if isinstance(thing, (list, tuple)):
            self._room -= len(thing)
            if self._room >= 0 or not thing or not isinstance(thing[0], (int, float, list)):
                return "list" if isinstance(thing, list) else "tuple", [self(each) for each in thing]
        elif isinstance(thing, dict):
            if all(type(key) in _PLAIN for key in thing):
                return "dict", {key: self(value) for key, value in thing.items()}
        elif kind is slice:
            return "slice", [self(thing.start), self(thing.stop), self(thing.step)]
        elif isinstance(thing, _NAMED):
            return "code", str(thing)
        elif isinstance(thing, torch.device):
            return "device", thing.type
        elif isinstance(thing, torch.Generator):
            return "generator", thing.device.type
        elif (
            kind.__module__ == "numpy"
            and getattr(thing, "shape", None) == ()
            and type(thing.item()) is not kind
        ):
            return self(thing.item())
        self.is_whole = False
        return "other", kind.__name__


def _children(outline: Any) -> list[tuple[Any, Any]]:
    if type(outline) is not tuple or outline[0] not in ("list", "tuple", "dict", "slice"):
        return []
    return list(outline[1].items() if outline[0] == "dict" else enumerate(outline[1]))


def tensors_in(outline: Any, path: str) -> Iterator[tuple[str, int]]:
    """Yield the expression for each tensor, such as `result[0]`, and its index."""
    if type(outline) is tuple and outline[0] == "tensor":
        yield path, outline[1]
    for key, child in _children(outline):
        yield from tensors_in(child, f"{path}[{key!r}]")


def rebuilt(outline: Any, tensors: list[Any]) -> Any:
    """Raises LookupError where that can't be done."""
    if type(outline) is not tuple:
        return outline
    tag, content = outline
    if tag == "tensor":
        return tensors[content]
    if tag == "code":
        return eval(content, {"torch": torch})
    children = {key: rebuilt(child, tensors) for key, child in _children(outline)}
    return children if tag == "dict" else {"list": list, "tuple": tuple}[tag](children.values())


def disagreement(first: Any, second: Any, path: str = "") -> tuple[str, Any, Any] | None:
    """Find where two outlines differ. Only keywords that both have count: torch fills in its own."""
    if first == second:
        return None
    ones, others = dict(_children(first)), dict(_children(second))
    if ones and others and (first[0] == "dict" or len(ones) == len(others)):
        found = (
            disagreement(ones[key], others[key], str(key) if first[0] == "dict" else path)
            for key in ones
            if key in others
        )
        return next(filter(None, found), None)
    is_apart = all(
        type(each) is tuple and each[0] in ("tensor", "device", "other", "dict") for each in (first, second)
    )
    is_device = all(
        type(each) is str and each.startswith(("cpu", "cuda", "mps", "meta")) for each in (first, second)
    )
    return None if is_apart or is_device else (path, first, second)


def tokens_of(outline: Any) -> Iterator[Any]:
    """Yield Python for an outline. Whole numbers, devices and tensors stay as they are."""
    if type(outline) is not tuple:
        yield (
            outline
            if type(outline) is int
            else repr(outline).replace("'", '"')
            if _is_word(outline)
            else repr(outline)
        )
        return
    tag, content = outline
    if tag in ("tensor", "device"):
        yield outline
    elif tag in ("code", "generator", "other"):
        yield {"code": content, "generator": "None", "other": f"<{content}>"}[tag]
    else:
        opening, closing = {"list": "[]", "tuple": "()", "dict": "{}", "slice": ("slice(", ")")}[tag]
        yield opening
        for position, (key, child) in enumerate(_children(outline)):
            yield (", " if position else "") + (f"{key!r}: " if tag == "dict" else "")
            yield from tokens_of(child)
        yield ("," if tag == "tuple" and len(content) == 1 else "") + closing


def _is_word(thing: object) -> bool:
    return isinstance(thing, str) and thing.isidentifier()
