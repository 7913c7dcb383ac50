"""`python noxfile.py` takes nox's arguments, and first installs all that it needs into .venv."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent / "scripts"))
from bootstrap import development_python, run_nox

if __name__ == "__main__" or find_spec("torchmatrix") is None:
    run_nox(sys.argv[1:])

import nox

from torchmatrix.sessions import register

register()


def python(session: nox.Session, *arguments: str) -> None:
    session.run(development_python(), *arguments, external=True)


def tool(session: nox.Session, name: str) -> str:
    """The path of a program, which is installed if it is missing."""
    found = session.run(
        development_python(), "scripts/tools.py", name, silent=True, stderr=None, external=True
    )
    return str(found).strip()


@nox.session(python=False, default=False)
def tests(session: nox.Session) -> None:
    """Run the tests, on real torch 1.12 and 2.16. Arguments go to pytest."""
    tool(session, "chromium")
    python(
        session,
        "-m",
        "torchmatrix",
        "run",
        "--torch=1.12,1.12+cuda,2.16",
        "-k",
        "int-requires-grad-method",
        "--out=reports/tests",
    )
    python(session, "-m", "pytest", "-n", "auto", "--dist=worksteal", "--maxprocesses=4", *session.posargs)


@nox.session(python=False, default=False)
def lint(session: nox.Session) -> None:
    """Check the code, its types, the cases and the workflows."""
    python(session, "-m", "ruff", "check")
    python(session, "-m", "ruff", "format", "--check")
    python(session, "-m", "mypy")
    python(session, "-m", "torchmatrix", "lint")
    workflows = [
        str(path)
        for pattern in (".github", "examples/*/.github")
        for path in Path().glob(f"{pattern}/workflows/*")
    ]
    actionlint = Path(tool(session, "actionlint"))
    path = os.pathsep.join(
        [str(actionlint.parent), str(Path(development_python()).parent), os.environ["PATH"]]
    )
    session.run(str(actionlint), *workflows, env={"PATH": path}, external=True)
    session.run(str(Path(development_python()).with_name("zizmor")), "--offline", *workflows, external=True)


@nox.session(python=False, default=False)
def baseline(session: nox.Session) -> None:
    """Measure reports/baseline again. Arguments go to `torchmatrix run`."""
    python(session, "scripts/baseline.py", *session.posargs)


@nox.session(python=False, default=False)
def fidelity(session: nox.Session) -> None:
    """Compare forks with new interpreters, over the catalogue. Arguments go to `torchmatrix run`."""
    python(session, "scripts/fidelity.py", *session.posargs)


@nox.session(python=False, default=False)
def benchmark(session: nox.Session) -> None:
    """Time torchmatrix and its peers on the same work."""
    python(session, "benchmarks/isolation.py", *session.posargs)


@nox.session(python=False, default=False)
def benchmark_reports(session: nox.Session) -> None:
    """Time the reports and the page."""
    tool(session, "chromium")
    python(session, "benchmarks/reports.py", *session.posargs)


@nox.session(python=False, default=False)
def benchmark_first_run(session: nox.Session) -> None:
    """Time a run from an empty store, with and without installing in the background."""
    python(session, "benchmarks/first_run.py", *session.posargs)


@nox.session(python=False, default=False)
def screenshot(session: nox.Session) -> None:
    """Make the README's picture of the page."""
    tool(session, "chromium")
    python(session, "scripts/screenshot.py", *session.posargs)
