"""A tensor's bytes: reading them, telling them apart cheaply, and writing others in their place."""

from __future__ import annotations

import ctypes
import importlib
from typing import Any, Tuple
from zlib import crc32

torch: Any = importlib.import_module("torch")

Form = Tuple[str, Tuple[int, ...], Tuple[int, ...]]
"""A dtype's name, a shape and strides."""

_WHOLE_CHECKSUM = 16 << 10
_WHOLE_SUM = 4 << 20
_SAMPLES = 509
_WRITABLE = 0x200
_memory = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_int)(
    ("PyMemoryView_FromMemory", ctypes.pythonapi)
)
_ORDINARY = (torch.Tensor, torch.nn.Parameter)
_NAMES = {
    dtype: str(dtype)[len("torch.") :] for dtype in vars(torch).values() if isinstance(dtype, torch.dtype)
}
_INTEGERS = {1: torch.uint8, 2: torch.int16, 4: torch.int32}


def oddity_of(tensor: Any) -> str | None:
    """Name the sort of a tensor whose numbers are not simply there in memory."""
    if type(tensor) not in _ORDINARY:
        dispatch = getattr(type(tensor), "__torch_dispatch__", None)
        if hasattr(dispatch, "__code__") or hasattr(dispatch, "__func__"):
            return type(tensor).__name__
    if tensor.is_nested:
        return "nested"
    if tensor.layout is not torch.strided:
        return str(tensor.layout)[len("torch.") :]
    return "quantized" if tensor.is_quantized else "meta" if tensor.is_meta else None


def form_of(tensor: Any) -> Form:
    if tensor.is_nested or tensor.layout is not torch.strided:
        return _NAMES[tensor.dtype], () if tensor.is_nested else tuple(tensor.shape), ()
    return _NAMES[tensor.dtype], tuple(tensor.shape), tensor.stride()


def storage_of(tensor: Any) -> int:
    """Return an address that a tensor shares with its views."""
    return int(tensor.data_ptr() - tensor.storage_offset() * tensor.element_size())


def _is_flat(tensor: Any) -> bool:
    is_lazy = tensor.is_conj() or tensor.is_neg() or not tensor.data_ptr()
    return bool(tensor.is_cpu and tensor.is_contiguous() and not is_lazy)


def flat(tensor: Any) -> Any:
    """Return the same numbers on the CPU, in order in memory."""
    if _is_flat(tensor):
        return tensor
    return torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu").copy_(tensor.detach())


def memory_of(tensor: Any) -> memoryview:
    """Return the bytes of a flat tensor, which must outlive them."""
    size = tensor.numel() * tensor.element_size()
    return _memory(tensor.data_ptr(), size, _WRITABLE) if size else memoryview(bytearray())


def tensor_of(data: bytearray, dtype: str, shape: tuple[int, ...]) -> Any:
    if not data:
        return torch.empty(shape, dtype=getattr(torch, dtype), device="cpu")
    return torch.frombuffer(data, dtype=getattr(torch, dtype)).view(shape)


def checksum_of(tensor: Any) -> int:
    """Of all of a tensor up to 4 MB, and of a sample of a larger one."""
    count, width = tensor.numel(), tensor.element_size()
    if count * width <= _WHOLE_CHECKSUM:
        ordered = flat(tensor)
        return crc32(memory_of(ordered))
    if tensor.is_conj() or tensor.is_neg() or width > 8:
        tensor = flat(tensor).view(-1).view(torch.int64 if width > 4 else _INTEGERS[width])
    bits = tensor.detach().view(_INTEGERS.get(width, torch.int64))
    total = int(bits.sum(dtype=bits.dtype)) if count * width <= _WHOLE_SUM else 0
    step = bits.numel() // _SAMPLES | 1
    if bits.is_contiguous():
        sample = flat(bits.view(-1)[::step])
    else:
        sample = flat(bits.take(torch.arange(0, bits.numel(), step, device=bits.device)))
    return crc32(memory_of(sample), crc32(b"%d" % total))


def overwrite(tensor: Any, source: Any) -> None:
    """Change the numbers behind autograd's back, so that what it has saved changes with them."""
    if _is_flat(tensor) and _is_flat(source) and tensor.dtype == source.dtype:
        memory_of(tensor)[:] = memory_of(source)
    else:
        with torch.inference_mode(tensor.is_inference()):
            tensor.data.copy_(source)


def dimension_order(form: Form) -> tuple[int, ...]:
    """Return the dimensions that have a length, from the outermost in memory to the innermost."""
    _, shape, strides = form
    return tuple(
        sorted((dim for dim in range(len(strides)) if shape[dim] > 1), key=lambda dim: -strides[dim])
    )


def is_dense(form: Form) -> bool:
    """Tell whether the elements fill their memory, with no gap and no overlap."""
    step = 1
    for dim in reversed(dimension_order(form)):
        if form[2][dim] != step:
            return False
        step *= form[1][dim]
    return True
