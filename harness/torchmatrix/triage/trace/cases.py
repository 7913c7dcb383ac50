"""Each cause's reproduction as a case, with the rules that its two runs give."""

import itertools
import re
from pathlib import Path

from torchmatrix.model.case import Variant
from torchmatrix.model.cause import Cause
from torchmatrix.record import Sample, UnrecordableError, record_case
from torchmatrix.record.yaml_emit import text_scalar
from torchmatrix.triage.save import draft_of
from torchmatrix.triage.trace.answer import Trace

_WHAT = {"random": "random stream", "error": "outcome", "wording": "error message"}


def case_of(trace: Trace, cause: Cause, folder: Path) -> tuple[Path, str]:
    """Return a path that is free, and the text for it. Raises UnrecordableError."""
    if cause.reproduction is None or cause.kind == "unstable":
        why = "it is not deterministic" if cause.kind == "unstable" else "it has no short reproduction"
        raise UnrecordableError(why)
    what = _WHAT.get(cause.kind, cause.kind)
    short = re.sub(r"^torch\.(?:Tensor\.|nn\.functional\.)?", "", cause.api)
    stem = "-".join(re.findall(r"[a-z0-9]+", f"{short} {what}".lower()))
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in itertools.count(1))
    path = next(path for path in paths if not path.exists())
    head = f"title: {text_scalar(f'The {what} of {cause.api} changes')}\n"
    head += f"apis: [{cause.api}]\n" if re.fullmatch(r"torch(?:\.\w+)+", cause.api) else ""
    devices = list(dict.fromkeys(column.device for column in trace.columns))
    head += f"devices: [{', '.join(devices)}]\n" if devices != ["cpu"] else ""
    blocks = {"setup": cause.reproduction.setup, "code": cause.reproduction.code}
    file = draft_of(head, {key: text for key, text in blocks.items() if text}, path)
    runs = zip(trace.columns, cause.reproduction.runs, strict=True)
    samples = sorted(
        (Sample(Variant({}), column, run) for column, run in runs), key=lambda each: each.column.order
    )
    return path, record_case(file, file.text, samples).text
