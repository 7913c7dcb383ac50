"""What counts as a difference between two observations of a call."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.sweep.calls import Template, planned
from torchmatrix.sweep.differences import Comparison, partition
from torchmatrix.sweep.inputs import FLAVOURS, ORDINARY, Flavour
from torchmatrix.sweep.numbers import Measured, differing, precision_of

NAN, INF = math.nan, math.inf
PRECISION = precision_of(["float32"])
numbers = st.lists(st.floats(width=32), min_size=1, max_size=6)


def tensor(values, dtype="float32", **facts):
    usual = {"dtype": f"torch.{dtype}", "shape": [len(values)], "strides": [1], "numbers": values}
    return {"returns": {"y": usual | facts}}


def kinds(*runs, api="torch.sin", flavour=ORDINARY):
    """Each of `runs` is a column's observation, or a list of it and the nudged ones."""
    (call,) = planned(api, f"{api}(X)", [flavour])
    columns = {at: each if isinstance(each, list) else [each] for at, each in enumerate(runs)}
    return [(each.kind, each.classes) for each in Comparison(call, columns, False).differences()]


@given(numbers, st.data())
def test_a_difference_is_symmetric_and_never_with_itself(first, data):
    second = data.draw(st.lists(st.floats(width=32), min_size=len(first), max_size=len(first)))
    one, other = Measured(first), Measured(second)
    for precision in (None, 0.0, PRECISION, INF):
        assert differing(one, Measured(list(first)), precision) == []
        assert differing(one, other, precision) == differing(other, one, precision)
        assert set(differing(one, other, precision)) <= set(differing(one, other, None))


@given(st.lists(st.floats(-1e30, 1e30), min_size=1, max_size=6), st.data())
def test_rounding_is_no_difference_and_a_nan_is_one(values, data):
    rounded = [value * (1 + 2**-22) for value in values]
    assert differing(Measured(values), Measured(rounded), PRECISION) == []
    index = data.draw(st.integers(0, len(values) - 1))
    rounded[index] = NAN
    assert differing(Measured(values), Measured(rounded), PRECISION) == [index]


@given(st.lists(st.integers(0, 9), max_size=8))
def test_each_class_agrees_throughout_though_agreeing_is_not_transitive(values):
    classes = partition(range(len(values)), lambda one, other: abs(values[one] - values[other]) <= 1)
    assert sorted(at for each in classes for at in each) == list(range(len(values)))
    assert all(max(own := [values[at] for at in each]) - min(own) <= 1 for each in classes)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (tensor([1.0]), tensor([1.1]), "value"),
        (tensor([1.0]), tensor([1.0], "float64"), "dtype"),
        (tensor([1.0]), tensor([2.0], shape=[], strides=[]), "shape"),
        (tensor([1.0, 2.0]), tensor([1.0, 2.0], strides=[2]), "strides"),
        (tensor([1.0], shares={"x": True}), tensor([1.0], shares={"x": False}), "aliasing"),
        (tensor([1.0]), {"returns": {"y": None}}, "type"),
        (tensor([1.0]), tensor([1.0]) | {"warns": [["UserWarning", "deprecated"]]}, "warning"),
        (tensor([1.0]), {"raises": ["RuntimeError", "no"]}, "error"),
        ({"raises": ["IndexError", "no"]}, {"crashes": "SIGSEGV"}, "error"),
        ({"returns": {"y": {"items": {"'a'": 1}}}}, {"returns": {"y": {"items": {"'b'": 1}}}}, "keys"),
    ],
)
def test_each_aspect_is_seen_and_told_once(old, new, kind):
    assert kinds(old, new) == [(kind, [[0], [1]])]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (tensor([1.0, 1e-9]), tensor([1.0000001, -1e-9])),
        (tensor([1.0], strides=[1]), tensor([1.0], strides=[7])),
        ({"raises": ["RuntimeError", "no"]}, {"raises": ["RuntimeError", "No."]}),
        (tensor([1.0]), {"unfinished": "hangs"}),
        (tensor([1.0]), {"raises": ["TypeError", "sin() got an unexpected keyword argument 'fast'"]}),
        ([tensor([1.0]), tensor([3.0]), tensor([-1.0])], [tensor([2.0]), tensor([0.5]), tensor([4.0])]),
    ],
    ids=["rounding", "idle stride", "rewording", "timeout", "new parameter", "ill-conditioned"],
)
def test_noise_is_no_difference(old, new):
    assert kinds(old, new) == []


def test_what_torch_leaves_open_is_not_compared():
    assert kinds(tensor([1.0]), tensor([-1.0]), api="torch.linalg.svd") == []
    assert kinds(tensor([1.0]), tensor([-2.0]), api="torch.linalg.svd") != []
    indices = tensor([0, 1], "int64"), tensor([1, 0], "int64")
    assert kinds(*indices, api="torch.argsort", flavour=Flavour(1, "ties")) == []
    assert kinds(*indices, api="torch.argsort") != []


def test_a_change_that_comes_and_goes_leaves_the_ends_alike():
    runs = tensor([1.0]), tensor([2.0]), {"raises": ["RuntimeError", "no"]}, tensor([1.0])
    assert kinds(*runs) == [("error", [[0, 1, 3], [2]]), ("value", [[0, 3], [1]])]


@given(
    st.sampled_from(FLAVOURS), st.sampled_from(["X, X", "T(2, 3), I3(2)", "-X, B(3), U(2)", "w = S; f(w)"])
)
def test_every_flavour_writes_python(flavour, arguments):
    for api in ("torch.sample", "torch.Tensor.sample"):
        source = Template.parse(arguments.replace("; ", "\n")).adding("out=E").source(api)
        (each,) = planned(api, source, [flavour], ["out=E"])
        assert "sample" in compile(each.call.text, "<call>", "exec").co_names
        assert each.options == ("out",)
