import json
import math
from dataclasses import replace
from unittest import mock

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from samples import observe
from torchmatrix.model.messages import normalise
from torchmatrix.model.observation import Array, Observation, Warned
from torchmatrix.probe import values as probe_values
from torchmatrix.probe.values import encode
from torchmatrix.results.compare import compare
from torchmatrix.results.output import Reading

ONE = Observation("returns", value=[1.0], arrays={"": Array("float32", (1,))})
RAISES = Observation("raises", exception="RuntimeError", message="bad at 0x7f00aa10 in /a/b/c.cpp:12")
WARNS = replace(ONE, warnings=(Warned("UserWarning", "old"),))


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (ONE, replace(ONE, value=[1.000001]), None),
        (ONE, replace(ONE, value=[1.1]), "value"),
        (ONE, replace(ONE, value=[1]), "value"),
        (ONE, replace(ONE, arrays={"": Array("float64", (1,))}), "value"),
        (ONE, RAISES, "outcome"),
        (RAISES, replace(RAISES, exception="ValueError"), "outcome"),
        (RAISES, replace(RAISES, message="\x1b[1mbad\x1b[0m at 0x55001234 in <env>/x/d.cpp:99"), None),
        (RAISES, replace(RAISES, message="worse"), "wording"),
        (replace(RAISES, message="use a/b/c"), replace(RAISES, message="use a/b/d"), "wording"),
        (ONE, WARNS, "warning"),
        (WARNS, replace(ONE, warnings=(Warned("FutureWarning", "old"),)), "warning"),
        (WARNS, replace(ONE, warnings=(Warned("UserWarning", "new"),)), "wording"),
        (Observation("crashes", signal="SIGSEGV"), Observation("crashes", signal="SIGABRT"), "wording"),
    ],
)
def test_the_kind_of_a_change(old, new, kind):
    assert compare(old, new).kind == compare(new, old).kind == kind


def test_output_counts_only_on_request():
    printed = replace(ONE, stdout="2\n")
    assert (compare(ONE, printed).kind, compare(ONE, printed, Reading()).kind) == (None, "value")


SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 2)
    | st.sampled_from([0.0, -0.0, 1.0, 1.0000001, 1e-9, math.inf])
)
KEYS = SCALARS | st.sampled_from(
    ["a", "b", "a/b", "$type", b"a", b"b", 1 << 4000, 1 << 4001, range(1), range(2)]
)
VALUES = st.recursive(
    KEYS | st.builds(object) | st.sampled_from([1j, "x" * 1001, "x" * 1000 + "y"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(KEYS, inner, max_size=2)
        | st.frozensets(KEYS, max_size=2)
    ),
    max_leaves=4,
)
OBSERVATION = TypeAdapter(Observation)


def observed(value):
    sent = json.loads(json.dumps(encode(value), allow_nan=False))
    return OBSERVATION.validate_python({"outcome": "returns", **sent})


def spelt_out(value):
    """A text that is the same only for the same value."""
    if isinstance(value, dict | frozenset):
        items = value.items() if isinstance(value, dict) else zip(value)
        return f"{type(value).__name__}{sorted(spelt_out(list(item)) for item in items)}"
    if isinstance(value, list):
        return str(list(map(spelt_out, value)))
    return hex(value) if type(value) is int else repr(value)


@settings(max_examples=600)
@given(VALUES, VALUES, st.sampled_from([{}, {"max_items": 2}, {"max_characters": 0}]))
def test_two_different_values_never_compare_as_equal(first, second, limits):
    with mock.patch.multiple(probe_values._Encoder, max_array=1000, **limits):
        old, new = observed(first), observed(second)
    assert (compare(old, new).answer == "equal") <= (spelt_out(first) == spelt_out(second))
    assert compare(old, old).answer == ("not-compared" if "<object" in spelt_out(first) else "equal")


@settings(max_examples=40)
@given(st.integers(0, 2999), st.sampled_from([1, 1e-9, 0.5, math.nan]), st.sampled_from([list, numpy.array]))
def test_one_other_number_in_a_large_value_never_goes_unseen(position, step, make):
    numbers = [type(step)(index % 7) for index in range(3000)]
    others = [*numbers[:position], numbers[position] + step, *numbers[position + 1 :]]
    with (
        mock.patch.multiple(probe_values._Encoder, max_items=1000, max_array=1000),
        mock.patch.object(probe_values, "MAX_ITEMS", 1000),
    ):
        old, same, new = (observed(make(each)) for each in (numbers, numbers, others))
    assert old.summaries[""].digest
    assert compare(old, same).answer == "equal"
    assert compare(old, new).answer in {1: ["different"], 1e-9: ["not-compared"]}.get(
        step, ["different", "not-compared"]
    )


@pytest.mark.parametrize(
    ("old", "new", "answer"),
    [
        ("torch.full((1, 3, 224, 224), -2.0)", "torch.full((1, 3, 224, 224), -3.0)", "different"),
        ("torch.ones(400, 400)", "torch.ones(400, 400).t()", "equal"),
        ("torch.ones(400, 400)", "x = torch.ones(400, 400); x[7, 7] += 1e-6; x", "not-compared"),
        ("torch.ones(400, 400)", "x = torch.ones(400, 400); x[7, 7] = 2; x", "different"),
        ("torch.ones(400, 400).bfloat16()", "torch.ones(400, 400).bfloat16() * 2", "different"),
        (
            "{str(i): torch.ones(50_000) for i in range(3)}",
            "{str(i): torch.ones(50_000) * i for i in range(3)}",
            "different",
        ),
        ("{3: torch.tensor(1.0)}", "{3: torch.tensor(1.0000001)}", "within-tolerance"),
        ("{3: torch.tensor(1.0)}", "{3: torch.tensor(1.0).double()}", "different"),
        ("torch.empty(2, device='meta')", "torch.empty(2, device='meta')", "equal"),
        ("torch.nn.ReLU()", "torch.nn.ReLU()", "not-compared"),
        ("torch.zeros(1).expand(10**12)", "torch.ones(1).expand(10**12)", "not-compared"),
        ("x = []; x += [x, x]; x", "x = []; x += [x, x]; x", "not-compared"),
        ("print('log\\n' * 20_000, 1)", "print('log\\n' * 20_000, 1.5)", "different"),
        ("print('log\\n' * 20_000, object())", "x = object(); print('log\\n' * 20_000, object())", "equal"),
        ("print('x' * 17_000_000, 1)", "print('x' * 17_000_000, 2)", "not-compared"),
        ("print('0xc0000000')", "print('0xc0400000')", "different"),
        ("raise KeyError('x' * 200_000 + 'a')", "raise KeyError('x' * 200_000 + 'b')", "different"),
    ],
)
def test_what_has_no_plain_form_on_real_torch(probe, old, new, answer):
    assert compare(observe(probe, old), observe(probe, new), Reading()).answer == answer


def test_a_large_tensor_keeps_its_documented_form_and_its_summary_is_the_same_on_two_releases(
    old_probe, new_probe
):
    old, new = (observe(probe, "torch.arange(150_000.0) / 4") for probe in (old_probe, new_probe))
    assert (old.value, old.shape, compare(old, new).answer) == ({"$type": "Tensor"}, [150_000], "equal")


def test_within_tolerance_gives_the_largest_difference():
    old, new = (
        Observation("returns", value=[4.0, last], arrays={"": Array("bfloat16", (2,))})
        for last in (-0.4296875, -0.42578125)
    )
    assert (compare(old, new).answer, compare(old, new).largest) == ("within-tolerance", 0.00390625)


def test_a_long_run_of_spaces_is_normalised():
    assert normalise("a" + " " * 1_000_000 + "b") == "a b"
