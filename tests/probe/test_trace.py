"""The tracer's parts: its idea of rounding, its checksums, and how it finds its step."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import observe
from torchmatrix.probe.trace.pool import Pool

ROUNDING = """
from _torchmatrix_probe.trace.rounding import Allowance, distance
def is_rounding(first, second, dtype=torch.float32, tolerances={}):
    one, other = (torch.tensor(each, dtype=dtype) for each in (first, second))
    return distance(one, other, tolerances, Allowance()).is_rounding
nan, inf = float("nan"), float("inf")
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("[1.0, 1e-9], [1.0000001, 3e-9]", True),
        ("[1e-9, 2e-9], [1e-9, 3e-9]", False),
        ("[-1e9, 0.5], [-1e9, 0.6]", False),
        ("[-inf, nan, 0.5], [-inf, nan, 0.50000006]", True),
        ("[nan, 1.0], [0.0, 1.0]", False),
        ("[1.0], [inf]", False),
        ("[0.0], [-0.0]", True),
        ("[1.0], [1.0000001], torch.float64", False),
        ("[4.09375, -0.4296875], [4.09375, -0.427734375], torch.bfloat16", True),
        ("[4.09375, -0.4296875], [4.09375, -0.42578125], torch.bfloat16", False),
        ("[2**60], [2**60 + 1], torch.int64", False),
        ("[1 + 1j], [1 - 1j], torch.complex64", False),
        ("[1.0], [1.0000001], tolerances={'float32': (0, 0)}", False),
        ("[1.0], [1.05], tolerances={'float32': (0.1, 0)}", True),
    ],
)
def test_what_is_rounding(new_probe, arguments, expected):
    assert observe(new_probe, f"{ROUNDING}is_rounding({arguments})").value is expected


def test_a_checksum_sees_one_element_and_not_the_layout(new_probe):
    code = """
from _torchmatrix_probe.trace.tensors import checksum_of
torch.manual_seed(0)
answers = set()
for dtype in (torch.float32, torch.bfloat16, torch.int64, torch.bool, torch.complex128):
    for rows in (3, 500):
        one = (torch.rand(rows, 400) * 9).to(dtype)
        other = one.clone()
        other[2, 77] = not other[2, 77]
        sums = [checksum_of(each) for each in (one, one.t().contiguous().t(), other)]
        answers.add((sums[0] == sums[1], sums[0] == sums[2]))
sorted(answers)
"""
    assert observe(new_probe, code).value == [[True, False]]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["both", "first", "second"])), max_size=60))
def test_calls_that_one_side_makes_do_not_put_the_others_out_of_step(calls):
    records = (
        {"key": key, "number": number, "sizes": []}
        for number, (key, who) in enumerate(calls)
        if who != "second"
    )
    dropped = []
    link = SimpleNamespace(receive=lambda: next(records, None), recycle=lambda _: None)
    pool = Pool(link, lambda _: None, lambda record: dropped.append(record["number"]))
    for number, (key, who) in enumerate(calls):
        if who != "first":
            taken = pool.take(key, lambda record, number=number: record["number"] == number, lambda _: False)
            assert (taken and taken["number"]) == (number if who == "both" else None)
    pool.drain()
    assert dropped == [number for number, (_, who) in enumerate(calls) if who == "first"]
