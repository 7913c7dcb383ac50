import shutil
from pathlib import Path

import pytest

from samples import Project, column
from torchmatrix.cases.discovery import load_cases
from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Plan, now
from torchmatrix.results.load import load_results


def store(
    project, out=None, *, ids=None, reason=None, shard="1/1", request="2.6", where=None, during=lambda: None
):
    """A run in which every variant returns 1, or in which the build can't be had."""
    files = [file for file in load_cases([project.root / "cases"]) if ids is None or file.id in ids]
    pairs = [(file, variant) for file in files for variant in file.case.variants]
    plan = Plan(
        [request], ["cpu"], [(file.id, dict(variant.params)) for file, variant in pairs], now(), shard
    )
    with Folder(out or project.out).run(plan, files, [project.root / "cases"]) as journal:
        for file, variant in pairs:
            if reason:
                journal.give_up(request, "cpu", reason)
            else:
                seen = Observation("returns", value=1, fingerprint=file.case.fingerprint(variant))
                journal.record(request, where or column(), Cell(file.id, seen, dict(variant.params)))
            during()


def verdicts(*folders):
    return [(row.name, row.verdict.kind) for row in load_results(folders).rows]


@pytest.fixture
def two(project):
    for name in "ab":
        project.case(name, "code: x\nexpect: {returns: 1}")
    return project


def test_editing_an_expectation_needs_no_run_and_editing_code_does(two):
    store(two)
    two.case("a", "code: x\nexpect: {returns: 2}")
    two.case("b", "code: y\nexpect: {returns: 1}")
    assert verdicts(two.out) == [("a", "fail"), ("b", "error")]
    assert load_results([two.out]).rows[1].observation.outcome is None


def test_new_variants_are_errors_until_they_run(project):
    project.case("a", "code: x\nparams: {p: [1, 2]}")
    store(project)
    project.case("a", "code: x\nparams: {p: [2, 3]}")
    assert verdicts(project.out) == [("a[p=2]", "unspecified"), ("a[p=3]", "error")]


def test_a_folder_is_enough_by_itself(two, tmp_path_factory):
    store(two)
    moved = shutil.copytree(two.out, tmp_path_factory.mktemp("far") / "results")
    shutil.rmtree(two.root)
    assert verdicts(moved) == [("a", "pass"), ("b", "pass")]


def test_a_later_run_keeps_other_cases_but_drops_deleted_ones(two):
    store(two, ids="a")
    store(two, ids="b")
    assert len(verdicts(two.out)) == 2
    (two.root / "cases/a.yaml").unlink()
    store(two)
    assert verdicts(two.out) == [("b", "pass")]


def test_a_gap_is_closed_by_a_later_run_but_never_by_an_earlier_one(two):
    store(two, reason="no such build")
    store(two, ids="a")
    assert verdicts(two.out) == [("a", "pass"), ("b", "error")]
    store(two)
    assert [one.is_gap for one in load_results([two.out]).columns] == [False]
    store(two, reason="no such build")
    assert load_results([two.out]).exit_code == ExitCode.INCOMPLETE


def test_two_requests_that_are_one_column_both_close_their_gaps(two):
    for request in ("2.6", "2.6+cpu"):
        store(two, two.root / "plan", request=request, reason="planned")
        store(two, two.root / request, request=request)
    assert verdicts(*(two.root / name for name in ("plan", "2.6", "2.6+cpu"))) == [
        ("a", "pass"),
        ("b", "pass"),
    ]


def test_a_journal_cut_anywhere_gives_every_planned_row_or_names_itself(two):
    snapshot = two.root / "snapshot"
    store(two, during=lambda: shutil.copytree(two.out, snapshot, dirs_exist_ok=True))
    [journal] = snapshot.glob("journal-*")
    whole, seen = journal.read_bytes(), set()
    for length in [*range(0, len(whole), 7), len(whole)]:
        journal.write_bytes(whole[:length])
        try:
            seen.add(tuple(kind for _, kind in verdicts(snapshot)))
        except UsageError as error:
            seen.add(journal.name in str(error))
    assert seen == {True, ("error", "error"), ("pass", "error"), ("pass", "pass")}


