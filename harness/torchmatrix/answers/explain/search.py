"""Finding the cases, and the names, that a pasted text is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torchmatrix.answers.evidence import Evidence
from torchmatrix.answers.explain.answer import (
    Explanation,
    Match,
    MissingApi,
    describe,
    rows_showing,
    wordings_of,
)
from torchmatrix.answers.explain.pasted import Pasted
from torchmatrix.answers.explain.wordings import COMMONPLACE, Fit, Wording
from torchmatrix.errors import UsageError
from torchmatrix.inventory.names import by_depth, full_names, history_of, near_names, unknown_in
from torchmatrix.inventory.table import Inventory
from torchmatrix.model.case import CaseFile
from torchmatrix.model.messages import MissingName, missing_names
from torchmatrix.results.table import Row

MAX_MATCHES = 8
_MAX_SEARCHED = 40
_FILLER = re.compile("an?|and|does|for|how|i|in|is|my|of|on|(py)?torch|the|to|what|when|why|with")
_Fits = dict[Wording, tuple[int, Fit]]
"""For each wording that fits: how late in the text its statement is, and how well it fits."""


@dataclass(frozen=True)
class _RankedCase:
    rows: list[Row]
    fitting: list[Wording]
    """The case's wordings that fit the text, the best first."""
    lateness: int
    """Of the statement that the best wording fits: 0 for the last, -1 for the one before."""
    strength: tuple[float, ...]


def explain(text: str, evidence: Evidence) -> Explanation:
    """Return the cases and the missing names that a text is about. Raises UsageError for a blank text."""
    pasted = Pasted.of(text)
    if not pasted.text.strip():
        raise UsageError(
            "there is no text to explain; give an error, a warning or a few words, or pipe them in"
        )
    names = list(dict.fromkeys(name for part in pasted.statements for name in missing_names(part.text)))
    missing = [api for name in names for api in _look_up_missing(name, pasted, evidence)]
    ranked = _cases_by_message(pasted, evidence)
    matches = [describe(case.rows, case.fitting) for case in ranked[:MAX_MATCHES]]
    if not matches and not missing:
        matches = _cases_by_words(pasted.words, evidence)
    omitted = list(pasted.omitted)
    listed = {case.lateness for case in ranked[:MAX_MATCHES]}
    if unlisted := {case.lateness for case in ranked} - listed:
        omitted.append(
            f"Cases that match {len(unlisted)} more of the text's errors and warnings are not listed; "
            "explain the earlier ones separately."
        )
    read = [evidence.name, evidence.inventory_name] if missing else [evidence.name]
    return Explanation(read, missing, matches, omitted)


def _look_up_missing(missed: MissingName, pasted: Pasted, evidence: Evidence) -> Iterator[MissingApi]:
    inventory = evidence.inventory
    for name, parameter in candidates(inventory, missed, pasted.names):
        if history := history_of(inventory, name, parameter):
            yield MissingApi(name, history, [], [])
        else:
            yield MissingApi(name, None, near_names(inventory, name), unknown_in(inventory, name))


def _cases_by_message(pasted: Pasted, evidence: Evidence) -> list[_RankedCase]:
    """Return the cases that gave one of the text's errors or warnings, the best first."""
    case_ids: dict[Wording, set[str]] = {}
    for _, cell in evidence.stored():
        for wording in wordings_of(cell.observation):
            case_ids.setdefault(wording, set()).add(cell.case)
    fits: _Fits = {}
    for wording in case_ids:
        for position, statement in enumerate(pasted.statements):
            if fit := wording.fit(statement):
                fits[wording] = -position, fit
                break
    ranked = []
    # Judged, since a stale observation says nothing of the case as it is now.
    for rows in _rows_by_case(evidence, {case_id for wording in fits for case_id in case_ids[wording]}):
        clues, incidental = clues_of(rows[0].file) & pasted.names, incidental_wordings(rows)
        given = (wording for row in reversed(rows) for wording in wordings_of(row.behaviour))
        fitting = [
            wording
            for wording in dict.fromkeys(given)
            if wording in fits
            and (
                not (wording.needs_clue or wording in incidental) or clues.difference(wording.template.words)
            )
        ]
        if fitting:
            fitting.sort(key=fits.__getitem__, reverse=True)
            lateness, fit = fits[fitting[0]]
            ranked.append(_RankedCase(rows, fitting, lateness, _strength(rows, fitting, fit, len(clues))))
    return sorted(ranked, key=lambda case: (case.lateness, case.strength), reverse=True)


def clues_of(file: CaseFile) -> set[str]:
    """Return the names by which a traceback would mention the case's APIs."""
    return {api.rpartition(".")[2] for api in file.case.apis}


