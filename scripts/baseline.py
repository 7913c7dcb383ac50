"""Measures the catalogue and publishes the columns in reports/baseline. Arguments go to `torchmatrix run`.

Without `--torch` or `--python` it takes the tier `baseline`, and measures the inventory and the sweep too.
`--inventory` and `--sweep` measure one of those alone.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from torchmatrix.cases.discovery import load_catalogue
from torchmatrix.config import load_project
from torchmatrix.environments import Store, expand_builds
from torchmatrix.inventory.survey import measure_inventory
from torchmatrix.inventory.table import load_inventory
from torchmatrix.model.column import Column
from torchmatrix.model.observation import SAVE, Cell
from torchmatrix.results.folder import Folder
from torchmatrix.results.formats import CELL
from torchmatrix.results.jsonl import to_line
from torchmatrix.results.load import load_baseline, load_results
from torchmatrix.results.measurements import Measurements, key_of, variant_of
from torchmatrix.results.table import Results, judge_all
from torchmatrix.running.target import Target, targets_for
from torchmatrix.shipped import BASELINE, CATALOGUE
from torchmatrix.sweep.findings import UNSTABLE
from torchmatrix.sweep.storage import write_sweep
from torchmatrix.sweep.sweeping import bench_of, sweep

WORK = BASELINE.with_name("refresh")
ROLLBACK = 2
FIRST_SWEPT = (1, 13)


def resume(baseline: Path, work: Path) -> None:
    """Start from what is published, so that adding a case runs only that case."""
    published, _ = Folder(baseline).read()
    published.keep_only({file.id for file in load_catalogue()})
    Folder(work).write(published)


def unloaded(results: Results) -> set[str]:
    """Return the cases with `save` of which a pair on the CPU lacks a current result, within `ROLLBACK`."""
    columns = [column for column in results.columns if column.device == "cpu" and not column.is_gap]
    minors = sorted({column.situation.torch[:2] for column in columns})
    rank = {column: minors.index(column.situation.torch[:2]) for column in columns}
    wanted = {(saver, loader) for saver in rank for loader in rank if rank[saver] <= rank[loader] + ROLLBACK}
    done: dict[tuple[str, str], set[tuple[Column, Column]]] = {}
    for row in results.rows:
        if row.variant.saver and row.verdict.kind != "error" and row.fix != "not-run":
            done.setdefault((row.file.id, row.variant.key), set()).add((row.variant.saver.column, row.column))
    return {
        file.id
        for file in load_catalogue()
        for variant in file.case.variants
        if file.case.save and not wanted <= done.get((file.id, variant.key), set())
    }


def _cases_to_run(builds: int) -> list[str]:
    """Leave out the cases with `save` that are whole. Their files are gone, so all would save again."""
    stored, _ = Folder(WORK).read()
    results = Results(judge_all(catalogue := load_catalogue(), stored))
    has_every_build = (
        sum(column.device == "cpu" and not column.is_gap for column in results.columns) >= builds
    )
    wanted = unloaded(results) if has_every_build else {file.id for file in catalogue}
    for cells in stored.cells.values():
        for key, cell in list(cells.items()):
            if cell.step == SAVE and cell.case in wanted and not cell.request:
                del cells[key]  # A published one, whose files are gone.
    Folder(WORK).write(stored)
    return [str(file.path) for file in catalogue if not file.case.save or file.id in wanted]


def publish(work: Path, baseline: Path) -> None:
    """Put each measured column in the place of the published one of its build, device and machine."""
    rows = load_results([work]).rows
    touched = {row.column for row in rows if row.cell.request}  # The others are as `resume` left them.
    results = Results([row for row in rows if row.column in touched])
    if left := [row for row in results.rows if row.verdict.kind == "error"]:
        sys.exit(f"{len(left)} cells did not run, so nothing is published; finish them with `-- --missing`")
    if any(str(column.platform).startswith("wine") for column in touched):
        sys.exit("what torch does under Wine is not what it does on Windows, so nothing is published")
    if replayed := [row for row in results.rows if row.cell.isolation == "replay"]:
        sys.exit(f"{len(replayed)} cells came from the warm replay; run them again with `-- --missing`")
    private = _of_this_machine()
    # Dated by the day, so that the runs of one refresh share the header's date.
    cells = [
        (column, replace(cell, request="", kept_at="", savers=(), measured_at=cell.measured_at[:10]))
        for column, cell in _cells_of(results, Folder(work).read()[0])
    ]
    for column, cell in cells:
        if match := private.search(to_line(CELL, cell).decode()):
            sys.exit(f"{cell.case} on {column.label} shows {match[0]!r}, of this machine; change the case")
    earlier, _ = Folder(baseline).read()
    kept = {
        old: cells for old, cells in earlier.cells.items() if not any(_replaces(new, old) for new in touched)
    }
    published = Measurements(kept, earlier.shards)
    for column, cell in cells:
        published.add(replace(column, interpreter=None), [cell])
    Folder(baseline).write(published)
    print(f"Published {len(results.columns)} columns in {baseline}")


def _cells_of(results: Results, stored: Measurements) -> list[tuple[Column, Cell]]:
    """Return the cells that the rows rest on. The saved files themselves are never published."""
    cells = {(row.column, key_of(row.cell)): row.cell for row in results.rows}
    variants = {(row.column, variant_of(row.cell)) for row in results.rows if row.file.case.save}
    for column, cell in stored:
        if (column, variant_of(cell)) in variants and not cell.is_load:
            cells[column, key_of(cell)] = cell
    return [(column, cell) for (column, _), cell in cells.items()]


def _replaces(new: Column, old: Column) -> bool:
    keys = ("torch", "build", "device", "platform", "gpu")
    is_alike = all(getattr(new, key) == getattr(old, key) for key in keys)
    # Someone's own interpreter says nothing of the store's build of that version.
    is_same_kind = (new.source == "local") == (old.source == "local")
    return is_alike and is_same_kind and old.processor in (None, new.processor)


def publish_sweep(baseline: Path) -> None:
    """Sweep the published releases from 1.13 on, all in PyPI's wheels, so that the release alone differs."""
    columns = sorted(Folder(baseline).read()[0].cells, key=lambda column: column.order)
    releases = (
        each.torch for each in columns if each.situation.torch >= FIRST_SWEPT and not each.is_prerelease
    )
    store = Store()
    found = sweep(
        [partial(bench_of, Target(each, source="pypi"), "cpu", store) for each in dict.fromkeys(releases)]
    )
    found = replace(found, findings=tuple(each for each in found.findings if UNSTABLE not in each.shown))
    if match := _of_this_machine().search(json.dumps([vars(each) for each in found.findings])):
        sys.exit(f"the sweep shows {match[0]!r}, of this machine; mend the call in its tables")
    print(f"Wrote {write_sweep(found, baseline)}")


