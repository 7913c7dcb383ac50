from dataclasses import replace

import pytest

from record.histories import CODE, block, expect, history, parsed, recording, sample
from samples import returns
from torchmatrix.record import UnrecordableError


@pytest.mark.parametrize(
    ("releases", "conditions"),
    [
        ("1.12.1=a 2.16.0=a", [None]),
        ("1.12.1=a 1.13.1=b", ["<1.13", None]),
        ("1.13.1=a 2.0.1=b 2.1.2=c", ["<2.0", "<2.1", None]),
        ("2.1.0=a 2.1.1=b", ["<2.1.1", None]),
        ("1.12.1=a 1.13.1=b 2.0.0=a", ["1.13", None]),
        ("2.0.1=a 2.1.0=b 2.1.1=a", ["2.1.0", None]),
        ("2.0.1=a 2.1.2=b 2.2.2=b 2.3.1=a", [">=2.1,<2.3", None]),
        ("2.0.1=a 2.1.2=b 2.2.2=a 2.3.1=b", ["<2.3,!=2.1", None]),
        ("2.16.0=a 2.17.0.dev20261224=b", ["<2.17", None]),
    ],
)
def test_conditions(releases, conditions):
    assert [rule.torch for rule in parsed(recording(history(releases)).text).case.expect] == conditions


def test_a_boundary_in_a_gap_is_marked():
    assert expect(history("1.12.1=a 2.6.0=b 2.7.0=c 2.7.2=d")) == block("""
        - torch: "<2.6"  # in a gap: not measured between 1.12.1 and 2.6.0
          returns: a
        - torch: "<2.7"
          returns: b
        - torch: "<2.7.2"  # in a gap: not measured between 2.7.0 and 2.7.2
          returns: c
        - returns: d
    """)


def test_devices_and_params_are_named_only_where_they_matter():
    def value(release, device, mode):
        return "gpu" if device == "cuda" else "old" if release == "2.5.1" and mode != "c" else "new"

    samples = [
        sample(release, returns(value(release, device, mode)), device, mode=mode, size=size)
        for release in ("2.5.1", "2.6.0")
        for device in ("cpu", "cuda")
        for mode in "abc"
        for size in (1, 2)
    ]
    assert expect(samples, head="params: {mode: [a, b, c], size: [1, 2]}\n" + CODE) == block("""
        - torch: "<2.6"
          device: cpu
          params: {mode: [a, b]}
          returns: old
        - device: cuda
          returns: gpu
        - returns: new
    """)


def test_numpy_is_blamed_where_one_torch_does_two_things():
    samples = [
        sample("2.3.1", returns(1)),
        sample("2.4.1", returns(1)),
        sample("2.4.1", returns(2), numpy="2.1.3"),
    ]
    assert expect(samples) == '- numpy: ">=2.1"\n  returns: 2\n- returns: 1\n'


def test_two_builds_of_a_release_get_a_condition_on_the_build():
    assert expect([sample("2.6.0", returns(1)), sample("2.6.0", returns(2), build="cu124")]) == (
        "- build: cpu\n  returns: 1\n- returns: 2\n"
    )


def test_two_processors_get_a_condition_and_two_patches_of_python_do_not():
    def twins(**fields):
        first, second = sample("2.6.0", returns(1)), sample("2.6.0", returns(2))
        return [
            replace(at, column=replace(at.column, **{key: values[index] for key, values in fields.items()}))
            for index, at in enumerate((first, second))
        ]

    assert expect(twins(processor=["AMD EPYC", "Intel Xeon"])).startswith("- processor: AMD EPYC\n")
    with pytest.raises(UnrecordableError, match=r"no condition tells 2\.6\.0\+cpu"):
        recording(twins(python=["3.11.7", "3.11.17"]))


def test_a_list_of_choices_is_not_taken_for_the_choice_that_is_a_list():
    samples = [sample("2.6.0", returns(dim == [0, 1]), dim=dim) for dim in (0, 1, [0, 1])]
    samples += [sample("2.7.0", returns(True), dim=dim) for dim in (0, 1, [0, 1])]
    rules = parsed(recording(samples, "params: {dim: [0, 1, [0, 1]]}\n" + CODE).text).case.expect
    assert [each.falls_under(rules[0]) for each in samples[:3]] == [True, True, False]