def incidental_wordings(rows: Sequence[Row]) -> set[Wording]:
    """Return what a build says even of its own files. That is beside the point, so it needs a clue."""
    own = (row for row in rows if row.variant.saver and row.variant.saver.column == row.column)
    return {wording for row in own if row.file.case.apis for wording in wordings_of(row.behaviour)}


def is_common_error(file: CaseFile) -> bool:
    """Tell whether the case is about an error that many people meet."""
    return "common-error" in file.case.tags


def merits_of(row: Row) -> tuple[bool, bool]:
    """Tell whether the row got as far as the case's own code, and whether the case's fix works there."""
    return row.observation.phase == "code", row.fix in ("proven", "runs")


def _strength(rows: Sequence[Row], fitting: list[Wording], fit: Fit, clues: int) -> tuple[float, ...]:
    """Return a sort key. A case that is about a message comes before one that only meets it in its setup."""
    showing = rows_showing(rows, fitting)
    is_subject, has_fix = map(any, zip(*map(merits_of, showing), strict=True))
    is_common = is_common_error(rows[0].file)
    releases = len({row.column.torch for row in showing})
    return fit.explained, is_subject, clues, fit.names, is_common, has_fix, fit.same_class, releases


def _cases_by_words(words: list[str], evidence: Evidence) -> list[Match]:
    """Return the cases whose own description has every word, the best first."""
    stems = (_stem(word) for word in words if not _FILLER.fullmatch(word))
    wanted = [re.compile(rf"(?<![a-z]){re.escape(stem)}") for stem in stems]
    if not wanted or set(words) <= COMMONPLACE:
        return []
    texts = {case_id: f"{case_id} {text}".lower() for case_id, text in evidence.texts.items()}
    case_ids = [case_id for case_id, text in texts.items() if all(word.search(text) for word in wanted)]
    case_ids.sort(key=lambda case_id: -sum(bool(word.search(texts[case_id][:250])) for word in wanted))
    scored = []
    for rows in _rows_by_case(evidence, set(case_ids[:_MAX_SEARCHED])):
        file = rows[0].file
        head = " ".join([file.id, file.title, *file.case.apis, *file.case.tags]).lower()
        in_head = sum(bool(word.search(head)) for word in wanted)
        whole = f"{head} {(file.case.why or '').lower()}"
        # A word such as weights_only is distinctive wherever it stands.
        if any("_" in word for word in words) or (
            2 * in_head >= len(wanted) and all(word.search(whole) for word in wanted)
        ):
            scored.append((is_common_error(file) + in_head, rows))
    scored.sort(key=lambda pair: pair[0], reverse=True)
    return [describe(rows, []) for _, rows in scored[:MAX_MATCHES]]


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{4})(?:ing|ed|es|s|e)$", "", word)


def _rows_by_case(evidence: Evidence, case_ids: set[str]) -> list[list[Row]]:
    """Return the judged rows of each of these cases."""
    if not case_ids:
        return []
    rows: dict[str, list[Row]] = {}
    for row in evidence.judged(case_ids).rows:
        rows.setdefault(row.file.id, []).append(row)
    return list(rows.values())


def candidates(
    inventory: Inventory, missed: MissingName, context: frozenset[str]
) -> list[tuple[str, str | None]]:
    """Return the names and parameters that an error may be about. `context` has the identifiers near it.

    Other libraries have a Linear and a `sort` too, so a bare name needs a sign of torch.
    """
    if missed.kind in ("module", "attribute"):
        is_torch = missed.owner.partition(".")[0] == "torch"
        return [(f"{missed.owner}.{missed.key}", None)] if is_torch else []
    is_argument = missed.kind == "argument"
    # Before Python 3.10 the message leaves the class out, but the line that called has it.
    is_anonymous = missed.owner in ("__init__", "__new__")
    written = sorted(name for name in context if name[0].isupper()) if is_anonymous else [missed.owner]
    apis: list[tuple[str, str | None]] = []
    for name in (name for owner in written[:100] for name in _full_owner_names(inventory, owner)):
        api = (name, missed.key) if is_argument else (f"{name}.{missed.key}", None)
        states = set(inventory.states(*api))
        is_torch = "torch" in context or (name.startswith("torch.Tensor") and not is_argument)
        if "present" in states and len(states) > 1 and (is_torch or _is_torchs_own(name)):
            apis.append(api)
    # `torch.argsort(...)` in the traceback tells the function from the method.
    return sorted(apis, key=lambda api: (not set(api[0].split(".")) <= context, *by_depth(api[0])))[:2]


def _full_owner_names(inventory: Inventory, written: str) -> list[str]:
    bare = re.sub(r"^(linalg|special|fft)_", r"\1.", written)
    return full_names(inventory, bare)


def _is_torchs_own(name: str) -> bool:
    """Tell whether the name is so long and specific that no other library is expected to have it."""
    key = name.rpartition(".")[2]
    return len(re.findall(r"[A-Z][a-z]|_[a-z]", key)) >= 2 and len(key) >= 10
