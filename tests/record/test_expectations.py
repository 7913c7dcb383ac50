from dataclasses import replace

import pytest

from record.histories import CRASH, block, expect, history, recording, sample
from samples import raises, returns, warned
from torchmatrix.record import UnrecordableError
from torchmatrix.record.phrases import distinctive_pattern


@pytest.mark.parametrize(
    ("messages", "pattern"),
    [
        (["can't optimize a non-leaf Tensor"], "can't optimize a non-leaf Tensor"),
        (["step must be greater than zero. Use flip instead."], "step must be greater than zero"),
        (["\x1b[1mshape '[2]' is invalid (size 3)\x1b[0m"], r"shape '\[2\]' is invalid \(size 3\)"),
        (["storage was freed twice at 0x7f3a00c0ffee"], "storage was freed twice"),
        (
            ["[enforce fail at /build/c10/alloc.cpp:75] cannot allocate more memory"],
            "cannot allocate more memory",
        ),
        (["DataLoader worker (pid 412) is killed by signal: Aborted"], "is killed by signal: Aborted"),
        (["Caught it.\nOriginal Traceback:\n  File x\nValueError: bad sample index"], "bad sample index"),
        (
            ["cholesky_cpu: U is zero, singular U.", "linalg.cholesky: U is zero, singular U"],
            "U is zero, singular U",
        ),
        (["the input must be a matrix", "the stride must be a tuple"], None),
        ([""], None),
    ],
)
def test_patterns(messages, pattern):
    assert distinctive_pattern(messages) == pattern


def test_what_is_missing_is_unavailable():
    samples = history(
        "1.5.1=a 1.6.0=b 1.7.1=c 1.8.1=d 1.9.1=e 1.10.2=f",
        a=raises("AttributeError", "module 'torch' has no attribute 'linalg'"),
        b=raises("AttributeError", "module 'torch.linalg' has no attribute 'qr'"),
        c=raises("TypeError", "qr() got an unexpected keyword argument 'mode'"),
        d=raises("ModuleNotFoundError", "No module named 'torch.x'", bases=("ImportError",)),
        e=raises("AttributeError", "'NoneType' object has no attribute 'data'"),
    )
    assert expect(samples) == block("""
        - torch: "<1.7"
          unavailable: AttributeError
          match: has no attribute ('linalg'|'qr')
        - torch: "<1.8"
          unavailable: TypeError
          match: unexpected keyword argument 'mode'
        - torch: "<1.9"
          unavailable: ModuleNotFoundError
          match: No module named 'torch.x'
        - torch: "<1.10"
          raises: AttributeError
          match: "'NoneType' object has no attribute 'data'"
        - returns: f
    """)


def test_an_attribute_that_an_object_never_has_is_the_behaviour():
    seen = raises("AttributeError", "'DataParallel' object has no attribute 'head'")
    assert expect(history("1.12.1=a 2.16.0=a", a=seen)).startswith("raises: AttributeError")


def test_dtype_is_stated_where_it_changes():
    half, single = returns(1.0, dtype="float16"), returns(1.0, dtype="float32")
    assert expect(history("2.0.0=a 2.1.0=a", a=half)) == "returns: 1.0\n"
    assert expect(history("2.0.0=a 2.1.0=b", a=half, b=single)) == block("""
        - torch: "<2.1"
          returns: 1.0
          dtype: float16
        - returns: 1.0
          dtype: float32
    """)


def test_last_digits_make_no_rule():
    samples = history("2.0.0=a 2.1.0=b", a=returns([0.10000000894069672]), b=returns([0.10000000149011612]))
    assert expect(samples) == "returns: [0.1]\n"


def test_warnings_that_come_and_go():
    machine = warned("UserWarning", "CUDA initialization: Found no NVIDIA driver")
    real = warned(
        "FutureWarning", "`old` is deprecated. Please switch now. (Triggered internally at /a/b.cpp:1.)"
    )
    samples = history("1.6.0=a 1.7.1=b 1.8.1=c", a=returns(1), b=returns(1, machine), c=returns(1, real))
    assert expect(samples) == block("""
        - torch: "<1.8"
          returns: 1
          never_warns: {match: "`old` is deprecated"}
        - returns: 1
          warns: {category: FutureWarning, match: "`old` is deprecated"}
    """)


def test_a_value_with_no_plain_form_succeeds_and_says_so():
    made = recording([sample("2.6.0", returns({"$type": "Linear"}))])
    assert made.text.endswith("expect:\n  succeeds: true\n")
    assert "no plain form" in made.notes[0]


@pytest.mark.parametrize(
    ("samples", "reason"),
    [
        (
            history("2.0.0=a 2.1.0=a", a=raises("NameError", "name 'x' is not defined", phase="setup")),
            "got past",
        ),
        (history("2.0.0=a 2.1.0=b", a=replace(CRASH, phase="setup")), "move that step"),
        ([sample("2.0.0", returns("x" * 1_100_000))], "over 1 MiB"),
    ],
)
def test_what_no_rule_can_say_is_refused(samples, reason):
    with pytest.raises(UnrecordableError, match=reason):
        recording(samples)
