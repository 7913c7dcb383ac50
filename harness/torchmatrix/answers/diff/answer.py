"""The answer of `diff`."""

from collections.abc import Collection
from dataclasses import dataclass, field

from torchmatrix.answers.diff.sections import Section
from torchmatrix.answers.scan.answer import CodeLocation, Scan
from torchmatrix.errors import ExitCode
from torchmatrix.sweep.changes import SweptChange


@dataclass(frozen=True)
class ColumnPair:
    """Two columns, side by side."""

    old: str
    new: str
    confounders: list[str]
    """What else differs between them, and could be the cause of a change."""


@dataclass(frozen=True)
class Change:
    """Of a case's behaviour, or, where `case` is None, of the name in `title`."""

    section: Section
    title: str
    case: str | None = None
    variants: list[str] = field(default_factory=list)
    old: str | None = None
    new: str | None = None
    comparisons: list[int] = field(default_factory=list)
    """Positions in `Diff.comparisons`."""
    confounders: list[str] = field(default_factory=list)
    fix: str | None = None
    places: list[CodeLocation] = field(default_factory=list)
    """After a scan, the code that it touches."""
    kind: str = "case"
    """`test` for one of a user's tests, whose id is in `case`. A scan does not narrow those."""
    saved_by: str | None = None
    """In a case with `save`, the release whose files both sides loaded: the old, or in `rollback` the new."""
    entry: str | None = None
    """The names, parameters and cases that are one change share this: the title of the first of them."""
    release: str | None = None
    """The one that removed or changed a name."""
    is_minor: bool = False
    """A constant, an internal, an undocumented name, or a second name of what stays."""
    depends: str | None = None
    """After a scan, what must be so, beyond what the lines show, for the change to reach them."""
    unlisted: int = 0
    """After a scan, the possible places that are only counted, since nearly all code has such calls."""

    def is_in(self, sections: Collection[str]) -> bool:
        """A case that fails for a removal is an error too."""
        is_error = (
            self.section == Section.REMOVED and self.case is not None and str(self.old).startswith("returns")
        )
        return self.section in sections or (is_error and Section.ERRORS in sections)


@dataclass(frozen=True)
class Gap:
    """What could not be compared."""

    reason: str
    subjects: list[str] = field(default_factory=list)
    hides: list[Section] = field(default_factory=list)
    """The sections that a further run might add to."""


@dataclass(frozen=True)
class PlacedSweptChange(SweptChange):
    """One of the sweep's changes in a diff."""

    places: list[CodeLocation] = field(default_factory=list)
    """After a scan, the lines that call one of its APIs. Whether they meet it depends on their inputs."""
    unlisted: int = 0
    """After a scan, the places that are only counted, since nearly all code has such calls."""


@dataclass(frozen=True)
class Diff:
    read: list[str]
    comparisons: list[ColumnPair]
    changes: list[Change]
    """Worst first."""
    unchanged: int
    """How many variants were measured on both sides, and behave alike."""
    reworded: list[str]
    """The variants whose messages alone changed."""
    not_compared: list[Gap]
    scan: Scan | None = None
    within_tolerance: list[str] = field(default_factory=list)
    """Those of the unchanged whose numbers are not the same, each with its largest difference."""
    beside_the_point: list[str] = field(default_factory=list)
    """Those of the unchanged that differ in a warning which none of their case's rules names."""
    swept: list[PlacedSweptChange] = field(default_factory=list)
    """What the shipped sweep found between the two releases. It does not count for `exit_code`."""

    def exit_code(self, fail_on: Collection[str]) -> ExitCode:
        """Return 1 for a change in one of these sections; after a scan, only at a place that binds.

        Else 3 if such a change might have been missed, for want of a measurement or a readable file.
        """
        for change in (change for change in self.changes if change.is_in(fail_on)):
            if self.scan is None or change.kind == "test" or any(place.binds for place in change.places):
                return ExitCode.UNEXPECTED
        is_hidden = any(section in fail_on for gap in self.not_compared for section in gap.hides)
        is_unread = bool(fail_on and self.scan and self.scan.unread)
        return ExitCode.INCOMPLETE if is_hidden or is_unread else ExitCode.OK
