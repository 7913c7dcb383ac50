"""Histories, and how `try` shows them."""

import json
from dataclasses import replace

from record.histories import CRASH, sample
from samples import returns
from torchmatrix.report.answers.try_script import Tried, outline, plain
from torchmatrix.report.outline import render
from torchmatrix.triage.history import histories_of
from torchmatrix.triage.runner import of_the_code
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial, not_run

SUBJECT = Subject.from_code("'```'", "bug.py")


def trial(release, *runs, **more):
    at = sample(release, None, **more)
    return Trial(release, at.variant, at.column, [of_the_code(seen, at.column) for seen in runs])


def printing(text):
    return replace(returns(None), stdout=text)


def shown(*trials, format="text"):
    return render(Tried(SUBJECT, histories_of(trials)), outline, format, plain=plain)


def test_a_build_that_was_not_run_breaks_the_range():
    (missing,) = not_run(SUBJECT, "2.2", "cpu", "no source has it")
    trials = [missing, *(trial(release, returns(1)) for release in ("2.3.1", "2.0.1", "2.1.2"))]
    assert shown(*trials) == (
        "bug.py on cpu: 3 of 4 builds\n\n2.0.1 to 2.1.2\n  returns 1\n\n"
        "2.2\n  not run: no source has it\n\n2.3.1\n  returns 1\n"
    )
    ranges = json.loads(shown(*trials, format="json"))["histories"][0]["ranges"]
    assert (ranges[1]["not_run"], ranges[1]["behaviours"], ranges[2]["change"]) == (
        "no source has it",
        [],
        None,
    )


def test_a_range_spans_no_gap_and_no_nightly():
    releases = ("1.12.1", "1.13.1", "2.0.0", "2.16.0", "2.17.0.dev1")
    assert "\n1.12.1 to 2.0.0, 2.16.0\n  returns 1\n\n2.17.0.dev1\n" in shown(
        *(trial(each, returns(1)) for each in releases)
    )


def test_two_builds_of_a_release_are_told_apart():
    text = shown(trial("2.6.0", returns(1)), trial("2.6.0", returns(2), build="cu124"))
    assert "\n2.6.0+cpu\n" in text
    assert "\n2.6.0+cu124: the value changes\n" in text


def test_a_change_of_numpy_is_flagged():
    text = shown(trial("2.3.1", returns(1)), trial("2.4.1", returns(2), numpy="2.1.3"))
    assert text.endswith("  may not be torch's doing: NumPy 1.26.4 to 2.1.3\n")


def test_flaky_differs_from_either_of_its_behaviours():
    text = shown(trial("2.0.0", *[returns(1)] * 3), trial("2.1.0", CRASH, returns(1), returns(1)))
    assert text.endswith(
        "2.1.0: the outcome changes\n  flaky, in 2 of 3 runs: returns 1\n"
        "  flaky, in 1 of 3 runs: crashes with SIGSEGV\n"
    )


def test_printing_the_version_is_no_change():
    text = shown(
        trial("2.0.0", printing("2.0.0.post104 12.0.0")), trial("2.1.2", printing("2.1.2+cu121 12.0.0"))
    )
    assert text.endswith("2.0.0 to 2.1.2\n  prints <torch version> 12.0.0\n")


def test_long_output_is_shown_where_it_differs():
    text = shown(
        *(
            trial(release, printing("same\n" * 50 + "x" * 500 + end))
            for release, end in [("2.0.0", "old"), ("2.1.0", "new")]
        )
    )
    assert "xold\n" in text
    assert "xnew\n" in text
    assert text.count("\n") < 30


def test_markdown_keeps_text_as_text():
    text = shown(trial("2.0.0", printing("a|b <i> @me\nc")), format="markdown")
    assert "| 2.0.0 |  | prints a\\|b \\<i\\> \\@me<br>prints c |\n" in text
    assert "````python\n'```'\n````" in text


def test_a_value_within_tolerance_is_not_shown_for_a_release_that_did_not_return_it():
    values = {"2.6.0": -0.4296875, "2.13.0": -0.4296875, "2.16.0": -0.42578125}
    text = shown(
        *(trial(release, returns([value], dtype="bfloat16", shape=(1,))) for release, value in values.items())
    )
    assert "within tolerance, by 0.0039 at most: 2.16.0 returns [-0.42578125]" in text


def test_what_was_not_compared_is_no_range():
    text = shown(*(trial(release, returns({"$type": "Module"})) for release in ("2.0.0", "2.1.0")))
    assert "\n2.0.0\n" in text
    assert "\n2.1.0: not compared\n" in text


def test_two_names_for_one_build_are_compared():
    assert "flaky, in 1 of 2 runs" in shown(trial("2.6.0", returns(1)), trial("2.6.0", returns(2)))
