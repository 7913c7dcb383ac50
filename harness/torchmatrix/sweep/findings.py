"""What a sweep found, and the changes between any two of its columns. Nothing here runs torch."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from torchmatrix.model.build import family_of
from torchmatrix.model.column import Column, confounders

Kind = Literal[
    "random", "value", "gradient", "dtype", "shape", "type", "keys", "error", "aliasing", "strides", "warning"
]
Cause = Literal["release", "build", "device", "unstable"]
RETURNS = "returns"
NO_WARNING = "does not warn"
UNSTABLE = "gives another result in each run"
TOLD_BY_TEXT = ("error", "warning", "keys")
"""The kinds whose findings have one cause if they say the same, whichever operation they are of."""
_KINDS: tuple[Kind, ...] = get_args(Kind)
_PARTICULARS = re.compile(
    r"(?<!not implemented for ')\b(?:c10::)?(?:torch\.\w+|[Cc]omplex\w*|B?[Ff]loat\w*|[Dd]ouble|Half|[Ll]ong"
    r"|[Ii]nt|Short|Char|Byte|[Bb]ool|u?int\d+)\b|(?:un)?signed char|\"[^\"]*\"|\[[^\]]*\]"
    r"|-?\b(?:\d[\d.e+-]*|inf|nan)\b|[\w.]*_\w*(?:\(\))?:?|\w+\(\):?"
)
_WORDS = {
    "random": "seeded values",
    "aliasing": "sharing of memory",
    "type": "type of the result",
}


@dataclass(frozen=True)
class Finding:
    """Calls of one operation that divide the columns in one way, with the simplest of them."""

    kind: Kind
    root: str
    """The operation that it comes from, as far as that could be told; empty for `TOLD_BY_TEXT`."""
    apis: tuple[str, ...]
    """The first is the one in `lines`."""
    options: tuple[str, ...]
    """The optional parameters without which it does not show."""
    lines: tuple[str, ...]
    """A script but for its last line."""
    expression: str
    """What the last line prints; empty if there is none."""
    classes: tuple[int | None, ...]
    """By column. Two differ if their numbers do; None is for one that was not compared in this respect."""
    shown: tuple[str | None, ...]
    """By column, what the script prints, or how it ends."""
    oddity: int
    calls: int

    def parts(self, old: int, new: int) -> bool:
        """Tell whether it is a difference between two columns."""
        return None not in (self.classes[old], self.classes[new]) and self.classes[old] != self.classes[new]


@dataclass(frozen=True)
class Change:
    """The findings of one cause between two columns."""

    findings: tuple[Finding, ...]
    """The simplest first. It stands for all."""
    columns: tuple[Column, Column]
    old: str
    new: str
    cause: Cause

    @property
    def apis(self) -> list[str]:
        return list(dict.fromkeys(api for finding in self.findings for api in finding.apis))

    @property
    def kind(self) -> str:
        has_crash = self.findings[0].kind == "error" and "crashes" in (self.old[:7], self.new[:7])
        return "crash" if has_crash else self.findings[0].kind

    @property
    def is_relief(self) -> bool:
        """Whether a program that worked is safe: the call failed, had no gradient, or warns no more."""
        if self.findings[0].root == "requires_grad":
            return self.new == "True"
        return (self.findings[0].kind == "error" and self.old != RETURNS) or self.new == NO_WARNING

    @property
    def title(self) -> str:
        options, kind = ", ".join(f"{name}=" for name in self.findings[0].options), self.findings[0].kind
        api = self.apis[0] + f"({options})" * bool(options)
        if self.cause == "unstable":
            return f"{api} is repeatable on one side only"
        if kind == "warning":
            verb = {self.old: "starts to warn", self.new: "no longer warns"}.get(
                NO_WARNING, "warns otherwise"
            )
            return f"{api} {verb}"
        if kind != "error":
            return f"{api} changes its {_WORDS.get(kind, kind)}"
        if self.new == RETURNS:
            return f"{api} no longer {self.old.split()[0]}"
        return f"{api} {self.new.split(':')[0]}" + ("" if self.old == RETURNS else " instead")

    @property
    def devices(self) -> list[str]:
        return list(dict.fromkeys(column.device for column in self.columns))

    def statements(self) -> list[str]:
        """Return the script up to its last line. Off the CPU, it needs `device` to be defined."""
        lines = list(self.findings[0].lines)
        if self.devices != ["cpu"]:
            lines.insert(lines.index(""), "torch.set_default_device(device)")
        return lines

    @property
    def code(self) -> str:
        """A script that shows the change in a plain interpreter."""
        *others, device = self.devices
        choice = f"device = {device!r}" + "".join(f"  # or {other!r}" for other in others)
        printed = [f"print({expression})"] if (expression := self.findings[0].expression) else []
        lines = [*[choice] * (self.devices != ["cpu"]), *self.statements(), *printed]
        return "\n".join(lines) + "\n"

    @property
    def confounders(self) -> tuple[str, ...]:
        """What else differs between two releases and could matter. A wheel brings its own math library."""
        found = confounders(*self.columns, numeric=self.kind in ("value", "gradient", "random"))
        aside = ("NumPy",) * ("numpy" not in self.code) + ("math library",) * (
            self.columns[0].source != "conda-forge"
        )
        return tuple(each for each in found if not each.startswith(aside)) if self.cause == "release" else ()

    @property
    def rank(self) -> tuple[bool, bool, int, int, int, str]:
        first = self.findings[0]
        is_doubtful = self.cause == "unstable" or (self.cause == "build" and self._spans_releases)
        return is_doubtful, self.is_relief, first.oddity, _KINDS.index(first.kind), -len(self.apis), self.code

    @property
    def _spans_releases(self) -> bool:
        return self.columns[0].torch != self.columns[1].torch

    @property
    def plain(self) -> dict[str, object]:
        return {
            "title": self.title,
            "apis": self.apis,
            "kind": self.kind,
            "cause": self.cause,
            "old": self.old,
            "new": self.new,
            "code": self.code,
            "between": [column.label for column in self.columns],
            "confounders": list(self.confounders),
            "calls": sum(finding.calls for finding in self.findings),
            "found_by": "sweep",
        }


@dataclass(frozen=True)
class Coverage:
    """What was called in one column."""

    calls: int
    returned: int
    backward: int
    crashed: int
    unfinished: int
    unstable: int
    """Of the calls that were run again because some column differed."""
    reached: Mapping[str, int]
    """By group, how many public names had a call that returned."""
    unreached: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Sweep:
    columns: tuple[Column, ...]
    coverage: tuple[Coverage, ...]
    findings: tuple[Finding, ...]
    compared: Mapping[str, int]
    """By set of columns, written as a 0 or a 1 for each, the calls that can be compared in just those."""

    def position_of(self, version: str | None, device: str = "cpu") -> int | None:
        """Return the column of exactly this version, such as `2.6.0`; None if it was not swept."""
        places = (
            at for at, each in enumerate(self.columns) if (each.torch, each.device) == (version, device)
        )
        return next(places, None)

    def tally(self, old: int, new: int) -> tuple[int, int]:
        """Count the calls that were compared between two columns, and those that count on one side only."""
        sides = [(key[old] + key[new], count) for key, count in self.compared.items()]
        both = sum(count for key, count in sides if key == "11")
        return both, sum(count for key, count in sides if key in ("01", "10"))

    def between(self, old: int, new: int, wanted: Callable[[str], bool] | None = None) -> list[Change]:
        """Return the changes from one column to another, the most likely to be met first.

        `wanted` chooses APIs, whose own calls then stand for each change.
        """
        groups: dict[tuple[str, ...], list[Finding]] = {}
        for finding in self.findings:
            if finding.parts(old, new) and (wanted is None or any(map(wanted, finding.apis))):
                key = (self._cause(finding, old, new), finding.kind, finding.root)
                groups.setdefault((*key, *_gist(finding, old, new)), []).append(finding)
        changes = []
        for findings in groups.values():
            first, *_ = findings = sorted(findings, key=simplicity)
            shown = (first.shown[old] or "", first.shown[new] or "")
            columns = self.columns[old], self.columns[new]
            changes.append(Change(tuple(findings), columns, *shown, self._cause(first, old, new)))
        return sorted(changes, key=lambda change: change.rank)

    def _cause(self, finding: Finding, old: int, new: int) -> Cause:
        first, second = self.columns[old], self.columns[new]
        if UNSTABLE in (finding.shown[old], finding.shown[new]):
            return "unstable"
        if first.torch == second.torch:
            return "build" if first.device == second.device else "device"
        if _making(first) == _making(second):
            return "release"
        # A control is one side's release, made as the other side is. If it agrees with that, so do both.
        for side, other in ((old, new), (new, old)):
            for control, column in enumerate(self.columns):
                is_control = column.torch == self.columns[side].torch
                is_control &= _making(column) == _making(self.columns[other])
                if is_control and finding.parts(side, control) and not finding.parts(control, other):
                    return "build" if first.device == second.device else "device"
        return "release"


def _making(column: Column) -> tuple[str | None, ...]:
    return column.device, column.source, family_of(column.build or "")


def simplicity(finding: Finding) -> tuple[int, int, int, tuple[str, ...]]:
    return finding.oddity, len(finding.lines), sum(map(len, finding.lines)), finding.lines


def gist_of(shown: str) -> str:
    """Return an error or a warning without the names, dtypes and numbers of the call that gave it."""
    kind, _, message = shown.partition(":")
    return f"{kind}:{' '.join(_PARTICULARS.sub('', message).split()[:12])}"


def _gist(finding: Finding, old: int, new: int) -> Iterable[str]:
    if finding.kind not in TOLD_BY_TEXT:
        return ()
    texts = [finding.shown[at] or "" for at in (old, new)]
    if finding.kind == "keys":
        before, after = (set(re.findall("'[^']*'", text)) for text in texts)
    else:
        before, after = (set(map(gist_of, text.split(" | "))) for text in texts)
    if finding.kind == "error" and RETURNS not in texts:
        before, after = ({each.partition(":")[0] for each in side} for side in (before, after))
    return *sorted(before - after), "", *sorted(after - before)
