"""Putting the page together from its templates, styles, scripts and data."""

import base64
import hashlib
from functools import cache
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from torchmatrix.model.column import FACTORS
from torchmatrix.model.values import shorten
from torchmatrix.report.page import payloads
from torchmatrix.report.page.cells import cell, classes_in
from torchmatrix.report.page.chart import bars_of
from torchmatrix.report.page.details import anchor_of, area_of, caption_of
from torchmatrix.report.page.swept import shipped_sweep
from torchmatrix.report.page.tests import section_of
from torchmatrix.report.spans import PARTIAL, SIGNS, WORDS, lines_by_case
from torchmatrix.report.summary import VERDICT_WORDS, column_notes, summarise
from torchmatrix.report.text import counted, printable
from torchmatrix.results.compare import KINDS
from torchmatrix.results.table import Results

MAX_ROOMY_SLOTS = 6
"""Up to this many builds, a cell has room for its value, and a heading for its environment.

Such a page ends a local run, and goes without the API inventory and the sweep, which would be most of it.
"""

_HERE = Path(__file__).parent
_STYLES = ("base", "controls", "states", "table", "chart", "case", "upgrade", "tests")
# One module, in which each part uses what those before it define.
_SCRIPTS = (
    *("data", "dom", "address", "errors", "inventory", "names", "search", "answers"),
    *("observations", "table", "upgrade", "swept", "case", "downloads", "tests", "controls", "main"),
)
_SCRIPTS_WITHOUT_CASES = ("data", "dom", "downloads", "tests")
_ENABLE = Markup('document.documentElement.className = "js"')


def render_page(results: Results) -> str:
    axis = results.axis
    cases = sorted(lines_by_case(results), key=lambda case: area_of(case.file.id))
    roomy = len(axis.slots) <= MAX_ROOMY_SLOTS
    has_cases = bool(results.rows or not results.suite)
    notes = column_notes(results)
    script = joined("scripts", [f"{name}.js" for name in (_SCRIPTS if has_cases else _SCRIPTS_WITHOUT_CASES)])
    return (
        templates()
        .get_template("page.html")
        .render(
            results=results,
            summary=summarise(results),
            axis=axis,
            has_cases=has_cases,
            suite=section_of(results.suite) if results.suite else None,
            roomy=roomy,
            areas=[(area, list(group)) for area, group in groupby(cases, lambda case: area_of(case.file.id))],
            tags=sorted({tag for file in results.cases for tag in file.case.tags}),
            bars=bars_of(cases, axis),
            marks=classes_in(cases),
            notes=notes,
            factors=[f.title for f in FACTORS if any(f.title in column.facts for column in notes)],
            data=payloads.embedded(payloads.page_data(results, axis, cases, notes)),
            downloads=payloads.downloads(results),
            inventory=None if roomy else payloads.inventory(),
            sweep=None if roomy else shipped_sweep(),
            style=joined("styles", [f"{name}.css" for name in _STYLES]),
            stacked_style=joined("styles", ["stacked.css"]),
            narrow_style=joined("styles", ["narrow.css"]),
            enable=_ENABLE,
            script=script,
            script_hashes=[_digest(_ENABLE), _digest(script)],
        )
    )


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters |= {
        "anchor": anchor_of,
        "caption": caption_of,
        "counted": counted,
        "shorten": shorten,
    }
    environment.globals |= {"SIGNS": SIGNS, "WORDS": WORDS, "VERDICT_WORDS": VERDICT_WORDS}
    environment.globals |= {"KINDS": KINDS, "PARTIAL": PARTIAL, "cell": cell}
    return environment


def joined(folder: str, names: list[str]) -> Markup:
    return Markup("\n".join((_HERE / folder / name).read_text(encoding="utf-8") for name in names))


def _digest(script: str) -> str:
    """Hash the script for the content security policy, which lets no other script run."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
