"""The public name of a function that torch hands to the tracer, and what its name tells of it."""

from __future__ import annotations

import re
from typing import Any

from .tensors import torch

# They ask about a tensor, or do torch's own bookkeeping, which is arranged otherwise in each release.
_UNTRACED = re.compile(
    r"__(?:get|set|delete|len|hash|iter|dir|deepcopy|reduce_ex|setstate|dlpack\w*|array\w*|contains)__"
    r"|size|n?dim(?:ension)?|numel|nelement|stride|element_size|data_ptr|get_device|device|dim_order|set_"
    r"|_?is_(?!nonzero)\w+|\w*storage\w*|register_\w+|retain_grad|requires_grad_|detach_?|share_memory_|has_names"
    r"|_set_\w+|_parse_to|_has_\w+|_record_function\w+|_assert\w*|_check\w*|_use_count|_make_subclass|sym_\w+"
)
_IN_PLACE = re.compile(r"\w*[^_]_|__i(?:add|sub|mul|div|truediv|floordiv|mod|pow|and|or|xor|[lr]shift)__")
_IGNORES_FIRST = re.compile(
    r"(?:uniform|normal|random|bernoulli|exponential|cauchy|geometric|log_normal|fill|zero|copy)_"
    r"|\w+_like|new_\w+|__setitem__"
)
_MAY_DRAW = re.compile(
    r"rand|normal|uniform|bernoulli|dropout|nomial|poisson|exponential|geometric|cauchy|gamma|dirichlet|rrelu"
    r"|gumbel|lstm|gru|rnn|attention|fractional|lowrank|lobpcg|\.init\.|\.ops\.|compile|jit"
)
_OPERATORS = {"truediv": "div", "true_divide": "div", "floordiv": "floor_divide", "mod": "remainder"}


class Api:
    def __init__(self, name: str) -> None:
        self.name = name
        last = name.rpartition(".")[2]
        self.short = _OPERATORS.get(last.strip("_"), last.strip("_"))
        """What is likely to be the same in another release."""
        self.short = "backward" if name == "torch.autograd.grad" else self.short
        self.is_traced = not (_UNTRACED.fullmatch(last) or ".profiler." in name)
        self.is_backward = self.short == "backward"
        self.is_in_place = bool(_IN_PLACE.fullmatch(last))
        self.is_assignment = last == "__setitem__"
        self.keeps_statistics = "batch_norm" in last or "instance_norm" in last
        self.ignores_first = bool(_IGNORES_FIRST.fullmatch(last)) or name.startswith("torch.nn.init.")
        """What its first argument holds makes no difference, and may be uninitialised."""
        self.is_uninitialised = "empty" in last or last.startswith("resize")
        self.may_draw = bool(_MAY_DRAW.search(name))


class Apis:
    def __init__(self) -> None:
        self._known: dict[Any, Api] = {}
        self._public: dict[int, str] = {}
        functional = torch.nn.functional
        for module in (
            torch,
            torch.linalg,
            torch.fft,
            torch.special,
            torch.sparse,
            torch.autograd,
            functional,
        ):
            for name, thing in vars(module).items():
                is_own_name = type(thing).__name__.endswith(
                    ("function", "method")
                ) and thing.__name__.endswith(name)
                if is_own_name or (id(thing) not in self._public and not name.startswith("_")):
                    self._public[id(thing)] = f"{module.__name__}.{name}"

    def of(self, function: Any) -> Api:
        api = self._known.get(function)
        if api is None:
            api = Api(self._name(function))
            if len(self._known) < 10_000:
                self._known[function] = api
        return api

    def _name(self, function: Any) -> str:
        name = getattr(function, "__name__", type(function).__name__)
        if type(function).__module__ == "torch._ops":
            return f"torch.ops.{function}"
        if getattr(torch.Tensor, name, None) is function or "Tensor" in getattr(function, "__qualname__", ""):
            return f"torch.Tensor.{name}"
        return self._public.get(id(function)) or f"{getattr(function, '__module__', None) or 'torch'}.{name}"
