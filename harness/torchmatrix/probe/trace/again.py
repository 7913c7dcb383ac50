"""Running a call that differed again, alone: on the first side, and then on the second, which compares."""

from __future__ import annotations

import marshal
import math
from typing import Any

from .rounding import Allowance, distance
from .tensors import flat, form_of, memory_of, tensor_of, torch


def read(path: str, dtype: str, shape: tuple[int, ...]) -> Any:
    """Load one of the call's tensors."""
    with open(path, "rb") as file:
        return tensor_of(bytearray(file.read()), dtype, shape).clone()


def run_first(codes: list[str], device: str, path: str) -> None:
    """Run each piece of code, and keep what it leaves in `found`."""
    with open(path, "wb") as file:
        marshal.dump([_outcome(code, device) for code in codes], file, 4)


def run_second(codes: list[str], device: str, path: str, tolerances: Any, allowance: list[Any]) -> list[Any]:
    """Run each piece too. Return in what it differs from the first side's, and where most; else None."""
    with open(path, "rb") as file:
        firsts = marshal.load(file)
    answers: list[Any] = []
    for code, first in zip(codes, firsts):
        second = _outcome(code, device)
        if first == second:
            answers.append(None)
        elif first[0] or second[0]:
            answers.append(["error", first[0], second[0]])
        elif first[1] == second[1] and first[1]:
            one, other = (tensor_of(bytearray(each[2]), *each[1]) for each in (first, second))
            found = distance(one, other, tolerances, Allowance(*allowance))
            answers.append(None if found.is_rounding else ["value", found.worst, list(one.shape)])
        else:
            answers.append(["other"])
    return answers


def _outcome(code: str, device: str) -> tuple[str, Any, Any]:
    """Return the name of any exception, the form of any tensor, and the content."""
    names: dict[str, Any] = {"torch": torch, "device": device, "read": read}
    try:
        exec(code, names)
        found = names["found"]
        if not isinstance(found, torch.Tensor):
            return "", None, repr(found)
        ordered = flat(found)
        return "", form_of(found)[:2], bytes(memory_of(ordered))
    except Exception as error:
        return type(error).__name__, None, str(error)


def literals_of(sources: list[str]) -> list[str]:
    """Write each tensor's numbers, with the fewest digits that give them back."""

    def text(value: Any, dtype: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(text(each, dtype) for each in value)}]"
        if isinstance(value, complex):
            return f"complex({text(value.real, torch.float64)}, {text(value.imag, torch.float64)})"
        if not isinstance(value, float):
            return repr(value)
        if not math.isfinite(value):
            return f'float("{value}")'
        shorter = (float(f"{value:.{digits}g}") for digits in range(1, 18))
        return repr(next(each for each in shorter if torch.tensor(each, dtype=dtype).item() == value))

    tensors = (eval(source, {"read": read}) for source in sources)
    return [text(each.tolist(), each.dtype) for each in tensors]
