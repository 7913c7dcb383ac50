"""An interpreter that has torch, and what it needs in order to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Environment:
    """Plain data, so that it can be sent to a pytest-xdist worker."""

    python: str
    """The interpreter's absolute path, with symbolic links left as they are."""
    source: str
    """Where torch came from: one of the store's sources, or `local` for `--python`."""
    variables: Mapping[str, str | None] = field(default_factory=dict)
    """Applied to the caller's environment variables; None removes one."""
    added: tuple[str, ...] | None = None
    """The canonical names of the packages that `--with` named or brought in, sorted. None for `--python`."""
    interpreter: str | None = None
    """For `--python` only: `python` with `~` for the home directory, and one name for all its aliases."""
