"""The first side's outcome, made again on the second where that has nothing of the same form to overwrite."""

from __future__ import annotations

import sys
from typing import Any

from .calls import Call
from .outlines import Outliner, rebuilt, tensors_in
from .pool import Record
from .tensors import is_dense, oddity_of, overwrite, tensor_of, torch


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


def take_outcome(call: Call, record: Record, device: str, is_layout: bool) -> None:
    """Have a call raise or return what its record says. Raises LookupError where that is not all there."""
    if record["failure"]:
        call.error = _error_of(record["failure"])
        return
    if is_layout:  # Its own result is copied, so that its own gradient is still compared.
        outliner = Outliner()
        outline = outliner(call.result)
        for name, index in tensors_in(outline, "result"):
            if name in record["parts"] and not oddity_of(outliner.tensors[index]):
                outliner.tensors[index] = _laid_out(outliner.tensors[index], record["parts"][name]["form"])
        result = rebuilt(outline, outliner.tensors)
    else:
        known = [part.tensor for part in call.parts.values()] + call.tensors
        result = _result_of(call, record, known[0].device if known else device)
    has_fields = isinstance(result, tuple) and type(call.result).__module__ == "torch.return_types"
    call.result, call.error = type(call.result)(result) if has_fields else result, None
    call.finish()


def _error_of(failure: tuple[str, str, str]) -> Exception:
    module, name, message = failure
    kind: Any = getattr(sys.modules.get(module), name, None) or type(name, (RuntimeError,), {})
    error: Exception = kind.__new__(kind)
    error.args = (message,)
    return error


def _result_of(call: Call, record: Record, device: Any) -> Any:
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
            made[name] = _laid_out(values.to(device), part["form"])
            joined += [name] if part["requires_grad"] else []
    inputs = [each for each in call.tensors if each.requires_grad]
    if joined and inputs:
        made.update(zip(joined, _Joined.apply([made[name] for name in joined], *inputs)))
    in_order = [made[name] for name, _ in tensors_in(record["outline"], "result")]
    return rebuilt(record["outline"], in_order)


def _laid_out(tensor: Any, form: Any) -> Any:
    """Return a copy with these strides, through which a gradient passes."""
    if not is_dense(form):
        return tensor.clone()
    return torch.empty_strided(form[1], form[2], dtype=tensor.dtype, device=tensor.device).copy_(tensor)
