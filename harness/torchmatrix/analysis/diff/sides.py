"""Which columns OLD and NEW name, and which of them are compared with which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from torchmatrix.analysis.evidence import Evidence
from torchmatrix.errors import UsageError
from torchmatrix.model.build import LATEST, NIGHTLY, Build, is_cuda_variant
from torchmatrix.model.column import Column
from torchmatrix.model.fields import DEVICES
from torchmatrix.model.releases import Scale

Pair = tuple[Column, Column]


@dataclass(frozen=True)
class Side:
    text: str
    evidence: Evidence
    build: Build | None = None
    device: str | None = None

    @classmethod
    def parse(cls, text: str, evidence: Evidence) -> "Side":
        """`2.6`, `2.6+cuda`, `2.6:cuda`, `cuda`, or a results folder."""
        if text and any(Path(text).glob("*.jsonl")):
            return cls(text, Evidence((Path(text),)))
        if text in DEVICES:
            return cls(text, evidence, None, text)
        build, colon, device = text.partition(":")
        try:
            if not colon or device in DEVICES:
                return cls(text, evidence, Build.parse(build), device or None)
        except UsageError:
            pass
        raise UsageError(
            f"{text!r} is no release, build, device or folder of results; write one such as 2.6, "
            f"2.6+cuda, 2.6:cuda, {', '.join(DEVICES)} or reports/latest"
        )

    def columns(self) -> list[Column]:
        """Raises UsageError if none was measured: no other ever stands in."""
        measured = [column for column in self.evidence.columns if not column.is_gap]
        found = [one for one in measured if self.device in (None, one.device) and self._has_build(one)]
        if not found:
            raise UsageError(
                f"{self._wanted} was not measured in {self.evidence.name}, which has "
                f"{self._instead(measured)}; choose among those, or measure it with "
                f"`torchmatrix run{self._flags}` and name the folder"
            )
        return [one for one in found if self.build is None or one.torch == found[-1].torch]

    @property
    def _wanted(self) -> str:
        return " on ".join(filter(None, [str(self.build or ""), self.device])) or "torch"

    @property
    def _flags(self) -> str:
        return f" --torch {self.build}" * bool(self.build) + f" --device {self.device}" * bool(self.device)

    def _has_build(self, column: Column) -> bool:
        build = self.build
        if build is None:
            return True
        if build.variant not in (None, column.build) and not (
            build.variant == "cuda" and is_cuda_variant(column.build)
        ):
            return False
        if build.version == NIGHTLY or column.is_prerelease:
            return build.version == NIGHTLY and column.is_prerelease
        release = column.situation.torch
        if build.version == LATEST:
            others = (one for one in self.evidence.columns if not one.is_gap and not one.is_prerelease)
            return release == max(one.situation.torch for one in others)
        return release[: len(build.numbers)] == build.numbers

    def _instead(self, measured: Sequence[Column]) -> str:
        minor = self.build.numbers[:2] if self.build else ()
        if near := [column.label for column in measured if column.situation.torch[:2] == minor]:
            return ", ".join(dict.fromkeys(near))
        found = []
        for device in dict.fromkeys(column.device for column in measured):
            names = list(dict.fromkeys(str(one.torch) for one in measured if one.device == device))
            found.append(f"{Scale(names).label()} on {device}")
        return " and ".join(found) or "no column that ran"


def align(old: Side, new: Side) -> tuple[Side, Side]:
    """What one side leaves open, it takes from the other: `2.6 cuda` is `2.6:cpu 2.6:cuda`."""

    def filled(side: Side, other: Side) -> Side:
        if side.device and not side.build:
            return replace(side, build=other.build)
        if other.device and not side.device:
            is_same = side.evidence == other.evidence and other.build in (None, side.build)
            return replace(side, device="cpu" if is_same else other.device)
        return side

    return filled(old, new), filled(new, old)


def pairs_of(old: Side, new: Side) -> tuple[list[Pair], list[Column]]:
    """The likest columns go together. Also gives those that have no counterpart."""
    olds, news = old.columns(), new.columns()
    options = [(one, other) for one in olds for other in news if one != other or old.evidence != new.evidence]
    if not options:
        raise UsageError(f"{old.text} and {new.text} are both {olds[0].label}; name two different things")
    if old.device == new.device and (len(olds), len(news)) != (1, 1):
        options = [(one, other) for one, other in options if one.device == other.device]
    if not (old.build and new.build) and any(len({one.torch for one in side}) > 1 for side in (olds, news)):
        options = [(one, other) for one, other in options if one.torch == other.torch]
    if not options:
        raise UsageError(
            f"{old.text} and {new.text} have no release and device in common; name the two that you mean, "
            "as in `diff 2.5 2.6:cuda --results DIR`"
        )
    pairs: list[Pair] = []
    for one, other in sorted(options, key=_unlikeness):
        # A release stands for one of its builds on each device; a folder for all that it has.
        is_done = old.build and new.build and any(one.device == done.device for done, _ in pairs)
        if not is_done and not any(one == before or other == after for before, after in pairs):
            pairs.append((one, other))
    left = []
    for side, columns, paired in ((old, olds, [p[0] for p in pairs]), (new, news, [p[1] for p in pairs])):
        devices = {column.device for column in paired}
        if side.build:
            left += [column for column in columns if column.device not in devices]
        elif not side.device or side.device != "cpu":
            left += [column for column in columns if column not in paired]
    return sorted(pairs, key=lambda pair: pair[1].order), list(dict.fromkeys(left))


def _unlikeness(pair: Pair) -> tuple[bool, ...]:
    old, new = pair
    keys = ("build", "source", "python", "numpy", "platform", "packages")
    differing = [getattr(old, key) != getattr(new, key) for key in keys]
    return *differing[:1], old.build != "cpu", new.build != "cpu", *differing[1:]
