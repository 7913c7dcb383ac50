"""How large and how quick the reports are: `python benchmarks/reports.py` prints Markdown tables.

The page is measured on the baseline (or on the folders named), and on its cases repeated ten times. The
formats are measured on those cases repeated up to 100,000 rows. Needs Chromium, on PATH or in CHROMIUM.
"""

import argparse
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from torchmatrix.cases.load import parse_case
from torchmatrix.model.case import CaseFile
from torchmatrix.report import ReportFormat
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Plan, now
from torchmatrix.results.load import load_baseline, load_results
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.table import Results

ROWS = 100_000
TRACEBACK = """Traceback (most recent call last):
  File "train.py", line 7, in <module>
    optimizer = torch.optim.Adam([weight])
ValueError: can't optimize a non-leaf Tensor"""
ACTIONS = [
    *(("q", text) for text in ("g", "grad", "torch.optim", TRACEBACK)),
    *(("area", "autograd"), ("verdict", "known-bug")),
]

# Both clocks stop once the frame that shows the result has been drawn.
AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
USABLE = f"""window.usable = new Promise((done) => addEventListener("DOMContentLoaded", done))
    .then(() => {AFTER_PAINT}).then(() => performance.now())"""
FILTER = f"""async ([name, value]) => {{
    const field = document.querySelector("#controls").elements[name];
    field.focus();
    await {AFTER_PAINT};
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("input", {{ bubbles: true }}));
    await {AFTER_PAINT};
    return performance.now() - start;
}}"""

# In a process of its own, since a child's peak memory starts from that of the process which forks it.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def repeated(results: Results, rows: int, path: Path) -> Path:
    """Write a results folder of that many rows. Each copy of a case has its own id and text."""
    files: dict[str, CaseFile] = {}
    measurements = Measurements()
    copies = ((copy, row) for copy in itertools.count() for row in results.rows)
    for copy, row in itertools.islice(copies, rows):
        case_id = f"{row.file.id}-{copy}"
        if case_id not in files:
            files[case_id] = parse_case(f"{row.file.text}# {copy}\n", path / f"{case_id}.yaml", case_id)
        measurements.add(row.column, [replace(row.cell, case=case_id)])
    folder = Folder(path)
    with folder.run(Plan([], [], [], now()), list(files.values())):
        pass
    folder.write(measurements)
    return path


def run_report(*arguments: str | Path) -> tuple[float, float, float]:
    """Return the seconds, the CPU seconds and the peak bytes of the whole command."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "torchmatrix", "report", *arguments]
    start = time.perf_counter()
    cpu, peak = map(float, subprocess.check_output(command).split())
    return time.perf_counter() - start, cpu, peak


def format_lines(folder: Path, rows: int, output: Path, repeats: int) -> Iterator[str]:
    yield f"| format, {rows:,} rows | seconds | CPU seconds | peak memory | size |"
    yield "|---|---|---|---|---|"
    for name in ReportFormat:
        runs = [run_report(folder, "--format", name, "-o", output) for _ in range(repeats)]
        wall, cpu, peak = map(statistics.median, zip(*runs, strict=True))
        size = output.stat().st_size
        yield f"| {name} | {wall:.1f} | {cpu:.1f} | {peak / 1e6:.0f} MB | {size / 1e6:.1f} MB |"


def visit(browser: Browser, path: Path) -> tuple[float, float, float]:
    """Time the page in milliseconds: until it is usable, its median filter and its slowest."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(USABLE)
    page.goto(path.as_uri())
    usable = page.evaluate("() => window.usable")
    filters = [page.evaluate(FILTER, [name, text]) for name, value in ACTIONS for text in (value, "")]
    page.close()
    return usable, statistics.median(filters), max(filters)


def page_lines(pages: dict[str, Path], repeats: int) -> Iterator[str]:
    yield "| page | size | usable after | median filter | slowest filter |"
    yield "|---|---|---|---|---|"
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=found) as browser:
        for name, path in pages.items():
            visits = [visit(browser, path) for _ in range(repeats)]
            times = " | ".join(f"{statistics.median(each):.0f} ms" for each in zip(*visits, strict=True))
            yield f"| {name} | {path.stat().st_size / 1e6:.1f} MB | {times} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="results to use in place of the baseline")
    parser.add_argument("--repeats", type=int, default=3, help="each figure is the median of this many")
    parser.add_argument("--only", choices=["page", "formats"])
    options = parser.parse_args()
    results = load_results(options.folders) if options.folders else load_baseline()
    # A pair's row rests on other cells than its own, so it can't be repeated alone.
    results = Results([row for row in results.rows if not row.file.case.save])
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if options.only != "formats":
            once, tenfold = scratch / "once.html", scratch / "tenfold.html"
            run_report(repeated(results, len(results.rows), scratch / "once"), "-o", once)
            run_report(repeated(results, 10 * len(results.rows), scratch / "tenfold"), "-o", tenfold)
            size = f"{len(results.cases)} cases by {len(results.columns)} columns"
            print(*page_lines({size: once, "ten times the cases": tenfold}, options.repeats), "", sep="\n")
        if options.only != "page":
            folder = repeated(results, ROWS, scratch / "rows")
            print(*format_lines(folder, ROWS, scratch / "report", options.repeats), sep="\n")


if __name__ == "__main__":
    main()
