"""Results for a GitHub Actions job: annotations, and a summary that fits."""

import os
from collections.abc import Iterator
from pathlib import Path

from torchmatrix.answers.suite import Cause, findings_of
from torchmatrix.files import display_path
from torchmatrix.model.suite import WHOLE_SUITE
from torchmatrix.report.markdown import render_markdown
from torchmatrix.report.outline import some
from torchmatrix.report.summary import summarise
from torchmatrix.report.text import printable
from torchmatrix.results.failure import describe_failure
from torchmatrix.results.table import Results

# GitHub shows ten annotations of a level for each step, and drops a summary of over 1 MiB.
_MOST_ANNOTATIONS = 10
_MOST_SUMMARY_BYTES = 1_000_000
_CUT = "\n\n**The summary is cut here. The page, among this run's artifacts, has all of it.**\n"


def annotations(results: Results) -> Iterator[str]:
    """Yield an error at the line of each failure or cause, and a warning for each gap."""
    summary = summarise(results)
    failures = []
    for finding in summary.unexpected:
        row = finding.rows[0]
        location = {"file": _in_repository(row.path), "line": str(row.line)}
        failures.append(
            _command("error", describe_failure(row), **location, title=f"{row.name} on {finding.where}")
        )
    gaps = [_command("warning", notice, title="Incomplete") for notice in results.notices]
    for finding in summary.missing:
        gaps.append(
            _command("warning", finding.reason, title=f"Not run: {finding.subject} on {finding.where}")
        )
    if results.suite:
        found = findings_of(results.suite)
        failures += map(_of_cause, [*found.broke, *found.fixed, *found.not_torch, *found.failing])
        for title, groups in (("Not run", found.missing), ("Flaky", found.flaky)):
            gaps += [
                _command("warning", g.reason, title=f"{title}: {some(g.tests, 1)} on {g.where}")
                for g in groups
            ]
    for level, commands in (("error", failures), ("warning", gaps)):
        if len(commands) > _MOST_ANNOTATIONS:
            more = len(commands) - _MOST_ANNOTATIONS + 1
            commands[_MOST_ANNOTATIONS - 1 :] = [
                _command(level, f"{more} more are in the summary", title="More")
            ]
        yield from commands


def _of_cause(cause: Cause) -> str:
    row = cause.failure
    path, _, line = ((row.report and row.report.raised_at) or f"{row.path}:{row.line}").rpartition(":")
    message = "\n".join([f"{row.column.label}: {row.verdict.reason}", cause.rerun])
    location = {} if path == WHOLE_SUITE else {"file": _in_repository(Path(path)), "line": line}
    return _command("error", message, **location, title=f"{some(cause.tests, 1)}, {cause.where}")


def _in_repository(path: Path) -> str:
    """GitHub takes a path from the top of the checkout, wherever the step runs."""
    top, path = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()), path.absolute()
    return path.relative_to(top).as_posix() if path.is_relative_to(top) else display_path(path)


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
