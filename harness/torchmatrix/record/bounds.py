"""Version conditions that part two measured releases, written as a person would write them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from torchmatrix.model.releases import Release, dotted, follows, next_minor, parse_specifier, release_of

GAP_COMMENT = re.compile(r"[ \t]+# in a gap: not measured(?:(?:, or)? between [\d.]+ and [\d.]*\d)+")
"""What `VersionRange.comment` leaves in a file."""


def spelt(release: Release) -> str:
    return dotted(release if release[2] else release[:2])


@dataclass(frozen=True)
class Boundary:
    """A change between two measured releases."""

    before: Release
    after: Release

    @property
    def at(self) -> Release:
        """The start of the minor, where the change falls between two minors."""
        return self.after if self.before[:2] == self.after[:2] else (*self.after[:2], 0)

    @property
    def in_gap(self) -> bool:
        if self.before[:2] == self.after[:2]:
            return self.after[2] > self.before[2] + 1
        return not follows(self.before, self.after)


def marked_gaps(text: str) -> list[Boundary]:
    """Return the gaps that the comments in a case's text mark."""
    ends = re.findall(r"between (\d+\.\d+\.\d+) and (\d+\.\d+\.\d+)", " ".join(GAP_COMMENT.findall(text)))
    return [Boundary(release_of(before), release_of(after)) for before, after in ends]


def boundary_above(release: Release, measured: Iterable[Release]) -> Boundary | None:
    after = min((other for other in measured if other > release), default=None)
    return Boundary(release, after) if after else None


def boundary_below(release: Release, measured: Iterable[Release]) -> Boundary | None:
    before = max((other for other in measured if other < release), default=None)
    return Boundary(before, release) if before else None


def names_between(start: Release, end: Release) -> list[str] | None:
    """List the minors and patches from `start` up to `end`; None where no list can name them all."""
    names: list[str] = []
    while start[:2] < end[:2]:
        if start[2] or len(names) > 100:
            return None
        names.append(spelt(start))
        start = next_minor(start)
    return names + [dotted((*end[:2], patch)) for patch in range(start[2], end[2])]


@dataclass(frozen=True)
class VersionRange:
    """A version condition, with the boundaries that it was drawn from."""

    clauses: tuple[str, ...] = ()
    boundaries: tuple[Boundary, ...] = ()

    @classmethod
    def parse(cls, text: str | None) -> "VersionRange":
        """Read a specifier. An equality becomes two bounds, so that either can be moved."""
        clauses = []
        for clause in (text or "").replace(" ", "").split(","):
            exact = re.fullmatch(r"(?:==)?v?(\d[\d.]*?)(?:\.\*)?", clause)
            clauses += [f">={exact[1]}", f"<={exact[1]}"] if exact else [clause] if clause else []
        return cls(tuple(clauses))

    @classmethod
    def between(cls, lower: Boundary | None, upper: Boundary | None) -> "VersionRange":
        clauses = [f"{sign}{spelt(end.at)}" for sign, end in ((">=", lower), ("<", upper)) if end]
        return cls(tuple(clauses), tuple(filter(None, (lower, upper))))

    def __and__(self, other: "VersionRange") -> "VersionRange":
        return VersionRange(self.clauses + other.clauses, self.boundaries + other.boundaries)

    def accepts(self, release: Release) -> bool:
        return _accepts(self.clauses, release)

    def taking_in(self, releases: Sequence[Release]) -> "VersionRange":
        """Drop the clauses that shut any of these out."""
        kept = [clause for clause in self.clauses if all(_accepts([clause], each) for each in releases)]
        return VersionRange(tuple(kept), self.boundaries)

    @property
    def text(self) -> str | None:
        """The shortest specifier; None for every release."""
        if not self.clauses:
            return None
        samples = sorted(parse_specifier(",".join(self.clauses)).samples())
        wanted = [self.accepts(sample) for sample in samples]
        kept = list(dict.fromkeys(self.clauses))
        for clause in reversed(kept.copy()):
            rest = [other for other in kept if other != clause]
            if [_accepts(rest, sample) for sample in samples] == wanted:
                kept = rest
        accepted = [sample for sample in samples if self.accepts(sample)]
        if len(kept) == 2 and accepted:
            first = accepted[0]
            for name in (spelt(first), dotted(first)):
                # No release lies between 1.13 and 2.0, so "1.13" says as much as ">=1.13,<2.0".
                real = [s for s in samples if not first[:2] < s[:2] < next_minor(first)[:2]]
                if all(_accepts([name], sample) == self.accepts(sample) for sample in real):
                    return name
        return ",".join(sorted(kept, key=lambda clause: "><".find(clause[0]) % 3)) or None

    @property
    def comment(self) -> str:
        """Marks the boundaries that fall in a gap between measured releases."""
        gaps = dict.fromkeys(f"{dotted(b.before)} and {dotted(b.after)}" for b in self.boundaries if b.in_gap)
        return f"in a gap: not measured between {', or between '.join(gaps)}" if gaps else ""


def _accepts(clauses: Sequence[str], release: Release) -> bool:
    return all(parse_specifier(clause).accepts(release) for clause in clauses)
