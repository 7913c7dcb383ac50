import json
import shutil

import pytest

from samples import ROOT

NOXFILE = "from torchmatrix.sessions import register\nregister()"


def test_sessions_come_from_the_one_definition(project):
    project.write("noxfile.py", NOXFILE)
    project.write(
        "pyproject.toml", '[tool.torchmatrix]\nbuilds = ["2.6+cpu"]\ntiers = {old = ["1.12..1.13"]}'
    )

    def listed(*arguments):
        return {
            one["session"] for one in json.loads(project("--list", "--json", *arguments, module="nox").stdout)
        }

    assert listed() == {"cases(2.6+cpu)", "report"}
    assert listed("-t", "old") == {"cases(1.12)", "cases(1.13)", "report"}
    assert listed("-s", "cases(1.13)") == {"cases(1.13)"}


@pytest.mark.parametrize("before", [True, False], ids=["defined before", "defined after"])
@pytest.mark.parametrize(
    ("definition", "own", "ours"),
    [
        ("@nox.session\ndef report(session): ...", "report", ["cases(2.6)", "torchmatrix_report"]),
        ("@nox.session(name='cases')\ndef mine(session): ...", "cases", ["torchmatrix_cases(2.6)", "report"]),
        ("@nox.session(name='mine')\ndef report(session): ...", "mine", ["cases(2.6)", "report"]),
    ],
)
def test_a_users_own_session_keeps_its_name_and_its_place(project, before, definition, own, ours):
    parts = [definition, NOXFILE] if before else [NOXFILE, definition]
    project.write("noxfile.py", "\n".join(["import nox", *parts]))
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["2.6"]')
    done = project("--list", "--json", module="nox")
    listed = [session["session"] for session in json.loads(done.stdout)]
    assert listed == ([own, *ours] if before else [*ours, own])
    assert "already been registered" not in done.stderr


def test_a_suite_gets_sessions_beside_a_users_own_and_spares_it_the_catalogue(project):
    project.write("noxfile.py", f"import nox\n{NOXFILE}\n@nox.session\ndef suite(session): ...")
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["2.6"]\n[tool.torchmatrix.suite]')
    listed = [one["session"] for one in json.loads(project("--list", "--json", module="nox").stdout)]
    assert listed == ["torchmatrix_suite(2.6)", "report", "suite"]


def test_a_users_own_session_gets_a_builds_interpreter(project, old_environment):
    project.write(
        "noxfile.py",
        """
        import nox
        from torchmatrix.sessions import environment

        @nox.session(python=False)
        def mine(session):
            with environment("1.12") as torch:
                code = "import torch; print(torch.__version__)"
                session.run(torch.python, "-c", code, env=torch.variables, external=True)
        """,
    )
    assert project(module="nox").stdout.startswith("1.12.1")


def test_2_10_is_never_taken_for_2_1(project):
    project.write("noxfile.py", NOXFILE)
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["2.1"]')
    done = project("-s", "cases(2.10)", "--", "--help", module="nox")
    assert done.returncode == 1
    assert "nox takes 2.10 for 2.1, as if they were numbers; add 2.10 to [tool.torchmatrix]" in done.stderr
    assert "torchmatrix run" not in done.stderr


def test_nox_ends_with_the_table_even_after_a_failure(project, old_environment):
    project.write("noxfile.py", NOXFILE)
    project.write("pyproject.toml", '[tool.torchmatrix]\nbuilds = ["1.12"]')
    project.case("a", "code: '1'\nexpect: {returns: 2}")
    done = project(module="nox")
    assert done.returncode == 1
    assert "Session report was successful" in done.stderr
    assert done.stdout.splitlines()[-1] == str(project.out / "index.html")


@pytest.mark.slow
def test_the_example_library_keeps_its_promises(project, old_environment, new_environment):
    shutil.copytree(ROOT / "examples/softcap", project.root, dirs_exist_ok=True)
    done = project("-t", "short", module="nox")
    assert done.returncode == 0, done.stdout + done.stderr
    rows = project.rows()
    assert [(row["verdict"], row["packages"]["softcap"]) for row in rows[:-1]] == [("pass", "0.1.0")] * 13
    assert (rows[-1]["kind"], rows[-1]["torch"], rows[-1]["verdict"]) == ("test", "2.16.0", "known-bug")
    assert "3 passed, 1 xfailed" in done.stdout
    assert [row["value"] for row in rows[:2]] == [[1.0, 1.0], [1.0, 0.0]]
