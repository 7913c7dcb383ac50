"""Fitting new rules round those that a case has.

A rule that holds stays. One that holds on some releases has its bound moved, or gets exceptions above
it. What a rule says of releases that were not measured is someone's knowledge, and counts as holding (see
`claims_of`). So only a rule that was measured wherever it applies, and holds nowhere, is replaced.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from torchmatrix.model.case import Case
from torchmatrix.model.rule import Rule
from torchmatrix.record.bounds import VersionRange, boundary_above, boundary_below
from torchmatrix.record.expectations import Keys, expectations_of
from torchmatrix.record.new_rules import NewRule, cover
from torchmatrix.record.samples import Sample
from torchmatrix.results.compare import compare


@dataclass(frozen=True, eq=False)
class OldRule:
    index: int
    rule: Rule
    moved: VersionRange | None = None
    """Its new `torch`, which `rule` has already."""

    def with_range(self, releases: VersionRange) -> "OldRule":
        return OldRule(self.index, self.rule.model_copy(update={"torch": releases.text}), releases)


@dataclass(frozen=True)
class DroppedRule:
    index: int
    lost_bug: str | None = None
    """Its `bug`, where nothing like the outcome that it described is left."""


RuleEdit = NewRule | OldRule | DroppedRule


def revise(case: Case, samples: Sequence[Sample], *, widen: bool = True) -> list[RuleEdit]:
    """Return the new `expect`, in order. Raises UnrecordableError."""
    rules = case.expect or []
    expectations = expectations_of(case, [sample for sample in samples if not sample.claim])
    olds = [OldRule(index, rule) for index, rule in enumerate(rules)]
    first = {sample: next((old for old in olds if sample.falls_under(old.rule)), None) for sample in samples}
    failing = {sample: first[sample] for sample in samples if not sample.passes(rules)}
    steps: list[RuleEdit] = []
    left = list(samples)
    for old in olds:
        own = [sample for sample in samples if first[sample] is old]
        if widen and (held := [sample for sample in own if sample not in failing]):
            old = _widened(old, held, left, failing, samples)
        inside = [sample for sample in left if sample.falls_under(old.rule)]
        released: list[Sample] = []
        if (
            own
            and all(sample in failing for sample in own)
            and not any(sample.satisfies(old.rule) for sample in inside)
        ):
            steps += _replaced(old, inside, rules, expectations, samples)
            released = inside
        elif all(sample.satisfies(old.rule) for sample in inside):
            steps.append(old)
        else:
            narrow = _narrowed(old, inside, samples)
            kept = [sample for sample in inside if sample.falls_under(narrow.rule)]
            released = [sample for sample in inside if not sample.falls_under(narrow.rule)]
            wrong = {sample: expectations[sample] for sample in kept if not sample.satisfies(old.rule)}
            spared = [sample for sample in kept if sample not in wrong]
            exceptions = [new.within(narrow.rule) for new in cover(wrong, spared, samples)]
            successors = _successors(old, released, rules, expectations, samples)
            if all(sample.claim or sample in failing for sample in own):
                exceptions, successors = (_with_bug_of(old.rule, news) for news in (exceptions, successors))
            steps += [*exceptions, narrow, *successors]
        passed_on = {sample for sample in released if sample.passes(rules[old.index + 1 :])}
        left = [sample for sample in left if sample in passed_on or not sample.falls_under(old.rule)]
    steps += cover({sample: expectations[sample] for sample in left}, [], samples)
    return _without_repeats(steps, samples)


def _peers(rule: Rule, samples: Sequence[Sample]) -> list[Sample]:
    """Return the samples that the rule would apply to if it had no `torch`."""
    anywhere = rule.model_copy(update={"torch": None})
    return [sample for sample in samples if sample.falls_under(anywhere)]


def _widened(
    old: OldRule,
    held: Sequence[Sample],
    left: Sequence[Sample],
    failing: Mapping[Sample, OldRule | None],
    samples: Sequence[Sample],
) -> OldRule:
    """Extend the rule to neighbouring releases that do the same, and that fail as things stand."""
    peers = _peers(old.rule, left)

    def is_as_strict(other: OldRule | None) -> bool:
        """Tell whether the wider rule would ask no less than the one that it takes a release from."""
        if other is None:
            return True
        strict = other.rule.model_dump(include={"rtol", "atol"}, exclude_none=True)
        return all(getattr(old.rule, key) == value for key, value in strict.items())

    def is_like_the_held(sample: Sample) -> bool:
        measured = [other.observation for other in held if not other.claim]
        if not measured:  # Its own releases were not run, so the rule has to speak for them.
            return old.rule.outcome != "succeeds"
        return any(compare(observation, sample.observation).is_alike for observation in measured)

    def joins(release: tuple[int, ...]) -> bool:
        return all(
            sample in failing
            and sample.satisfies(old.rule)
            and is_as_strict(failing[sample])
            and is_like_the_held(sample)
            for sample in peers
            if sample.release == release
        )

    bounds = widened = VersionRange.parse(old.rule.torch)
    releases = sorted({sample.release for sample in peers if not bounds.accepts(sample.release)})
    measured = {sample.release for sample in _peers(old.rule, samples)}
    if later := list(itertools.takewhile(joins, (r for r in releases if r > held[-1].release))):
        widened = widened.taking_in(later) & VersionRange.between(None, boundary_above(later[-1], measured))
    if earlier := list(itertools.takewhile(joins, (r for r in releases[::-1] if r < held[0].release))):
        widened = widened.taking_in(earlier) & VersionRange.between(
            boundary_below(earlier[-1], measured), None
        )
    return old if widened == bounds or not widened.text else old.with_range(widened)


def _narrowed(old: OldRule, inside: Sequence[Sample], samples: Sequence[Sample]) -> OldRule:
    """End the rule at the last release where it holds. If it has a lower bound, begin at the first."""
    held = [sample.release for sample in inside if sample.satisfies(old.rule)]
    measured = {sample.release for sample in _peers(old.rule, samples)}
    bounds = VersionRange.parse(old.rule.torch)
    has_floor = not bounds.accepts((0, 0, 0))
    lower = boundary_below(held[0], measured) if has_floor and inside[0].release < held[0] else None
    upper = boundary_above(held[-1], measured) if inside[-1].release > held[-1] else None
    return (
        old.with_range(VersionRange.between(lower, upper) & (old.moved or bounds)) if lower or upper else old
    )


def _successors(
    old: OldRule,
    released: Sequence[Sample],
    rules: Sequence[Rule],
    expectations: Mapping[Sample, Keys],
    samples: Sequence[Sample],
) -> list[NewRule]:
    """Make rules for what `old` has let go, unless the rules below it are right about that."""
    spared = {sample for sample in released if sample.passes(rules[old.index + 1 :])}
    wanted = {sample: expectations[sample] for sample in released if sample not in spared}
    return [new.within(old.rule) for new in cover(wanted, spared, samples)]


def _replaced(
    old: OldRule,
    inside: Sequence[Sample],
    rules: Sequence[Rule],
    expectations: Mapping[Sample, Keys],
    samples: Sequence[Sample],
) -> Iterator[RuleEdit]:
    """Yield the rule as dropped, and the rules that take its place."""
    successors = _with_bug_of(old.rule, _successors(old, inside, rules, expectations, samples))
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


def _without_repeats(steps: list[RuleEdit], samples: Sequence[Sample]) -> list[RuleEdit]:
    """Drop each new rule whose observations a later one would take, to the same effect."""
    rules = {step: step.rule for step in steps if not isinstance(step, DroppedRule)}

    def effects(without: RuleEdit | None) -> Iterator[object]:
        for sample in samples:
            step = next(
                (s for s, rule in rules.items() if s is not without and sample.falls_under(rule)), None
            )
            yield repr(step.expectation) if isinstance(step, NewRule) else step

    news = [step for step in steps if isinstance(step, NewRule)]
    for position, step in enumerate(news):
        repeated = any(later.expectation == step.expectation for later in news[position + 1 :])
        if repeated and list(effects(step)) == list(effects(None)):
            del rules[step]
    return [step for step in steps if isinstance(step, DroppedRule) or step in rules]
