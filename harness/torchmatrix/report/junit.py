"""JUnit XML: a suite per column, in which only the verdict `pass` is a pass."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from torchmatrix.files import display_path
from torchmatrix.model.column import Column
from torchmatrix.report.text import printable
from torchmatrix.results.table import Results, TableRow

_TAGS = {
    "fail": "failure",
    "error": "error",
    "known-bug": "skipped",
    "unspecified": "skipped",
    "skipped": "skipped",
    "absent": "skipped",
}
_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(results: Results) -> str:
    root = Element("testsuites", name="torchmatrix")
    suites = {column: _suite(root, column, label) for column, label in results.all_labels.items()}
    paths = {file: printable(display_path(file.path)) for file in results.cases}
    for row in results.rows:
        _add_row(suites[row.column], row, paths[row.file])
    for history in results.suite.histories:
        path = printable(next(iter(history.rows.values())).path.as_posix())
        for column, test_row in history.rows.items():
            _add_row(suites[column], test_row, path)
    if results.notices:
        suite = SubElement(root, "testsuite", name="incomplete")
        for notice in map(printable, results.notices):
            test = SubElement(suite, "testcase", classname="incomplete", name=notice)
            SubElement(test, "error", type="error", message=notice)
    for element in (root, *root):
        tags = Counter(part.tag for part in element.iter())
        element.set("tests", str(tags["testcase"]))
        element.attrib |= {total: str(tags[tag]) for total, tag in _TOTALS.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(root: Element, column: Column, label: str) -> Element:
    suite = SubElement(root, "testsuite", name=printable(label))
    properties = SubElement(suite, "properties")
    for name, value in column.plain.items():
        if value:
            SubElement(properties, "property", name=name, value=printable(str(value)))
    return suite


def _add_row(suite: Element, row: TableRow, path: str) -> None:
    # Viewers key a test by these two names, so the column has to be one of them.
    names = {"classname": suite.attrib["name"], "name": printable(row.name)}
    test = SubElement(suite, "testcase", names, file=path, line=str(row.line))
    kind, report = row.verdict.kind, row.observation.report
    if kind != "pass":
        reason = printable(f"{'known bug: ' if kind == 'known-bug' else ''}{row.verdict.reason}")
        result = SubElement(test, _TAGS[kind], type=kind, message=reason)
        if kind in ("fail", "error"):
            result.text = f"{path}:{row.line}: {reason}" + (
                f"\n\n{printable(report.traceback)}" if report else ""
            )
    if row.observation.outcome is not None and (report is None or row.observation.warnings):
        warnings = [f"warns {warning.category}: {warning.message}" for warning in row.observation.warnings]
        lines = [row.observation.describe(1000), *warnings, row.cell.note]
        SubElement(test, "system-out").text = printable("\n".join(filter(None, lines)))
