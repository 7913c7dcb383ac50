"""The environment variables that an interpreter runs with."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from torchmatrix.environments.disk import StoreLayout
from torchmatrix.environments.entries import interpreter_in
from torchmatrix.environments.offers import HostPlatform, Offer, needs_executable_stack
from torchmatrix.environments.settings import home_folder
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Environment

# The variables that decide what Python or torch loads, and may hold relative paths.
_DIRECTORY_LISTS = (
    "PYTHONPATH",
    "PYTHONHOME",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
    "DYLD_FRAMEWORK_PATH",
    "LIBRARY_PATH",
    "CPATH",
)
_DIRECTORIES = (
    "PYTHONUSERBASE",
    "PYTHONPYCACHEPREFIX",
    "CUDA_HOME",
    "CUDA_PATH",
    "ROCM_HOME",
    "ROCM_PATH",
    "TORCH_HOME",
    "TORCH_EXTENSIONS_DIR",
)
_LIBRARY_LISTS = {"LD_PRELOAD": "[: ]", "LD_AUDIT": ":", "DYLD_INSERT_LIBRARIES": ":"}  # with separators
_COMPILERS = ("CC", "CXX")


def stored_environment(prefix: Path, offer: Offer, machine: HostPlatform) -> Environment:
    """Return a stored environment, isolated from the caller's Python so that no other torch can get in."""
    python = interpreter_in(prefix)
    is_conda = (prefix / "conda-meta").is_dir()
    variables: dict[str, str | None] = {
        **_made_absolute(),
        "PATH": _path(_program_folders(python, is_conda)),
        "CONDA_PREFIX": str(prefix) if is_conda else None,  # conda-forge's inductor fails without it
        "VIRTUAL_ENV": None,
        "PYTHONPATH": None,
        "PYTHONHOME": None,
        "PYTHONNOUSERSITE": "1",
        "PYTHONDONTWRITEBYTECODE": None,  # or what torch imports lazily is compiled again in every case
        "TORCHINDUCTOR_CACHE_DIR": str(prefix / "inductor"),
    }
    if needs_executable_stack(offer.release, machine):
        tunables = [os.environ.get("GLIBC_TUNABLES"), "glibc.rtld.execstack=2"]
        variables["GLIBC_TUNABLES"] = ":".join(filter(None, tunables))
    return Environment(str(python), offer.source, variables, added=())


def with_overlays(base: Environment, overlays: Sequence[Path], added: Iterable[str]) -> Environment:
    """Put overlays before an environment's own packages, and their programs before its own."""
    if not overlays:
        return base
    inherited = process_variables(base.variables)
    paths = {"PYTHONPATH": list(overlays), "PATH": [folder / "bin" for folder in overlays]}
    variables = {
        name: os.pathsep.join(filter(None, [*map(str, first), inherited.get(name)]))
        for name, first in paths.items()
    }
    return replace(
        base,
        variables={**base.variables, **variables},
        added=None if base.added is None else tuple(sorted(added)),
        overlays=tuple(map(str, overlays)),
    )


def cache_for(path: Path) -> Path:
    """Return the store's folder for what is kept for an interpreter or a project of the user's."""
    return StoreLayout(home_folder()).cache_for(path)


def local_environment(executable: str) -> Environment:
    """Return the environment of an interpreter given by its path or its name on PATH. Install nothing."""
    path = Path(os.path.expanduser(executable))
    program = shutil.which(os.path.expanduser(executable))
    if program is None and executable and path.is_dir():
        program = shutil.which(interpreter_in(path.absolute()))
    if program is None:
        raise UnavailableError(
            f"--python {executable}: no such program; give the path of an interpreter that has torch, "
            "or its name on PATH"
        )
    python = Path(os.path.abspath(program))  # not resolved: the link is what makes it a virtual environment
    prefixes = [folder for folder in python.parents[:2] if (folder / "conda-meta").is_dir()]
    cache = cache_for(python) / "inductor"
    variables: dict[str, str | None] = {
        **_made_absolute(),
        "PATH": _path(_program_folders(python, bool(prefixes))),
        "TORCHINDUCTOR_CACHE_DIR": str(cache),
    }
    if prefixes:
        variables["CONDA_PREFIX"] = str(prefixes[0])
    return Environment(str(python), "local", variables, interpreter=_interpreter_name(python))


def process_variables(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Return this process's environment variables with `variables` applied; None removes one."""
    # Not os.environ.items(), which fails if another thread removes a variable meanwhile, as pytest does.
    inherited = {name: os.environ.get(name) for name in os.environ}
    return {name: value for name, value in {**inherited, **variables}.items() if value is not None}


def _program_folders(python: Path, is_conda: bool) -> list[Path]:
    if is_conda and sys.platform == "win32":  # its DLLs are found through PATH
        return [python.parent, python.parent / "Library" / "bin", python.parent / "Scripts"]
    return [python.parent]


def _path(first: list[Path]) -> str:
    inherited = (os.environ.get("PATH") or os.defpath).split(os.pathsep)
    return os.pathsep.join([*map(str, first), *map(_absolute, inherited)])


def _made_absolute() -> dict[str, str]:
    """Rewrite the caller's variables that hold relative paths, since a case starts in another directory."""
    rewritten = {}
    for name, value in process_variables({}).items():
        if not value:  # counts as not set, unlike an empty entry in a list
            continue
        if name in _DIRECTORY_LISTS:
            absolute = os.pathsep.join(map(_absolute, value.split(os.pathsep)))
        elif name in _DIRECTORIES:
            absolute = _absolute(value)
        elif name in _LIBRARY_LISTS:
            absolute = ":".join(map(_absolute_file, re.split(_LIBRARY_LISTS[name], value)))
        elif name in _COMPILERS and " " not in value:
            absolute = _absolute_file(value)
        else:
            continue
        if absolute != value:
            rewritten[name] = absolute
    return rewritten


def _absolute(path: str) -> str:
    is_expanded_later = path.startswith(("$ORIGIN", "${ORIGIN}", "@executable_path", "@loader_path"))
    return path if is_expanded_later or os.path.isabs(path) else str(Path(path).absolute())


def _absolute_file(path: str) -> str:
    return _absolute(path) if os.path.dirname(path) else path  # a bare name is searched for


def _interpreter_name(python: Path) -> str:
    if alias := re.fullmatch(r"python3(?:\.\d+)?(\.exe)?", python.name):
        plain = python.with_name(f"python{alias[1] or ''}")
        if plain.exists() and plain.samefile(python):
            python = plain
    home = Path(os.path.expanduser("~"))
    is_below_home = home.name and python.is_relative_to(home)  # a container's home may be /
    return str("~" / python.relative_to(home) if is_below_home else python)
