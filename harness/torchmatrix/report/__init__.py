"""Reports of results. pandas and the renderers are imported only when one is made."""

import threading
from collections.abc import Iterable, Sequence
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Self

from torchmatrix.console import say
from torchmatrix.errors import UsageError
from torchmatrix.files import display_path, write_atomically

if TYPE_CHECKING:
    from torchmatrix.model.case import CaseFile
    from torchmatrix.results.table import Results

_OUR_TITLE = "<title>torchmatrix: "
_HEAD_BYTES = 64 * 1024
_UNFINISHED = f"""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
{_OUR_TITLE}the run is not finished</title>
<p>A run is writing to this folder, or was killed. <code>torchmatrix report</code> shows what it has measured,
and what was not run; <code>torchmatrix run --missing</code> finishes it.
"""


class ReportFormat(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"
    JUNIT = "junit"
    TEXT = "text"


def render(results: "Results", format: str) -> str:
    """Return the whole report, as text that UTF-8 can encode."""
    return "".join(render_in_parts(results, format))


def render_in_parts(results: "Results", format: str) -> Iterable[str]:
    """Return a report as consecutive texts."""
    match format:
        case ReportFormat.HTML:
            from torchmatrix.report.page.document import render_page

            return [render_page(results)]
        case ReportFormat.MARKDOWN:
            from torchmatrix.report.markdown import render_markdown

            return [render_markdown(results)]
        case ReportFormat.CSV | ReportFormat.JSON:
            from torchmatrix.report.flat import CSV, JSON, encode

            return (CSV if format == ReportFormat.CSV else JSON).render(encode(results))
        case ReportFormat.JUNIT:
            from torchmatrix.report.junit import render_junit

            return [render_junit(results)]
        case ReportFormat.TEXT:
            from torchmatrix.report.terminal import render_text

            return [render_text(results)]
    raise UsageError(f"{format!r} is not a format; use one of {', '.join(ReportFormat)}")


class PageWriter:
    """Writes `index.html` of a results folder. Use it in a `with` block around the run."""

    def __init__(self, folder: Path) -> None:
        """Raise UsageError if the folder has somebody else's page."""
        self.path = folder / "index.html"
        # The run mostly waits, so pandas and the renderer are imported meanwhile.
        self._importing = threading.Thread(target=import_module, args=["torchmatrix.report.page.document"])
        if self.path.exists():
            with self.path.open("rb") as file:
                if _OUR_TITLE.encode() not in file.read(_HEAD_BYTES):
                    raise UsageError(
                        f"{display_path(self.path)} is no page of torchmatrix's, "
                        "and the run would replace it; "
                        "move it away, or choose another --out"
                    )

    def __enter__(self) -> Self:
        self._importing.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._importing.join()

    def begin(self) -> None:
        """Take the last table down, so that it can't pass for this run's if the run is killed."""
        write_atomically(self.path, _UNFINISHED)

    def write_folder(self, own: "Results", cases: Sequence["CaseFile"] = ()) -> None:
        """Show all that the folder holds, or else a run's own results."""
        from torchmatrix.results.load import load_results

        try:
            self.write(load_results([self.path.parent], cases))
        except UsageError as error:
            # Some other case in the folder has become invalid, which takes nothing from this run.
            say(f"{error}\nThe table therefore shows this run alone.")
            self.write(own)

    def write(self, results: "Results") -> Path:
        """Replace the page, and return its path."""
        write_atomically(self.path, render(results, ReportFormat.HTML))
        return self.path
