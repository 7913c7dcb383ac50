"""A row that failed or did not run, in words."""

from textwrap import indent

from torchmatrix.cases.checks import source_line
from torchmatrix.files import display_path
from torchmatrix.results.table import Row
from torchmatrix.results.verdicts import wrong_outcome


def describe_failure(row: Row) -> str:
    """Describe a row that failed or did not run. It begins with `file:line:`, which editors follow."""
    observation, column, path = row.observation, row.column, display_path(row.file.path)
    facts = {"build": column.label}
    if not column.is_gap:
        facts["build"] += f" ({column.environment})"
    if saver := row.variant.saver:
        facts["saved by"] = saver.column.label
    if row.rule:
        facts["expected"] = row.rule.describe()
    if observation.outcome:
        facts["happened"] = observation.describe(600)
    if observation.line:
        facts["raised at"] = f"{path}:{source_line(row.file.lines, (observation.phase,), observation.line)}"
    if row.verdict.reason and not (row.rule and row.verdict.reason == wrong_outcome(row.rule, observation)):
        facts["because"] = row.verdict.reason
    if observation.stderr.strip():
        facts["stderr"] = "\n".join(observation.stderr.strip().splitlines()[-8:])
    if column.interpreter:
        facts["python"] = column.interpreter
    if row.cell.note:
        facts["note"] = row.cell.note
    lines = [f"  {name + ':':<11}{indent(text, ' ' * 13).lstrip()}" for name, text in facts.items()]
    return "\n".join([f"{path}:{row.line}: {row.verdict.kind}: {row.name}", *lines])
