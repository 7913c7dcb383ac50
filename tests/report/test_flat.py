import csv
import io
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from report.samples import case, columns, every_verdict, table
from samples import raises, returns
from torchmatrix.errors import UsageError
from torchmatrix.report import ReportFormat, render
from torchmatrix.report.frames import FIELDS, results_frame
from torchmatrix.report.text import printable
from torchmatrix.results.table import Results

ANY_TEXT = st.text(st.sampled_from("=+-@ \t\r\n\",;'\x00\x1b\ud800a") | st.characters(), max_size=8)


def csv_rows(results):
    return list(csv.DictReader(io.StringIO(render(results, "csv"), newline="")))


def strict_json(results):
    return json.loads(render(results, "json"), parse_constant=pytest.fail)


def one_case(*observations):
    return table(columns(*(f"2.{minor}.0" for minor in range(len(observations)))), {case(): observations})


def test_json_is_the_frame():
    results = every_verdict()
    assert strict_json(results) == results_frame(results).to_dict("records")


def test_values_that_python_calls_equal_stay_apart():
    results = one_case(*map(returns, [1, 1.0, True, "1", [1], [1.0], 2**70, -0.0, 0.0]))
    expected = ["1", "1.0", "true", '"1"', "[1]", "[1.0]", str(2**70), "-0.0", "0.0"]
    assert [json.dumps(row["value"]) for row in strict_json(results)] == expected
    assert [row["value"] for row in csv_rows(results)] == expected


def test_json_has_no_nan():
    [row] = strict_json(one_case(returns([math.nan, -math.inf])))
    assert row["value"] == [{"$float": "nan"}, {"$float": "-inf"}]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " =1", "\r=1", "\x1b[0m=1", "\uff1d1"]
)
def test_no_csv_cell_is_a_formula(text):
    file = case("=a/b", f"title: {json.dumps(text)}\ncode: '1'")
    [row] = csv_rows(table(columns("2.6.0"), {file: [raises(message=text, stdout=text)]}))
    assert row["case"] == "'=a/b"
    assert row["title"] == row["message"] == row["stdout"] == f"'{printable(text)}"


def test_a_negative_value_stays_a_number_and_a_string_stays_quoted():
    assert [row["value"] for row in csv_rows(one_case(returns(-1.5), returns("=1")))] == ["-1.5", '"=1"']


@settings(max_examples=60)
@given(ANY_TEXT)
def test_any_message_survives_both_formats(text):
    results = one_case(raises(message=text))
    [row] = csv_rows(results)
    assert tuple(row) == FIELDS
    assert row["message"] in (printable(text), f"'{printable(text)}")
    assert not row["message"].lstrip().startswith(("=", "+", "-", "@"))
    assert strict_json(results)[0]["message"] == json.loads(json.dumps(text))


@pytest.mark.parametrize("name", list(ReportFormat))
def test_every_format_can_be_encoded_even_with_no_rows(name):
    assert render(Results([]), name).encode()
    assert b"caf\xc3\xa9" in render(one_case(returns("café \ud800")), name).encode().replace(
        b"\\u00e9", b"\xc3\xa9"
    )


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(UsageError, match="use one of html, markdown, csv, json, junit"):
        render(every_verdict(), "pdf")
