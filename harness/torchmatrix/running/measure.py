"""Measuring one variant in one column."""

import os
import time
from dataclasses import replace

from torchmatrix.console import log
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Cell, Observation
from torchmatrix.model.values import to_json
from torchmatrix.results.compare import compare
from torchmatrix.results.verdicts import judge, judge_fix
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.program import program_of_case

LAST_REPLAYED_MINOR = (2, 16)
"""The replay leans on torch's internals. Raise this once `nox -s fidelity` has passed on a newer minor."""
REPLAY_ANYWHERE = "TORCHMATRIX_REPLAY_ANYWHERE"
"""The private variable by which that session tries the replay on any release."""


def measure(
    probe: ProbeClient,
    file: CaseFile,
    variant: Variant,
    column: Column,
    *,
    fresh: bool = False,
    replay: bool = False,
) -> Cell:
    """Run the code, and then its fix. A failure that only forks show does not count.

    `replay` allows the warm replay, where an expectation checks the result and the release is a known one.
    """
    case, params = file.case, to_json(dict(variant.params))
    if not case.runs_on(column.device):
        return Cell(file.id, Observation(reason="it was not for this device when the run was made"), params)
    is_known = not column.is_prerelease and column.situation.torch[:2] <= LAST_REPLAYED_MINOR
    replay = replay and (is_known or bool(os.environ.get(REPLAY_ANYWHERE))) and case.expect is not None

    def observe(code: str | None = None, *, fresh: bool = fresh) -> Observation:
        began = time.monotonic()
        observation = probe.observe(
            program_of_case(case, variant, column.device, code=code, fresh=fresh, replay=replay)
        )
        subject = f"{'the fix of ' if code else ''}{file.id}{variant.label} on {column.label}"
        log(
            f"{subject}: {observation.describe(80)} ({observation.isolation}, "
            f"{time.monotonic() - began:.2f} s)"
        )
        return replace(observation, fingerprint=case.fingerprint(variant, code), run_keys=case.run_keys)

    def fails(observation: Observation) -> bool:
        return judge(case, variant, column, observation).kind == "fail"

    cell = Cell(file.id, observe(), params)
    if cell.isolation != "fresh" and fails(cell.observation):
        again = observe(fresh=True)
        # The fork is to blame only if another one fails too. Else the first run left something behind.
        if again.outcome is None or fails(again) or fails(observe()):
            cell = _confirmed(cell, again)
        else:
            note = f"run again, it {again.describe()}; so it depends on an earlier run, or on chance"
            cell = replace(cell, note=note)
    if case.fix and case.fix.code is not None and cell.observation.outcome is not None:
        cell = replace(cell, fix=observe(case.fix.code))
        if cell.fix and cell.fix.isolation == "replay" and judge_fix(case, variant, cell) == "fails":
            cell = replace(cell, fix=observe(case.fix.code, fresh=True))
    return cell


def _confirmed(cell: Cell, again: Observation) -> Cell:
    """Put a new interpreter's observation in the place of a fork's, with a note if they differ."""
    if again.outcome is None:
        return replace(cell, note=f"a new interpreter could not confirm this: {again.reason}")
    note = (
        f"this is from a second run, in a new interpreter; the first, a fork, {cell.observation.describe()}"
    )
    return replace(cell, observation=again, note=note if compare(cell.observation, again).kind else "")
