"""Made-up results of a case with `save`."""

from dataclasses import replace

from samples import case_file, column, raises, returns
from torchmatrix.model.observation import SAVE, Cell, load_step
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.table import Results, judge_all

SAVING = "title: Resume\nsave: torch.save(1, 'x')\ncode: torch.load('x')\n"
OUTCOMES = {"+": returns(True), "-": returns(False), "x": raises("KeyError", "momentum")}
OUTCOMES["a"] = raises("AttributeError", "'GELU' object has no attribute 'approximate'")
NO_API = raises("AttributeError", "module 'torch' has no attribute 'export'", phase="save")


def grid(releases, lines, text=SAVING):
    """A line for each saver, with a sign for each loader: one of OUTCOMES, or `.`. `!` could not save."""
    file, measurements = case_file(text), Measurements()
    [variant] = file.case.variants
    columns = [column(release) for release in releases]
    for saver, line in zip(columns, lines, strict=True):
        saved = NO_API if line == "!" else returns(None, files={"x": saver.torch})
        saved = replace(saved, fingerprint=file.case.fingerprint(variant, file.case.save))
        measurements.add(
            saver, [Cell(file.id, saved, step=SAVE), Cell(file.id, replace(saved, outcome=None))]
        )
        for loader, sign in zip(columns, line, strict=False):
            if sign in OUTCOMES:
                seen = replace(OUTCOMES[sign], fingerprint=file.case.fingerprint(variant))
                measurements.add(loader, [Cell(file.id, seen, step=load_step(saved.files))])
    return Results(judge_all([file], measurements))
