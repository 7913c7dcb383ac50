"""Cases with `save`, on real torch: every pair, and no file that is stale, missing or half written."""

import json
import math

import pytest

import torchmatrix
from samples import case_file, wait_until
from torchmatrix.running.options import Options
from torchmatrix.running.plan import plan_of
from torchmatrix.running.target import Target

ONE_CYCLE = """
    setup: |
      optimizer = torch.optim.AdamW([torch.ones(1, requires_grad=True)])
      schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.05, total_steps=20)
    save: torch.save(schedule.state_dict(), "state.pt")
    code: schedule.load_state_dict(torch.load("state.pt"))
    fix:
      code: schedule.load_state_dict(torch.load("state.pt", weights_only=False))
      returns: null
      only_if_needed: true
    expect:
      - {saved_by: "<=2.1", torch: ">=2.6", raises: UnpicklingError}
      - succeeds: true
"""
# It returns the release whose file it was given.
WHOSE = """
    save: open("who", "w").write(torch.__version__[:4]{more})
    code: open("who").read()
"""
OLD, NEXT, NEW = "1.12.1", "1.13.1", "2.16.0"


def pairs(project, *folders, case="a", key="value"):
    return {
        (row["saved_by"], row["torch"]): row[key] for row in project.rows(*folders) if row["case"] == case
    }


def whose(*releases):
    return {(saver, loader): saver[:4] for saver in releases for loader in releases}


def loads_in(done):
    return [line for line in done.stderr.splitlines() if "[saved_by=" in line and " on cpu: " in line]


def test_an_old_and_a_new_release_load_each_others_files(project, old_environment, new_environment):
    project.case("cycle", ONE_CYCLE)
    project.case("a", WHOSE.format(more=""))
    project.case("late", "save: torch.save(torch.newaxis, 'x')\ncode: torch.load('x')")
    project.case("plain", "code: '1'")
    done = project("run", "--torch=1.12,2.16")

    assert done.returncode == 3
    assert "1.12.1 could not save: in save, raises AttributeError" in done.stdout
    assert "saved by \\ loaded by" in done.stdout
    assert pairs(project) == whose(OLD, NEW)
    assert pairs(project, case="plain") == {(None, OLD): 1, (None, NEW): 1}
    assert set(pairs(project, case="cycle", key="verdict").values()) == {"pass"}
    assert pairs(project, case="cycle", key="fix") == dict.fromkeys(whose(OLD, NEW)) | {(OLD, NEW): "proven"}
    assert pairs(project, case="late", key="outcome") == {
        (OLD, OLD): None,
        (OLD, NEW): None,
        (NEW, OLD): "returns",
        (NEW, NEW): "returns",
    }

    [change] = [each for each in torchmatrix.diff("1.12", "2.16", results=project.out).changes if each.case]
    assert (change.section, change.case, change.saved_by) == ("errors", "cycle", OLD)
    [change] = [each for each in torchmatrix.diff("2.16", "1.12", results=project.out).changes if each.case]
    assert (change.section, change.saved_by, change.new) == ("rollback", OLD, "returns null")
    message = pairs(project, case="cycle", key="message")[OLD, NEW]
    match = torchmatrix.explain(f"_pickle.UnpicklingError: {message}", results=project.out).matches[0]
    assert match.shown == match.fix.proven == ["2.16.0 on cpu, with files saved by 1.12.1 on cpu"]
    assert 'torch.save(schedule.state_dict(), "state.pt")' in match.reproduction

    assert project("record", "cases").returncode == 0
    assert project("report", "--check", "--format=text").returncode == 0
    assert pairs(project, case="late", key="verdict")[OLD, NEW] == "skipped"
    assert "saved_by" in (project.root / "cases/a.yaml").read_text()


