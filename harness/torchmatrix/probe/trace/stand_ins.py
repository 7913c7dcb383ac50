"""The first side's outcome, made again on the second where that has nothing of the same form to overwrite."""

from __future__ import annotations

import sys
from typing import Any

from .calls import Call
from .outlines import rebuilt, tensors_in
from .pool import Record
from .tensors import is_dense, overwrite, tensor_of, torch


class _Joined(torch.autograd.Function):  # type: ignore[misc]
    """Joins a result to its inputs. The hooks then put the first side's gradients in place of its zeros."""

    @staticmethod
    def forward(context: Any, values: list[Any], *inputs: Any) -> Any:
        context.forms = [(each.shape, each.dtype, each.device) for each in inputs]
        return tuple(values)

    @staticmethod
    def backward(context: Any, *_: Any) -> Any:
        return (
            None,
            *(torch.zeros(shape, dtype=dtype, device=device) for shape, dtype, device in context.forms),
        )


def error_of(failure: tuple[str, str, str]) -> Exception:
    module, name, message = failure
    kind: Any = getattr(sys.modules.get(module), name, None) or type(name, (RuntimeError,), {})
    error: Exception = kind.__new__(kind)
    error.args = (message,)
    return error


def take_result(call: Call, record: Record, device: Any) -> None:
    """Give a call the result of its record. Raises LookupError where that is not all there."""
    changed = {**call.changed, **(call.unit.changed() if call.unit.changed else {})}
    made, joined = {}, []
    for name, part in record["parts"].items():
        dtype, shape, strides = part["form"]
        if part["view"]:
            base = call.tensors[part["view"][0]]
            made[name] = base.as_strided(shape, strides, base.storage_offset() + part["view"][1])
            continue
        if part["data"] is None:
            raise LookupError(name)
        values = tensor_of(record["data"][part["data"]], dtype, shape)
        target = changed.get(name, changed.get("changed 0") if name == "result" else None)
        if name == "assigned":
            call.assign(values)
        elif target is not None and target.shape == values.shape:
            overwrite(target, values)
            made[name] = target
        else:
            made[name] = laid_out(values.to(device), part["form"])
            joined += [name] if part["requires_grad"] else []
    inputs = [each for each in call.tensors if each.requires_grad]
    if joined and inputs:
        made.update(zip(joined, _Joined.apply([made[name] for name in joined], *inputs)))
    in_order = [made[name] for name, _ in tensors_in(record["outline"], "result")]
    result = rebuilt(record["outline"], in_order)
    has_fields = isinstance(result, tuple) and type(call.result).__module__ == "torch.return_types"
    call.result, call.error = type(call.result)(result) if has_fields else result, None


def laid_out(tensor: Any, form: Any) -> Any:
    """Return a copy with these strides, through which a gradient passes."""
    if not is_dense(form):
        return tensor.clone()
    return torch.empty_strided(form[1], form[2], dtype=tensor.dtype, device=tensor.device).copy_(tensor)
