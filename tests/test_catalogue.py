"""The catalogue against its baseline, and the baseline against real torch."""

import lzma
import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from baseline import publish, unloaded
from fidelity import differences

from samples import ROOT, case_file, column
from torchmatrix.cases.checks import catalogue_problems, unnamed_devices
from torchmatrix.cases.discovery import load_catalogue
from torchmatrix.environments import expand_builds
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.results.compare import compare
from torchmatrix.results.failure import describe_failure
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Plan, now
from torchmatrix.results.load import load_baseline, load_results
from torchmatrix.results.table import Results, Row
from torchmatrix.running.measure import measure
from torchmatrix.shipped import BASELINE


@pytest.fixture(scope="module")
def baseline():
    return load_baseline()


def test_every_observation_is_current_and_none_contradicts_its_case(baseline):
    wrong = [row for row in baseline.rows if row.verdict.kind in ("fail", "error") or row.fix == "not-run"]
    assert not wrong, "\n".join([*map(describe_failure, wrong[:10]), "Run: nox -s baseline -- --missing"])


def test_a_column_on_the_cpu_has_every_case_and_none_rests_on_the_replay(baseline):
    variants = sum(len(file.case.variants) for file in load_catalogue())
    present = {(row.column, row.file, row.variant.key) for row in baseline.rows if row.column.device == "cpu"}
    assert set(Counter(column for column, *_ in present).values()) == {variants}
    assert unloaded(baseline) == set()
    assert "replay" not in {row.cell.isolation for row in baseline.rows}


def test_every_minor_is_measured(baseline):
    minors = {one.torch.rpartition(".")[0] for one in baseline.columns}
    assert minors == {str(build) for build in expand_builds(["all"], offline=True)}


def test_every_case_is_documented_and_shows_something(baseline):
    assert [
        (file.id, *catalogue_problems(file)) for file in baseline.cases if any(catalogue_problems(file))
    ] == []
    assert len({file.title for file in baseline.cases}) == len(baseline.cases)
    shown = {row.file for row in baseline.rows if row.rule and not row.rule.unavailable}
    assert [file.id for file in baseline.cases if file not in shown] == []


def test_every_fix_works_somewhere_and_that_of_a_common_error_is_proven(baseline):
    working = {row.file for row in baseline.rows if row.fix in ("proven", "runs")}
    assert {row.file.id for row in baseline.rows if row.fix and row.file not in working} == set()
    proven = {row.file for row in baseline.rows if row.fix == "proven"}
    assert [
        file.id for file in baseline.cases if "common-error" in file.case.tags and file not in proven
    ] == []


def test_each_checkpoint_that_fails_or_resumes_differently_has_a_proven_fix(baseline):
    loaded = [row for row in baseline.rows if row.variant.saver and row.observation.phase == "code"]
    failed = [row for row in loaded if row.observation.outcome and row.observation.value is not True]
    assert len({row.file for row in loaded}) >= 25
    assert {row.state for row in failed} >= {"works", "raises", "crashes"}
    assert {row.name for row in failed if row.fix != "proven"} == set()


@pytest.mark.parametrize(
    ("name", "loader", "error"),
    [
        ("onecycle-state[saved_by=2.1.2]", "2.16.0", "GLOBAL getattr"),
        ("onecycle-state[saved_by=2.1.2]", "1.13.1", "missing 1 required positional argument"),
        ("cyclic-state[trusted=true,saved_by=1.12.1+cpu]", "2.16.0", "_scale_fn_custom"),
        ("distributed-checkpoint[saved_by=2.15.0]", "2.14.1", "too many values to unpack"),
        ("distributed-checkpoint[saved_by=2.14.1]", "2.15.0", None),
    ],
)
def test_the_baseline_knows_these_checkpoints(baseline, name, loader, error):
    [row] = [row for row in baseline.rows if row.column.torch == loader and row.name == f"checkpoints/{name}"]
    assert error in row.observation.message if error else row.observation.value is True


def test_the_baseline_is_small_and_names_no_machine():
    openers = {path: lzma.open if path.suffix == ".xz" else open for path in BASELINE.iterdir()}
    files = []
    for path, opener in openers.items():
        with opener(path, "rt", encoding="utf-8") as file:
            files.append(file.read())
    assert sum(path.stat().st_size for path in openers) < 15_000_000
    assert not any(
        re.search(rf"{re.escape(str(ROOT))}/|/tm-\w+/|/\.cache/torchmatrix", text) for text in files
    )


