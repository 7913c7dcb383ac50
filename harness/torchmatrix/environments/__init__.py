"""The sources of torch builds, and the store of environments made from them."""

from torchmatrix.environments.companions import for_any_torch
from torchmatrix.environments.disk import read_size
from torchmatrix.environments.install import InstallPlan
from torchmatrix.environments.names import expand_builds, known_releases
from torchmatrix.environments.steps import in_turn
from torchmatrix.environments.store import Store
from torchmatrix.environments.variables import cache_for, local_environment, process_variables

__all__ = [
    "InstallPlan",
    "Store",
    "cache_for",
    "expand_builds",
    "for_any_torch",
    "in_turn",
    "known_releases",
    "local_environment",
    "process_variables",
    "read_size",
]
