"""The catalogue's cases that show a change like one that a trace has found."""

import re

from torchmatrix.answers.evidence import Evidence
from torchmatrix.answers.since import histories_about
from torchmatrix.model.case import CaseFile
from torchmatrix.model.releases import release_of
from torchmatrix.results.compare import compare
from torchmatrix.results.table import History
from torchmatrix.triage.trace.answer import Cause, Trace

_MOST_CASES = 3


def cases_documenting(trace: Trace, cause: Cause, evidence: Evidence) -> list[CaseFile]:
    """Return those about the same function, whose same part changes between the same two releases."""
    owner, _, last = cause.api.rpartition(".")
    if last == "step":
        names = [owner]
    else:
        plain = last.strip("_")
        names = [cause.api, *(f"{each}.{plain}" for each in ("torch", "torch.Tensor", "torch.nn.functional"))]
    found = {
        history.file.id: history.file
        for name in dict.fromkeys(names if owner.startswith("torch") else ())
        if evidence.inventory.knows(name)
        for history in histories_about(evidence, name)
        if _changes_alike(history, trace, cause)
    }
    return list(found.values())[:_MOST_CASES]


def _changes_alike(history: History, trace: Trace, cause: Cause) -> bool:
    case = history.file.case
    is_of_gradient = bool(re.search(r"\.backward\(|autograd\.grad\(", case.code))
    if cause.part != "outcome" and is_of_gradient != (cause.part == "gradient"):
        return False
    sides = []
    for column in trace.columns:
        release = release_of(column.torch or "0")
        rows = [
            row
            for row in history.rows.values()
            if row.column.device == column.device
            and row.observation.outcome
            and release_of(row.column.torch or "0")[:2] == release[:2]
        ]
        if not rows:
            return False
        sides.append(
            min(rows, key=lambda row: abs(release_of(row.column.torch or "0")[2] - release[2])).observation
        )
    kind = compare(sides[0], sides[1]).kind
    return kind == ("outcome" if cause.kind == "error" else "wording" if cause.kind == "wording" else "value")
