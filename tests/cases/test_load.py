import codecs
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import case_file, column
from torchmatrix.cases.load import load_case
from torchmatrix.cases.problems import InvalidCaseError
from torchmatrix.errors import UsageError

CLEAN = """\
title: Café
apis: [torch.ones]
code: |
  x = "é"
  1e-5
expect:
  - torch: "2.10"
    returns: 0.00001
"""
BOMB = "code: x\nparams:\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12)
)
MERGE_BOMB = "code: x\nenv:\n  <<:\n  - &m0 {}\n" + "".join(
    f"  - &m{n + 1} {{<<: [{', '.join([f'*m{n}'] * 10)}]}}\n" for n in range(12)
)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
        f"---\n{CLEAN}---\n".encode(),
        CLEAN.replace('"2.10"', "2.10").encode(),
        CLEAN.replace("0.00001", "1e-5").encode(),
        CLEAN.replace("[torch.ones]", "torch.ones").encode(),
        CLEAN.replace("  - torch", "    torch").encode(),
        CLEAN.replace('- torch: "2.10"', "- <<: &ten {torch: 2.10}").encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_case(tmp_path, data):
    (path := tmp_path / "a file.yml").write_bytes(data)
    case = load_case(path, "a file").case
    assert case.model_dump() == case_file(CLEAN).case.model_dump()
    assert (case.title, case.expect[0].torch, case.expect[0].returns) == ("Café", "2.10", 1e-5)


def test_scalars_follow_yaml_1_2_and_text_stays_as_typed():
    case = case_file("""
        title: 404
        env: {A: 1, timeout: true}
        code: 1.50
        expect: {returns: [no, on, 010, 1_000, 1:30, 2001-01-01, "1", -.inf, ~, 0x1F]}
    """).case
    assert (case.title, case.env, case.code) == ("404", {"A": "1", "timeout": "true"}, "1.50")
    assert case.expect[0].returns == ["no", "on", 10, "1_000", "1:30", "2001-01-01", "1", -math.inf, None, 31]


