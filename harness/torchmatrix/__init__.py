"""What PyTorch does on every release and device, measured."""

from typing import TYPE_CHECKING

__all__ = ["dataframe", "diff", "explain", "since", "table"]

if TYPE_CHECKING:
    from torchmatrix.api import dataframe, diff, explain, since, table
else:

    def __getattr__(name: str) -> object:
        # pytest imports this package at every start, for the plugin, so the API loads on first use.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from torchmatrix import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
