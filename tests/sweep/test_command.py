"""`torchmatrix sweep` on real torch."""

import json
import subprocess

import pytest

from samples import Project

APIS = "torch.clamp,torch.angle,F.elu,F.celu,Tensor.add_,F.softmin,torch.empty,legendre_polynomial_p"
REPLAY = """
import contextlib, io, json, sys, warnings
for code in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(record=True):
        try:
            exec(code, {})
        except Exception as error:
            print("raises", type(error).__name__)
    print(json.dumps(printed.getvalue().strip() or "returns"))
"""


@pytest.fixture(scope="module")
def swept(tmp_path_factory, old_environment, new_environment):
    project = Project(tmp_path_factory.mktemp("sweep"))
    project.write("cases/clamp-gradient.yaml", "code: '1'\n")
    sides = [f"--python={each.python}" for each in (old_environment, new_environment)]
    done = project("sweep", *sides, f"--api={APIS}", "--save=cases", "--known=known.jsonl", "--format=json")
    assert done.returncode == 0, done.stderr
    return project, sides, json.loads(done.stdout)


def test_it_finds_what_changed_and_its_code_shows_it(swept, old_environment, new_environment):
    project, _, answer = swept
    changes = answer["changes"]
    found = {(api.rpartition(".")[2], change["kind"]) for change in changes for api in change["apis"]}
    assert {("clamp", "gradient"), ("angle", "value"), ("elu", "gradient"), ("add_", "value")} <= found
    assert not {("empty", "value"), ("legendre_polynomial_p", "value"), ("softmin", "value")} & found
    assert {change["cause"] for change in changes} == {"release"}
    elu = next(each for each in changes if each["kind"] == "gradient" and "elu" in each["title"])
    assert sorted(elu["apis"]) == ["torch.nn.functional.celu", "torch.nn.functional.elu"]
    assert changes.index(elu) > next(at for at, each in enumerate(changes) if "torch.clamp" in each["apis"])

    silent_or_loud = [change for change in changes if change["kind"] not in ("warning", "crash")]
    codes = json.dumps([change["code"] for change in silent_or_loud])
    for side, environment in (("old", old_environment), ("new", new_environment)):
        printed = subprocess.check_output([environment.python, "-c", REPLAY], input=codes, text=True)
        expected = [change[side].partition(":")[0] for change in silent_or_loud]
        assert list(map(json.loads, printed.splitlines())) == expected

    assert [column["reached"] for column in answer["columns"]][1] == {"functions": 7, "Tensor methods": 1}
    assert answer["comparisons"][0]["compared"] > 1000
    assert answer["comparisons"][0]["not_compared"] > 0  # 1.12 has no legendre_polynomial_p.
    assert len((project.root / "known.jsonl").read_text().splitlines()) == len(changes)


def test_the_saved_cases_pass_and_replace_no_file(swept):
    project, sides, answer = swept
    saved = [change["saved"] for change in answer["changes"]]
    assert "cases/clamp-gradient-2.yaml" in saved
    assert len(set(filter(None, saved))) == len(saved)
    assert (project.root / "cases/clamp-gradient.yaml").read_text() == "code: '1'\n"
    assert project("run", *saved[:6], *sides).returncode == 0
    rows = project.rows()
    assert {row["verdict"] for row in rows} == {"pass"}
    assert len({str(row["value"]) for row in rows if row["case"].endswith("clamp-gradient-2")}) == 2


def test_a_release_against_itself_gives_nothing_and_the_reach_is_told(project, new_environment):
    apis = "empty_like,legendre_polynomial_p,linalg.svd,Tensor.data_ptr,F.dropout"
    done = project("sweep", "--python", new_environment.python, "--api", apis)
    assert done.returncode == 0, done.stderr
    assert " on cpu against itself: 0 changes in " in done.stdout
    assert "functions: 4 of 4 (100%)" in done.stdout


@pytest.mark.slow
def test_two_devices_differ_by_the_device_and_never_in_unread_numbers(project, new_environment):
    options = ["--device=cpu,meta", "--api=Tensor.item,torch.neg", "--format=json"]
    changes = json.loads(project("sweep", "--python", new_environment.python, *options).stdout)["changes"]
    assert {change["cause"] for change in changes} == {"device"}
    assert "value" not in {change["kind"] for change in changes}
    assert changes[0]["apis"] == ["torch.Tensor.item"]
    assert "torch.set_default_device('meta')  # or 'cpu'\n" in changes[0]["code"]


def test_an_unknown_name_is_refused_with_the_nearest(project, old_environment):
    done = project("sweep", "--python", old_environment.python, "--api", "clampp")
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean clamp?" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ([], "name what to compare"),
        (["--torch=2.6,2.16", "--save=file"], "--save file is a file"),
        (["--torch=2.6,2.16", "--known=file"], "file:2: this is not a change"),
        (["--torch=2.6,2.16", "--known=."], "name a file"),
        (["--torch=2.6,2.16", "--api="], "--api is empty"),
    ],
)
def test_bad_options_are_refused_before_anything_runs(project, arguments, error):
    project.write("file", "\nmy notes\n")
    done = project("sweep", *arguments)
    assert done.returncode == 2
    assert error in done.stderr
