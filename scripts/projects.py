"""Holds `test` against plain pytest, test by test, on three libraries that others wrote, and checks `floor`.

It also runs torchvision's compiled code beside builds from conda-forge and PyPI.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from torchmatrix.config import load_project
from torchmatrix.environments import Store, process_variables
from torchmatrix.results.load import load_results
from torchmatrix.running.target import Target
from torchmatrix.suite.definition import Suite
from torchmatrix.suite.environment import open_for

CLONES = Path(__file__).resolve().parents[1] / "reports" / "projects"
TORCHMATRIX = [sys.executable, "-m", "torchmatrix"]
NMS = """import torch, torchvision
assert torchvision.ops.nms(torch.tensor([[0, 0, 1, 1.0]] * 2), torch.ones(2), 0.5).numel() == 1"""


@dataclass(frozen=True)
class Library:
    repository: str
    commit: str
    builds: tuple[str, ...]
    arguments: tuple[str, ...]
    floor: tuple[str, bool]
    """The oldest release that it can use, and whether its requirement is true."""

    def clone(self, parent: Path) -> Path:
        """Return its folder, cloned if it is not there yet."""
        folder = parent / self.repository.partition("/")[2]
        if not folder.exists():
            subprocess.run(["git", "clone", f"https://github.com/{self.repository}", folder], check=True)
            subprocess.run(["git", "-C", folder, "switch", "--detach", self.commit], check=True)
        return folder.resolve()


_QUICK = ("TestNoIntegration", "TestGridConstructor", "TestMinMaxStep", "TestCallbacks")
LIBRARIES = {
    "pytorch_optimizer": Library(
        "kozistr/pytorch_optimizer",
        "7a076d2f8f09735e82f9ec1d2d389ec2526bbdbb",
        ("1.12", "2.1", "2.6", "2.16"),
        ("--no-cov",),
        ("2.0", False),
    ),
    "torchjd": Library(
        "TorchJD/torchjd",
        "46962c2be7788503c151007fa013f761a6238ef2",
        ("2.6", "2.16"),
        ("tests/unit",),
        ("2.2", True),
    ),
    "torchdiffeq": Library(
        "rtqichen/torchdiffeq",
        "657943acefa826ef04c025ebeb1ff5e9d60dc268",
        ("1.12", "2.6", "2.16"),
        ("tests/api_tests.py", *(f"tests/odeint_tests.py::{name}" for name in _QUICK)),
        ("1.13", False),
    ),
}


def plain_pytest(suite: Suite, build: str, scratch: Path) -> dict[str, str]:
    """Return each test's verdict by pytest's own JUnit report, with the same packages and variables."""
    report = scratch / f"{build}.xml"
    with open_for(suite, Target(build), Store()) as environment:
        command = [environment.python, "-m", "pytest", f"--junitxml={report}", *suite.settings.args]
        variables = process_variables(environment.variables)
        subprocess.run(
            command, cwd=suite.root, env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    verdicts = {}
    for case in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        kinds = {child.get("type") if child.tag == "skipped" else child.tag for child in case}
        known = {"failure": "fail", "error": "fail", "pytest.xfail": "known-bug", "pytest.skip": "skipped"}
        verdict = next((verdict for kind, verdict in known.items() if kind in kinds), "pass")
        verdicts[f"{case.get('classname')}.{case.get('name')}"] = verdict
    return verdicts


def _as_junit_names(node_id: str) -> str:
    path, bracket, parameters = node_id.partition("[")
    return path.replace(".py::", ".").replace("::", ".").replace("/", ".") + bracket + parameters


def problems_of(library: Library, folder: Path, scratch: Path) -> Iterator[str]:
    """Describe each way in which torchmatrix and plain pytest disagree."""
    out = scratch / "results"
    options = [f"--torch={','.join(library.builds)}", f"--out={out}", "--", *library.arguments]
    subprocess.run([*TORCHMATRIX, "test", *options], cwd=folder)
    results = load_results([out]).suite
    with chdir(folder):
        suite = Suite.of(load_project(), library.arguments)
    for build, column in zip(library.builds, results.columns, strict=True):
        rows = [row for row in results.rows if row.column == column and row.is_test]
        ours = {_as_junit_names(row.name): row.verdict.kind for row in rows if row.verdict.kind != "absent"}
        theirs = plain_pytest(suite, build, scratch)
        print(
            f"{folder.name} on {build}: {len(ours)} tests here, {len(theirs)} under plain pytest", flush=True
        )
        for name in sorted(name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name)):
            yield f"{folder.name} on {build}: {name} is {ours.get(name)} here, and {theirs.get(name)} there"
    floor = json.loads(
        subprocess.run([*TORCHMATRIX, "floor", "--format=json"], cwd=folder, capture_output=True).stdout
    )
    if (floor["oldest"], floor["holds"]) != library.floor:
        yield f"{folder.name}: floor gives {floor['oldest']} and {floor['holds']}, not {library.floor}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=list(LIBRARIES), default=list(LIBRARIES))
    parser.add_argument(
        "--clones", type=Path, default=CLONES, help="where the libraries are, or are cloned to"
    )
    options = parser.parse_args()
    problems: list[str] = []
    for library in map(LIBRARIES.__getitem__, options.only):
        with tempfile.TemporaryDirectory() as scratch:
            problems += problems_of(library, library.clone(options.clones), Path(scratch))
    for build in ("1.12", "2.6", "2.16"):
        if subprocess.call(
            [*TORCHMATRIX, "exec", f"--torch={build}", "--with=torchvision", "--", "python", "-c", NMS]
        ):
            problems.append(f"torchvision's nms does not run on {build}")
    print(*problems, f"{len(problems)} disagreements", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
