"""Proving that a new environment is what was asked for, before anything relies on it."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from torchmatrix.environments.background import started
from torchmatrix.environments.offers import Offer
from torchmatrix.environments.variables import laid_over
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import is_cuda_variant
from torchmatrix.model.environment import Environment
from torchmatrix.model.releases import release_of

_SECONDS = 600

# Runs on Python 3.7 and torch 1.0. Making an optimizer compiles the modules that torch imports late.
_SCRIPT = """
import json, platform
import numpy, torch
assert torch.from_numpy(numpy.ones(2)).numpy().tolist() == [1, 1], "the NumPy bridge gave a wrong value"
try:
    torch.optim.SGD([torch.ones(1, requires_grad=True)], lr=1)
except Exception:
    pass
toolkits = {name: getattr(torch.version, name, None) for name in ("cuda", "hip", "xpu")}
found = [torch.__file__, torch.__version__, toolkits, platform.python_version(), numpy.__version__]
print("\\n" + json.dumps(found))
"""


@dataclass(frozen=True)
class Findings:
    build: str
    python: str
    numpy: str


def check(environment: Environment, prefix: Path, offer: Offer) -> Findings:
    """Import torch, cross the NumPy bridge, and compare the version and the build with `offer`."""
    file, version, toolkits, python, numpy = json.loads(
        _run_script(environment, _SCRIPT, "torch does not work")
    )
    if not Path(file).is_relative_to(prefix) or Path(file).is_relative_to(prefix / "overlays"):
        raise UnavailableError(f"another torch, {file}, is imported instead of the environment's own")
    build = _build(toolkits, offer.variant)
    is_as_offered = is_cuda_variant(build) if offer.variant == "cuda" else build == offer.variant
    if release_of(version) != offer.release or not is_as_offered:
        raise UnavailableError(
            f"what was offered as {offer.version}+{offer.variant} turned out to be {version}, a {build} build"
        )
    return Findings(build, python, numpy)


def _run_script(environment: Environment, script: str, problem: str) -> str:
    """The last line that `script` prints."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": None, "PYTHONPYCACHEPREFIX": None, "PYTHONWARNINGS": None}
    try:
        with started(
            [environment.python, "-c", script],
            cwd=Path(environment.python).parent,
            env=laid_over({**environment.variables, **bytecode, "PYTHONIOENCODING": "utf-8"}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            stdout, stderr = process.communicate(timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise UnavailableError(f"{problem}: no answer in {_SECONDS} seconds") from None
    if process.returncode or not stdout.strip():
        said = stderr.strip().splitlines()[-3:] or [f"Python ended with status {process.returncode}"]
        raise UnavailableError(f"{problem}: " + "\n".join(said))
    return stdout.strip().splitlines()[-1]


def _build(toolkits: dict[str, str | None], offered: str) -> str:
    if cuda := toolkits["cuda"]:
        return "cu" + "".join(cuda.split(".")[:2])
    if toolkits["hip"]:  # HIP's version is not always ROCm's
        return offered if offered.startswith("rocm") else "rocm"
    return "xpu" if toolkits["xpu"] else "cpu"