def _of_this_machine() -> re.Pattern[str]:
    """Match, in JSON, this machine's folders, and its name unless that could be an ordinary word."""
    # torch's own messages name the folders of the machines that built it, some of them below /tmp.
    places = [f"{Path.home()}{os.sep}", f"{tempfile.gettempdir()}{os.sep}tm-", f"{CATALOGUE.parent}{os.sep}"]
    places = [json.dumps(place, ensure_ascii=False)[1:-1] for place in places]
    name = socket.gethostname()
    host = "(?!)" if name.isalpha() else rf"\b{re.escape(name)}\b"
    return re.compile("|".join([*(rf"(?<![\w>]){re.escape(place)}" for place in places), host]))


def main(arguments: list[str]) -> int:
    if any(word.startswith(("-k", "--shard", "--out")) for word in arguments):
        sys.exit("a published column holds the whole catalogue; to run only new cases, use `-- --missing`")
    project = load_project()
    if arguments == ["--inventory"]:
        print(f"Wrote {measure_inventory(targets_for(project, project.tiers['baseline']), BASELINE)}")
        return 0
    if arguments == ["--sweep"]:
        publish_sweep(BASELINE)
        return 0
    if "--missing" not in arguments:
        shutil.rmtree(WORK, ignore_errors=True)
    elif not WORK.exists():
        resume(BASELINE, WORK)
    is_whole = not any(word.startswith(("--torch", "--python")) for word in arguments)
    builds = ["--torch", ",".join(project.tiers["baseline"])] if is_whole else []
    cases = [str(CATALOGUE)]
    if "--missing" in arguments:
        cases = _cases_to_run(len(expand_builds(project.tiers["baseline"])) if is_whole else sys.maxsize)
    run = [sys.executable, "-m", "torchmatrix", "run", *cases, f"--out={WORK}", "--no-replay"]
    code = subprocess.call([*run, f"--rollback={ROLLBACK}", *builds, *arguments])
    if code in (0, 1):  # What contradicts a case is still what torch did.
        publish(WORK, BASELINE)
        shutil.rmtree(WORK)
        if is_whole and ("--missing" not in arguments or _inventory_lacks_a_release()):
            measure_inventory(targets_for(project, project.tiers["baseline"]), BASELINE)
            publish_sweep(BASELINE)
    return code


def _inventory_lacks_a_release() -> bool:
    surveyed = {release.torch for release in load_inventory().releases}
    return any(column.torch not in surveyed for column in load_baseline().columns)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
