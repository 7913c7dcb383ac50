"""Checking a floor by running the suite: on it, on the release below, and on the declared minimum."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from torchmatrix.config import Project
from torchmatrix.environments import Store
from torchmatrix.errors import ExitCode
from torchmatrix.model.column import Column
from torchmatrix.model.releases import release_of
from torchmatrix.results.suite import SuiteResults
from torchmatrix.results.suite_changes import flips_in
from torchmatrix.running.target import targets_for
from torchmatrix.suite.builds import oldest_admitted
from torchmatrix.suite.definition import Suite
from torchmatrix.suite.run import SuiteOptions, SuiteRun

State = Literal["confirmed", "fails there too", "not confirmed", "not run"]


@dataclass(frozen=True)
class Verification:
    state: State
    sentence: str
    exit_code: ExitCode
    results: SuiteResults

    @classmethod
    def of(cls, results: SuiteResults, floor: Column, below: Column | None, claimed: Column | None) -> Self:
        """Judge the columns. `claimed` is the oldest of them that the project claims to work on."""
        state, sentence = _of_the_floor(results, floor, below)
        is_false = claimed is not None and _fails(results, claimed)
        if claimed and claimed != floor:
            sentence += f" On the declared minimum, {claimed.torch}, it {'fails' if is_false else 'passes'}."
        return cls(state, sentence, ExitCode.UNEXPECTED if is_false else ExitCode.OK, results)


def _fails(results: SuiteResults, column: Column) -> bool:
    return bool(results.counts[column]["fail"] or not results.counts[column]["pass"])


def _of_the_floor(results: SuiteResults, floor: Column, below: Column | None) -> tuple[State, str]:
    flips = (flip for flip in flips_in(results) if flip.new.column == floor)
    fixed = sum(not (flip.is_break or flip.is_flaky or flip.follows_packages) for flip in flips)
    lower = f"{below and below.torch} fails {fixed:,} of the tests that {floor.torch} does not"
    if _fails(results, floor):
        start, counts = f"It is no lower: {lower}. But" if fixed else "Not confirmed:", results.counts[floor]
        there = f"on {floor.torch}, {counts['fail']:,} failed and {counts['pass']:,} passed"
        return "fails there too", f"{start} {there}, so the code or its tests may need more."
    passes = f"the suite passes on {floor.torch}"
    if below is None or fixed:
        return "confirmed", f"Confirmed: {passes}, and {lower if below else 'no older release is known'}."
    doubt = "the tests may not reach the lines that set the floor"
    return "not confirmed", f"Not confirmed: {passes}, and no test is known to need it; {doubt}."


@dataclass(frozen=True)
class FloorCheck:
    project: Project
    suite: Suite
    oldest: str
    below: str | None
    requirements: Sequence[str]

    @property
    def builds(self) -> list[str]:
        """From old to new."""
        declared = oldest_admitted(self.suite.metadata)
        is_higher = declared is not None and release_of(declared)[:2] > release_of(self.oldest)[:2]
        return list(filter(None, [self.below, self.oldest, declared if is_higher else None]))

    def suite_run(self, out: Path) -> SuiteRun:
        """Prepare the run, which takes no notice of the releases that the project's metadata excludes."""
        store = Store()
        targets = targets_for(self.project, self.builds, None, self.requirements, store)
        return SuiteRun(self.suite, targets, out, SuiteOptions(), store)

    def judge(self, run: SuiteRun, results: SuiteResults) -> Verification:
        """Say what the finished run shows."""
        columns = [column for target in run.targets for column in run.columns.get(target, ())]
        if len(columns) < len(run.targets) or any(counts["error"] for counts in results.counts.values()):
            sentence = f"Not verified: the suite did not run whole on each of {', '.join(self.builds)}."
            return Verification("not run", sentence, ExitCode.INCOMPLETE, results)
        below = columns.pop(0) if self.below else None
        metadata = self.suite.metadata
        claimed = (column for column in columns if metadata.torch and metadata.admits(str(column.torch)))
        return Verification.of(results, columns[0], below, next(claimed, None))
