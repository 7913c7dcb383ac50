"""Running generated calls one after another, and writing a line for each as soon as it ends."""

from __future__ import annotations

import contextlib
import ctypes
import faulthandler
import functools
import importlib
import json
import os
import time
import warnings
from pathlib import Path
from typing import Any, Iterator

from ..recorder import text_of
from .backward import backward_line

torch: Any = importlib.import_module("torch")

_MOST_NUMBERS = 5000
_M_PERTURB = -6
_NAMES = {"torch": torch, "F": torch.nn.functional, "nn": torch.nn, "inf": float("inf"), "nan": float("nan")}
_SPELT_OUT = (torch.dtype, torch.layout, torch.qscheme, torch.memory_format)
_compiled = functools.lru_cache(maxsize=None)(functools.partial(compile, filename="<call>", mode="exec"))


def run_batch(job: str) -> None:
    """Run the job's calls. The host reads off the lines which call ended the process."""
    settings = json.loads(Path(job).read_bytes())
    runner = _Runner(settings["device"])
    if settings["dirt"]:
        with contextlib.suppress(AttributeError, OSError, TypeError):  # Only glibc has it.
            ctypes.CDLL(None).mallopt(_M_PERTURB, settings["dirt"])
    armed = 0.0
    with open(settings["output"], "ab", buffering=0) as output, open(os.devnull, "w") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
        for call in settings["calls"]:
            if time.monotonic() - armed > 1:
                faulthandler.dump_traceback_later(settings["patience"] + 1, exit=True, file=nowhere)
                armed = time.monotonic()
            seen = runner.observe(*call)
            output.write(json.dumps(seen, separators=(",", ":")).encode() + b"\n")
            if "raises" in seen and not runner.device_works():
                break
        faulthandler.cancel_dump_traceback_later()


class _Runner:
    def __init__(self, device: str) -> None:
        self._device = device
        torch.set_num_threads(1)
        if hasattr(torch, "set_warn_always"):
            torch.set_warn_always(True)
        if device != "cpu":
            torch.set_default_device(device)
        self._generators = [torch.default_generator]
        if device == "cuda":
            torch.cuda.init()
            self._generators.append(torch.cuda.default_generators[0])
        self._seed()
        self._seeded = self._states()

    def _seed(self) -> None:
        for generator in self._generators:  # torch.manual_seed takes longer than most calls.
            generator.manual_seed(0)
        if self._device == "mps":
            torch.manual_seed(0)

    def _states(self) -> list[Any]:
        states = [generator.get_state() for generator in self._generators]
        return [*states, torch.mps.get_rng_state()] if self._device == "mps" else states

    def _has_drawn(self, before: list[Any]) -> bool:
        return not all(map(torch.equal, before, self._states()))

    def device_works(self) -> bool:
        """After an assertion on a GPU, every later call of the process would fail."""
        try:
            return self._device != "cuda" or bool(torch.ones(1).item())
        except Exception:
            return False

    def observe(self, inputs: list[str], body: list[str], gradients: list[str], way: str) -> dict[str, Any]:
        """`way` has `weighted` for the backward pass, and may have `up` or `down` (a nudge) or `kernels`."""
        seen: dict[str, Any] = {}
        names = dict(_NAMES)
        self._seed()
        with warnings.catch_warnings(record=True) as given:
            warnings.simplefilter("always")
            try:
                for line in inputs:
                    exec(_compiled(line), names)
                tensors = {name: each for name, each in names.items() if isinstance(each, torch.Tensor)}
                if "up" in way or "down" in way:
                    _nudge(tensors, "up" in way)
                with _noting_kernels(seen) if "kernels" in way else contextlib.nullcontext():
                    for line in body[:-1]:
                        exec(_compiled(line), names)
                    before = self._states() if body[:-1] else self._seeded
                    exec(_compiled(body[-1]), names)
                    if self._has_drawn(before):
                        seen["draws"] = True
                    if gradients:
                        del given[:]
                        seen["through"] = through = next(_differentiable(names["y"], "y"), None)
                        if through:
                            exec(_compiled(backward_line(through, "weighted" in way)), names)
                count = len(given)
                watched = gradients or ["y", *["torch.rand(1)"] * ("draws" in seen)]
                seen["returns"] = {each: _tree(eval(each, names), tensors) for each in watched}
                if not gradients:
                    seen["writes"] = {name: each._version > 0 for name, each in tensors.items()}
                del given[count:]
            except Exception as error:
                seen["raises"] = [type(error).__name__, text_of(error)[:400]]
            if self._has_drawn(self._seeded):
                seen["seeded"] = True
        if given:
            seen["warns"] = sorted({(each.category.__name__, text_of(each.message)[:400]) for each in given})
        return seen


def _nudge(tensors: dict[str, Any], is_up: bool) -> None:
    """Move inputs by their last places. Round numbers stay, since they are the bounds and the ties."""
    for number, tensor in enumerate(tensors.values()):
        if tensor.is_floating_point() or tensor.is_complex():
            data, steps = tensor.data, torch.arange(tensor.numel()).reshape(tensor.shape) + number
            signs = steps % 2 * 2 - 1 if is_up else 1 - (steps % 3 > 0) * 2
            size = data.abs().float()
            factors = 1 + signs.double() * ((size > 64) | (size * 4 % 1 != 0)) * torch.finfo(data.dtype).eps
            with contextlib.suppress(RuntimeError):  # An expanded tensor can't be written to.
                data.mul_(factors)


@contextlib.contextmanager
def _noting_kernels(seen: dict[str, Any]) -> Iterator[None]:
    with torch.autograd.profiler.profile() as profile:
        yield
    names = {event.name for event in profile.function_events}
    seen["kernels"] = sorted(name[len("aten::") :] for name in names if name.startswith("aten::"))


def _differentiable(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, torch.Tensor) and value.requires_grad:
        yield f"{path}.abs()" if value.is_complex() else path
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            yield from _differentiable(item, f"{path}[{index}]")


def _tree(value: Any, inputs: dict[str, Any]) -> Any:
    if isinstance(value, torch.Tensor):
        return _tensor(value, inputs)
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, (list, tuple)):
        return [_tree(item, inputs) for item in value]
    if isinstance(value, dict):
        return {"items": {repr(key): _tree(item, inputs) for key, item in value.items()}}
    return str(value) if isinstance(value, _SPELT_OUT) else {"object": type(value).__name__}


def _tensor(tensor: Any, inputs: dict[str, Any]) -> dict[str, Any]:
    """What can't be read is left out, and so is not compared."""
    facts: dict[str, Any] = {"dtype": str(tensor.dtype)}
    with contextlib.suppress(Exception):
        facts["shape"] = list(tensor.shape)
        if tensor.is_quantized or tensor.layout is not torch.strided:
            facts["via"] = "dequantize" if tensor.is_quantized else "to_dense"
            tensor = getattr(tensor.detach(), facts["via"])()
        else:
            facts["strides"] = tensor.stride()
            address = tensor.numel() and tensor.data_ptr()
            if address:
                facts["shares"] = {name: address == each.data_ptr() for name, each in inputs.items()}
        if tensor.numel() <= _MOST_NUMBERS:
            numbers = tensor.detach().reshape(-1).resolve_conj().resolve_neg().tolist()
            is_complex = tensor.is_complex()
            facts["numbers"] = [part for z in numbers for part in (z.real, z.imag)] if is_complex else numbers
    return facts
