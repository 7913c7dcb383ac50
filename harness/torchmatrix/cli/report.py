"""`torchmatrix report`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.files import display_path, write_atomically
from torchmatrix.report import ReportFormat, render_in_parts

_EXTENSIONS = {".md": ReportFormat.MARKDOWN, ".markdown": ReportFormat.MARKDOWN, ".xml": ReportFormat.JUNIT}
_EXTENSIONS |= {".csv": ReportFormat.CSV, ".json": ReportFormat.JSON}


def report(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Results folders to merge; by default reports/latest."),
    ] = None,
    baseline: Annotated[
        bool, typer.Option("--baseline", help="Report the catalogue's shipped measurements.")
    ] = False,
    format: Annotated[
        ReportFormat | None, typer.Option("--format", help="By default that of FILE's extension, else html.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write here, not to standard output."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if anything is unexpected, 3 if anything is missing.")
    ] = False,
) -> None:
    """Make a table from stored results: a page, Markdown, CSV, JSON, JUnit XML, or a summary in text."""
    from torchmatrix.config import load_project
    from torchmatrix.report.answers.suite import tally
    from torchmatrix.report.summary import summarise
    from torchmatrix.report.text import one_line
    from torchmatrix.results.load import load_baseline, load_results

    if baseline and folders:
        raise UsageError("--baseline and DIR both say what to report; give one of them")
    if output and output.is_dir():
        raise UsageError(f"{output} is a folder; give -o a file, such as {output / 'index.html'}")
    results = load_baseline() if baseline else load_results(folders or [load_project().results])
    parts = render_in_parts(
        results, format or _EXTENSIONS.get(output.suffix.lower() if output else "", ReportFormat.HTML)
    )
    if output:
        write_atomically(output, parts)
        print(f"Wrote {display_path(output.absolute())}", file=sys.stderr)
    else:
        sys.stdout.buffer.writelines(part.encode() for part in parts)
        sys.stdout.buffer.flush()
    if results.exit_code != ExitCode.OK:
        tallies = [f"Results: {summarise(results).tally}"] if results.rows else []
        tallies += [
            f"Tests on {label}: {tally(results.suite, each)}" for each, label in results.suite.labels.items()
        ]
        for line in (*tallies, *results.notices):
            print(one_line(line), file=sys.stderr)
        if check:
            raise typer.Exit(results.exit_code)
