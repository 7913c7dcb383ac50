"""The environment that a suite runs in: a torch, the project, its test dependencies, and fixed variables."""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from torchmatrix.console import say
from torchmatrix.environments import Store, local_environment, process_variables
from torchmatrix.environments.overlays import UnresolvableError
from torchmatrix.environments.projects import BuildFailedError
from torchmatrix.environments.store import Pins
from torchmatrix.errors import UnavailableError
from torchmatrix.files import project_files
from torchmatrix.model.build import Build, Environment
from torchmatrix.running.target import Target
from torchmatrix.suite.definition import Needs, Suite

# What pytest brings along differs with Python too, but says nothing that pytest's own version does not.
_PYTESTS_OWN = {"colorama", "execnet", "importlib-metadata", "iniconfig", "pluggy", "pygments", "zipp"}
_PYTESTS_OWN |= {"exceptiongroup", "packaging", "tomli", "typing-extensions"}


@contextmanager
def open_for(
    suite: Suite,
    target: Target,
    store: Store,
    preferred: Mapping[str, str] | None = None,
    pins: Pins | None = None,
) -> Iterator[Environment]:
    """Supply a target with all that the suite needs. Raises UnavailableError.

    `preferred` has versions of packages, and `pins` the `python`, `numpy` and `source` of the store.
    """

    def opening(needs: Needs) -> AbstractContextManager[Environment]:
        if target.build is None:
            local = local_environment(target.python or "")
            return store.supplement(local, needs.requirements, tested=needs.project)
        build = Build.parse(target.build)
        return store.acquire(
            build, needs.requirements, tested=needs.project, preferred=preferred, **pins or Pins()
        )

    attempts, errors = suite.needs(target.requirements), list[UnavailableError]()
    if target.build is None:  # It may well have all that matters, and no way to get the rest.
        attempts.append(suite.bare(target.requirements))
    with ExitStack() as leases:
        while attempts:
            needs = attempts.pop(0)
            try:
                environment = leases.enter_context(opening(needs))
            except (BuildFailedError, UnresolvableError) as error:
                errors.append(error)
                if isinstance(error, BuildFailedError) and needs.project:
                    attempts = [suite.unbuilt(each) if each.project else each for each in (needs, *attempts)]
                continue
            if errors:
                say(f"{target.name}: doing without {needs.concession}, since {errors[-1]}")
            yield _prepared(environment, suite.root)
            return
    if target.build is None:
        raise errors[-1]
    raise UnavailableError(f"{errors[0]}\nChoose the test dependencies with --group and --extra.")


def _prepared(environment: Environment, root: Path) -> Environment:
    inherited = process_variables(environment.variables)
    # The number of threads changes the order of sums, and with it verdicts.
    threads = inherited.get("OMP_NUM_THREADS") or inherited.get("MKL_NUM_THREADS") or "1"
    variables = {
        "OMP_NUM_THREADS": threads,
        "MKL_NUM_THREADS": inherited.get("MKL_NUM_THREADS") or threads,
        # Ids may hold the repr of a set.
        "PYTHONHASHSEED": seed if (seed := inherited.get("PYTHONHASHSEED", "")).isdigit() else "0",
    }
    if _is_importable(root / "src", environment):
        variables["PYTHONPATH"] = os.pathsep.join(
            filter(None, [str(root / "src"), inherited.get("PYTHONPATH")])
        )
    added = environment.added and tuple(name for name in environment.added if name not in _PYTESTS_OWN)
    return replace(environment, variables={**environment.variables, **variables}, added=added)


def _is_importable(source: Path, environment: Environment) -> bool:
    """Tell whether `src` can stand for the installed project, so that tracebacks and coverage name it.

    It can't if the build added files, such as compiled ones.
    """
    if not source.is_dir() or (source / "__init__.py").exists():
        return False
    installed = [
        Path(overlay) / child.name for overlay in environment.overlays[:1] for child in source.iterdir()
    ]
    return all(
        (source / file.relative_to(package.parent)).exists()
        for package in installed
        for file in project_files(package)
    )
