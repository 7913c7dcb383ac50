import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.model.observation import Array, Observation
from torchmatrix.model.patterns import check_pattern, matches
from torchmatrix.model.values import to_json
from torchmatrix.probe.values import encode
from torchmatrix.results.compare import compare_with_expected

LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


def alike(expected, actual, dtypes=None, **tolerance):
    arrays = {at: Array(dtype, ()) for at, dtype in (dtypes or {}).items()}
    observation = Observation("returns", value=to_json(actual), arrays=arrays)
    return compare_with_expected(to_json(expected), observation, **tolerance).is_alike


@given(VALUES)
def test_what_the_probe_sends_is_strict_json_and_equals_the_value_as_written(value):
    sent = json.loads(json.dumps(encode(value), allow_nan=False))["value"]
    assert compare_with_expected(to_json(value), Observation("returns", value=sent)).answer == "equal"


@given(VALUES)
def test_shapes_never_broadcast(value):
    assert not alike(value, [value])
    assert not alike([value], [value, value])


@given(st.integers(-(10**6), 10**6))
def test_bools_integers_and_floats_never_equal_one_another(number):
    assert not alike(number, float(number))
    assert not alike(float(number), number)
    assert not alike([bool(number)], [int(bool(number))])


@given(
    st.floats(-1e6, 1e6),
    st.sampled_from([(None, 1.3e-6, 1e-5), ("float64", 1e-7, 1e-7), ("float16", 1e-3, 1e-5)]),
)
def test_floats_compare_within_the_tolerance_of_their_dtype(number, kind):
    dtype, rtol, atol = kind
    dtypes = {"/1": dtype} if dtype else {}
    margin = atol + rtol * abs(number)
    assert alike([0, [number]], [0, [number + 0.9 * margin]], dtypes=dtypes)
    assert not alike([0, [number]], [0, [number - 1.1 * margin]], dtypes=dtypes)


def test_nan_equals_only_nan_and_infinity_only_itself():
    special = [math.nan, math.inf, -math.inf, 1e308]
    assert [[alike(a, b, rtol=0.5) for a in special] for b in special] == [
        [i == j for i in range(4)] for j in range(4)
    ]


def test_a_rule_can_widen_or_close_the_tolerance():
    assert alike(1.0, 1.05, rtol=0.1)
    assert not alike(1.0, 1.000001, rtol=0, atol=0)


def test_an_object_with_no_plain_form_satisfies_no_expectation():
    opaque = encode([object()])["value"]
    assert opaque == [{"$type": "object"}]
    assert "no plain form" in compare_with_expected(opaque, Observation("returns", value=opaque)).detail


def test_a_mapping_cannot_pose_as_a_number():
    assert encode({"$float": "nan"})["value"] == {"$type": "dict"}


def test_a_pattern_searches_the_text_without_ansi_codes():
    assert matches("two options", "you have \x1b[1mtwo\x1b[0m options")
    assert not matches("^options", "two options")


def test_a_pattern_that_would_never_end_gives_up():
    with pytest.raises(TimeoutError, match="simplify"):
        matches(r"^(a|aa)+$", "a" * 80 + "b")


@pytest.mark.parametrize("pattern", ["a{999999999}", "((a{999}){999}){999}"])
def test_a_pattern_that_would_fill_the_memory_is_refused(pattern):
    with pytest.raises(ValueError, match="limit"):
        check_pattern(pattern)
