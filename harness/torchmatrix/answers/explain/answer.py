"""The answer of `explain`, and what it tells of a case from that case's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from torchmatrix.answers.explain.wordings import Wording, crash_wordings
from torchmatrix.cases.script import script_to_copy
from torchmatrix.inventory.names import NameHistory
from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.results.axis import Axis, axis_of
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
    if variant.saver:  # The newest of those that could save, since the timeline is of one.
        usable = [
            row for row in showing or rows if row.variant.key == variant.key and row.observation.outcome
        ]
        variant = usable[-1].variant if usable else variant
    history = History(
        axis_of(row.column for row in rows), {row.column: row for row in rows if row.variant is variant}
    )

    def where(chosen: Iterable[Row]) -> list[str]:
        return _where(chosen, history.axis)

    otherwise = [
        f"{'; '.join(where(group))}: {group[-1].behaviour.describe_with_warnings()}"
        for group in _other_behaviours(history, [row for row in showing if row.variant is variant])
    ]
    # Of all the pairs of a case with `save`, the fix matters on those that fail in this way.
    fix, fixed = file.case.fix, (showing or rows) if file.case.save else history.rows.values()
    fared = [where(row for row in fixed if row.fix == state) for state in ("proven", "runs", "fails")]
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


def _where(rows: Iterable[Row], axis: Axis) -> list[str]:
    """Label the rows' columns, and whose files they loaded: `2.6.0 on cpu, with files saved by 2.1.2`."""
    loaders: dict[Column | None, set[Column]] = {}
    for row in rows:
        loaders.setdefault(row.variant.saver.column if row.variant.saver else None, set()).add(row.column)
    savers: dict[frozenset[Column], list[Column]] = {}
    for saver, columns in loaders.items():
        savers.setdefault(frozenset(columns), []).extend(filter(None, [saver]))
    of_savers = axis_of([*axis.columns, *filter(None, loaders)]) if any(savers.values()) else axis
    labels = []
    for loaded_by, saved_by in savers.items():
        own = (f"{label} on {lane.name}" for lane, label in of_savers.where(saved_by).items())
        files = f", with files saved by {' and '.join(own)}" if saved_by else ""
        labels += [f"{label} on {lane.name}{files}" for lane, label in axis.where(loaded_by).items()]
    return labels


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
    return [
        row for row in rows if hits and row.variant.key == hits[0].variant.key and _shows(row, fitting, hits)
    ]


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
