"""nox sessions from `[tool.torchmatrix]`, for our noxfile or a user's."""

import ast
import atexit
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import nox
import nox.registry
import typer

from torchmatrix.cli import app
from torchmatrix.config import Project, load_project
from torchmatrix.environments import Store, expand_builds
from torchmatrix.errors import TorchmatrixError
from torchmatrix.files import SAVED_FOLDER, SUITE_FOLDER
from torchmatrix.model.build import Build, Environment

__all__ = ["environment", "register"]

_COMMANDS = {"cases": ["run"], "suite": ["test", "--confirm-failures"]}
_DESCRIPTIONS = {
    "cases": "Run the cases on one torch build.",
    "suite": "Run the project's tests on one torch build.",
}


def register() -> None:
    """Make `cases(BUILD)` and `suite(BUILD)` for each build, tagged with its tiers, and `report`.

    Those of `builds` run by default. What follows nox's `--` goes to `torchmatrix run` or `test`.
    Where the noxfile has a session of one of these names, ours has `torchmatrix_` before it.
    """
    try:
        project = load_project()
    except TorchmatrixError as error:
        print(error, file=sys.stderr)
        raise SystemExit(error.exit_code) from None
    taken = {*nox.registry.get(), *_sessions_defined_in(sys._getframe(1).f_code.co_filename)}
    names = {kind: f"torchmatrix_{kind}" if kind in taken else kind for kind in (*_COMMANDS, "report")}
    measured: list[str] = []
    if project.suite:
        _register_builds(project, "suite", names["suite"], [])
    if project.runs_cases:
        _register_builds(project, "cases", names["cases"], measured)

    @nox.session(name=names["report"], python=False, tags=list(project.tiers))
    def report(session: nox.Session) -> None:
        """Write the table of all that has been run."""
        folder = _results_folder(project, session.posargs)
        page = folder / "index.html"
        _torchmatrix(session, "report", str(folder), "-o", str(page))
        if (folder / SUITE_FOLDER).is_dir():  # No one build's session can tell what differs.
            _torchmatrix(session, "report", str(folder), "--format", "text")
        atexit.register(print, page)  # After nox's own summary.
        if len(measured) > 1 and (folder / SAVED_FOLDER).is_dir():
            _load_newer_files(session, measured)


@contextmanager
def environment(build: str, *requirements: str) -> Iterator[Environment]:
    """Supply a build for `session.run(it.python, ..., env=it.variables, external=True)`.

    `requirements` are as for `--with`. Raises `torchmatrix.errors.TorchmatrixError`.
    """
    with Store().acquire(Build.parse(build), requirements) as opened:
        yield opened


def _load_newer_files(session: nox.Session, builds: list[str]) -> None:
    """Measure the rollbacks: in its own session, a build could load only what those before it had saved."""
    from torchmatrix.results.pairs import MOST_BUILDS_FOR_ALL_PAIRS  # Listing the sessions does without it.

    command = ["run", "--missing", f"--torch={','.join(builds)}", *session.posargs]
    if len(builds) <= MOST_BUILDS_FOR_ALL_PAIRS:
        _torchmatrix(session, *command)
    else:  # Most have left the store by now.
        session.log(f"Rollbacks are not measured; for those, run: torchmatrix {shlex.join(command)}")


def _register_builds(project: Project, kind: str, name: str, ran: list[str]) -> None:
    defaults = _names(project.builds)
    tiers = {tier: _names(builds) for tier, builds in project.tiers.items()}
    known = list(dict.fromkeys(build for builds in (defaults, *tiers.values()) for build in builds))

    def tags(build: str) -> list[str]:
        return [tier for tier, builds in tiers.items() if build in builds]

    def run(session: nox.Session, build: str) -> None:
        if other := _mistaken_for(name, build, sys.argv):
            remedy = f"nox takes {other} for {build}, as if they were numbers"
            if other in known:
                session.skip(remedy)
            session.error(f"{remedy}; add {other} to [tool.torchmatrix]")
        ran.append(build)
        for_pytest = kind == "suite" and session.posargs and not _is_option_of_test(session.posargs[0])
        _torchmatrix(
            session, *_COMMANDS[kind], "--torch", build, *["--"] * bool(for_pytest), *session.posargs
        )

    def on(build: str) -> Callable[[nox.Session], None]:
        def run_one(session: nox.Session) -> None:
            run(session, build)

        run_one.__doc__ = run.__doc__
        return run_one

    run.__doc__ = _DESCRIPTIONS[kind]
    parameters = [nox.param(build, id=build, tags=tags(build)) for build in defaults]
    nox.session(name=name, python=False)(nox.parametrize("build", parameters)(run))
    for build in known[len(defaults) :]:
        nox.session(name=f"{name}({build})", python=False, default=False, tags=tags(build))(on(build))


def _sessions_defined_in(noxfile: str) -> set[str]:
    """Return the session names in a noxfile's source: nox knows only those above the call to `register`."""
    try:
        tree = ast.parse(Path(noxfile).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return set()
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            decorators = filter(_is_session, node.decorator_list)
            names |= {_name_argument(decorator) or node.name for decorator in decorators}
        elif isinstance(node, ast.Call) and _is_session(node):
            functions = [argument.id for argument in node.args if isinstance(argument, ast.Name)]
            names |= {name} if (name := _name_argument(node)) else set(functions)
    return names


def _is_session(node: ast.expr) -> bool:
    function = node.func if isinstance(node, ast.Call) else node
    return ast.unparse(function).rpartition(".")[2] == "session"


def _name_argument(node: ast.expr) -> str | None:
    keywords = node.keywords if isinstance(node, ast.Call) else []
    values = [keyword.value for keyword in keywords if keyword.arg == "name"]
    return next((str(value.value) for value in values if isinstance(value, ast.Constant)), None)


def _names(builds: tuple[str, ...]) -> list[str]:
    return [str(build) for build in expand_builds(builds, offline=True)]


def _is_option_of_test(word: str) -> bool:
    command = typer.main.get_group(app).commands["test"]
    return word.partition("=")[0] in {
        "--",
        *(name for parameter in command.params for name in parameter.opts),
    }


def _mistaken_for(name: str, build: str, arguments: list[str]) -> str | None:
    """Return the build that was really asked for: to nox, `cases(2.10)` also selects `cases(2.1)`."""
    named = re.findall(rf"\b{name}\((\d+\.\d+)\)", " ".join(arguments))
    if build in named or not re.fullmatch(r"\d+\.\d+", build):
        return None
    return next((other for other in named if float(other) == float(build)), None)


def _torchmatrix(session: nox.Session, *arguments: str) -> None:
    # The build's environment comes from the store, so the session needs none of its own.
    session.run(sys.executable, "-m", "torchmatrix", *arguments, external=True)


def _results_folder(project: Project, arguments: list[str]) -> Path:
    words = []
    for argument in arguments:
        words += argument.split("=", 1) if argument.startswith("--out=") else [argument]
    directories = [value for flag, value in pairwise(words) if flag == "--out"]
    return Path(directories[-1]).absolute() if directories else project.results
