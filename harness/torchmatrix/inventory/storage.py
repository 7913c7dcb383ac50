"""The inventory's file: a header in JSON, a line per release, and a line per name.

    torch.nn.Linear <TAB> - class exact (bias (in_features <TAB> 1.9- (device (dtype

Each group after the name has the releases in which its facts hold. A name that begins with a dot is
within the last name before it that does not.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from torchmatrix.errors import UsageError
from torchmatrix.files import display_path
from torchmatrix.model.releases import short_names

FILE_NAME = "inventory.txt"
FORMAT = 1


@dataclass(frozen=True)
class SurveyedBuild:
    """The build that stands for a release."""

    torch: str
    build: str
    python: str
    source: str


class DamagedInventoryError(UsageError):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{display_path(path)}:{line}: {cause}; restore the file, or reinstall torchmatrix")


def to_text(releases: Sequence[SurveyedBuild], facts: Mapping[str, Mapping[str, int]]) -> str:
    """Return the file's text. `facts` has, for each fact of each name, a bit for each release with it."""
    names = short_names([release.torch for release in releases])
    lines = [json.dumps(asdict(release)) for release in releases]
    owners = {name.rpartition(".")[0] for name in facts}
    heading = None
    for name in sorted(
        facts, key=lambda name: (name.split(".") if name in owners else name.split(".")[:-1], name)
    ):
        groups: dict[int, list[str]] = {}
        for fact, bits in sorted(facts[name].items(), reverse=True):
            groups.setdefault(bits, []).append(fact)
        owner, _, key = name.rpartition(".")
        if owner != heading or name in owners:
            heading, shown = name, name
        else:
            shown = f".{key}"
        parts = (" ".join([write_ranges(names, bits), *group]) for bits, group in groups.items())
        lines.append("\t".join([shown, *parts]))
    header = {"format": FORMAT, "releases": len(releases), "names": len(facts)}
    return "\n".join([json.dumps(header), *lines, ""])


def read_file(path: Path) -> tuple[list[SurveyedBuild], dict[str, str]]:
    """Return the releases, and the rest of each name's line, which is parsed only when it is needed."""
    try:
        first, *lines = path.read_text(encoding="utf-8").splitlines()
        header = json.loads(first)
        if header["format"] != FORMAT:
            raise UsageError(
                f"{display_path(path)}:1: this inventory is in format {header['format']}, and this "
                f"torchmatrix reads format {FORMAT}; upgrade torchmatrix"
            )
        count, total = header["releases"], header["releases"] + header["names"]
        releases = [SurveyedBuild(**json.loads(line)) for line in lines[:count]]
        short_names([release.torch for release in releases])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise DamagedInventoryError(path, 1, "this is not an inventory, or its header is damaged") from None
    if len(lines) != total or not releases:
        cause = f"the file is cut short or was edited: it has {len(lines)} of its {total} entries"
        raise DamagedInventoryError(path, len(lines) + 1, cause)
    rests, heading = {}, ""
    for line in lines[count:]:
        name, _, rest = line.partition("\t")
        if name.startswith("."):
            name = heading + name
        else:
            heading = name
        rests[name] = rest
    return releases, rests


def write_ranges(names: Sequence[str], bits: int) -> str:
    """Return a set of releases as text, such as `-1.4,2.6-`.

    Both ends are left open, so that a further release changes only the lines that it must.
    """
    return ",".join(
        f"{names[first] if first else ''}-{names[last] if last < len(names) - 1 else ''}"
        for first, last in _runs(bits)
    )


@cache
def read_ranges(names: tuple[str, ...], text: str) -> int:
    """Return the bits of the releases that the text names. Raises ValueError."""
    bits = 0
    for part in text.split(","):
        first, last = part.split("-")
        start, end = names.index(first) if first else 0, names.index(last) + 1 if last else len(names)
        bits |= (1 << end) - (1 << start)
    return bits


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    first = None
    for position in range(bits.bit_length() + 1):
        if bits >> position & 1:
            first = position if first is None else first
        elif first is not None:
            yield first, position - 1
            first = None
