"""Finding the cases, and the names, that a pasted text is about."""

import re
from collections.abc import Iterator, Sequence

from torchmatrix.analysis.evidence import Evidence
from torchmatrix.analysis.explain.answer import Explanation, Match, MissingName
from torchmatrix.analysis.explain.describing import describe, rows_showing, wordings_of
from torchmatrix.analysis.explain.missing import candidates
from torchmatrix.analysis.explain.pasted import Pasted
from torchmatrix.analysis.explain.wordings import COMMONPLACE, Fit, Wording
from torchmatrix.analysis.inventory.history import history_of, unknown_in
from torchmatrix.analysis.inventory.naming import near_names
from torchmatrix.errors import UsageError
from torchmatrix.model.case import CaseFile
from torchmatrix.model.messages import missing_names
from torchmatrix.results.table import Row

MAX_MATCHES = 8
_MAX_SEARCHED = 40
_FILLER = re.compile("an?|and|does|for|how|i|in|is|my|of|on|(py)?torch|the|to|what|when|why|with")
_Fits = dict[Wording, tuple[int, Fit]]
"""With how late in the text each is."""


def explain(text: str, evidence: Evidence) -> Explanation:
    pasted = Pasted.of(text)
    if not pasted.text.strip():
        raise UsageError(
            "there is no text to explain; give an error, a warning or a few words, or pipe them in"
        )
    missing = list(_missing(pasted, evidence))
    matches = _by_message(pasted, evidence) or ([] if missing else _by_words(pasted.words, evidence))
    return Explanation([evidence.name, *[evidence.inventory_name] * bool(missing)], missing, matches)


def _missing(pasted: Pasted, evidence: Evidence) -> Iterator[MissingName]:
    missed = dict.fromkeys(one for statement in pasted.statements for one in missing_names(statement.text))
    for one in list(missed)[:MAX_MATCHES]:
        for name, parameter in candidates(evidence.inventory, one, pasted.names):
            inventory = evidence.inventory
            if history := history_of(inventory, name, parameter):
                yield MissingName(name, history, [], [])
            else:
                yield MissingName(name, None, near_names(inventory, name), unknown_in(inventory, name))


def _by_message(pasted: Pasted, evidence: Evidence) -> list[Match]:
    cases: dict[Wording, set[str]] = {}
    for _, cell in evidence.stored():
        for wording in wordings_of(cell.observation):
            cases.setdefault(wording, set()).add(cell.case)
    fits: _Fits = {}
    for wording in cases:
        found = ((-place, wording.fit(statement)) for place, statement in enumerate(pasted.statements))
        if best := next(((lateness, fit) for lateness, fit in found if fit), None):
            fits[wording] = best
    ranked = []
    # Judged, since a stale observation says nothing of the case as it is now.
    for rows in _rows_of(evidence, {case_id for wording in fits for case_id in cases[wording]}):
        clues = _clues(rows[0].file, pasted)
        given = dict.fromkeys(wording for row in reversed(rows) for wording in wordings_of(row.observation))
        fitting = [
            one
            for one in given
            if one in fits and (not one.is_pythons or one.names_torch or clues - one.words)
        ]
        if fitting:
            fitting.sort(key=fits.__getitem__, reverse=True)
            ranked.append((_rank(rows, fitting, fits, len(clues)), rows, fitting))
    ranked.sort(key=lambda found: found[0], reverse=True)
    return [describe(rows, fitting) for _, rows, fitting in ranked[:MAX_MATCHES]]


def _clues(file: CaseFile, pasted: Pasted) -> set[str]:
    """The case's APIs that the traceback mentions."""
    return {api.rpartition(".")[2] for api in file.case.apis} & pasted.names


def _rank(rows: Sequence[Row], fitting: list[Wording], fits: _Fits, clues: int) -> tuple[object, ...]:
    """Of cases with one message, that which is about it comes before that which meets it on the way."""
    case = rows[0].file.case
    lateness, fit = fits[fitting[0]]
    hits = rows_showing(rows, fitting)
    is_subject = any(row.observation.phase == "code" for row in hits)
    is_usual = "common-error" in case.tags
    has_fix = any(row.fix in ("proven", "runs") for row in hits)
    releases = len({row.column.torch for row in hits})
    return lateness, fit.explained, is_subject, clues, fit.names, is_usual, has_fix, fit.same_class, releases


def _by_words(words: list[str], evidence: Evidence) -> list[Match]:
    """The cases that have every word, in what they say of themselves."""
    stems = (_stem(word) for word in words if not _FILLER.fullmatch(word))
    wanted = [re.compile(rf"(?<![a-z]){re.escape(stem)}") for stem in stems]
    if not wanted or set(words) <= COMMONPLACE:
        return []
    texts = {key: f"{key} {text}".lower() for key, text in evidence.texts.items()}
    likely = [key for key, text in texts.items() if all(word.search(text) for word in wanted)]
    likely.sort(key=lambda key: -sum(bool(word.search(texts[key][:250])) for word in wanted))
    ranked = []
    for rows in _rows_of(evidence, set(likely[:_MAX_SEARCHED])):
        file = rows[0].file
        head = " ".join([file.id, file.title, *file.case.apis, *file.case.tags]).lower()
        in_head = sum(bool(word.search(head)) for word in wanted)
        whole = f"{head} {(file.case.why or '').lower()}"
        # A word such as weights_only is telling wherever it stands.
        if any("_" in word for word in words) or (
            2 * in_head >= len(wanted) and all(word.search(whole) for word in wanted)
        ):
            ranked.append((("common-error" in file.case.tags) + in_head, rows))
    ranked.sort(key=lambda found: found[0], reverse=True)
    return [describe(rows, []) for _, rows in ranked[:MAX_MATCHES]]


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{4})(?:ing|ed|es|s|e)$", "", word)


def _rows_of(evidence: Evidence, case_ids: set[str]) -> list[list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in evidence.judged(case_ids).rows if case_ids else ():
        found.setdefault(row.file.id, []).append(row)
    return list(found.values())
