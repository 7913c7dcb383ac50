"""The answer of `explain`, and what it tells of a case from that case's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from torchmatrix.answers.explain.wordings import Wording, crash_wordings
from torchmatrix.cases.script import script_to_copy
from torchmatrix.inventory.names import NameHistory
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.results.axis import axis_of
from torchmatrix.results.compare import compare, group_alike
from torchmatrix.results.table import History, Row


@dataclass(frozen=True)
class Remedy:
    text: str | None
    code: str | None
    proven: list[str]
    """Where it gave the value that it should, such as `1.0.1 to 2.16.0 on cpu`."""
    runs: list[str]
    """Where it ran, with no value to check."""
    fails: list[str]


@dataclass(frozen=True)
class Match:
    case: str
    title: str
    meaning: str | None
    message: str | None
    """The measured error or warning that is like the text; None if the words of a search found the case."""
    shown: list[str]
    """The releases and devices that give this error or warning, in any wording."""
    otherwise: list[str]
    """What happens on the others; for a search, on all."""
    reproduction: str
    fix: Remedy | None
    sources: list[str]


@dataclass(frozen=True)
class MissingApi:
    """What the inventory knows of a name that an error says is missing."""

    name: str
    history: NameHistory | None
    """None if no measured release is known to have it."""
    suggestions: list[str]
    unknown: list[str]
    """With no history, the releases that may have it all the same."""


@dataclass(frozen=True)
class Explanation:
    """`missing` and `matches` are both empty where there is no match."""

    read: list[str]
    missing: list[MissingApi]
    matches: list[Match]
    """The best first."""
    omitted: list[str] = field(default_factory=list)
    """A sentence on each part of the text that the answer leaves out."""


def wordings_of(observation: Observation) -> list[Wording]:
    """Return the error, the crash and the warnings of an observation."""
    exception, message = observation.exception, observation.message
    raised = [Wording(exception, message)] if exception and message else []
    warned = [Wording(warning.category, warning.message) for warning in observation.warnings]
    return [*raised, *crash_wordings(observation.signal), *warned]


def describe(rows: Sequence[Row], fitting: Sequence[Wording]) -> Match:
    """Tell of a case.

    `fitting` has its wordings that are like the text, the best first; none for a search.
    """
    file, showing = rows[0].file, rows_showing(rows, fitting)
    variant = (showing or rows)[0].variant
    history = History(
        axis_of(row.column for row in rows), {row.column: row for row in rows if row.variant is variant}
    )

    def where(chosen: Iterable[Row]) -> list[str]:
        labels = history.axis.where({row.column for row in chosen})
        return [f"{label} on {lane.name}" for lane, label in labels.items()]

    otherwise = [
        f"{'; '.join(where(group))}: {group[-1].behaviour.describe_with_warnings()}"
        for group in _other_behaviours(history, showing)
    ]
    fix, states = file.case.fix, ("proven", "runs", "fails")
    fared = [where(row for row in history.rows.values() if row.fix == state) for state in states]
    return Match(
        file.id,
        file.title,
        file.case.why,
        f"{fitting[0].category}: {normalise(fitting[0].message)}" if fitting else None,
        where(showing),
        otherwise,
        script_to_copy(file.case, variant, (showing or rows)[0].column.device),
        Remedy(fix.text, fix.code, *fared) if fix else None,
        list(file.case.sources),
    )


def _other_behaviours(history: History, showing: Sequence[Row]) -> list[list[Row]]:
    """Return the rest of the timeline's ranges, with those that behave alike joined."""
    shown, ranges = {row.column for row in showing}, []
    for lane, timeline in history.timelines.items():
        for within in timeline.ranges:
            rows = filter(None, (history.row_at(lane, slot) for slot in within.slots))
            if rest := [row for row in rows if row.observation.outcome and row.column not in shown]:
                ranges.append(rest)
    groups = group_alike(
        ranges, lambda first, other: compare(first[0].behaviour, other[0].behaviour).is_alike
    )
    return [[row for rows in group for row in rows] for group in groups]


def rows_showing(rows: Sequence[Row], fitting: Sequence[Wording]) -> list[Row]:
    """Return the rows that give the error or the warning, of the variant that has its best wording."""
    hits = [row for wording in fitting for row in rows if wording in wordings_of(row.behaviour)]
    return [row for row in rows if hits and row.variant is hits[0].variant and _shows(row, fitting, hits)]


def _shows(row: Row, fitting: Sequence[Wording], hits: Sequence[Row]) -> bool:
    """Tell whether the row gives the message, or another wording of it under the same rule."""
    if any(wording in fitting for wording in wordings_of(row.behaviour)):
        return True
    raised = (hit for hit in hits if hit.observation.message in [wording.message for wording in fitting])
    return row.verdict.rule is not None and any(
        (hit.verdict.kind, hit.verdict.rule) == (row.verdict.kind, row.verdict.rule)
        and row.verdict.kind != "fail"
        for hit in raised
    )
