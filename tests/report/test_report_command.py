import json

import pytest
from typer.testing import CliRunner

from report.samples import case, columns, every_verdict, store, table
from samples import returns
from torchmatrix.cli import app
from torchmatrix.errors import UsageError

PASSING = "code: '1'\nexpect: {returns: 1}"


@pytest.fixture
def report(project, monkeypatch):
    monkeypatch.chdir(project.root)
    return lambda *arguments: CliRunner().invoke(
        app, ["report", *map(str, arguments)], catch_exceptions=False
    )


def test_it_reports_the_projects_results_as_a_page(project, report):
    store(table(columns("2.6.0"), {case(text=PASSING): [returns(1)]}), project.out)
    done = report("--check")
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.MD", "# "),
        ("a.csv", "case,"),
        ("a.json", "["),
        ("a.xml", "<?xml"),
        ("new/a.html", "<!"),
        ("a", "<!"),
    ],
)
def test_the_format_follows_the_ending(project, report, name, start):
    assert report(store(every_verdict(), project.out), "-o", name).stdout == ""
    assert (project.root / name).read_text(encoding="utf-8").startswith(start)


def test_a_named_format_wins_over_the_ending(project, report):
    report(store(every_verdict(), project.out), "--format", "json", "-o", "a.csv")
    assert len(json.loads((project.root / "a.csv").read_bytes())) == 10


def test_a_failure_is_a_line_on_stderr_and_an_exit_code_only_with_check(project, report):
    store(every_verdict(), project.out)
    done = report("--format", "json")
    assert (done.exit_code, len(json.loads(done.stdout))) == (0, 10)
    assert "1 unexpected, 4 not run" in done.stderr
    assert report("--check").exit_code == 1


def test_a_missing_shard_is_said_even_where_the_format_has_no_room_for_it(project, report):
    store(table(columns("2.6.0"), {case(text=PASSING): [returns(1)]}), project.out, shard="1/2")
    done = report("--format", "csv", "--check")
    assert done.exit_code == 3
    assert "--shard 2/2" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "there are no results in reports"),
        (["--baseline", "."], "give one of them"),
        (["-o", "."], "is a folder"),
    ],
)
def test_bad_usage_says_what_to_do(report, arguments, message):
    with pytest.raises(UsageError, match=message):
        report(*arguments)


def test_standard_output_is_utf8_under_any_locale(project, monkeypatch):
    monkeypatch.chdir(project.root)
    store(table(columns("2.6.0"), {case(): [returns("café")]}), project.out)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert '✓ returns "café"' in project("report", "--format", "markdown", env=ascii_only).stdout
