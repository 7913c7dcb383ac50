"""From findings to changes: causes, storage, and what has been reported before."""

import lzma
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import column
from torchmatrix.errors import UsageError
from torchmatrix.report.answers import AnswerFormat
from torchmatrix.report.answers.sweep import Swept, SweptPair, outline
from torchmatrix.report.outline import render
from torchmatrix.sweep.changes import changes_between, steps_of
from torchmatrix.sweep.findings import UNSTABLE, Coverage, Finding, Sweep
from torchmatrix.sweep.known import KnownChanges
from torchmatrix.sweep.storage import load_sweep, write_sweep

COVERAGE = Coverage(9, 8, 2, 1, 0, 0, {"functions": 2}, {"functions": ["torch.far"]})
RELEASES = [column(f"2.{minor}.0") for minor in (6, 7, 8)]


def finding(*shown, api="torch.sin", kind="value", root="sin", oddity=0):
    classes = tuple(None if each is None else shown.index(each) for each in shown)
    return Finding(
        kind, root, (api,), (), "", ("import torch", "", f"y = {api}()"), "y", classes, shown, oddity, 1
    )


def sweep_of(columns, *findings):
    return Sweep(tuple(columns), (COVERAGE,) * len(columns), findings, {"1" * len(columns): 9})


@pytest.mark.parametrize(
    ("columns", "shown", "cause"),
    [
        (RELEASES[:2], "12", "release"),
        ([column(), column(source="conda-forge")], "12", "build"),
        ([column(), column(device="cuda")], "12", "device"),
        (RELEASES[:2], ["1", UNSTABLE], "unstable"),
        ([column(source="conda-forge"), column("2.7.0"), column()], "122", "build"),
        ([column(source="conda-forge"), column("2.7.0"), column()], "121", "release"),
    ],
)
def test_the_cause_is_the_release_only_where_nothing_else_explains_it(columns, shown, cause):
    (change,) = changes_between(sweep_of(columns, finding(*shown)), 0, 1)
    assert change.cause == cause


def test_without_a_control_the_other_source_is_named():
    (change,) = changes_between(
        sweep_of([column(source="conda-forge"), column("2.7.0")], finding(*"12")), 0, 1
    )
    assert change.confounders == ["source conda-forge to pypi"]


def test_one_cause_is_one_change_and_ordinary_inputs_come_first():
    def refusal(api, dtype):
        return finding(
            "returns", f"raises TypeError: no {dtype} here", api=api, kind="error", root="", oddity=1
        )

    findings = [
        finding("raises TypeError: no", "returns", api="torch.mended", kind="error", root=""),
        finding(*"12", api="torch.exotic", oddity=4),
        *(refusal("torch.one", "Half"), refusal("torch.other", "Bool")),
    ]
    changes = changes_between(sweep_of(RELEASES[:2], *findings), 0, 1)
    assert [each.apis for each in changes] == [
        ["torch.one", "torch.other"],
        ["torch.exotic"],
        ["torch.mended"],
    ]
    assert [each.is_relief for each in changes] == [False, False, True]


def test_a_release_that_was_not_compared_is_neither_alike_nor_different():
    sweep = sweep_of(RELEASES, finding("1", None, "2"))
    assert [len(changes_between(sweep, *pair)) for pair in ((0, 1), (1, 2), (0, 2))] == [0, 0, 1]
    ((position, change),) = steps_of(sweep, "torch.sin".__eq__)
    assert (position, change.between) == (2, ["2.6.0+cpu on cpu", "2.8.0+cpu on cpu"])


@given(shown=st.lists(st.lists(st.none() | st.text(), min_size=3, max_size=3), max_size=4))
def test_a_stored_sweep_opens_whole(tmp_path_factory, shown):
    folder, sweep = tmp_path_factory.mktemp("stored"), sweep_of(RELEASES, *(finding(*each) for each in shown))
    write_sweep(sweep, folder)
    assert load_sweep(folder) == sweep


@pytest.mark.parametrize(
    ("content", "error"), [(b"text", "is damaged"), (lzma.compress(b'{"format": 99}'), "upgrade torchmatrix")]
)
def test_a_file_that_does_not_open_is_named(tmp_path, content, error):
    (tmp_path / "sweep.jsonl.xz").write_bytes(content)
    with pytest.raises(UsageError, match=f"sweep.jsonl.xz .*{error}"):
        load_sweep(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_change_is_known_until_it_spreads_or_gives_another_result(tmp_path, encoding):
    path = tmp_path / "known.jsonl"
    (change,) = changes_between(sweep_of(RELEASES[:2], finding(*"12")), 0, 1)
    assert not KnownChanges(path).has(change)
    KnownChanges(path).add([change])
    path.write_text(path.read_text() + "\n", encoding, newline="\r\n")
    others = [
        replace(change, old="0"),
        replace(change, new="3"),
        replace(change, apis=["torch.sin", "torch.cos"]),
    ]
    assert [KnownChanges(path).has(each) for each in (change, *others)] == [True, True, False, False]


def test_the_report_tells_what_is_new_what_was_not_reached_and_keeps_text_as_text():
    sweep = sweep_of(RELEASES[:2], finding("returns", "raises E: <b>*x*", kind="error", root=""))
    text = render(
        Swept(sweep, [SweptPair(0, 1, changes_between(sweep, 0, 1), 3)]), outline, AnswerFormat.MARKDOWN
    )
    for part in (
        "1 new change in",
        "3 more were reported before",
        r"\<b\>\*x\*",
        "2 of 3 (66%); not torch.far",
    ):
        assert part in text


def test_a_stream_that_changes_for_all_inputs_is_told_once():
    usual = finding(*"121", api="torch.dropout", kind="random", root="bernoulli")
    special = replace(finding(*"123", api="torch.dropout", kind="random", root="dropout"), when="in 16 bits")
    sweep = sweep_of(RELEASES, usual, special)
    assert [[each.title for each in changes_between(sweep, 0, new)] for new in (1, 2)] == [
        ["torch.dropout changes its seeded values"],
        ["torch.dropout changes its seeded values in 16 bits"],
    ]
