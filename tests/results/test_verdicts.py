"""Real observations, judged by right and by wrong expectations."""

from dataclasses import replace

import pytest

from samples import case_file, column, judged
from torchmatrix.results.failure import describe_failure
from torchmatrix.results.verdicts import judge
from torchmatrix.running.program import program_of_case

ONES = "code: torch.ones(2)"
VIEW = "code: torch.ones(2).view(3)"
WARNS = "code: import warnings; warnings.warn('going away', FutureWarning)"
BAD_SETUP = "setup: torch.no_such_name\ncode: '1'"
ABORTS = "code: import os; os.abort()"


def verdict(probe, text):
    case = case_file(text).case
    seen = probe.observe(program_of_case(case, case.variants[0], "cpu"))
    return judge(
        case, case.variants[0], probe.column(), replace(seen, fingerprint=case.fingerprint(case.variants[0]))
    )


@pytest.mark.parametrize(
    ("body", "right", "wrong", "words"),
    [
        (ONES, "returns: [1.0, 1.0]", "returns: [1.0, 1.001]", "expected 1.001 at /1, got 1.0"),
        (
            ONES,
            "returns: [1.0, 1.001], atol: 0.01",
            "returns: [1, 1]",
            "expected the int 1 at /0, got the float",
        ),
        (ONES, "succeeds: true", "returns: 1.0", "got the list"),
        (
            ONES,
            "succeeds: true, dtype: torch.float32",
            "returns: [1.0, 1.0], dtype: float64",
            "dtype float64, got float32",
        ),
        (ONES, "succeeds: true, shape: [2]", "returns: [1.0, 1.0], shape: [1, 2]", "shape [1, 2], got [2]"),
        (ONES, "succeeds: true, never_warns: Warning", "succeeds: true, warns: UserWarning", "got none"),
        (ONES, "succeeds: true, torch: '>=1.12'", "succeeds: true, torch: <1.12", "no rule applies"),
        (ONES, "succeeds: true", "raises: Exception", "happened: returns"),
        ("code: torch.ones(2).grad", "returns: null", "returns: 0", "got null"),
        ("code: torch.ones(1) > 0", "returns: [true]", "returns: [1]", "got the bool"),
        (VIEW, "raises: Exception", "raises: ValueError", "expected ValueError, but it raises RuntimeError"),
        (
            VIEW,
            "raises: RuntimeError, match: invalid for",
            "raises: RuntimeError, match: too big",
            "matching 'too big'",
        ),
        (VIEW, "raises: RuntimeError", "succeeds: true", "happened: raises RuntimeError"),
        (
            WARNS,
            "succeeds: true, warns: {category: Warning, match: away}",
            "succeeds: true, warns: {match: stay}",
            "got FutureWarning",
        ),
        (
            WARNS,
            "succeeds: true, never_warns: UserWarning",
            "succeeds: true, never_warns: [FutureWarning]",
            "expected no warning",
        ),
        (
            f"setup{WARNS[4:]}\ncode: '1'",
            "returns: 1, never_warns: Warning",
            "returns: 1, warns: Warning",
            "got none",
        ),
        (
            BAD_SETUP,
            "unavailable: AttributeError, match: no_such",
            "raises: AttributeError",
            "in setup, raises",
        ),
        (
            BAD_SETUP,
            "unavailable: Exception, match: no_such",
            "unavailable: AttributeError, match: other",
            "matching",
        ),
        (ABORTS, "crashes: true", "exits: 134", "crashes with SIGABRT"),
        ("code: raise SystemExit(3)", "exits: 3", "exits: 0", "exit code 0, got 3"),
        (
            "code: torch.linalg.cholesky(-torch.eye(2))",
            "raises: torch.linalg.LinAlgError",
            "raises: AlgError",
            "LinAlgError",
        ),
    ],
)
def test_the_right_expectation_passes_and_the_wrong_one_fails(probe, body, right, wrong, words):
    assert verdict(probe, f"{body}\nexpect: {{{right}}}").kind == "pass"
    failed = verdict(probe, f"{body}\nexpect: {{{wrong}}}")
    assert failed.kind == "fail"
    assert words in failed.reason


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (ONES, "unspecified"),
        (f"{ABORTS}\nexpect: {{crashes: true, bug: b}}", "known-bug"),
        (f"{ONES}\nexpect: {{crashes: true, bug: b}}", "fail"),
        (f"{ONES}\nexpect: {{crashes: true, bug: b, flaky: true}}", "known-bug"),
        (f"{VIEW}\nexpect: {{crashes: true, bug: b, flaky: true}}", "fail"),
        (f"setup{ABORTS[4:]}\ncode: '1'\nexpect: {{crashes: true}}", "fail"),
        (f"{ONES}\ndevices: cuda\nexpect: {{succeeds: true}}", "skipped"),
        (f"{ONES}\nrequires: no_such_module\nexpect: {{succeeds: true}}", "error"),
    ],
)
def test_verdicts_other_than_pass(old_probe, text, kind):
    assert verdict(old_probe, text).kind == kind


@pytest.mark.parametrize("edit", ["code: torch.ones(3)", f"{ONES}\nsetup: pass", f"{ONES}\nenv: {{A: b}}"])
def test_an_observation_of_other_code_is_stale(old_probe, edit):
    row = judged(old_probe, ONES)
    case = case_file(f"{edit}\nexpect: {{succeeds: true}}").case
    stale = judge(case, case.variants[0], column(), row.observation)
    assert (stale.kind, stale.reason[:5]) == ("error", "stale")


@pytest.mark.parametrize(
    ("fix", "state"),
    [
        ("{code: x + 1, returns: 3}", "proven"),
        ("{code: x + 1}", "runs"),
        ("{code: x + 1, returns: 4}", "fails"),
        ("{code: leak}", "fails"),
        ("{text: Do otherwise.}", None),
    ],
)
def test_a_fix_runs_after_the_setup_in_its_own_process_and_never_changes_the_verdict(old_probe, fix, state):
    row = judged(old_probe, f"setup: x = 2\ncode: leak = x = 9\nexpect: {{succeeds: true}}\nfix: {fix}")
    assert (row.fix, row.verdict.kind) == (state, "pass")


def test_a_failure_points_at_the_rule_and_shows_the_build_and_both_sides(old_probe):
    text = "code: |\n  x = torch.ones(2)\n  x.view(3)\nexpect:\n- torch: '>=2'\n  raises: E\n- returns: 1"
    said = describe_failure(judged(old_probe, text))
    assert said.startswith("sample.yaml:7: fail: sample\n")
    for words in (
        "1.12.1+cpu on cpu",
        "expected:  returns 1",
        "raises RuntimeError: shape '[3]'",
        "sample.yaml:3",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("condition", "applies"),
    [
        ("build: cuda", True),
        ("build: [cpu, cu124]", True),
        ("build: cu121", False),
        ("source: conda-forge", False),
        ("source: PyPI", True),
        ("build: CUDA", True),
        ("processor: amd", True),
        ("processor: [Intel, AVX2]", False),
        ("gpu: H100", False),
    ],
)
def test_a_rule_can_name_the_build_and_the_machine(condition, applies):
    case = case_file(f"code: '1'\nexpect: [{{{condition}, returns: 1}}, {{returns: 2}}]").case
    where = column(build="cu124", processor="AMD EPYC (AVX-512)")
    assert case.rule_index(where.situation, case.variants[0]) == (0 if applies else 1)
