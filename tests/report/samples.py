"""Results made in memory, for shapes of table that no quick run gives."""

from dataclasses import replace
from pathlib import Path

from samples import column, raises, returns
from torchmatrix.cases.load import parse_case
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation, Warned
from torchmatrix.model.values import to_json
from torchmatrix.report import PageWriter
from torchmatrix.results.folder import Folder
from torchmatrix.results.journal import Plan
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.table import Results, judge_all

DATE = "2026-03-04T05:06:07.000Z"
NO_DRIVER = Warned("UserWarning", "CUDA initialization: Found no NVIDIA driver on your system.")


def columns(*versions):
    return [column(version) for version in versions]


def gap(request, device="cpu"):
    return Column(device, request=request)


def case(case_id="area/one", text="code: '1'"):
    return parse_case(text, Path("cases", f"{case_id}.yaml"), case_id)


def not_run(reason="the build could not be had"):
    return Observation(reason=reason)


def table(columns, lines, notices=()):
    """`lines` maps a case to one entry per column, or to a list of those per variant.

    An entry is an observation, a pair of it and its fix's, or None for no row.
    """
    found = Measurements()
    for file, line in lines.items():
        by_variant = line if isinstance(line[0], list) else [line]
        for variant, entries in zip(file.case.variants, by_variant, strict=True):
            for place, entry in zip(columns, entries, strict=True):
                if entry is not None:
                    found.add(place, [_cell(file, variant, entry)])
    return Results(judge_all(lines, found), notices)


def _cell(file, variant, entry):
    seen, fix = entry if isinstance(entry, tuple) else (entry, None)
    if fix:
        fix = replace(fix, fingerprint=file.case.fingerprint(variant, file.case.fix.code))
    seen = replace(seen, fingerprint=file.case.fingerprint(variant))
    return Cell(file.id, seen, to_json(dict(variant.params)), fix, measured_at=DATE)


def store(results, path, shard="1/1"):
    """Write them as a results folder."""
    folder = Folder(path)
    with folder.run(Plan([], [], [], DATE), results.cases):
        pass
    measurements = Measurements()
    for row in results.rows:
        measurements.add(row.column, [row.cell], [shard])
    folder.write(measurements)
    return path


def write_page(results, folder):
    return PageWriter(folder).write(results)


def every_verdict():
    """Each verdict once or more, a gap column, an absent row and a notice."""
    places = [column("1.12.1"), column("2.6.0"), column("2.6.0", "cu124", "cuda", gpu="A GPU"), gap("2.16")]
    lines = {
        case("a/passes", "code: '1'\nexpect: {returns: 1}"): [returns(1), returns(2), not_run(), not_run()],
        case("a/bug", "code: device\nexpect: {exits: 3, bug: 'https://example.org/1'}"): [
            Observation("exits", exit_code=3),
            None,
            not_run("the probe died"),
            not_run(),
        ],
        case("b/open", "code: '1'"): [raises(), returns(None), None, not_run()],
    }
    return table(places, lines, ["2.6.0+cpu on cpu is incomplete: it lacks the cases of --shard 2/2"])
