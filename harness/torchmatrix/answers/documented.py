"""The catalogue's case that shows a change like one that a trace has found."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from torchmatrix.answers.evidence import Evidence
from torchmatrix.answers.since import histories_about
from torchmatrix.model.case import CaseFile
from torchmatrix.model.cause import Cause
from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.releases import release_of
from torchmatrix.results.compare import compare
from torchmatrix.results.table import History

_NARROW = re.compile(r"\b(?:bfloat16|float16|complex)")


def case_documenting(columns: Sequence[Column], cause: Cause, evidence: Evidence) -> CaseFile | None:
    """Return the nearest of those in which the same part of that function changes between the releases."""
    owner, _, last = cause.api.rpartition(".")
    if cause.kind in ("argument", "call", "unstable") or not owner.startswith("torch"):
        return None
    aliases = (f"{each}.{last.strip('_')}" for each in ("torch", "torch.Tensor", "torch.nn.functional"))
    files = [
        history.file
        for name in dict.fromkeys([owner] if last == "step" else [cause.api, *aliases])
        if evidence.inventory.knows(name)
        for history in histories_about(evidence, name)
        if not history.file.case.save and _changes_alike(history, columns, cause)
    ]
    own = cause.reproduction.setup + cause.reproduction.code if cause.reproduction else cause.place.text

    def likeness(file: CaseFile) -> float:
        text = (file.case.setup or "") + file.case.code
        is_named = f"-{last.strip('_').replace('_', '-')}-" in f"-{file.id.rpartition('/')[2]}-"
        has_numbers = {bool(re.search(rf"{re.escape(last)}\([^()]*\b\d", each)) for each in (own, text)}
        return (
            is_named + (len(has_numbers) == 1) / 2 + SequenceMatcher(None, own, text, autojunk=False).ratio()
        )

    return max(files, key=likeness, default=None)


def _changes_alike(history: History, columns: Sequence[Column], cause: Cause) -> bool:
    case = history.file.case
    if cause.part != "outcome":
        text, name = (case.setup or "") + case.code, cause.api.rpartition(".")[2].strip("_")
        is_of_gradient = bool(re.search(r"\.backward\(|autograd\.grad\(", case.code))
        has_dtypes = set(_NARROW.findall(cause.call)) == set(_NARROW.findall(text + history.variant.label))
        is_called = name in text.lower() or cause.api in case.apis
        if not (has_dtypes and is_called and is_of_gradient == (cause.part == "gradient")):
            return False
    sides = []
    for column in columns:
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
    if cause.part != "outcome":
        return kind == "value"
    return kind is not None and all(
        normalise(f"raises {side.exception}: {side.message}")[:80] in normalise(said)
        if side.outcome == "raises"
        else not said.startswith("raises")
        for side, said in zip(sides, cause.sides or ("", ""), strict=True)
    )
