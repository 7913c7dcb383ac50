import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from record.histories import CODE, CRASH, history, recording, sample
from samples import returns
from torchmatrix.model.releases import RELEASES, dotted


@pytest.mark.parametrize(
    ("releases", "guard"),
    [
        ("1.10.2=x 1.11.0=a 1.12.1=x 1.13.1=a", "torch>=1.11,!=1.12.*"),
        ("2.0.1=a 2.1.0=x 2.1.1=a 2.2.2=x", "torch>=2.0,!=2.1.0,<2.2"),
        ("1.12.1=a 2.0.0=x 2.2.0=a", "torch>=1.12,!=1.13.*,!=2.0.*,!=2.1.*"),
        ("2.12.1=b 2.13.0=b 2.14.1=a", "torch>=2.14"),
        ("2.16.0=a 2.17.0.dev1=x", None),
        ("2.0.0=x", None),
    ],
)
def test_guard(releases, guard):
    assert recording(history(releases, x=CRASH)).guard == guard


def test_a_known_bug_does_not_work():
    rules = "expect:\n- {torch: '<2.1', returns: a}\n- {returns: b, bug: 'https://example.org/1'}\n"
    assert recording(history("2.0.0=a 2.1.0=b"), CODE + rules).guard == "torch>=2.0,<2.1"


@given(st.dictionaries(st.sampled_from(RELEASES).map(dotted), st.booleans(), min_size=1, max_size=10))
def test_an_installer_takes_the_releases_that_work_and_no_other(works):
    guard = recording([sample(name, returns(1) if good else CRASH) for name, good in works.items()]).guard
    if all(works.values()):
        assert guard is None
    else:
        assert {name: bool(guard) and name in Requirement(guard).specifier for name in works} == works


def test_the_oldest_release_that_was_tried_is_no_minimum():
    made = recording(history("2.6.0=a 2.16.0=a"))
    assert (made.guard, made.notes) == (
        None,
        ["no minimum was found: it works on 2.6.0, the oldest release that was measured"],
    )


def test_values_that_were_not_compared_give_no_guard():
    made = recording(history("1.0.1=x 1.8.1=x", x=returns({"$type": "Module"})))
    assert made.guard is None
    assert "could not be compared" in made.notes[-1]
