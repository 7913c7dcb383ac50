"""What the page's search needs in order to answer as `explain` and `since` do, as plain data."""

import re
from collections.abc import Mapping, Sequence

from torchmatrix.answers.explain import pasted, wordings
from torchmatrix.answers.explain.answer import wordings_of
from torchmatrix.answers.explain.search import clues_of, incidental_wordings, is_common_error, merits_of
from torchmatrix.answers.explain.wordings import MessageTemplate, Wording
from torchmatrix.inventory import names
from torchmatrix.model.messages import KEYWORD_IN_CALL, MISSING_NAME_PATTERNS, normalise
from torchmatrix.model.values import Json, shorten
from torchmatrix.report.text import printable
from torchmatrix.results.table import Results, Row

_MAX_SHOWN = 180


def search_rules() -> Json:
    """Return the patterns, limits and tables that the scripts apply to what is typed or pasted."""
    return {
        "cleaning": [[_javascript(pattern), replacement] for pattern, replacement in pasted.CLEANING],
        "classEnd": _javascript(pasted.CLASS_END),
        "frame": _javascript(pasted.FRAME),
        "quotedName": _javascript(pasted.QUOTED_NAME),
        "identifier": _javascript(pasted.IDENTIFIER),
        "crashNotice": _javascript(pasted.CRASH_NOTICE),
        "crashNotices": pasted.CRASH_NOTICES,
        "omissions": pasted.OMISSIONS,
        "maxCharacters": pasted.MAX_CHARACTERS,
        "maxStatements": pasted.MAX_STATEMENTS,
        "maxStatement": pasted.MAX_STATEMENT,
        "maxTraceback": pasted.MAX_TRACEBACK,
        "maxClass": pasted.MAX_CLASS,
        "maxWords": pasted.MAX_WORDS,
        "commonplace": sorted(wordings.COMMONPLACE),
        "dtypeOrDevice": _javascript(wordings.DTYPE_OR_DEVICE),
        "maxGap": wordings.MAX_GAP,
        "minPiece": wordings.MIN_PIECE,
        "maxPiece": wordings.MAX_PIECE,
        "minPieceWords": wordings.MIN_PIECE_WORDS,
        "missingNames": [[kind, _javascript(pattern)] for kind, pattern in MISSING_NAME_PATTERNS],
        "keywordInCall": _javascript(KEYWORD_IN_CALL),
        "aliases": names.ALIASES,
        "usualOwners": names.USUAL_OWNERS,
        "maxNames": names.MAX_NAMES,
        "maxCandidates": names.MAX_CANDIDATES,
    }


def known_messages(results: Results) -> Json:
    """Return every distinct message with its template, and for each case the rows that gave them.

    A case refers to a message, and a message to its template, by position.
    """
    rows_by_case: dict[str, list[Row]] = {}
    for row in results.rows:
        rows_by_case.setdefault(row.file.id, []).append(row)
    message_ids: dict[Wording, int] = {}
    releases = {column.torch: position for position, column in enumerate(results.columns)}
    cases = [_case_messages(rows, message_ids, releases) for _, rows in sorted(rows_by_case.items())]
    templates: dict[MessageTemplate, int] = {}
    messages = [
        {
            "category": wording.category,
            "text": shorten(printable(normalise(wording.message)), _MAX_SHOWN),
            "letters": wording.letters,
            "needsClue": wording.needs_clue,
            "template": templates.setdefault(wording.template, len(templates)),
        }
        for wording in message_ids
    ]
    return {
        "templates": [vars(template) for template in templates],
        "messages": messages,
        "cases": [case for case in cases if case["messages"]],
    }


def _case_messages(
    rows: Sequence[Row], message_ids: dict[Wording, int], releases: Mapping[str | None, int]
) -> Json:
    """Return what ranks a case, with its equal rows in groups. New messages are added to `message_ids`."""
    groups: list[Json] = []
    before = None
    for row in rows:
        if not before or not _ranks_alike(before, row):
            groups.append(_group_of(row, message_ids))
        if releases[row.column.torch] not in groups[-1]["releases"]:
            groups[-1]["releases"].append(releases[row.column.torch])
        before = row
    file = rows[0].file
    raising_rules = {group["rule"] for group in groups if group["raised"] is not None} - {None}
    return {
        "id": file.id,
        "clues": sorted(clues_of(file)),
        "incidental": sorted(message_ids[wording] for wording in incidental_wordings(rows)),
        "isCommon": is_common_error(file),
        "messages": list(dict.fromkeys(at for group in reversed(groups) for at in group["messages"])),
        "groups": [group for group in groups if group["messages"] or group["rule"] in raising_rules],
    }


def _ranks_alike(row: Row, other: Row) -> bool:
    return (
        row.variant.key == other.variant.key
        and row.observation is other.observation
        and (row.verdict.kind, row.verdict.rule, row.fix)
        == (other.verdict.kind, other.verdict.rule, other.fix)
    )


def _group_of(row: Row, message_ids: dict[Wording, int]) -> Json:
    observation, verdict = row.behaviour, row.verdict
    messages = [message_ids.setdefault(wording, len(message_ids)) for wording in wordings_of(observation)]
    return {
        "variant": row.variant.key,
        "messages": messages,
        "raised": messages[0] if observation.exception and observation.message else None,
        "rule": None if verdict.rule is None or verdict.kind == "fail" else f"{verdict.kind} {verdict.rule}",
        "merits": merits_of(row),
        "releases": [],
    }


def _javascript(pattern: re.Pattern[str]) -> str:
    """Return the source of a pattern as JavaScript writes it. Flags are not carried over."""
    return pattern.pattern.replace("(?P<", "(?<")
