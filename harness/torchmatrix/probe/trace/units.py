"""What the mode does not see as one call, or at all: modules, optimizers, compiled code and workers."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing.process
import subprocess
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Callable

from ..importing import after_import
from .apis import Api
from .calls import Unit
from .tensors import torch

if TYPE_CHECKING:
    from .tracer import Tracer

nn = torch.nn
_WITH_FAST_PATH = (nn.TransformerEncoder, nn.TransformerEncoderLayer, nn.MultiheadAttention)
_RECORDERS = {"torch.jit": "trace", "torch.export": "export", "torch.onnx": "export"}
_api = functools.lru_cache(maxsize=None)(Api)


def install(tracer: Tracer, mode: Any) -> None:
    patches = _Patches(tracer)
    patches.put(nn.Module, "__call__", patches.module)
    for kind in vars(torch.optim).values():
        # LBFGS calls its closure again and again, so the calls within it are traced.
        if isinstance(kind, type) and kind.__name__ not in ("Optimizer", "LBFGS") and "step" in vars(kind):
            patches.put(kind, "step", patches.step)
    for name in [name for name in vars(nn.init) if name.endswith("_") and not name.startswith("_")]:
        patches.put(nn.init, name, functools.partial(patches.function, f"torch.nn.init.{name}"))
    for name in ("clip_grad_norm_", "clip_grad_value_"):
        patches.put(nn.utils, name, functools.partial(patches.clip, f"torch.nn.utils.{name}"))
        setattr(nn.utils.clip_grad, name, getattr(nn.utils, name))  # Where pickle looks for it.
    _wrap(torch, "load", functools.partial(patches.function, "torch.load"))
    torch.serialization.load = torch.load
    _wrap(torch, "compile", patches.compile)
    _wrap(torch._C.ScriptFunction, "__call__", patches.script_function)
    for module, name in _RECORDERS.items():
        after_import(module, functools.partial(_wrap, name=name, replacement=patches.recorder))
    torch.autograd.Variable._execution_engine = _Engine(tracer)
    _watch_elsewhere(tracer, mode)


def _wrap(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    """Replace a function, if this release has it, by one that is given the original first."""
    original = getattr(owner, name, None)
    if original:

        def wrapper(*args: Any, **kwargs: Any) -> Any:
            return replacement(original, args, kwargs)

        setattr(owner, name, functools.wraps(original)(wrapper))


class _Patches:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._originals: list[tuple[Any, str, Any]] = []

    def put(self, owner: Any, name: str, replacement: Callable[..., Any]) -> None:
        """Wrap something that a compiler may look into, and must then find as it was."""
        self._originals.append((owner, name, vars(owner)[name]))
        _wrap(owner, name, replacement)

    @contextlib.contextmanager
    def _lifted(self) -> Iterator[None]:
        current = [(owner, name, vars(owner)[name]) for owner, name, _ in self._originals]
        for patch in self._originals:
            setattr(*patch)
        try:
            yield
        finally:
            for patch in current:
                setattr(*patch)

    def module(self, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        module, tracer = args[0], self._tracer
        if not tracer.is_tracing:
            return original(*args, **kwargs)
        tracer.sites.enter(module)
        try:
            if isinstance(module, torch.jit.ScriptModule):
                return self._opaque("torch.jit.ScriptModule", original, args, kwargs, module)
            if type(module).__name__ == "OptimizedModule":
                return self._opaque("torch.compile", original, args, kwargs, module)
            kind = _fast_path_of(module) if isinstance(module, _WITH_FAST_PATH) else None
            if kind is None:
                return original(*args, **kwargs)
            unit = Unit(recipe=_code_of(module), parameters=tuple(module.parameters()))
            return tracer.run_unit(
                _api(f"torch.nn.{kind}"), lambda: original(*args, **kwargs), args[1:], kwargs, unit
            )
        finally:
            tracer.sites.leave()

    def _opaque(
        self, name: str, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any], module: Any = None
    ) -> Any:
        def work() -> Any:
            with self._lifted():
                return original(*args, **kwargs)

        if not self._tracer.is_tracing:
            return original(*args, **kwargs)
        self._tracer.unseen(
            "the inside of " + ("compiled code" if name == "torch.compile" else "TorchScript")
        )
        unit = Unit(
            recipe="<opaque>", parameters=tuple(module.parameters()) if isinstance(module, nn.Module) else ()
        )
        return self._tracer.run_unit(_api(name), work, args if module is None else args[1:], kwargs, unit)

    def compile(self, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        with self._tracer.without_mode(), self._lifted():
            compiled = original(*args, **kwargs)
        if isinstance(compiled, nn.Module) or (args[0] if args else kwargs.get("model")) is None:
            return compiled

        def wrapper(*args: Any, **kwargs: Any) -> Any:
            return self._opaque("torch.compile", compiled, args, kwargs)

        return functools.wraps(compiled)(wrapper)

    def script_function(self, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self._opaque("torch.jit.ScriptFunction", original, args, kwargs, args[0])

    def recorder(self, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        self._tracer.unseen(f"the inside of {original.__module__.split('._')[0]}.{original.__name__}")
        with self._tracer.without_mode(), self._lifted():
            return original(*args, **kwargs)

    def function(self, name: str, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self._tracer.run_unit(_api(name), lambda: original(*args, **kwargs), args, kwargs, Unit())

    def clip(self, name: str, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        given, rest = args[0] if args else kwargs.pop("parameters"), args[1:]
        parameters = [given] if isinstance(given, torch.Tensor) else list(given)
        gradients = [each.grad for each in parameters if each.grad is not None]
        unit = Unit(lambda: {str(at): each for at, each in enumerate(gradients)}, "clip")
        return self._tracer.run_unit(
            _api(name), lambda: original(parameters, *rest, **kwargs), (gradients, *rest), kwargs, unit
        )

    def step(self, original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        optimizer, closure = args[0], args[1] if args[1:] else kwargs.get("closure")
        if not self._tracer.is_tracing:
            return original(*args, **kwargs)
        if closure is not None:
            with torch.enable_grad():
                loss = closure()
            args, kwargs = (optimizer,), {**kwargs, "closure": lambda: loss}

        def entries(group: dict[str, Any]) -> list[dict[str, Any]]:
            stepped = (each for each in group["params"] if each.requires_grad or each.grad is not None)
            return [
                {"parameter": each, "grad": each.grad, **optimizer.state.get(each, {})} for each in stepped
            ]

        def changed() -> dict[str, Any]:
            return {
                f"{number} {position} {key}": value
                for number, group in enumerate(optimizer.param_groups)
                for position, entry in enumerate(entries(group))
                for key, value in entry.items()
                if key != "grad" and isinstance(value, torch.Tensor)
            }

        kind = next(each for each in type(optimizer).__mro__ if each.__module__.startswith("torch.optim"))
        with self._tracer.without_mode():
            groups = tuple({**group, "params": entries(group)} for group in optimizer.param_groups)
            api = _api(f"torch.optim.{kind.__name__}.step")
            return self._tracer.run(
                api, lambda: original(*args, **kwargs), groups, {}, Unit(changed, "optimizer")
            )


def _fast_path_of(module: Any) -> str | None:
    """Name the class of a module that may take a fast path now, which would step aside for a mode."""
    kind = next(each for each in _WITH_FAST_PATH if isinstance(module, each))
    has_gradient = torch.is_grad_enabled() and any(each.requires_grad for each in module.parameters())
    return (
        None if module.training or has_gradient or type(module).forward is not kind.forward else kind.__name__
    )


def _code_of(module: Any) -> str:
    """Write a module that has a fast path, with the options that choose it."""
    if isinstance(module, nn.MultiheadAttention):
        options = f"bias={module.in_proj_bias is not None}, batch_first={module.batch_first}"
        return f"torch.nn.MultiheadAttention({module.embed_dim}, {module.num_heads}, {options})"
    if isinstance(module, nn.TransformerEncoder) and len(module.layers):
        nested = getattr(module, "enable_nested_tensor", False)
        return f"torch.nn.TransformerEncoder({_code_of(module.layers[0])}, 1, enable_nested_tensor={nested})"
    if not (
        isinstance(module, nn.TransformerEncoderLayer) and isinstance(module.self_attn, nn.MultiheadAttention)
    ):
        return "<opaque>"
    attention, activation = module.self_attn, "gelu" if module.activation_relu_or_gelu == 2 else "relu"
    options = (
        f'activation="{activation}", batch_first={attention.batch_first}, norm_first={module.norm_first}'
    )
    sizes = f"{attention.embed_dim}, {attention.num_heads}, {module.linear1.out_features}"
    return f"torch.nn.TransformerEncoderLayer({sizes}, {options})"


class _Engine:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._engine = tracer, torch.autograd.Variable._execution_engine

    def run_backward(self, *args: Any, **kwargs: Any) -> Any:
        return self._tracer.backward(lambda: self._engine.run_backward(*args, **kwargs))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)


def _watch_elsewhere(tracer: Tracer, mode: Any) -> None:
    """Notice torch at work in another thread or process."""

    def in_thread(original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        def notice(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            tracer.unseen("calls in other threads")
            return function(*args, **kwargs)

        with mode(notice):
            return original(*args, **kwargs)

    def start(original: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        command = " ".join(map(str, (*args[1:2], kwargs.get("args"))))
        if tracer.is_tracing and (
            not isinstance(args[0], subprocess.Popen) or "python" in command or "torchrun" in command
        ):
            tracer.unseen("worker processes")
        return original(*args, **kwargs)

    _wrap(threading.Thread, "_bootstrap_inner", in_thread)
    _wrap(multiprocessing.process.BaseProcess, "start", start)
    _wrap(subprocess.Popen, "__init__", start)
