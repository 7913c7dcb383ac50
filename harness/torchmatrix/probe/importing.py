"""Importing torch, the same way for a fork and for a new interpreter."""

from __future__ import annotations

import builtins
import contextlib
import gc
import importlib
import warnings
from typing import Any

from .recorder import describe_warning

SEED = 0
IMPORT_WARNINGS: list[dict[str, Any]] = []
"""What `import torch` warned of. It belongs to the column, not to a case."""


def import_torch() -> None:
    """Import and seed, but run no op and ask about no device: either would break a later fork."""
    gc.disable()  # The import makes no garbage worth the time of looking for it.
    try:
        with warnings.catch_warnings(record=True) as given:
            warnings.simplefilter("always")
            torch = importlib.import_module("torch")
            torch.manual_seed(SEED)
            with contextlib.suppress(ImportError):
                importlib.import_module("numpy.random").seed(SEED)
    finally:
        gc.freeze()
        gc.enable()
    for warning in given:
        described = describe_warning(warning.message, warning.category, "setup")
        if described not in IMPORT_WARNINGS:
            IMPORT_WARNINGS.append(described)


def import_torch_on_demand() -> None:
    """Prepare torch only when a script imports it, since the script may set variables first."""
    original = builtins.__import__

    def importing(name: str, *args: Any, **kwargs: Any) -> Any:
        level = args[3] if len(args) > 3 else kwargs.get("level", 0)
        if not level and name.partition(".")[0] == "torch":
            builtins.__import__ = original
            import_torch()
        return original(name, *args, **kwargs)

    builtins.__import__ = importing
