"""The changes of a sweep as cases, with the rules that their runs give."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from torchmatrix.files import write_atomically
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.record import Sample, UnrecordableError, record_case
from torchmatrix.record.drafts import draft_about
from torchmatrix.running.program import program_of_case
from torchmatrix.sweep.changes import SweptChange
from torchmatrix.sweep.sweeping import Side

_MOST_APIS = 12
_FOR_SCRIPTS = ("import torch", "import warnings", "warnings.simplefilter('always')")


def save_cases(
    changes: Sequence[SweptChange], sides: Sequence[Side], devices: Sequence[str], folder: Path
) -> Iterator[tuple[SweptChange, Path | UnrecordableError]]:
    """Run each change as a case on every side, and write it. No file is overwritten."""
    drafts = [_draft(change, devices, folder) for change in changes]
    samples: list[list[Sample]] = [[] for _ in changes]
    for side in sides if changes else ():
        with side() as bench:
            for draft, own in zip(drafts, samples, strict=True):
                run = bench.probe.observe(program_of_case(draft.case, Variant({}), bench.column.device))
                own.append(Sample(Variant({}), bench.column, run))
    for change, own in zip(changes, samples, strict=True):
        draft = _draft(change, devices, folder)  # Again, since an earlier one may have taken its path.
        try:
            if failed := next((each for each in own if each.observation.outcome is None), None):
                raise UnrecordableError(f"it was not run on {failed}: {failed.observation.reason}")
            recording = record_case(draft, draft.text, sorted(own, key=lambda each: each.column.order))
        except UnrecordableError as error:
            yield change, error
        else:
            write_atomically(draft.path, recording.text)
            yield change, draft.path


def _draft(change: SweptChange, devices: Sequence[str], folder: Path) -> CaseFile:
    script = "\n".join(line for line in change.code.rstrip().split("\n") if line not in _FOR_SCRIPTS)
    script = re.sub(r"(?m)^torch\.set_default_device\(.*\n", "", script)
    imports, _, code = f"\n{script}".partition("\n\n")
    setup = imports + "\ntorch.set_default_device(device)" * (set(devices) != {"cpu"})
    blocks = {"setup": setup.strip(), "code": re.sub(r"(?m)^print\((.*)\)\Z", r"\1", code)}
    return draft_about(change.apis[:_MOST_APIS], change.kind, change.title, devices, blocks, folder)
