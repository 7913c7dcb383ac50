"""Each cause's reproduction as a case, with the rules that its two runs give."""

from pathlib import Path

from torchmatrix.model.case import Variant
from torchmatrix.model.cause import Cause
from torchmatrix.record import Sample, UnrecordableError, record_case
from torchmatrix.record.drafts import draft_about
from torchmatrix.triage.trace.answer import Trace

_WHAT = {"random": "random stream", "error": "outcome", "wording": "error message"}


def case_of(trace: Trace, cause: Cause, folder: Path) -> tuple[Path, str]:
    """Return a path that is free, and the text for it. Raises UnrecordableError."""
    if cause.reproduction is None or cause.kind == "unstable":
        why = "it is not deterministic" if cause.kind == "unstable" else "it has no short reproduction"
        raise UnrecordableError(why)
    what = _WHAT.get(cause.kind, cause.kind)
    blocks = {"setup": cause.reproduction.setup, "code": cause.reproduction.code}
    devices = [column.device for column in trace.columns]
    file = draft_about([cause.api], what, f"The {what} of {cause.api} changes", devices, blocks, folder)
    runs = zip(trace.columns, cause.reproduction.runs, strict=True)
    samples = sorted(
        (Sample(Variant({}), column, run) for column, run in runs), key=lambda each: each.column.order
    )
    return file.path, record_case(file, file.text, samples).text
