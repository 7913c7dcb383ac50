from dataclasses import replace

import pytest

from record.histories import CODE, CRASH, block, expect, history, parsed, recording, sample, whole_history
from samples import raises, returns
from torchmatrix.model.observation import Array, Observation
from torchmatrix.record import UnrecordableError

RULES = """
    # The first report.
    - torch: '<2.0'  # from the notes
      crashes: true
      bug: https://example.org/1
    - {device: cuda, returns: gpu}
    - returns:   'b'
"""


def test_rules_that_hold_stay_as_they_are():
    assert expect(history("1.13.1=a 2.0.0=b", a=CRASH), RULES) == block(RULES)


def test_a_new_release_bounds_the_last_rule():
    assert expect(whole_history("1.13.1=a 2.0.0=b 2.1.2=c", a=CRASH), RULES) == block(RULES).replace(
        "- returns:   'b'\n", "- torch: \"<2.1\"\n  returns:   'b'\n- returns: c\n"
    )


def test_a_bound_moves_either_way_and_the_bug_stays():
    earlier = expect(history("1.12.1=a 1.13.1=b 2.0.0=b", a=CRASH), RULES)
    assert earlier == block(RULES).replace("'<2.0'", '"<1.13"')
    later = expect(history("1.13.1=a 2.0.0=a 2.1.2=b", a=CRASH), RULES)
    assert later == block(RULES).replace("'<2.0'", '"<2.1"')


def test_measuring_a_gap_moves_the_boundary_and_drops_the_mark():
    sparse = expect(history("1.12.1=a 2.6.0=b"))
    assert expect(history("1.12.1=a 1.13.1=a 2.0.0=b 2.6.0=b"), sparse) == block("""
        - torch: "<2.0"
          returns: a
        - returns: b
    """)


def test_an_exception_takes_nothing_from_rules_that_were_not_measured():
    rules = '- {torch: ">=2.0", device: cpu, returns: a}\n- returns: other\n'
    assert expect(history("2.0.0=a 2.1.2=b 2.2.2=a"), rules) == (
        f'- torch: "2.1"\n  device: cpu\n  returns: b\n{rules}'
    )


def test_a_rule_that_holds_nowhere_is_replaced_and_hands_its_bug_on():
    rules = "raises: ValueError  # a guess\nbug: https://example.org/1\n"
    assert expect(whole_history("2.6.0=a", a=raises(message="bad things happen")), rules) == block("""
        # a guess
        raises: RuntimeError
        match: bad things happen
        bug: https://example.org/1
    """)


def test_a_bug_that_has_gone_is_left_as_a_comment():
    made = recording(
        whole_history("2.6.0=a"), "code: '1'\nexpect: {crashes: true, bug: 'https://example.org/1'}\n"
    )
    assert made.text == "code: '1'\nexpect:\n  # no longer observed: https://example.org/1\n  returns: a\n"
    assert "line 2 held on no observation" in made.notes[0]


def test_a_flaky_rule_holds_where_the_code_succeeded():
    rules = "crashes: true\nflaky: true\nbug: https://example.org/1\n"
    assert expect(history("2.0.0=a 2.1.0=b", a=CRASH), rules) == rules


def test_a_rule_is_not_widened_over_one_that_was_not_measured():
    rules = '- {torch: "<1.13", returns: a}\n- {torch: "<2.0", returns: unmeasured}\n- returns: c\n'
    assert "returns: unmeasured" in expect(history("1.12.1=a 2.0.0=a 2.1.2=c"), rules)


def test_what_a_rule_says_of_other_releases_stays():
    missing = raises("AttributeError", "'Tensor' object has no attribute 'nbytes'")
    made = recording(history("1.12.1=x", x=missing), f"{CODE}expect: {{returns: 8}}\n")
    first, second = parsed(made.text).case.expect
    assert (first.torch, first.raises, second.torch, second.returns) == ("1.12", "AttributeError", None, 8)
    assert "is kept for the releases that were not measured" in made.notes[0]


def test_a_release_between_two_measured_ones_keeps_its_rule():
    rules = expect(history("1.12.1=old 2.16.0=new"), "returns: saved\n")
    assert rules == block("""
        - torch: "1.12"
          returns: old
        - torch: "<2.16"
          returns: saved
        - returns: new
    """)


def test_a_new_rule_asks_as_much_as_the_old_one():
    rules = "returns: [9.0]\nrtol: 0.0\natol: 0.0\ndtype: float32\nnever_warns: UserWarning\n"
    values = {
        name: returns([value], dtype="float32", shape=(1,))
        for name, value in {"a": 3.0, "b": 3.0000002384185791}.items()
    }
    new = parsed(f"{CODE}expect:\n{expect(whole_history('1.0.1=a 1.8.1=b', **values), rules)}").case.expect
    assert [rule.returns for rule in new] == [[3.0], [3.000000238418579]]
    assert {(rule.rtol, rule.atol, rule.dtype, str(*rule.never_warns)) for rule in new} == {
        (0, 0, "float32", "UserWarning")
    }


@pytest.mark.parametrize("rules", ["", "expect: {returns: 1}\n"])
@pytest.mark.parametrize(
    "error",
    [
        raises("AttributeError", "module 'torch' has no attribute 'tensr'"),
        raises("ModuleNotFoundError", "No module named 'mylibb'", bases=("ImportError",)),
        raises("NameError", "name 'wieght' is not defined"),
    ],
)
def test_a_typo_is_not_recorded(error, rules):
    with pytest.raises(UnrecordableError, match="no release is known to have that name"):
        recording(history("1.12.1=x 2.6.0=x", x=error), CODE + rules)


def test_a_name_that_a_later_release_has_is_unavailable():
    missing = raises("AttributeError", "module 'torch' has no attribute 'newaxis'")
    assert expect(history("1.12.1=x", x=missing)).startswith("unavailable: AttributeError")


def test_a_replayed_cell_moves_no_bound():
    samples = history("2.4.1=a 2.5.1=a 2.6.0=b")
    rules = (
        '- torch: "<2.16"  # in a gap: not measured between 2.4.1 and 2.16.0\n  returns: a\n- returns: b\n'
    )
    assert "in a gap" not in expect(samples, rules)
    samples[1] = replace(samples[1], observation=replace(samples[1].observation, isolation="replay"))
    assert '"<2.6"  # in a gap: not measured between 2.4.1 and 2.6.0' in expect(samples, rules)


def test_a_change_that_no_rule_can_see_is_said():
    samples = [
        sample(release, Observation("returns", value=[[1.0]], arrays={"/0": Array(dtype, (1,))}))
        for release, dtype in (("1.0.1", "float32"), ("1.8.1", "float64"))
    ]
    assert "(float64 of shape [1] at /0), and no rule can see that" in recording(samples).notes[0]