@pytest.mark.parametrize("pattern", ["2.6*.jsonl", "cases.jsonl", "observations.jsonl"])
def test_a_file_cut_anywhere_is_named_and_never_gives_a_smaller_table(two, pattern):
    store(two)
    [path] = two.out.glob(pattern)
    whole = path.read_bytes()
    for length in range(len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(UsageError, match="cut short") as caught:
            load_results([two.out])
        assert path.name in str(caught.value)


def test_a_newer_format_is_named_and_left_untouched(two):
    store(two)
    [path] = two.out.glob("2.6*.jsonl")
    path.write_text(newer := path.read_text().replace('"format":2', '"format":3'))
    for action in (lambda: load_results([two.out]), lambda: store(two)):
        with pytest.raises(UsageError, match=r"2\.6\.0.*format 3.*upgrade"):
            action()
    assert path.read_text() == newer


def test_a_missing_shard_is_said(two):
    first, second = two.root / "1", two.root / "2"
    store(two, first, ids="a", shard="1/2")
    store(two, second, ids="b", shard="2/2")
    assert "--shard 2/2" in load_results([first]).notices[0]
    assert [load_results(some).exit_code for some in ([first], [first, second])] == [3, 0]


def test_results_stored_in_format_1_open_whole():
    results = load_results([Path(__file__).with_name("format-1")])
    seen = {row.name: row for row in results.rows if not row.column.is_gap}
    assert {name: row.verdict.kind for name, row in seen.items()} == {
        "crash": "known-bug",
        "error": "pass",
        "value[n=1]": "pass",
        "value[n=2]": "pass",
    }
    assert (seen["value[n=2]"].observation.shape, seen["error"].fix) == ([2], "proven")
    assert sum(row.column.is_gap for row in results.rows) == 4


def test_equal_observations_are_stored_once(two):
    for release in ("2.5.1", "2.6.0"):
        store(two, request=release, where=column(release))
    assert len(verdicts(two.out)) == 4
    assert len((two.out / "observations.jsonl").read_text().splitlines()) == 1 + 2


def test_a_column_without_its_observations_is_named(two):
    store(two)
    (two.out / "observations.jsonl").unlink()
    with pytest.raises(UsageError, match=r"2\.6\.0.*:2: observations\.jsonl beside it lacks"):
        load_results([two.out])


def test_another_version_of_a_package_replaces_its_column_and_another_package_does_not(two):
    for request, packages in [
        ("2.6 with lib==1", {"lib": "1"}),
        ("2.6", {}),
        ("2.6 with lib==2", {"lib": "2"}),
    ]:
        store(two, request=request, where=column(packages=packages))
    assert sorted(str(each.packages) for each in load_results([two.out]).columns) == ["{'lib': '2'}", "{}"]


@pytest.mark.parametrize("is_gone", [False, True])
def test_two_different_cases_with_one_id_are_not_merged(tmp_path, is_gone):
    projects = [Project(tmp_path / name) for name in "ab"]
    for project in projects:
        project.case("basic", f"code: {project.root.name}")
        store(project)
        if is_gone:
            shutil.rmtree(project.root / "cases")
    for order in (projects, projects[::-1]):
        with pytest.raises(UsageError, match="different cases with the id basic"):
            load_results([project.out for project in order])


def test_a_format_1_folder_tells_how_its_cases_were_run(project):
    shutil.copytree(Path(__file__).with_name("format-1-killed"), project.root / "out")
    project.case(
        "e-slow", "timeout: 90\nrequires: [numpy]\ncode: import time; time.sleep(60)\nexpect: {hangs: true}"
    )
    assert [kind for name, kind in verdicts(project.root / "out") if name == "e-slow"] == ["error", "error"]
