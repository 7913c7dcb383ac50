"""The one filter of noise: warnings that tell of the environment, and not of the behaviour."""

import re
from contextlib import suppress
from dataclasses import replace

from torchmatrix.model.case import Case
from torchmatrix.model.observation import Observation, Warned
from torchmatrix.model.patterns import matches
from torchmatrix.model.rule import WarningPattern

_ABOUT_THE_ENVIRONMENT = re.compile(
    # The machine's. A CUDA build without a driver gives the first in every backward() on 1.7.
    r"^(CUDA initialization: |Can't initialize NVML|Could not initialize NNPACK|Failed to initialize NumPy)"
    r"|CUDA is not available"
    # Python's and setuptools' own, from a module that torch imports late.
    r"|pkg_resources|distutils|the imp module|declare_namespace|invalid escape sequence"
)
# The garbage collector and the import system give these when they happen to.
_BY_CHANCE = ("ResourceWarning", "ImportWarning")


def noise_in(observation: Observation, case: Case | None = None) -> list[Warned]:
    """Return the warnings that count as no change. One that a rule of the case asks about is no noise."""
    return [
        warning
        for warning in observation.warnings
        if is_noise(warning.category, warning.message) and not (case and _asks_about(case, warning))
    ]


def is_noise(category: str, message: str) -> bool:
    """Tell whether a warning comes by chance, or is about the environment."""
    return category in _BY_CHANCE or bool(_ABOUT_THE_ENVIRONMENT.search(message))


def without_noise(observation: Observation, case: Case | None = None) -> Observation:
    """Return the observation as it is compared and recorded."""
    if not (noise := noise_in(observation, case)):
        return observation
    return replace(observation, warnings=tuple(each for each in observation.warnings if each not in noise))


def is_named(case: Case, warning: Warned) -> bool:
    """Tell whether any rule of the case speaks of such a warning."""
    with suppress(TimeoutError):
        return any(pattern.fits(warning) for pattern in _patterns(case))
    return True


def _asks_about(case: Case, warning: Warned) -> bool:
    by_chance = {warning.category}.intersection(_BY_CHANCE)
    with suppress(TimeoutError):
        return any(
            matches(pattern.match, warning.message) if pattern.match else pattern.category in by_chance
            for pattern in _patterns(case)
        )
    return True


def _patterns(case: Case) -> list[WarningPattern]:
    return [pattern for rule in case.expect or () for pattern in (*rule.warns, *rule.never_warns)]