def test_equal_files_are_stored_and_loaded_once_and_each_load_gets_its_own_copy(project, run):
    project.case(
        "a",
        """
        setup: |
          import os
          open("data", "w").write("the setup's")
        save: |
          os.makedirs("step/empty")
          for name in ("data", "step/copy"):
              open(name, "w").write("saved")
          os.symlink(os.path.abspath("step"), "latest")
        code: |
          seen = [open(name).read() for name in ("data", "latest/copy")], os.path.isdir("step/empty")
          open("data", "w").write("spoilt")
          seen
        fix: {code: open("data").read(), returns: saved}
        """,
    )
    done = run("--torch=1.13", "-v")
    assert list(pairs(project).values()) == [[["saved", "saved"], True]] * 4
    assert set(pairs(project, key="fix").values()) == {"proven"}
    assert len(loads_in(done)) == 4  # The code and the fix, on each build.
    assert [path.read_text() for path in (project.out / "saved").iterdir()] == ["saved"]
    assert loads_in(run("--torch=1.13", "-v", "--missing")) == []


def test_files_of_an_earlier_save_or_damaged_ones_are_never_loaded(project, run):
    project.case("a", WHOSE.format(more=""))
    assert run("--torch=1.13").returncode == 0
    project.case("a", WHOSE.format(more=" + '!'"))
    assert set(pairs(project).values()) == {None}

    assert run().returncode == 0
    assert pairs(project) == {(OLD, OLD): "1.12!", (OLD, NEXT): None, (NEXT, OLD): None, (NEXT, NEXT): None}
    assert all("stale" in reason for reason in list(pairs(project, key="reason").values())[1:])

    [damaged] = [path for path in (project.out / "saved").iterdir() if path.read_text() == "1.12!"]
    damaged.write_text("1.12?")
    assert project("run", "--torch=1.13").returncode == 3
    assert "is missing from the results folder, or damaged" in pairs(project, key="reason")[OLD, NEXT]

    assert run("--torch=1.13", "--missing").returncode == 0
    assert pairs(project) == {pair: f"{value}!" for pair, value in whose(OLD, NEXT).items()}
    assert sorted(path.read_text() for path in (project.out / "saved").iterdir()) == ["1.12!", "1.13!"]


@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_save_leaves_no_pair_that_looks_measured(project, run):
    gate, sign = project.root / "gate", project.root / "waiting"
    project.case(
        "a",
        f"""
        timeout: 600
        save: |
          import os, time
          with open("who", "w", buffering=1) as file:
              while os.path.exists({str(gate)!r}) and "1.13" in torch.__version__:
                  file.write("half\\n")
                  open({str(sign)!r}, "w").close()
                  time.sleep(0.05)
              file.write(torch.__version__[:4])
        code: open("who").read()
        """,
    )
    assert run("--torch=1.13").returncode == 0
    gate.touch()
    with project.start("run", "--torch=1.12,1.13") as process:
        wait_until(sign.exists)
        process.kill()
    rows = project.rows()
    assert {row["verdict"] for row in rows if row["torch"] in (OLD, None) or row["saved_by"] is None} == {
        "error"
    }
    gate.unlink()
    assert run("--torch=1.13", "--missing").returncode == 0
    assert pairs(project) == whose(OLD, NEXT)


@pytest.mark.parametrize(
    ("save", "reason"),
    [
        ("pass", "left no file"),
        ("open('x', 'w').truncate(10**11)", "raise TORCHMATRIX_SAVE_LIMIT"),
        ("import os; os.symlink(torch.__file__, 'x')", "leads out of its working folder"),
        ("import os; open('x', 'w').close(); os.abort()", "could not save: in save, crashes with SIGABRT"),
    ],
)
def test_a_build_that_could_not_save_says_why(project, run, save, reason):
    project.case("a", json.dumps({"save": save, "code": "1", "expect": {"returns": 1}}))
    assert run().returncode == 3
    [row] = project.rows()
    assert (row["saved_by"], row["verdict"], row["outcome"]) == (OLD, "error", None)
    assert reason in row["reason"]
    assert not (project.out / "saved").exists()


