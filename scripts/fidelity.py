"""Compares forks with new interpreters over the catalogue. Arguments go to `torchmatrix run`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from torchmatrix.model.values import EXACT
from torchmatrix.results.compare import compare
from torchmatrix.results.load import load_results
from torchmatrix.results.output import Reading
from torchmatrix.results.table import Results
from torchmatrix.running.measure import REPLAY_ANYWHERE
from torchmatrix.shipped import BASELINE, CATALOGUE


def differences(forked: Results, fresh: Results) -> Iterator[str]:
    """Describe each cell that is not known to be the same both ways."""
    others = {(row.name, row.column): row for row in fresh.rows}
    for row in forked.rows:
        where, other = f"{row.name} on {row.column.label}", others.pop((row.name, row.column), None)
        if other is None or "error" in (row.verdict.kind, other.verdict.kind):
            yield f"{where}: not run both ways"
        elif row.cell.note:  # The fork's own observation was replaced by a new interpreter's.
            yield f"{where}: {row.cell.note}"
        elif not (row.rule and row.rule.flaky):
            for fork, new in ((row.observation, other.observation), (row.cell.fix, other.cell.fix)):
                if (
                    fork
                    and new
                    and (answer := compare(fork, new, Reading(EXACT)).answer) in ("different", "not-compared")
                ):
                    yield (
                        f"{where}: {answer}: in a {fork.isolation}, it {fork.describe()}; fresh, "
                        f"it {new.describe()}"
                    )
    yield from (f"{name} on {column.label}: not run both ways" for name, column in others)


def _measure(folder: Path, arguments: list[str]) -> Results:
    if "--missing" not in arguments:
        for old in folder.glob("*.jsonl"):
            old.unlink()
    subprocess.call(
        [sys.executable, "-m", "torchmatrix", "run", str(CATALOGUE), f"--out={folder}", *arguments],
        env=os.environ | {REPLAY_ANYWHERE: "1"},
    )
    return load_results([folder])


def main(arguments: list[str]) -> int:
    if not any(word.startswith(("--torch", "--python")) for word in arguments):
        arguments = [*arguments, "--torch=1.12,2.6,latest"]
    forked = _measure(BASELINE.with_name("forked"), arguments)
    found = list(differences(forked, _measure(BASELINE.with_name("fresh"), [*arguments, "--fresh"])))
    print(*found, f"{len(found)} differences in {len(forked.rows)} cells, flaky ones aside", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
