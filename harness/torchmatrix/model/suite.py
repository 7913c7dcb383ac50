"""What is stored of a user's own tests, beside the observation that they share with cases."""

import re
import zlib
from dataclasses import dataclass
from typing import Literal

WHOLE_SUITE = "<suite>"
"""The id of the cell that a run plans for each build. It comes to hold what pytest collected there."""

_SET = re.compile(r"(?<=\{)[^{}:]*(?=\})")

Status = Literal["passed", "failed", "skipped", "xfailed"]


@dataclass(frozen=True, slots=True)
class Collection:
    """The tests that pytest found on one build, in every shard, and how it was asked."""

    tests: tuple[str, ...] = ()
    base: str = "."
    """The folder that the ids start from, relative to the project's."""
    options: tuple[str, ...] = ()
    """pytest's arguments, without those that name tests."""
    flags: tuple[str, ...] = ()
    """Those of torchmatrix's own options that it takes to run a test again."""
    unmatched: tuple[str, ...] = ()
    """The arguments that name no test of this build."""


@dataclass(frozen=True, slots=True)
class Control:
    """A test run again on the newer of two builds, with the older one's packages."""

    old: str
    new: str
    """The keys of the two columns."""
    held: tuple[str, ...]
    """The differences that were taken away, as `confounders` words them."""
    follows_packages: bool


@dataclass(frozen=True, slots=True)
class PytestReport:
    """What pytest made of a test."""

    status: Status
    selection: str = ""
    """Tells its run from those with other arguments, or of another shard."""
    manner: str = ""
    """Tells it from a run with options that could have changed its result."""
    defined_at: str = ""
    raised_at: str = ""
    """The project's innermost line. Both are `file:line`, from the project's folder."""
    traceback: str = ""
    is_collector: bool = False
    """It is no test, but a module, a folder or a conftest that was skipped or could not be collected."""
    reruns: tuple[Status, ...] = ()
    """What it did when it was run again, without the tests that do not differ."""
    among_others: Status | None = None
    """What it did in a second run of the whole suite, which is made if every rerun disagrees."""
    controls: tuple[Control, ...] = ()
    collection: Collection | None = None

    @property
    def needs_others(self) -> bool:
        """Whether its result repeats, but only after the tests before it."""
        return self.among_others == self.status

    @property
    def is_flaky(self) -> bool:
        return any(status != self.status for status in self.reruns) and not self.needs_others


def in_shard(test: str, shard: tuple[int, int]) -> bool:
    """Go by the id alone, so that a test is in one shard on every build, whatever else is collected."""
    index, total = shard
    return total == 1 or zlib.crc32(test.encode(errors="replace")) % total == index - 1


def is_within(test: str, collector: str) -> bool:
    """Tell whether a test lies in a class, a module or a folder, or below a conftest."""
    folder, _, name = collector.rpartition("/")
    if name in ("conftest.py", "."):
        return not folder or test.startswith(f"{folder}/")
    return test.startswith((f"{collector}::", f"{collector}/"))


def with_sets_sorted(test: str) -> str:
    """Put the items of each set in an id in order. One hash seed orders them otherwise on another Python."""
    return _SET.sub(lambda found: ", ".join(sorted(found[0].split(", "))), test)
