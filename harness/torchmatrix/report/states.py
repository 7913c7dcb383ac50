"""What torch did in one cell, as a state with a sign and a word. Whether that was expected is the verdict."""

from typing import Literal

from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation, Warned
from torchmatrix.model.values import shorten
from torchmatrix.report.text import counted
from torchmatrix.results.foreground import background_warnings, foreground
from torchmatrix.results.table import Results, Row

State = Literal["works", "warns", "raises", "crashes", "unavailable", "mixed", "not-run", "skipped", "absent"]

SIGNS: dict[State, str] = {
    "works": "✓",
    "warns": "!",
    "raises": "✕",
    "crashes": "↯",
    "unavailable": "∅",
    "mixed": "◐",
    "not-run": "?",
    "skipped": "/",
    "absent": "·",
}
WORDS: dict[State, str] = {
    "works": "works",
    "warns": "warns",
    "raises": "raises",
    "crashes": "crashes",
    "unavailable": "unavailable",
    "mixed": "variants differ",
    "not-run": "not run",
    "skipped": "not for this device",
    "absent": "not measured",
}
UNMEASURED: frozenset[State] = frozenset({"not-run", "skipped", "absent"})


def column_notes(results: Results) -> dict[Column, list[str]]:
    """The warnings that belong to a column and not to any one case."""
    cases: dict[Column, dict[str, set[str]]] = {column: {} for column in results.columns}
    for row in results.rows:
        for warning in background_warnings(row):
            cases[row.column].setdefault(brief(warning), set()).add(row.file.id)
    return {
        column: [f"warns on import: {brief(warning)}" for warning in column.import_warnings]
        + [
            f"warns about its environment in {counted(len(ids), 'case')}: {text}"
            for text, ids in found.items()
        ]
        for column, found in cases.items()
    }


def brief(warning: Warned) -> str:
    return f"{warning.category}: {shorten(normalise(warning.message), 200)}"


def state_of(row: Row | None) -> State:
    if row is None:
        return "absent"
    match row.observation.outcome:
        case None:
            return "skipped" if row.verdict.kind == "skipped" else "not-run"
        case "returns":
            return "warns" if foreground(row).warnings else "works"
        case "raises":
            # Only the case can tell a missing API from any other error, and only where its rule held.
            held = row.rule if row.verdict.kind in ("pass", "known-bug") else None
            return "unavailable" if held and held.unavailable else "raises"
    return "crashes"


def word_of(state: State, seen: Observation) -> str:
    """The state's word, or a more exact one."""
    if state == "raises":
        word = str(seen.exception)
    elif state == "crashes":
        word = f"exits {seen.exit_code}" if seen.outcome == "exits" else str(seen.outcome)
    else:
        return WORDS[state]
    return f"{word} in setup" if seen.phase == "setup" else word
