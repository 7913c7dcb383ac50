"""The sources of torch builds, and the store of environments made from them."""

from torchmatrix.environments.disk import read_size
from torchmatrix.environments.install import InstallPlan
from torchmatrix.environments.names import expand_builds, known_releases
from torchmatrix.environments.steps import in_turn
from torchmatrix.environments.store import Store
from torchmatrix.environments.variables import local_environment

__all__ = [
    "InstallPlan",
    "Store",
    "expand_builds",
    "in_turn",
    "known_releases",
    "local_environment",
    "read_size",
]
