"""`torchmatrix record`."""

import codecs
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from torchmatrix.console import say, without_commands
from torchmatrix.errors import ExitCode, UsageError
from torchmatrix.files import decode, display_path, encoding_of, write_atomically

if TYPE_CHECKING:
    from torchmatrix.model.case import CaseFile
    from torchmatrix.results.table import Row


def record(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Case files, or folders of them.")],
    folders: Annotated[
        list[Path] | None,
        typer.Option("--results", metavar="DIR", help="By default reports/latest. Repeatable."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit with 1 if a file would change.")
    ] = False,
) -> None:
    """Write each case's `expect` from its stored observations, and show the diff."""
    from collections import defaultdict

    from torchmatrix.cases.discovery import load_cases
    from torchmatrix.config import load_project
    from torchmatrix.record import UnrecordableError
    from torchmatrix.report.text import counted
    from torchmatrix.results.load import load_results

    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist; name a case file, or a folder of them")
    project = load_project()
    files = load_cases(paths, project.cases)
    rows = defaultdict(list)
    for row in load_results(folders or [project.results], files).rows:
        rows[row.file].append(row)
    changed = failed = 0
    for file in files:
        try:
            changed += _record(file, rows[file], write=not check)
        except UnrecordableError as error:
            _say(file, f"not recorded: {error}")
            failed += 1
    tally = f"{counted(changed, 'case')} {'would change' if check else 'recorded'}"
    tally += f", {len(files) - changed - failed:,} unchanged" + (
        f", {failed:,} not recorded" if failed else ""
    )
    print(tally, file=sys.stderr)
    raise typer.Exit(
        ExitCode.UNEXPECTED if check and changed else ExitCode.INCOMPLETE if failed else ExitCode.OK
    )


def _record(file: "CaseFile", rows: Sequence["Row"], *, write: bool) -> bool:
    """Record one case, and tell whether its file needed a change."""
    import difflib

    from torchmatrix.record import UnrecordableError, record_case, samples_of
    from torchmatrix.report.text import counted, printable

    name = display_path(file.path)
    unrun = [row for row in rows if row.state == "not-run"]
    if not (samples := samples_of(rows)):
        cause = f" ({unrun[0].verdict.reason})" if unrun else ""
        raise UnrecordableError(f"it has no observation{cause}; make some with `torchmatrix run {name}`")
    data = file.path.read_bytes()
    # Python's utf-16 and utf-32 would write a big-endian file back as little-endian.
    is_big_endian = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    encoding = encoding_of(data) + ("-be" if is_big_endian else "")
    old = data.decode(encoding)
    recording = record_case(file, old, samples)
    if recording.text != old:
        new = recording.text.encode(encoding)
        if write:
            if file.path.read_bytes() != data or decode(data) != file.text:
                raise UnrecordableError("the file was edited meanwhile; record again")
            write_atomically(file.path, new)
        before, after = (decode(each).removesuffix("\n").split("\n") for each in (data, new))
        print(
            without_commands(
                printable("\n".join(difflib.unified_diff(before, after, name, name, lineterm="")))
            )
        )
    if recording.guard:
        print(printable(f"{name}: guard: {recording.guard}"))
    if unrun:
        first = f"{unrun[0].column.label}: {unrun[0].verdict.reason}"
        _say(file, f"left out {counted(len(unrun), 'cell')} without an observation, such as {first}")
    if unseen := file.case.variant_keys - {sample.variant.key for sample in samples}:
        _say(
            file, f"no observation of {counted(len(unseen), 'variant')}; run the whole case, and record again"
        )
    for note in recording.notes:
        _say(file, note)
    return recording.text != old


def _say(file: "CaseFile", text: str) -> None:
    from torchmatrix.report.text import one_line

    sys.stdout.flush()
    say(one_line(f"{display_path(file.path)}: {text}"))
