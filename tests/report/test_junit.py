from xml.etree.ElementTree import fromstring

from hypothesis import given, settings
from hypothesis import strategies as st

from report.samples import case, columns, every_verdict, table
from samples import raises
from torchmatrix.report import render


def parsed(results):
    return fromstring(render(results, "junit").encode())


def test_only_a_pass_is_a_pass():
    results = every_verdict()
    tests = {(test.get("name"), test.get("classname")): test for test in parsed(results).iter("testcase")}
    tags = {
        (row.verdict.kind, *(part.tag for part in tests[row.name, results.labels[row.column]]))
        for row in results.rows
    }
    assert tags == {
        ("pass", "system-out"),
        ("fail", "failure", "system-out"),
        ("known-bug", "skipped", "system-out"),
        ("unspecified", "skipped", "system-out"),
        ("skipped", "skipped"),
        ("error", "error"),
    }


def test_the_totals_count_a_notice_as_an_error():
    root = parsed(every_verdict())
    assert [root.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["11", "1", "5", "4"]
    assert "--shard 2/2" in root.find("testsuite[@name='incomplete']/testcase/error").get("message")


def test_a_failure_has_its_line_and_what_torch_did():
    test = parsed(every_verdict()).find(".//failure/..")
    assert test.findtext("failure").endswith("passes.yaml:2: expected 1, got 2")
    assert test.findtext("system-out") == "returns 2"


@settings(max_examples=60)
@given(st.text(st.sampled_from('<&]>"\x00\x08\x1b\ud800\ufffe\uffff') | st.characters(), max_size=8))
def test_any_message_gives_well_formed_xml(text):
    file = case(text="code: '1'\nexpect: {returns: 1}")
    root = parsed(table(columns("2.6.0"), {file: [raises(message=text)]}, [text]))
    assert [test[0].tag for test in root.iter("testcase")] == ["failure", "error"]
