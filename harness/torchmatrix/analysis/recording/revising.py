"""Fitting new rules round those that a case has.

A rule that holds stays. One that holds on some releases has its bound moved, or gets exceptions above
it. What a rule says of releases that were not measured is someone's knowledge, and counts as holding (see
`claims_of`). So only a rule that was measured wherever it applies, and holds nowhere, is replaced.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from torchmatrix.analysis.recording.bounds import Range, boundary_above, boundary_below
from torchmatrix.analysis.recording.covering import NewRule, cover
from torchmatrix.analysis.recording.expectations import Keys, expectations_of
from torchmatrix.analysis.recording.points import Point
from torchmatrix.model.case import Case
from torchmatrix.model.rule import Rule
from torchmatrix.results.compare import compare


@dataclass(frozen=True, eq=False)
class OldRule:
    index: int
    rule: Rule
    moved: Range | None = None
    """Its new `torch`, which `rule` has already."""

    def with_range(self, releases: Range) -> "OldRule":
        return OldRule(self.index, self.rule.model_copy(update={"torch": releases.text}), releases)


@dataclass(frozen=True)
class DroppedRule:
    index: int
    lost_bug: str | None = None
    """Its `bug`, where nothing like the outcome that it described is left."""


Step = NewRule | OldRule | DroppedRule


def revise(case: Case, points: Sequence[Point], *, widen: bool = True) -> list[Step]:
    """Return the new `expect`, in order. Raises UnrecordableError."""
    rules = case.expect or []
    expectations = expectations_of(case, [point for point in points if not point.claim])
    olds = [OldRule(index, rule) for index, rule in enumerate(rules)]
    first = {point: next((old for old in olds if point.falls_under(old.rule)), None) for point in points}
    failing = {point: first[point] for point in points if not point.passes(rules)}
    steps: list[Step] = []
    left = list(points)
    for old in olds:
        own = [point for point in points if first[point] is old]
        if widen and (held := [point for point in own if point not in failing]):
            old = _widened(old, held, left, failing, points)
        inside = [point for point in left if point.falls_under(old.rule)]
        released: list[Point] = []
        if (
            own
            and all(point in failing for point in own)
            and not any(point.satisfies(old.rule) for point in inside)
        ):
            steps += _replaced(old, inside, rules, expectations, points)
            released = inside
        elif all(point.satisfies(old.rule) for point in inside):
            steps.append(old)
        else:
            narrow = _narrowed(old, inside, points)
            kept = [point for point in inside if point.falls_under(narrow.rule)]
            released = [point for point in inside if not point.falls_under(narrow.rule)]
            wrong = {point: expectations[point] for point in kept if not point.satisfies(old.rule)}
            spared = [point for point in kept if point not in wrong]
            exceptions = [new.within(narrow.rule) for new in cover(wrong, spared, points)]
            successors = _successors(old, released, rules, expectations, points)
            if all(point.claim or point in failing for point in own):
                exceptions, successors = (_with_bug_of(old.rule, news) for news in (exceptions, successors))
            steps += [*exceptions, narrow, *successors]
        passed_on = {point for point in released if point.passes(rules[old.index + 1 :])}
        left = [point for point in left if point in passed_on or not point.falls_under(old.rule)]
    steps += cover({point: expectations[point] for point in left}, [], points)
    return _without_repeats(steps, points)


def _peers(rule: Rule, points: Sequence[Point]) -> list[Point]:
    """Those that the rule would apply to if it had no `torch`."""
    anywhere = rule.model_copy(update={"torch": None})
    return [point for point in points if point.falls_under(anywhere)]


def _widened(
    old: OldRule,
    held: Sequence[Point],
    left: Sequence[Point],
    failing: Mapping[Point, OldRule | None],
    points: Sequence[Point],
) -> OldRule:
    """Taking in the neighbouring releases that do the same, and that fail as things stand."""
    peers = _peers(old.rule, left)

    def is_as_strict(other: OldRule | None) -> bool:
        """Tell whether the wider rule would ask no less than the one that it takes a release from."""
        if other is None:
            return True
        strict = other.rule.model_dump(include={"rtol", "atol"}, exclude_none=True)
        return all(getattr(old.rule, key) == value for key, value in strict.items())

    def is_like_the_held(point: Point) -> bool:
        measured = [other.observation for other in held if not other.claim]
        if not measured:  # Its own releases were not run, so the rule has to speak for them.
            return old.rule.outcome != "succeeds"
        return any(compare(observation, point.observation).is_alike for observation in measured)

    def joins(release: tuple[int, ...]) -> bool:
        return all(
            point in failing
            and point.satisfies(old.rule)
            and is_as_strict(failing[point])
            and is_like_the_held(point)
            for point in peers
            if point.release == release
        )

    bounds = widened = Range.parse(old.rule.torch)
    releases = sorted({point.release for point in peers if not bounds.accepts(point.release)})
    measured = {point.release for point in _peers(old.rule, points)}
    if later := list(itertools.takewhile(joins, (r for r in releases if r > held[-1].release))):
        widened = widened.taking_in(later) & Range.between(None, boundary_above(later[-1], measured))
    if earlier := list(itertools.takewhile(joins, (r for r in releases[::-1] if r < held[0].release))):
        widened = widened.taking_in(earlier) & Range.between(boundary_below(earlier[-1], measured), None)
    return old if widened == bounds or not widened.text else old.with_range(widened)


def _narrowed(old: OldRule, inside: Sequence[Point], points: Sequence[Point]) -> OldRule:
    """Without the releases after the last where it holds, and before the first if it has a lower bound."""
    held = [point.release for point in inside if point.satisfies(old.rule)]
    measured = {point.release for point in _peers(old.rule, points)}
    bounds = Range.parse(old.rule.torch)
    has_floor = not bounds.accepts((0, 0, 0))
    lower = boundary_below(held[0], measured) if has_floor and inside[0].release < held[0] else None
    upper = boundary_above(held[-1], measured) if inside[-1].release > held[-1] else None
    return old.with_range(Range.between(lower, upper) & (old.moved or bounds)) if lower or upper else old


def _successors(
    old: OldRule,
    released: Sequence[Point],
    rules: Sequence[Rule],
    expectations: Mapping[Point, Keys],
    points: Sequence[Point],
) -> list[NewRule]:
    """Rules for what `old` has let go, unless the rules below it are right about that."""
    spared = {point for point in released if point.passes(rules[old.index + 1 :])}
    wanted = {point: expectations[point] for point in released if point not in spared}
    return [new.within(old.rule) for new in cover(wanted, spared, points)]


def _replaced(
    old: OldRule,
    inside: Sequence[Point],
    rules: Sequence[Rule],
    expectations: Mapping[Point, Keys],
    points: Sequence[Point],
) -> Iterator[Step]:
    """Yield the rule as dropped, and the rules that take its place."""
    successors = _with_bug_of(old.rule, _successors(old, inside, rules, expectations, points))
    has_heir = any("bug" in new.expectation for new in successors)
    yield DroppedRule(old.index, None if has_heir else old.rule.bug)
    yield from successors


def _with_bug_of(old: Rule, news: Sequence[NewRule]) -> list[NewRule]:
    """Pass a `bug` on to the rules with the same kind of outcome: a crash that has gone is no bug."""
    marks = {"bug": old.bug} | ({"flaky": True} if old.flaky else {})
    return [
        replace(new, expectation=new.expectation | marks)
        if old.bug and old.outcome in new.expectation
        else new
        for new in news
    ]


def _without_repeats(steps: list[Step], points: Sequence[Point]) -> list[Step]:
    """Without each new rule whose observations a later one would take, to the same effect."""
    rules = {step: step.rule for step in steps if not isinstance(step, DroppedRule)}

    def effects(without: Step | None) -> Iterator[object]:
        for point in points:
            step = next(
                (s for s, rule in rules.items() if s is not without and point.falls_under(rule)), None
            )
            yield repr(step.expectation) if isinstance(step, NewRule) else step

    news = [step for step in steps if isinstance(step, NewRule)]
    for position, step in enumerate(news):
        repeated = any(later.expectation == step.expectation for later in news[position + 1 :])
        if repeated and list(effects(step)) == list(effects(None)):
            del rules[step]
    return [step for step in steps if isinstance(step, DroppedRule) or step in rules]
