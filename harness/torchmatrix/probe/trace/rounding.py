"""How far apart two tensors are, and whether rounding can account for it (see docs/trace.md)."""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple

from .tensors import form_of, torch

_EPSILON = 2.0**-23
_OF_THE_LARGEST = {"float64": 1e-9, "complex128": 1e-9}
_OF_THE_LARGEST_OTHERWISE = 1e-5
_PIECE = 1 << 17
_LEAST_MASK = 1e4
_ACCUMULATES = re.compile(r"sum|mean|linear$|matmul|mm$|mv$|conv|dot|inner|trace")
_NORM = re.compile(r"(?:vector_|matrix_|frobenius_|foreach_|clip_grad_)?norm")
_ONE_BY_ONE = re.compile(
    r"clamp\w*|clip|(?:leaky_)?relu6?|hard(?:tanh|shrink)|threshold|abs|neg|sign|where|masked_fill|nan_to_num"
    r"|f?m(?:ax|in)(?:imum)?|mul|div|round|floor|ceil|trunc|floor_divide|sqrt|to|cat|stack"
)
_LOSS = re.compile(r"loss|entropy|kl_div")


class Distance(NamedTuple):
    is_rounding: bool
    largest: float
    """Infinite where only one side is NaN or infinite."""
    relative: float
    """`largest`, as a part of the largest number."""
    elements: int = 0
    """How many differ by more than rounding."""
    worst: int = 0
    """The flat index of one of them."""


class Allowance(NamedTuple):
    """What a call is allowed beyond the last places of each number."""

    noise: float = 0.0
    """What is left where large terms cancel."""
    scale: float | None = None
    """Stands for the largest number of the result."""
    terms: float = 1.0
    """How many terms may have gone into each number."""


def distance(first: Any, second: Any, tolerances: dict[str, list[float]], allowance: Allowance) -> Distance:
    """Compare flat tensors of one form. `tolerances` has any rtol and atol of the user's, by dtype."""
    dtype, first, second = form_of(first)[0], first.view(-1), second.detach().view(-1)
    if not (first.is_floating_point() or first.is_complex()):
        beyond, gaps = first != second, (first.double() - second.double()).abs_()
        largest, scale = max(float(gaps.max()), 1.0), float(first.double().abs().max())
        return Distance(
            not beyond.any(), largest, largest / max(scale, 1.0), int(beyond.sum()), int(gaps.argmax())
        )
    if first.is_complex():
        first, second = torch.view_as_real(first).view(-1), torch.view_as_real(second).view(-1)
    info = torch.finfo(first.dtype)
    if info.bits < 32:
        first, second = first.float(), second.float()
    # In pieces that stay in the cache, and making no tensor of the full size unless there is more to it.
    pieces = list(zip(first.split(_PIECE), second.split(_PIECE)))
    ends = torch.stack(
        [end for one, other in pieces for each in (one - other, one) for end in torch.aminmax(each)]
    )
    largest, scale = ends.abs().view(-1, 2, 2).amax((0, 2)).tolist()
    gaps = None
    if not (math.isfinite(largest) and scale < _LEAST_MASK):
        # Masks and infinities that both sides have say nothing of the size of the other numbers.
        same = (first == second) | (first.isnan() & second.isnan())
        gaps = (first - second).abs_().masked_fill_(same, 0).nan_to_num_(math.inf, math.inf)
        first = first.masked_fill(same | ~first.isfinite(), 0)
        largest, scale = float(gaps.max()), float(first.abs().max())
    relative = largest / scale if scale else 1.0 if largest else 0.0
    if dtype in tolerances:
        rtol, atol = tolerances[dtype]
        allowed = first.abs().mul_(rtol).add_(atol)
    else:
        precision = min(info.eps, _EPSILON)
        part = _OF_THE_LARGEST.get(dtype, _OF_THE_LARGEST_OTHERWISE) + 4 * precision * math.sqrt(
            allowance.terms
        )
        slack = part * (scale if allowance.scale is None else allowance.scale)
        slack += allowance.noise * precision / _EPSILON
        if largest <= slack:
            return Distance(True, largest, relative)
        last_place = first.abs().clamp_(min=info.tiny).log2_().floor_().exp2_().mul_(info.eps)
        allowed = last_place.mul_(1 if info.bits < 32 else 4).add_(slack)
    gaps = (first - second).abs_() if gaps is None else gaps
    beyond = gaps > allowed
    count, worst = int(beyond.sum()), int(gaps.masked_fill_(~beyond, 0).argmax())
    return Distance(not count, largest, relative, count, worst // 2 if "complex" in dtype else worst)


def _largest(tensor: Any) -> float:
    largest = float(tensor.detach().abs().max()) if tensor.numel() else 0.0
    return largest if math.isfinite(largest) else 0.0


def for_elements(name: str, result: Any) -> Allowance | None:
    """Where each number is picked, or made in one operation, the others are no excuse for it."""
    return Allowance(scale=0.0) if _ONE_BY_ONE.fullmatch(name) and not result.is_complex() else None


def for_value(name: str, inputs: list[Any], result: Any) -> Allowance:
    """A sum that comes to nearly nothing is as noisy as its terms."""
    if _LOSS.search(name):
        return Allowance(16 * _EPSILON, terms=max([each.numel() for each in inputs] + [1]) / result.numel())
    if _NORM.fullmatch(name):
        count = sum(each.numel() for each in inputs) / (1 if "clip" in name else result.numel())
        # Its terms have one sign, so their errors add up where those of a sum partly cancel.
        return Allowance(terms=max(count, min(count / 256, 20_000) ** 2))
    floats = [each for each in inputs if each.is_floating_point() or each.is_complex()][:2]
    if not (floats and _ACCUMULATES.search(name)):
        return Allowance()
    terms, size = max(1.0, floats[0].numel() / result.numel()), 1.0
    for each in floats:
        size *= _largest(each)
    return Allowance(8 * _EPSILON * size * (1 if "mean" in name else math.sqrt(terms)), terms=terms)


def for_gradient(incoming: list[Any], result: Any) -> Allowance:
    """The gradient of a bias before a normalisation, say, is zero but for the noise of those that come in."""
    if not incoming:
        return Allowance()
    share = sum(each.numel() for each in incoming) / result.numel()
    return Allowance(16 * _EPSILON * max(map(_largest, incoming)) * math.sqrt(share), terms=max(1.0, share))


def for_update(before: Any, after: Any) -> Allowance:
    """An optimizer's step is held against its own size, which is far below that of the parameter."""
    return Allowance(scale=10 * _largest(after - before.to(after.device)))


def for_accumulation(result: Any) -> Allowance:
    """Gradients that are each the same may be added in another order."""
    return Allowance(4 * max(torch.finfo(result.dtype).eps, _EPSILON) * _largest(result))
