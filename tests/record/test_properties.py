"""What holds for any history."""

import itertools
import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from record.histories import CODE, CRASH, parsed, recording, sample
from samples import raises, returns, warned
from torchmatrix.model.observation import Observation
from torchmatrix.model.releases import MINORS, dotted
from torchmatrix.model.values import to_json
from torchmatrix.results.verdicts import judge

RELEASES = [
    "1.11.0",
    "1.12.0",
    "1.12.1",
    "1.13.1",
    "2.0.0",
    "2.1.0",
    "2.1.1",
    "2.1.2",
    "2.2.2",
    "2.6.0",
    "2.16.0",
]
HEAD = "params:\n  size: [1, 1.0, [2]]\n  mode: [a, b]\n" + CODE
# Any two of these differ in outcome or in value.
BEHAVIOURS = [
    returns(1),
    returns(1.0),
    returns([0.5, 2.0], dtype="float32", shape=(2,)),
    returns(None, warned("UserWarning", "This overload of nonzero is deprecated")),
    raises(message="view size is not compatible (at 0x7f00deadbeef)"),
    raises("AttributeError", "module 'torch' has no attribute 'newaxis'", phase="setup"),
    raises("KeyError", ""),
    CRASH,
    Observation("exits", exit_code=3),
    Observation("hangs"),
]


@st.composite
def histories(draw):
    def some(items):
        return draw(st.lists(st.sampled_from(items), min_size=1, unique_by=repr))

    behaviours, releases = some(BEHAVIOURS), some(RELEASES)
    samples = [
        sample(release, draw(st.sampled_from(behaviours)), device, size=size, mode=mode)
        for device in some(["cpu", "cuda"])
        for size in some([1, 1.0, [2]])[:2]
        for mode in some(["a", "b"])
        for release in releases
        if draw(st.integers(0, 5)) < 5
    ]
    return [*samples, sample("2.17.0", draw(st.sampled_from(BEHAVIOURS[:5])), size=1, mode="a")]


def verdict(case, at, seen):
    return judge(case, at.variant, at.column, replace(seen, fingerprint=case.fingerprint(at.variant))).kind


@settings(max_examples=60)
@given(histories())
def test_rules_pass_on_their_history_and_on_no_other(samples):
    text = recording(samples, HEAD).text
    case = parsed(text).case
    for at in samples:
        assert [seen for seen in BEHAVIOURS if verdict(case, at, seen) != "fail"] == [at.observation]
        assert verdict(case, at, at.observation) == "pass"
    assert not case.expect[-1].model_fields_set & {"torch", "device", "params"}
    assert verdict(case, sample("9.0.0", None, size=1, mode="a"), samples[-1].observation) == "pass"
    assert recording(samples, text).text == text


@settings(max_examples=60)
@given(histories(), histories(), st.sampled_from(["\n", "\r\n"]))
def test_recording_over_other_rules_passes_and_keeps_the_rest(first, second, newline):
    lines = recording(first, HEAD).text.splitlines()
    commented = [line if "#" in line else f"{line}  # note {index}." for index, line in enumerate(lines)]
    before = newline.join([*commented, "tags: [kept]", ""])
    after = recording(second, before).text
    case = parsed(after).case
    assert {verdict(case, at, at.observation) for at in second} == {"pass"}
    assert after.partition("expect:")[0] == before.partition("expect:")[0]
    assert after.endswith(f"{newline}tags: [kept]{newline}")
    assert re.findall(r"# note \d+", after) == re.findall(r"# note \d+", before)
    assert set(re.findall(r"\r?\n", after)) == {newline}
    assert not case.expect[-1].model_fields_set & {"torch", "device", "params"}
    assert recording(second, after).text == after


@settings(max_examples=60)
@given(
    *[st.dictionaries(st.sampled_from(MINORS), st.sampled_from(BEHAVIOURS[:5]), min_size=1, max_size=6)] * 2
)
def test_recording_changes_nothing_for_a_minor_that_was_not_measured(first, second):
    def samples(history):
        return [sample(dotted((*minor, 0)), behaviour) for minor, behaviour in history.items()]

    before = re.sub(r" *#.*", "", recording(samples(first)).text)
    cases = [parsed(text).case for text in (before, recording(samples(second), before).text)]
    for at in samples(dict.fromkeys(set(MINORS) - second.keys())):
        old, new = (at.rule_among(case.expect).describe() for case in cases)
        assert old == new, at


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12))
def test_there_is_never_more_than_a_rule_a_change(values):
    samples = [sample(f"2.{minor}.0", returns(value)) for minor, value in enumerate(values)]
    changes = sum(one != other for one, other in itertools.pairwise(values))
    assert len(set(values)) <= len(parsed(recording(samples).text).case.expect) <= changes + 1


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.floats(width=32) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=20,
)


@given(VALUES)
def test_any_value_is_written_so_that_it_reads_back(value):
    at = sample("2.6.0", returns(to_json(value)))
    case = parsed(recording([at]).text).case
    assert verdict(case, at, at.observation) == "pass"
    assert verdict(case, at, returns([at.observation.value])) == "fail"


MESSAGES = st.lists(
    st.text(max_size=8)
    | st.sampled_from(
        ["tensor size mismatch here", "(a[0]|b*)", "/opt/x/y.py:3", "\n", " ", ". ", "\x1b[1m", ": #"]
    )
).map("".join)


@given(st.lists(MESSAGES, min_size=1, max_size=3))
def test_any_message_gets_a_pattern_that_matches_it(messages):
    for make in (
        lambda message: raises(message=message),
        lambda message: returns(1, warned("UserWarning", message)),
    ):
        samples = [sample(f"2.{minor}.0", make(message)) for minor, message in enumerate(messages)]
        case = parsed(recording(samples).text).case
        assert {verdict(case, at, at.observation) for at in samples} == {"pass"}
