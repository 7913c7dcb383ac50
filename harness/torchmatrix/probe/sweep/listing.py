"""What this torch has to call, and the parameters that its schemas and signatures give."""

from __future__ import annotations

import importlib
import inspect
import json
from pathlib import Path
from typing import Any

torch: Any = importlib.import_module("torch")

_PREFIXES = {"torch.linalg": "linalg_", "torch.fft": "fft_", "torch.special": "special_"}


def list_callables(job: str) -> None:
    """Write the public names in the job's namespaces, each with its `kind` and its `overloads`.

    A parameter is a name, a type (empty for Python's), whether it is optional and whether it is keyword-only.
    """
    settings = json.loads(Path(job).read_bytes())
    found = {}
    for namespace in settings["namespaces"]:
        owner = _resolve(namespace)
        for key in dir(owner) if owner else ():
            thing = None if key.startswith("_") else getattr(owner, key, None)
            if thing is not None:
                found[f"{namespace}.{key}"] = _described(thing, _PREFIXES.get(namespace, "") + key)
    for name in settings["names"]:
        if _resolve(name) is not None:
            found[name] = _described(_resolve(name), "")
    Path(settings["output"]).write_text(json.dumps({name: each for name, each in found.items() if each}))


def _resolve(name: str) -> Any:
    thing = torch
    for key in name.split(".")[1:]:
        thing = getattr(thing, key, None)
    return thing


def _described(thing: Any, operator: str) -> dict[str, Any] | None:
    if inspect.isclass(thing):
        is_module = issubclass(thing, torch.nn.Module)
        forward = _signatures(getattr(thing, "forward", None)) if is_module else []
        return {
            "kind": "module" if is_module else "class",
            "overloads": _signatures(thing),
            "forward": forward,
        }
    if inspect.isroutine(thing):
        own = _signatures(thing) if inspect.isfunction(thing) else []
        return {"kind": "function", "overloads": own or _schemas(operator) or _schemas(thing.__name__)}
    return {"kind": "attribute", "overloads": []} if inspect.isdatadescriptor(thing) else None


def _signatures(thing: Any) -> list[list[list[Any]]]:
    try:
        parameters = list(inspect.signature(thing).parameters.values())
    except (TypeError, ValueError):
        return []
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if parameters and not named:
        return []
    return [[[one.name, "", one.default is not one.empty, one.kind == one.KEYWORD_ONLY] for one in named]]


def _schemas(operator: str) -> list[list[list[Any]]]:
    return [
        [[each.name, str(each.type), each.has_default_value(), each.kwarg_only] for each in schema.arguments]
        for schema in torch._C._jit_get_schemas_for_operator(f"aten::{operator}")
    ]
