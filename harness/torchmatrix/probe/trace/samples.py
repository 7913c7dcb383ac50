"""A call that differed, written down so that the host can make it again."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from typing import Any

from .calls import Inputs
from .outlines import tokens_of
from .tensors import dimension_order, flat, form_of, is_dense, memory_of, oddity_of, torch

_MOST_BYTES = 256 << 20


def description_of(inputs: Inputs) -> str:
    """Write a call with the dtype and shape of each tensor."""

    def text(token: Any) -> str:
        if type(token) is not tuple or token[0] == "device":
            return str(token[1] if type(token) is tuple else token)
        dtype, shape, _ = form_of(inputs.tensors[token[1]])
        return f"{dtype}[{', '.join(map(str, shape))}]"

    arguments = _without_defaults(inputs)
    if inputs.recipe == "optimizer":
        group = dict(arguments[0][1])
        group["params"] = "list", [entry[1]["parameter"] for entry in group["params"][1]]
        options = _not_default(inputs.api.name.rpartition(".")[0], group, strict=True)
        arguments = {**{key: value for key, value in options.items() if key != "params"}, **options}
    written = "".join(map(text, _arguments(arguments)))
    return f"{inputs.api.name}({written if len(written) <= 300 else written[:297] + '...'})"


def sample_of(
    inputs: Inputs,
    name: str,
    wanted: int | None,
    incoming: dict[str, Any],
    path: str,
    is_about_an_error: bool,
) -> Any:
    """Return the code and the tensors that make a call's part `name`, or its gradient for input `wanted`.

    The bytes go to files that begin with `path`. Return None where the call can't be written.
    """
    tensors, lines, shown = list(inputs.tensors), list(_lines(inputs, name, wanted)), [name]
    if inputs.recipe in ("optimizer", "clip"):
        shown = lines.pop()
    elif name in ("generator", "assigned"):
        shown = ["torch.rand(2)" if name == "generator" else "result"]
    elif name.startswith("changed"):
        candidates = range(len(tensors))
        if inputs.api.keeps_statistics:
            candidates = [
                at for at in candidates[1:] if tensors[at].dim() == 1 and not inputs.requires_grad[at]
            ]  # type: ignore[assignment]
        shown = [("tensor", candidates[int(name.partition(" ")[2] or 0)])]  # type: ignore[list-item]
    if wanted is not None:
        slots = [("tensor", len(tensors) + at) for at in range(len(incoming))]
        tensors += incoming.values()
        terms = [
            token for pair in zip(incoming, slots) for token in (" + (", pair[0], " * ", pair[1], ").sum()")
        ]
        terms[0] = "(" * min(len(slots), 2)
        real = ".real" * any(each.is_complex() for each in incoming.values())
        lines.append([*terms, ")" * (len(slots) > 1), f"{real}.backward()"])
        shown = [("tensor", wanted), ".grad"]  # type: ignore[list-item]
    tokens = [token for line in (*lines, shown) for token in line]
    used = sorted({token[1] for token in tokens if type(token) is tuple and token[0] == "tensor"})
    is_written = not any(type(token) is str and re.match(r"(?:module = )?<\w+>", token) for token in tokens)
    size = sum(tensors[index].numel() * tensors[index].element_size() for index in used)
    if not is_written or size > _MOST_BYTES or any(oddity_of(tensors[index]) for index in used):
        return None
    described = {}
    for index in used:
        form, ordered = form_of(tensors[index]), flat(tensors[index])
        with open(f"{path}-{index}", "wb") as file:
            file.write(memory_of(ordered))
        described[index] = {
            "dtype": form[0],
            "shape": form[1],
            "order": dimension_order(form) if is_dense(form) else (),
            "device": tensors[index].device.type,
            "requires_grad": index == wanted or (is_about_an_error and inputs.requires_grad[index]),
            "is_gradient": index >= len(inputs.tensors),
            "file": f"{path}-{index}",
        }
    return {"lines": lines, "shown": shown, "tensors": described}


def _lines(inputs: Inputs, name: str, wanted: int | None) -> Iterator[list[Any]]:
    api, arguments = inputs.api, _without_defaults(inputs)
    if inputs.recipe in ("optimizer", "clip"):
        yield from (_optimizer if inputs.recipe == "optimizer" else _clip)(inputs, name)
        return
    if api.may_draw or inputs.recipe:
        yield ["torch.manual_seed(0)"]
    if inputs.recipe:
        yield [f"module = {inputs.recipe}.eval().requires_grad_(False)"]
    if inputs.autocast:
        yield ["with torch.autocast(", ("device", inputs.autocast[0]), f", dtype={inputs.autocast[1]}):"]
    start = "    result = " if inputs.autocast else "result = "
    first = list(tokens_of(arguments[0])) if 0 in arguments else []
    if wanted == 0 and (api.is_in_place or api.is_assignment or arguments.get("inplace")):
        first.append(".clone()")  # A leaf can't be changed in place.
    rest = {key: value for key, value in arguments.items() if key != 0}
    if api.is_assignment:
        yield [start, *first]
        yield [start[:-3], "[", *tokens_of(arguments[1]), "] = ", *tokens_of(arguments[2])]
    elif api.short == "getitem":
        yield [start, *first, "[", *tokens_of(arguments[1]), "]"]
    elif api.name.startswith("torch.Tensor."):
        yield [start, *first, f".{api.name.rpartition('.')[2]}(", *_arguments(rest), ")"]
    else:
        comma = ", " if first and rest else ""
        yield [start, "module(" if inputs.recipe else f"{api.name}(", *first, comma, *_arguments(rest), ")"]


def _optimizer(inputs: Inputs, name: str) -> Iterator[list[Any]]:
    """The last line is what to show."""
    group, position, key = name.split(" ") if name.count(" ") == 2 else ("0", "0", "parameter")
    options = dict(inputs.arguments[1][int(group)][1])
    state = dict(options.pop("params")[1][int(position)][1])
    parameter, gradient = state.pop("parameter"), state.pop("grad")
    kind = inputs.api.name.rpartition(".")[0]
    yield [parameter, ".grad = ", *tokens_of(gradient)]
    yield [
        f"optimizer = {kind}([",
        parameter,
        "], ",
        *_arguments(_not_default(kind, options, strict=True)),
        ")",
    ]
    if state:
        yield ["optimizer.state[", parameter, "] = ", *tokens_of(("dict", state))]
    yield ["optimizer.step()"]
    yield [parameter] if key == "parameter" else ["optimizer.state[", parameter, f"][{key!r}]"]


def _clip(inputs: Inputs, name: str) -> Iterator[list[Any]]:
    gradients, rest = inputs.arguments[1][0], {k: v for k, v in inputs.arguments[1].items() if k != 0}
    yield ["gradients = ", *tokens_of(gradients)]
    yield ["parameters = [torch.zeros_like(each) for each in gradients]"]
    yield ["for parameter, gradient in zip(parameters, gradients):"]
    yield ["    parameter.grad = gradient"]
    yield [f"result = {inputs.api.name}(parameters, ", *_arguments(rest), ")"]
    yield [name if name.startswith("result") else f"gradients[{name}]"]


def _without_defaults(inputs: Inputs) -> dict[Any, Any]:
    """Leave out the keywords that torch filled in itself, which the other release may not know."""
    return _not_default(inputs.api.name, inputs.arguments[1])


def _not_default(name: str, arguments: dict[Any, Any], strict: bool = False) -> dict[Any, Any]:
    try:
        parameters = dict(inspect.signature(eval(name, {"torch": torch})).parameters)
    except (ValueError, TypeError, AttributeError, NameError, SyntaxError):
        parameters = {}

    def is_default(key: Any, value: Any) -> bool:
        if key not in parameters:
            return strict
        default = parameters[key].default
        return bool(value == (("tuple", list(default)) if type(default) is tuple else default))

    return {key: value for key, value in arguments.items() if not is_default(key, value)}


def _arguments(arguments: dict[Any, Any]) -> Iterator[Any]:
    for position, (key, value) in enumerate(arguments.items()):
        yield (", " if position else "") + (f"{key}=" if isinstance(key, str) else "")
        yield from tokens_of(value)
