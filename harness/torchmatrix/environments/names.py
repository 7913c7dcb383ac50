"""Lists and ranges of builds, as typed after `--torch`."""

from collections.abc import Callable, Iterable
from functools import cache

from torchmatrix.console import say
from torchmatrix.environments.machine import this_machine
from torchmatrix.environments.settings import Settings
from torchmatrix.environments.sources import Sources
from torchmatrix.errors import UsageError
from torchmatrix.model.build import LATEST, Build
from torchmatrix.model.releases import MINORS, RELEASES, Release, dotted

_FORMS = "a range is written 1.13..2.6, 1.13..2.6+cpu, 2.10..latest or all"


def expand_builds(names: Iterable[str], *, offline: bool = False) -> list[Build]:
    """Every build that `names` stand for, once, in the order given.

    Only a range that ends beyond the release table asks the sources, and not if `offline`.
    """

    @cache
    def newer_minors() -> set[tuple[int, ...]]:
        found = set() if offline else _listed_releases()
        return {release[:2] for release in found if release[:2] > MINORS[-1]}

    builds: list[Build] = []
    for name in names:
        parts = [part.strip() for part in name.split(",") if part.strip()]
        for part in parts or [name]:
            is_range = ".." in part or part.lower().partition("+")[0] == "all"
            builds += _expand_range(part, newer_minors) if is_range else [_parse_single(part)]
    return list(dict.fromkeys(builds))


def known_releases() -> list[str]:
    """Every final release from 1.0.0 on that the table or a source knows, oldest first."""
    found = {*RELEASES, *_listed_releases()}
    return [dotted(release) for release in sorted(found) if release >= RELEASES[0]]


def _listed_releases() -> set[Release]:
    found = Sources(Settings.read(), this_machine()).final_releases()
    if not found:
        say(f"No source lists any release, so those after {dotted(RELEASES[-1])} are left out")
    return found


def _parse_single(name: str) -> Build:
    try:
        return Build.parse(name)
    except UsageError as error:
        raise UsageError(f"{error}; {_FORMS}") from None


def _expand_range(name: str, newer_minors: Callable[[], set[tuple[int, ...]]]) -> list[Build]:
    span, plus, variant = name.lower().partition("+")
    start, _, end = ("" if span == "all" else span).partition("..")
    oldest, newest = MINORS[0], MINORS[-1]
    try:
        first = Build.parse(start or dotted(oldest)).numbers
        top = Build.parse((end or LATEST) + plus + variant)
    except UsageError:
        raise UsageError(f"{name!r} is not a range of builds; {_FORMS}") from None
    last = top.numbers
    if len(first) != 2 or (len(last) != 2 and top.version != LATEST):
        raise UsageError(f"{name!r}: a range runs from one minor to another, without patches; {_FORMS}")
    for minor in filter(None, (first, last)):
        if minor < newest and minor not in MINORS:
            raise UsageError(
                f"{name!r}: torch has no release {dotted(minor)}; end the range on one that it has"
            )
    if last and first > last:
        raise UsageError(f"{name!r} runs backwards; write {end}..{start}{plus}{variant}")
    minors: set[tuple[int, ...]] = {*MINORS, first, last or first}
    if not last or last > newest:
        minors |= newer_minors()
    chosen = [minor for minor in sorted(minors) if first <= minor <= (last or minor)]
    return [Build(dotted(minor), top.variant) for minor in chosen]
