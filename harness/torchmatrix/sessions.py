"""nox sessions from `[tool.torchmatrix]`, for our noxfile or a user's."""

import ast
import atexit
import re
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import nox
import nox.registry

from torchmatrix.config import Project, load_project
from torchmatrix.environments import expand_builds
from torchmatrix.errors import TorchmatrixError

__all__ = ["register"]


def register() -> None:
    """Make `cases(BUILD)` for each build of the project, tagged with its tiers, and `report`.

    Those of `builds` run by default. What follows `--` on nox's command line goes to `torchmatrix run`.
    Where the noxfile has its own `cases` or `report`, ours is `torchmatrix_cases` or `torchmatrix_report`.
    """
    try:
        project = load_project()
    except TorchmatrixError as error:
        print(error, file=sys.stderr)
        raise SystemExit(error.exit_code) from None
    taken = {*nox.registry.get(), *_sessions_defined_in(sys._getframe(1).f_code.co_filename)}
    cases_name, report_name = (
        f"torchmatrix_{name}" if name in taken else name for name in ("cases", "report")
    )
    defaults = _names(project.builds)
    tiers = {tier: _names(builds) for tier, builds in project.tiers.items()}

    known = list(dict.fromkeys(build for builds in (defaults, *tiers.values()) for build in builds))

    def tags(build: str) -> list[str]:
        return [tier for tier, builds in tiers.items() if build in builds]

    @nox.session(name=cases_name, python=False)
    @nox.parametrize("build", [nox.param(build, id=build, tags=tags(build)) for build in defaults])
    def cases(session: nox.Session, build: str) -> None:
        """Run the cases on one torch build."""
        _cases_on(cases_name, build, known)(session)

    for build in known[len(defaults) :]:
        named = nox.session(name=f"{cases_name}({build})", python=False, default=False, tags=tags(build))
        named(_cases_on(cases_name, build, known))

    @nox.session(name=report_name, python=False, tags=list(tiers))
    def report(session: nox.Session) -> None:
        """Write the table of all that has been run."""
        folder = _results_folder(project, session.posargs)
        page = folder / "index.html"
        _torchmatrix(session, "report", str(folder), "-o", str(page))
        atexit.register(print, page)  # After nox's own summary.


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


def _cases_on(name: str, build: str, known: list[str]) -> Callable[[nox.Session], None]:
    def cases(session: nox.Session) -> None:
        """Run the cases on one torch build."""
        if other := _mistaken_for(name, build, sys.argv):
            remedy = f"nox takes {other} for {build}, as if they were numbers"
            if other in known:
                session.skip(remedy)
            session.error(f"{remedy}; add {other} to [tool.torchmatrix]")
        _torchmatrix(session, "run", "--torch", build, *session.posargs)

    return cases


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