@pytest.mark.slow
def test_machines_that_save_apart_shards_and_a_remote_worker_give_every_pair(project, run):
    project.case("a", WHOSE.format(more=""))
    project.case("b", WHOSE.format(more=""))
    for build in ("1.12", "1.13"):
        assert project("run", f"--torch={build}", "--save-only", f"--out=saves/{build}").returncode == 0
    lent = ["--saved=saves/1.12", "--saved=saves/1.13"]
    done = run(*lent, "--out=one", "-v")
    assert (done.returncode, "the save of" in done.stderr) == (0, False)
    assert pairs(project, "one") == {(OLD, OLD): "1.12", (NEXT, OLD): "1.13"}
    assert project("run", "--torch=1.13", *lent, "--shard=1/2", "--out=two").returncode == 0
    assert project("run", "--torch=1.13", lent[0], "--shard=2/2", "--tx=popen", "--out=far").returncode == 0
    assert (
        pairs(project, "one", "two", "far")
        == pairs(project, "one", "two", "far", case="b")
        == whose(OLD, NEXT)
    )
    project.case("a", WHOSE.format(more=" + '!'"))
    done = run(lent[1], "--out=edited")
    assert (done.returncode, "changed since its files were saved" in done.stdout) == (3, True)


def test_files_cross_devices_and_plain_pytest_loads_a_builds_own(project, run, old_environment):
    project.case(
        "a",
        """
        save: open("where", "w").write(torch.ones(1, device=device).device.type)
        code: open("where").read()
        expect: [{saved_on: meta, returns: meta}, {returns: cpu}]
        """,
    )
    project.case("b", WHOSE.format(more=""))
    assert run("--device=cpu,meta").returncode == 0
    assert [(row["saved_on"], row["device"], row["verdict"]) for row in project.rows()] == [
        *((saver, loader, "pass") for saver in ("cpu", "meta") for loader in ("cpu", "meta")),
        ("cpu", "cpu", "unspecified"),
        (None, "meta", "skipped"),
    ]
    done = project("--torchmatrix", f"--torchmatrix-python={old_environment.python}", "-q", module="pytest")
    assert "1 passed, 1 skipped" in done.stdout


@pytest.mark.slow
def test_later_runs_load_what_is_there_and_files_that_are_saved_anew_void_their_loads(project, run):
    project.case(
        "a", "save: import uuid; open('x', 'w').write(device + uuid.uuid4().hex)\ncode: open('x').read()"
    )

    def verdicts():
        return {
            (row["saved_by"], row["saved_on"], row["torch"], row["device"]): row["verdict"]
            for row in project.rows()
        }

    assert (run("--device=meta").returncode, run("--torch=1.13").returncode) == (0, 0)
    before = verdicts()
    assert (before[OLD, "meta", OLD, "cpu"], before[OLD, "meta", NEXT, "cpu"]) == ("unspecified",) * 2
    assert (OLD, "cpu", OLD, "meta") not in before
    assert run().returncode == 0
    assert verdicts() == before | {(OLD, "cpu", NEXT, "cpu"): "error"}


def test_a_sweep_of_many_builds_loads_the_older_files_and_those_of_two_newer_minors():
    file = case_file(WHOSE.format(more=""))
    names = ["2.2", "1.12", "1.12+cuda", "1.13", "2.0", "2.1.0", "2.1", "nightly"]

    def savers(count, rollback=None):
        targets = [Target(name) for name in names[:count]]
        return plan_of({file: list(file.case.variants)}, targets, Options(rollback=rollback)).savers

    assert savers(8)["1.12"] == ["1.12", "1.12+cuda", "1.13", "2.0"]
    assert savers(8)["1.13"] == ["1.12", "1.12+cuda", "1.13", "2.0", "2.1.0", "2.1"]
    assert savers(8, 0)["2.2"] == [*names[1:-1], "2.2"]
    assert savers(8, math.inf)["1.12"] == names
    assert savers(6)["1.12"] == names[:6]


@pytest.mark.slow
def test_nox_sessions_measure_rollbacks_too(project, old_environment):
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["1.12", "1.13"]')
    project.write("noxfile.py", "from torchmatrix.sessions import register\nregister()")
    project.case("a", WHOSE.format(more=""))
    assert project(module="nox").returncode == 0
    assert pairs(project) == whose(OLD, NEXT)
