"""Comparing what scripts print."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.model.observation import OUTPUT_CUT, Observation
from torchmatrix.model.values import EXACT, Tolerance
from torchmatrix.results.compare import compare
from torchmatrix.results.output import Reading
from torchmatrix.running.script_log import log_of

TEMPLATES = st.sampled_from(["loss {}", "tensor([{}, 2.0])", "{} {}", "| ppl {:>30} |", "acc={}%", "({},)"])
NUMBERS = st.floats(-1e6, 1e6).filter(lambda number: abs(number) > 1e-3)
LOGS = st.lists(st.tuples(TEMPLATES, NUMBERS), min_size=1, max_size=30)


def prints(text):
    return Observation("returns", stdout=text)


def written(log):
    return prints("".join(template.format(repr(number), 7) + "\n" for template, number in log))


@given(LOGS, st.data())
def test_one_other_number_is_found_on_its_line_and_rounding_is_not(log, data):
    at = data.draw(st.integers(0, len(log) - 1))

    def scaled(factor):
        return written(
            [(text, number * (factor if index == at else 1)) for index, (text, number) in enumerate(log)]
        )

    changes = Reading().difference(written(log), scaled(1.5), "stdout").changes
    assert [(change.old, change.new, change.is_numeric) for change in changes] == [(at, at, True)]
    assert compare(written(log), scaled(1 + 1e-7), Reading()).answer == "within-tolerance"
    assert compare(written(log), scaled(1 + 1e-7), Reading(EXACT)).answer == "different"


@given(LOGS, st.data())
def test_one_more_line_is_one_change(log, data):
    at = data.draw(st.integers(0, len(log)))
    longer = [*log[:at], ("a new line", 0.0), *log[at:]]
    changes = Reading().difference(written(log), written(longer), "stdout").changes
    assert [(change.old, change.new) for change in changes] == [(None, at)]


@given(st.text("ab 0.1-e\n\r:", max_size=40), st.text("ab 0.1-e\n\r:", max_size=40))
def test_other_letters_are_never_the_same(old, new):
    assert compare(prints(old), prints(old), Reading()).answer == "equal"
    if old.count("b") != new.count("b"):
        assert compare(prints(old), prints(new), Reading()).answer == "different"


@pytest.mark.parametrize(
    ("old", "new", "answer"),
    [
        ("0.30000001192092896", "0.3", "within-tolerance"),
        ("tensor([1.0000e-08,  2.5])", "tensor([1.0001e-08, 2.5])", "within-tolerance"),
        ("tensor(1)", "tensor(1.)", "different"),
        ("100000000", "100000001", "different"),
        ("bits 0xc0000000", "bits 0xc0400000", "different"),
        ("loss nan", "loss 0.5", "different"),
        ("Ran 2 tests in 0.001s", "Ran 2 tests in 0.004s", "equal"),
        ("Ran 2 tests in 0.001s", "Ran 3 tests in 0.001s", "different"),
        ("loss 0.51 ms/batch 3.1", "loss 0.62 ms/batch 3.1", "different"),
        ("2026-01-02 10:00:01,123 INFO got 1", "2026-01-02 10:00:07,456 INFO got 1", "equal"),
    ],
)
def test_two_lines(old, new, answer):
    assert compare(prints(old), prints(new), Reading()).answer == answer


def test_a_tolerance_can_be_given():
    assert compare(prints("0.50"), prints("0.51"), Reading(Tolerance(rtol=0.1))).largest == pytest.approx(
        0.01
    )


def test_what_a_second_run_changes_is_masked_and_the_rest_still_counts():
    runs = [
        prints(f"{address} {address} took {time} drew {draw} loss 0.5")
        for address, time, draw in (
            (94898862002880, 0.00048112869, 0.37),
            (94006778802880, 0.00051234567, 0.16),
        )
    ]
    reading = Reading().knowing([runs])
    assert reading.variation(runs).counts == {"address": 2, "time": 1, "unstable": 1}
    other = "94213312649408 94213312649408 took 0.00071234567 drew 0.99 loss {}"
    assert [compare(runs[0], prints(other.format(loss)), reading).kind for loss in (0.5, 0.6)] == [
        None,
        "value",
    ]


def test_output_that_was_cut_is_not_called_the_same():
    cut = prints("a\nb" + OUTPUT_CUT)
    assert compare(cut, cut, Reading()).answer == "not-compared"


def test_a_log_keeps_the_scripts_own_lines_in_one_form_for_every_python():
    stderr = (
        "[W1226 10:00:00.000 NNPACK.cpp:57] Could not initialize NNPACK!\n"
        "USDT:2026-12-26 10:00:00 41:41 SyncActivityProfilerHandler.cpp:52] profiler_start\n"
        "FAIL: test_a (__main__.T.test_a)\n"
        'Traceback (most recent call last):\n  File "t.py", line 3, in test_a\n    check()\n    ^^^^^^^\n'
        "AssertionError: 1 != 2\n"
    )
    assert (
        log_of(stderr)
        == "FAIL: test_a (__main__.T)\nTraceback (most recent call last):\nAssertionError: 1 != 2\n"
    )