def test_the_core_cases_do_here_what_the_baseline_says(probe, baseline):
    here = probe.column()
    rows = [row for row in baseline.rows if "core" in row.file.case.tags and row.column.torch == here.torch]
    assert len(rows) >= 37
    for row in rows:
        again = Row.judged(
            row.file, row.variant, here, measure(probe, row.file, row.variant, here, replay=True)
        )
        assert (again.verdict.kind, again.fix) == (row.verdict.kind, row.fix), describe_failure(again)
        if not row.rule.flaky and here.build == row.column.build:
            assert compare(row.behaviour, again.behaviour).is_alike, row.name


def test_only_a_whole_run_with_no_path_of_the_machine_is_published(project, old_environment):
    project.case("a", "code: __file__")
    project("run", "--torch=1.12")
    with pytest.raises(SystemExit, match="of this machine"):
        publish(project.out, project.root / "baseline")
    project.case("a", "code: '1'")
    with pytest.raises(SystemExit, match="did not run"):
        publish(project.out, project.root / "baseline")
    project("run", "--torch=1.12")
    publish(project.out, project.root / "baseline")
    [row] = load_results([project.root / "baseline"], load_results([project.out]).cases).rows
    assert (row.observation.value, row.cell.request) == (1, "")


def test_the_fidelity_check_can_fail():
    file = case_file("code: x")
    [variant] = file.case.variants
    seen = Observation("returns", value=1, fingerprint=file.case.fingerprint(variant))

    def results(**change):
        return Results([Row.judged(file, variant, column(), Cell(file.id, replace(seen, **change)))])

    others = [results(), results(value=2), results(stdout="a"), results(outcome=None), Results([])]
    assert [len(list(differences(results(), other))) for other in others] == [0, 1, 1, 1, 1]


def test_a_second_machine_is_published_beside_the_first(tmp_path):
    file = case_file("code: '1'")
    seen = Observation("returns", value=1, fingerprint=file.case.fingerprint(file.case.variants[0]))
    for number, gpu in enumerate(["T4", "H100", "T4"]):
        plan = Plan(["2.6"], ["cpu"], [(file.id, {})], now())
        with Folder(tmp_path / str(number)).run(plan, [file]) as journal:
            journal.record("2.6", column(gpu=gpu, packages={"pip": str(number)}), Cell(file.id, seen))
        publish(tmp_path / str(number), tmp_path / "baseline")
    published = Folder(tmp_path / "baseline").read()[0].cells
    assert sorted((each.gpu, each.packages["pip"]) for each in published) == [("H100", "1"), ("T4", "2")]


def test_a_contributed_column_leaves_every_other_file_alone_and_wine_is_refused(tmp_path):
    file = case_file("code: device")
    seen = Observation("returns", value=1, fingerprint=file.case.fingerprint(file.case.variants[0]))

    def contribute(name, *columns):
        request = str(Path.home() / "venv" / "python")
        plan = Plan([request], [each.device for each in columns], [(file.id, {})], now())
        with Folder(tmp_path / name).run(plan, [file]) as journal:
            for each in columns:
                journal.record(request, each, Cell(file.id, seen))
        publish(tmp_path / name, tmp_path / "baseline")
        return {path.name: path.read_bytes() for path in (tmp_path / "baseline").glob("2.6*")}

    before = contribute("store", column(build="cu124"))
    own = {"build": "cu124", "source": "local", "interpreter": "~/python", "processor": "A CPU"}
    after = contribute("own", column(**own), column(device="cuda", gpu="A GPU", **own))
    assert (len(after), before.items() <= after.items()) == (3, True)
    with pytest.raises(SystemExit, match="Wine"):
        contribute("wine", column(platform="wine-x86_64"))


def test_a_case_that_reads_the_device_names_its_devices_and_none_has_float64_on_mps():
    files = load_catalogue()
    assert [file.id for file in files if any(unnamed_devices(file))] == []
    assert any(unnamed_devices(case_file("code: device")))
    on_mps = [file for file in files if file.case.runs_on("mps")]
    assert [file.id for file in on_mps if re.search(r"float64|\.double\(", file.text)] == []


def test_the_cases_that_are_for_meta_hold_there(probe):
    here = probe.column("meta")
    files = [file for file in load_catalogue() if file.case.runs_on("meta", here.torch)]
    for file in random.Random(0).sample(files, 4):
        variant = file.case.variants[0]
        row = Row.judged(file, variant, here, measure(probe, file, variant, here, replay=True))
        assert row.verdict.kind == "pass", describe_failure(row)
