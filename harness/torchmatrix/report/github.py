"""Results for a GitHub Actions job: annotations, and a summary that fits."""

from collections.abc import Iterator

from torchmatrix.files import display_path
from torchmatrix.report.markdown import render_markdown
from torchmatrix.report.summary import summarise
from torchmatrix.report.text import printable
from torchmatrix.results.failure import describe_failure
from torchmatrix.results.table import Results

# GitHub shows ten annotations of a level for each step, and drops a summary of over 1 MiB.
_MOST_ANNOTATIONS = 10
_MOST_SUMMARY_BYTES = 1_000_000
_CUT = "\n\n**The summary is cut here. The page, among this run's artifacts, has all of it.**\n"


def annotations(results: Results) -> Iterator[str]:
    """Yield an error at the YAML line of each failure, and a warning for each gap."""
    summary = summarise(results)
    failures = []
    for finding in summary.unexpected:
        row = finding.rows[0]
        location = {"file": display_path(row.file.path), "line": str(row.line)}
        failures.append(
            _command("error", describe_failure(row), **location, title=f"{row.name} on {finding.where}")
        )
    gaps = [_command("warning", notice, title="Incomplete") for notice in results.notices]
    for finding in summary.missing:
        gaps.append(
            _command("warning", finding.reason, title=f"Not run: {finding.subject} on {finding.where}")
        )
    for level, commands in (("error", failures), ("warning", gaps)):
        if len(commands) > _MOST_ANNOTATIONS:
            more = len(commands) - _MOST_ANNOTATIONS + 1
            commands[_MOST_ANNOTATIONS - 1 :] = [
                _command(level, f"{more} more are in the summary", title="More")
            ]
        yield from commands


def job_summary(results: Results) -> str:
    text = render_markdown(results)
    data = text.encode()
    if len(data) <= _MOST_SUMMARY_BYTES:
        return text
    return data[:_MOST_SUMMARY_BYTES].rpartition(b"\n")[0].decode() + _CUT


def _command(level: str, message: str, **properties: str) -> str:
    pairs = (
        f"{key}={_data(text).replace(':', '%3A').replace(',', '%2C')}" for key, text in properties.items()
    )
    return f"::{level} {','.join(pairs)}::{_data(message)}"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
