"""From the rows of a case to what `explain` tells of it."""

import re
from collections.abc import Iterable, Sequence

from torchmatrix.analysis.explain.answer import Match, Remedy
from torchmatrix.analysis.explain.wordings import Wording, crash_wordings
from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import Scale
from torchmatrix.model.values import shorten
from torchmatrix.results.background import is_about_the_machine
from torchmatrix.results.changes import change_between
from torchmatrix.results.foreground import foreground
from torchmatrix.results.table import Row


def wordings_of(seen: Observation) -> list[Wording]:
    raised = [Wording(seen.exception, seen.message)] if seen.exception and seen.message else []
    warned = (warning for warning in seen.warnings if not is_about_the_machine(warning))
    raised += crash_wordings(seen.signal)
    return raised + [Wording(warning.category, warning.message) for warning in warned]


def describe(rows: Sequence[Row], fitting: Sequence[Wording]) -> Match:
    """`fitting` has the case's wordings that are like the text, the best first; none for a search."""
    file = rows[0].file
    showing = rows_showing(rows, fitting)
    variant = (showing or rows)[0].variant
    own = [row for row in rows if row.variant is variant]
    measured = [row for row in own if row.observation.outcome]
    groups: list[list[Row]] = []
    for row in (row for row in measured if row not in showing):
        alike = (
            one for one in groups if change_between(foreground(one[0]), foreground(row)) in (None, "wording")
        )
        if group := next(alike, None):
            group.append(row)
        else:
            groups.append([row])
    columns = [row.column for row in rows if not row.column.is_gap]

    def where(chosen: Iterable[Row]) -> list[str]:
        return places(columns, [row.column for row in chosen], [row.column for row in measured])

    otherwise = [f"{'; '.join(where(group))}: {brief(foreground(group[-1]))}" for group in groups]
    fix = file.case.fix
    fared = [where(row for row in own if row.fix == state) for state in ("proven", "runs", "fails")]
    return Match(
        file.id,
        file.title,
        file.case.why,
        f"{fitting[0].category}: {normalise(fitting[0].message)}" if fitting else None,
        where(showing),
        otherwise,
        _script(rows[0], variant, (showing or own)[0].column.device),
        Remedy(fix.text, fix.code, *fared) if fix else None,
        list(file.case.sources),
    )


def rows_showing(rows: Sequence[Row], fitting: Sequence[Wording]) -> list[Row]:
    """Those that give the error or the warning, of the variant that has its best wording."""
    hits = [row for wording in fitting for row in rows if wording in wordings_of(row.observation)]
    return [row for row in rows if hits and row.variant is hits[0].variant and _shows(row, fitting, hits)]


def brief(seen: Observation, limit: int = 160) -> str:
    """What happened, with the warnings."""
    warned = dict.fromkeys(
        f"{one.category}: {shorten(normalise(one.message), limit)}" for one in seen.warnings
    )
    return "; warns ".join([seen.describe(limit), *warned])


def _shows(row: Row, fitting: Sequence[Wording], hits: Sequence[Row]) -> bool:
    """Also in another wording, if the same rule holds for it and names the same error."""
    if any(wording in fitting for wording in wordings_of(row.observation)):
        return True
    raised = (hit for hit in hits if hit.observation.message in [wording.message for wording in fitting])
    return row.verdict.rule is not None and any(
        (hit.verdict.kind, hit.verdict.rule) == (row.verdict.kind, row.verdict.rule)
        and row.verdict.kind != "fail"
        for hit in raised
    )


def places(columns: Sequence[Column], chosen: Sequence[Column], measured: Sequence[Column]) -> list[str]:
    """A range for each device. Where two builds of a release differ, or in a nightly, the build is named."""
    releases = list(dict.fromkeys(str(one.torch) for one in columns if not one.is_prerelease))
    found = []
    for device in dict.fromkeys(column.device for column in chosen):
        own = [column for column in chosen if column.device == device]
        split = {one.torch for one in measured if one.device == device and one not in own}
        named = [one for one in own if one.is_prerelease or one.torch in split]
        ranges = Scale(releases).label(releases.index(str(one.torch)) for one in own if one not in named)
        parts = filter(None, [ranges, *(f"{one.torch}+{one.build}" for one in named)])
        found.append(f"{', '.join(parts)} on {device}")
    return found


def _script(row: Row, variant: Variant, device: str) -> str:
    case = row.file.case
    names = ({"device": device} if case.reads_device else {}) | dict(variant.params)
    head = [f"# Set {name}={value} before Python starts." for name, value in case.env.items()]
    definitions = [f"{name} = {value!r}" for name, value in names.items()]
    if re.search(r"[\s\[-](nan|inf)\b", " ".join(definitions)):
        head.append("from math import inf, nan")
    head += ["import torch", *definitions]
    return "\n".join(filter(None, [*head, case.setup.rstrip(), case.code.rstrip()]))
