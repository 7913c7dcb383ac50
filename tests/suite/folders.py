"""Results of a suite that are made up, for what no real run gives on demand."""

from dataclasses import replace

from torchmatrix.files import SUITE_FOLDER
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.model.suite import Collection, PytestReport, in_shard
from torchmatrix.results.folder import Folder
from torchmatrix.results.suite_rows import plan_suite, selection_of


def passes(*warnings, **report):
    return Observation("returns", warnings=warnings, report=PytestReport("passed", **report))


def fails(message="no", exception="RuntimeError", **report):
    return Observation(
        "raises", exception=exception, message=message, report=PytestReport("failed", **report)
    )


def skips(reason="not here", **report):
    return Observation(reason=reason, report=PytestReport("skipped", **report))


def store(out, column, results, *, arguments=(), shard=(1, 1), code="first", ending=None):
    """Write one build's run. A test whose result is None was collected, and did not run."""
    request = str(column.torch)
    plan = plan_suite(arguments, [request], [column.device], shard)
    [run] = plan.blank_cells(request, "")
    tests = tuple(name for name, each in results.items() if not (each and each.report.is_collector))
    whole = ending or passes()
    whole = replace(whole, fingerprint=code, report=replace(whole.report, collection=Collection(tests)))
    cells = [
        Cell(name, replace(each, fingerprint=code, report=replace(each.report, selection=selection_of(run))))
        for name, each in results.items()
        if each and (each.report.is_collector or in_shard(name, shard))
    ]
    with Folder(out / SUITE_FOLDER).run(plan, []) as journal:
        journal.record(request, column, replace(run, observation=whole), *cells)
