"""The command that runs one case again on one column, in two halves that the page joins."""

import shlex
from dataclasses import dataclass

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from torchmatrix.files import display_path
from torchmatrix.model.build import Request
from torchmatrix.model.case import CaseFile
from torchmatrix.model.column import Column
from torchmatrix.shipped import CATALOGUE


@dataclass(frozen=True)
class ColumnOptions:
    text: str
    caveat: str
    """How what they give may differ from what was measured."""


def case_command(file: CaseFile) -> str:
    target = file.id if file.path.is_relative_to(CATALOGUE) else display_path(file.path)
    return shlex.join(["torchmatrix", "run", f"./{target}" if target.startswith("-") else target])


def column_options(column: Column, asked: str) -> ColumnOptions:
    """Return the options that give a column again.

    `asked` is its request, such as `2.6 with torchmetrics`.
    """
    request, caveats = Request.parse(asked), []
    if column.source == "local" or (column.is_gap and request.build is None):
        options, request = ["--python", asked or "python"], Request()
    elif column.is_gap:
        options = ["--torch", str(request.build)]
    else:
        options = ["--torch", f"{'nightly' if column.is_prerelease else column.torch}+{column.build}"]
        if column.is_prerelease:
            caveats.append(f"This installs the newest nightly, which may be later than {column.torch}.")
    if column.device != "cpu":
        options += ["--device", column.device]
    for extra in request.packages:
        if requirement := _requirement(extra, column):
            options += ["--with", requirement]
        else:
            caveats.append(f"The run also had {extra}: add it by --with, unless your project does.")
    return ColumnOptions(shlex.join(options), " ".join(caveats))


def _requirement(extra: str, column: Column) -> str | None:
    """Pin a package to the measured version. None if it came from a path or a URL, which is not stored."""
    if extra.partition("[")[0] == ".":
        return extra
    try:
        asked = Requirement(extra)
    except InvalidRequirement:
        return None
    version = column.packages.get(canonicalize_name(asked.name))
    options = f"[{','.join(sorted(asked.extras))}]" if asked.extras else ""
    return f"{asked.name}{options}=={version}" if version else extra
