import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.model.releases import parse_specifier, public_version, release_of

RELEASES = st.tuples(st.integers(0, 3), st.integers(0, 17), st.integers(0, 3))
OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATORS |= {"==": operator.eq, "!=": operator.ne, "": operator.eq}


@pytest.mark.parametrize(
    ("version", "release", "shown"),
    [
        ("2.0.0.post104", (2, 0, 0), "2.0.0"),
        ("2.6.0+cu124", (2, 6, 0), "2.6.0"),
        ("2.17.0.dev20261224+cpu", (2, 17, 0), "2.17.0.dev20261224"),
        ("2.10", (2, 10, 0), "2.10.0"),
    ],
)
def test_versions_compare_on_the_release_alone(version, release, shown):
    assert (release_of(version), public_version(version)) == (release, shown)


@given(st.sampled_from(list(OPERATORS)), RELEASES, RELEASES, st.sampled_from([2, 3]))
def test_a_specifier_compares_as_many_parts_as_it_has(sign, bound, release, parts):
    specifier = parse_specifier(sign + ".".join(map(str, bound[:parts])))
    assert specifier.accepts(release) == OPERATORS[sign](release[:parts], bound[:parts])


@given(
    st.lists(st.tuples(st.sampled_from(list(OPERATORS)), RELEASES, st.sampled_from([2, 3])), min_size=1),
    RELEASES,
)
def test_the_samples_show_every_answer_that_any_release_gets(clauses, release):
    each = [parse_specifier(sign + ".".join(map(str, bound[:parts]))) for sign, bound, parts in clauses]
    answers = {tuple(one.accepts(sample) for one in each) for other in each for sample in other.samples()}
    assert tuple(one.accepts(release) for one in each) in answers


def test_clauses_combine():
    specifier = parse_specifier(">=1.11, !=1.12.*, <=2.1")
    accepted = [
        v for v in ("1.10.2", "1.11.0", "1.12.1", "2.1.2", "2.2.0") if specifier.accepts(release_of(v))
    ]
    assert accepted == ["1.11.0", "2.1.2"]


@pytest.mark.parametrize("text", ["", "=>2.0", "two", "2.6+cpu", ">=2.*", "2.0 2.1", "1.13..2.6"])
def test_a_bad_specifier_is_refused(text):
    with pytest.raises(ValueError, match="not a version specifier"):
        parse_specifier(text)
