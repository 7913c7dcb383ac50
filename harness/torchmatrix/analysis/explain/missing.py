"""The name or the argument that one of Python's own errors misses."""

import re

from torchmatrix.analysis.inventory.naming import by_depth, full_names
from torchmatrix.analysis.inventory.table import Inventory
from torchmatrix.model.messages import MissingName


def candidates(
    inventory: Inventory, missed: MissingName, context: frozenset[str]
) -> list[tuple[str, str | None]]:
    """Return the names and parameters that an error may be about. `context` has the identifiers near it.

    Other libraries have a Linear and a `sort` too, so a bare name needs a sign of torch.
    """
    if missed.kind in ("module", "attribute"):
        is_torch = missed.owner.partition(".")[0] == "torch"
        return [(f"{missed.owner}.{missed.key}", None)] if is_torch else []
    is_argument = missed.kind == "argument"
    # Before Python 3.10 the message leaves the class out, but the line that called has it.
    is_anonymous = missed.owner in ("__init__", "__new__")
    written = sorted(name for name in context if name[0].isupper()) if is_anonymous else [missed.owner]
    apis: list[tuple[str, str | None]] = []
    for name in (name for owner in written[:100] for name in _full_owner_names(inventory, owner)):
        api = (name, missed.key) if is_argument else (f"{name}.{missed.key}", None)
        states = set(inventory.states(*api))
        is_torch = "torch" in context or (name.startswith("torch.Tensor") and not is_argument)
        if "present" in states and len(states) > 1 and (is_torch or _is_torchs_own(name)):
            apis.append(api)
    # `torch.argsort(...)` in the traceback tells the function from the method.
    return sorted(apis, key=lambda api: (not set(api[0].split(".")) <= context, *by_depth(api[0])))[:2]


def _full_owner_names(inventory: Inventory, written: str) -> list[str]:
    bare = re.sub(r"^(linalg|special|fft)_", r"\1.", written)
    return full_names(inventory, bare)


def _is_torchs_own(name: str) -> bool:
    """Tell whether the name is so long and specific that no other library is expected to have it."""
    key = name.rpartition(".")[2]
    return len(re.findall(r"[A-Z][a-z]|_[a-z]", key)) >= 2 and len(key) >= 10