@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers()
        | st.floats(allow_nan=False, allow_infinity=False)
        | st.text(st.characters(codec="ascii")),
        st.lists,
        max_leaves=6,
    )
)
def test_json_is_yaml(value):
    rule = case_file(f"code: x\nexpect:\n  returns: {json.dumps(value).replace(chr(127), '')}").case.expect[0]
    assert rule.outcome == "returns"
    assert json.dumps(rule.returns) == json.dumps(value).replace(chr(127), "")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("code: x\nexpcet: {returns: 1}", 2, "did you mean `expect`"),
        ("code: x\nexpect:\n  - torch: <2\n    returns: 1\n  - rases: E", 5, "did you mean `raises`"),
        ("code: x\nexpect:\n  returns: 1\n  warns:\n    categroy: W", 5, "did you mean `category`"),
        ("code: x\nreturns: 1", 2, "below `expect`"),
        ("code: x\ntitle: a\ncode: y", 3, "duplicate key `code`, first given on line 1"),
        ("code: x\nexpect:\n  raises: E\n  match: 'a('", 4, "put a backslash"),
        ("code: x\nexpect:\n  returns: 1\n  torch: '=>2'", 4, "not a version specifier"),
        ("title: a\ncode: |\n  x = 1\n  y = = 2\n", 4, "syntax error in `code`"),
        ("code: x\nfix:\n  code: |\n    return 1\n", 4, "syntax error in `fix.code`"),
        ("title: a", 1, "`code` is missing"),
        ("", 1, "empty"),
        ("- code: x", 1, "must be a mapping"),
        ("code: x\n---\ncode: y", 3, "one case in a file"),
        ("code: x\nexpect:\n\treturns: 1", 3, "tab"),
        ("title:\xa0a\ncode: x", 1, "no-break space"),
        ("code: x\nexpect:\n  -\xa0returns: 1", 3, "no-break space"),
        ("code: x\nexpect:\n  returns: [1,\xa02]", 3, "no-break space"),
        ("code: x\nexpect:\n  returns: 1\xa0", 3, "no-break space"),
        ("```yaml\ncode: x\n```", 1, "Markdown"),
        ("code: x\nexpect:\n", 2, "`expect` has no value"),
        ("code: x\nexpect:\n  torch:\n  returns: 1", 3, "`torch` has no value"),
        ("code: x\nexpect: []", 2, "empty list"),
        ('code: x\nexpect:\n  raises: E\n  match: "\\d"', 4, "single quotes"),
        ("code: x\ntitle: a: b", 2, "quote text"),
        ("code: x\nexpect:\n  torch: >=2.0\n  returns: 1", 3, "quote text"),
        ("code: x\ntitle: \x07", 2, "U+0007"),
        ("code: !!python/object/apply:os.getcwd []", 1, "tag"),
        ("code: x\nexpect: {returns: 1, raises: E}", 2, "keep exactly one"),
        ("code: x\nexpect: {torch: <2}", 2, "no outcome"),
        ("code: x\nexpect: {unavailable: E}", 2, "needs `match`"),
        ("code: x\nexpect: {returns: 1, match: a}", 2, "`match` goes with"),
        ("code: x\nexpect: {crashes: true, flaky: true}", 2, "needs `bug`"),
        ("code: x\nexpect: {crashes: false}", 2, "can only be true"),
        ("code: x\nexpect: {returns: {$type: Module}}", 2, "never satisfies"),
        ("code: x\nfresh: yes", 2, "true or false"),
        ("code: x\ndevices: gpu", 2, "not a device"),
        ("code: x\nparams: {device: [1]}", 2, "can't name a parameter"),
        ("code: x\nparams: {a: [1, 1]}", 2, "twice"),
        ("format: 2\ncode: x", 1, "upgrade"),
        ("code: x\nexpect:\n- returns: 1\n- returns: 2", 4, "can never apply"),
        ("code: x\nexpect:\n- {torch: <2, returns: 1}\n- {torch: 1.12, returns: 2}", 4, "rules above"),
        (
            "code: x\nexpect:\n- {torch: <=2.1, returns: 1}\n- {torch: '>2.1', returns: 2}\n- returns: 3",
            5,
            "rules above",
        ),
        ("code: x\nexpect:\n- {torch: '>2.1,<2.2', returns: 1}", 3, "exclude every release"),
        ("code: x\nexpect:\n- {device: cuda, returns: 1}", 3, "every device"),
        ("code: x\nparams: {a: [1]}\nexpect: {params: {a: 1.0}, returns: 1}", 3, "never has"),
        ("code: x\nexpect: {params: {a: 1}, returns: 1}", 2, "no `a`"),
        pytest.param("code: x\nparams: {a: " + "[" * 50_000, 2, "levels deep", id="nesting"),
        pytest.param("code: x\nparams: {a: &a [*a]}", 2, "no finished anchor", id="cycle"),
        pytest.param(BOMB, 3, "aliases expanded", id="aliases"),
        pytest.param(MERGE_BOMB, 4, "aliases expanded", id="merges"),
        pytest.param(
            "code: x\nparams:\n" + "".join(f"  p{n}: [1, 2]\n" for n in range(40)),
            2,
            "limit of 1,000",
            id="variants",
        ),
        pytest.param("code: x\n#" + "x" * 2**20, 1, "1 MiB", id="size"),
        pytest.param("code: " + "-" * 100_000 + "1", 1, "syntax error", id="deep-python"),
    ],
)
def test_an_invalid_case_names_the_file_the_line_and_the_remedy(tmp_path, text, line, words):
    (path := tmp_path / "bad.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InvalidCaseError) as caught:
        load_case(path, "bad")
    assert any(f"bad.yaml:{line}: " in said and words in said for said in str(caught.value).splitlines())


def test_another_encoding_is_refused_rather_than_guessed(tmp_path):
    (path := tmp_path / "old.yaml").write_bytes("code: x\ntitle: Café".encode("cp1252"))
    with pytest.raises(InvalidCaseError, match=r"old\.yaml:2: .*save the file as UTF-8"):
        load_case(path, "old")


@given(
    st.lists(
        st.sampled_from(
            [*CLEAN.splitlines(True), *"[]{}:-?&*!|>'\"%@,\t\n ", "<<: ", "fix: ", "params: ", "a", "1"]
        ),
        max_size=12,
    )
)
def test_any_text_is_a_case_or_a_located_error(pieces):
    try:
        said = "ok" if case_file("".join(pieces)).case.code.strip() else ""
    except InvalidCaseError as error:
        said = str(error)
    assert said == "ok" or said.startswith("sample.yaml:")


def test_every_combination_of_params_is_a_variant_with_its_own_label_and_fingerprint():
    case = case_file('code: x\nparams: {a: [1, "1", 1.0, true, "true"], b: [SGD, [2, 3]]}').case
    assert len({variant.label for variant in case.variants}) == 10
    assert len({case.fingerprint(variant) for variant in case.variants}) == 10
    assert case.variants[0].label == "[a=1,b=SGD]"


def test_the_first_rule_whose_conditions_all_hold_applies():
    case = case_file("""
        code: device
        params: {a: [1, 2]}
        expect:
          - {torch: <2, params: {a: 2}, returns: 0}
          - {device: [cuda, mps], returns: 1}
          - {platform: macos, returns: 2}
          - {numpy: <2, python: "3.9", returns: 3}
          - returns: 4
    """).case
    one, two = case.variants
    asked = [
        (column("1.13.1"), two),
        (column("1.13.1", device="cuda"), one),
        (column(platform="macos-arm64"), two),
        (column(numpy="1.26.4", python="3.9.1"), one),
        (column(numpy=None, python="3.9.1"), one),
    ]
    assert [case.rule_index(where.situation, variant) for where, variant in asked] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "devices"),
    [
        ("code: torch.ones(1).device  # device", ["cpu"]),
        ("code: torch.ones(1, device='cpu')", ["cpu"]),
        ("setup: x = torch.ones(1, device=device)\ncode: x", ["cpu", "cuda"]),
        ("devices: cuda\ncode: x", ["cuda"]),
    ],
)
def test_a_case_runs_on_other_devices_only_if_it_reads_or_names_them(text, devices):
    assert list(filter(case_file(text).case.runs_on, ["cpu", "cuda"])) == devices


def test_a_quoted_merge_key_is_a_key():
    case = case_file("code: x\nexpect: {returns: {'<<': 1, <<: {a: 2}}}").case
    assert case.expect[0].returns == {"a": 2, "<<": 1}


def test_a_rule_below_a_wider_one_on_the_build_can_never_apply():
    with pytest.raises(UsageError, match="can never apply"):
        case_file("code: x\nexpect: [{build: cuda, returns: 1}, {build: cu124, returns: 2}]")
