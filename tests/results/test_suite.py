from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import column
from suite.folders import fails, passes, skips, store
from torchmatrix.files import SUITE_FOLDER
from torchmatrix.results.folder import Folder
from torchmatrix.results.load import load_results
from torchmatrix.results.suite_changes import exit_code_against, flips_in
from torchmatrix.results.suite_rows import plan_suite

OLD, NEW = column("2.5.1"), column("2.6.0")
A, B = "test_a.py::a", "test_b.py::b"


def verdicts(*folders):
    return {(row.name, row.column.torch): row.verdict.kind for row in load_results(folders).suite.rows}


def test_a_test_that_is_not_collected_is_absent_and_one_that_was_not_asked_for_has_no_row(tmp_path):
    store(tmp_path, OLD, {A: passes()})
    store(tmp_path, NEW, {A: None, B: passes()})
    store(tmp_path, column("2.7.0"), {B: fails()}, arguments=["-k", "b"])
    assert verdicts(tmp_path) == {
        (A, "2.5.1"): "pass",
        (A, "2.6.0"): "error",
        (B, "2.5.1"): "absent",
        (B, "2.6.0"): "pass",
        (B, "2.7.0"): "fail",
    }


def test_a_set_that_another_python_orders_otherwise_is_the_same_test(tmp_path):
    twins = {"a.py::b[{1, 2}]": passes(), "a.py::b[{2, 1}]": skips()}
    store(tmp_path, OLD, {"a.py::a[{'x', 'y'}]": passes(), **twins})
    store(tmp_path, NEW, {"a.py::a[{'y', 'x'}]": fails(), **twins})
    [flip] = flips_in(load_results([tmp_path]).suite)
    assert (flip.old.name, flip.old.cell.case, len(verdicts(tmp_path))) == (
        "a.py::a[{'y', 'x'}]",
        "a.py::a[{'x', 'y'}]",
        6,
    )


def test_a_build_that_could_not_be_had_has_every_test_as_not_run(tmp_path):
    store(tmp_path, OLD, {A: passes(), B: skips()})
    with Folder(tmp_path / SUITE_FOLDER).run(plan_suite((), ["2.6.0"], ["cpu"]), []) as journal:
        journal.give_up("2.6.0", "cpu", "no such build")
    results = load_results([tmp_path])
    assert [(row.name, row.verdict.reason) for row in results.suite.rows if row.column.is_gap] == [
        (A, "no such build"),
        (B, "no such build"),
    ]
    assert (results.exit_code, exit_code_against(results.suite, [OLD])) == (3, 3)
    store(tmp_path, NEW, {A: passes()}, arguments=[A])
    assert load_results([tmp_path]).exit_code == 0


@pytest.mark.parametrize("results", [{}, {"test_a.py": skips(is_collector=True)}])
def test_no_tests_is_no_pass(tmp_path, results):
    store(tmp_path, OLD, results)
    assert (verdicts(tmp_path)["<suite>", "2.5.1"], load_results([tmp_path]).exit_code) == ("error", 3)


def test_results_of_other_code_are_stale_and_never_compared(tmp_path):
    store(tmp_path, OLD, {A: passes(), B: passes()})
    store(tmp_path, NEW, {A: passes(), B: passes()})
    store(tmp_path, NEW, {A: fails()}, code="edited")
    assert verdicts(tmp_path) == {(A, "2.5.1"): "error", (A, "2.6.0"): "fail"}
    assert list(flips_in(load_results([tmp_path]).suite)) == []


def test_a_later_run_replaces_all_of_an_earlier_one_of_the_same_tests(tmp_path):
    store(tmp_path, OLD, {A: passes(), B: passes()})
    store(tmp_path, OLD, {"test_a.py": fails(is_collector=True), B: None})
    assert verdicts(tmp_path) == {("test_a.py", "2.5.1"): "fail", (B, "2.5.1"): "error"}
    store(tmp_path, OLD, {A: passes()}, arguments=[A])
    assert verdicts(tmp_path) == {(A, "2.5.1"): "pass", (B, "2.5.1"): "error"}


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        (passes(), {B: fails()}, 1),
        (passes(), {}, 1),
        (passes(), {"test_b.py": fails(is_collector=True)}, 1),
        (passes(), {"test_b.py": skips(is_collector=True)}, 0),
        (passes(), {B: skips()}, 0),
        (passes(), {B: None}, 3),
        (passes(), {B: fails(reruns=("failed", "passed"))}, 0),
        (passes(), {B: fails(reruns=("passed",), among_others="failed")}, 1),
        (passes(reruns=("failed",)), {B: fails()}, 0),
        (fails(), {B: fails("otherwise")}, 0),
        (fails(), {B: passes()}, 0),
    ],
)
def test_against_a_build_only_what_passes_there_counts(tmp_path, before, after, code):
    store(tmp_path, OLD, {A: passes(), B: before})
    store(tmp_path, NEW, {A: passes(), **after})
    assert exit_code_against(load_results([tmp_path]).suite, [OLD]) == code


@pytest.mark.parametrize(("before", "code"), [(fails(), 0), (passes(), 1)])
def test_a_missed_coverage_threshold_is_no_loss_where_a_failure_hid_it_on_the_reference(
    tmp_path, before, code
):
    store(tmp_path, OLD, {A: passes(), B: before})
    store(tmp_path, NEW, {A: passes(), B: passes()}, ending=replace(fails(), outcome="exits", exit_code=1))
    assert exit_code_against(load_results([tmp_path]).suite, [OLD]) == code


SUITES = st.dictionaries(
    st.sampled_from([f"test_a.py::{n}" for n in "abcdefgh"]),
    st.sampled_from([passes(), fails(), skips(), None]),
    min_size=1,
)


@settings(max_examples=15)
@given(SUITES, SUITES, st.integers(2, 3))
def test_shards_merge_into_the_rows_of_one_run(tmp_path_factory, old, new, total):
    whole, *parts = (tmp_path_factory.mktemp("results") for _ in range(total + 1))
    for where, results in ((OLD, old), (NEW, new)):
        store(whole, where, results)
        for index, part in enumerate(parts, 1):
            store(part, where, results, shard=(index, total))
    assert verdicts(*parts) == verdicts(whole)
    assert len(verdicts(whole)) == 2 * len(old | new)
    assert verdicts(*parts[1:]).items() <= verdicts(whole).items()
    assert (bool(load_results(parts).notices), bool(load_results(parts[1:]).notices)) == (False, True)
