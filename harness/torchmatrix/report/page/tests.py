"""The part of the page that shows a user's own tests."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from textwrap import indent

from torchmatrix.model.column import Column
from torchmatrix.model.values import shorten
from torchmatrix.report.answers.suite import outline, scope
from torchmatrix.report.outline import Block
from torchmatrix.report.suite_table import SuiteLine, suite_lines
from torchmatrix.results.suite import SuiteResults

_MOST_TRACEBACKS = 500
"""Past so many, a failure has only its message. The downloads have all."""


@dataclass(frozen=True)
class SuiteSection:
    results: SuiteResults
    scope: str
    blocks: list[Block]
    lines: list[tuple[SuiteLine, str]]
    """Each with the text that opens below it."""


def section_of(results: SuiteResults) -> SuiteSection:
    """Lay out the findings, and every test."""
    shown: set[str] = set()
    lines = [(line, "\n".join(_details(line, results, shown))) for line in suite_lines(results)]
    return SuiteSection(results, scope(results), list(outline(results)), lines)


def _details(line: SuiteLine, results: SuiteResults, shown: set[str]) -> Iterator[str]:
    """List the tests, and below each run of them what they share: reasons, and a traceback."""
    for pattern, group in groupby(line.tests, lambda test: test.pattern):
        tests = list(group)
        yield from (test.name for test in tests if len(line.tests) > 1)
        reasons: dict[str, list[Column]] = {}
        for column, standing in pattern.standings.items():
            warnings = (f"warns {warning.describe()}" for warning in standing.behaviour.warnings)
            for reason in filter(None, [standing.verdict.reason, *warnings]):
                reasons.setdefault(reason, []).append(column)
        for reason, columns in reasons.items():
            yield f"    {', '.join(results.labels[column] for column in columns)}: {shorten(reason, 1000)}"
        reports = [row.report for row in tests[0].rows.values() if row.report and row.report.traceback]
        if reports and len(shown) < _MOST_TRACEBACKS:
            shown.add(tests[0].name)
            yield indent(reports[-1].traceback.rstrip(), "    ")
