"""A case's text with its `expect` recorded, checked before anyone writes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import yaml

from torchmatrix.analysis.inventory.naming import full_names
from torchmatrix.analysis.inventory.table import load_inventory
from torchmatrix.analysis.recording.bounds import marked_gaps
from torchmatrix.analysis.recording.editing import edits
from torchmatrix.analysis.recording.expectations import missing_name
from torchmatrix.analysis.recording.guard import guard_of
from torchmatrix.analysis.recording.points import Point, UnrecordableError, claims_of
from torchmatrix.analysis.recording.revising import DroppedRule, OldRule, Step, revise
from torchmatrix.cases.loading import MAX_FILE_BYTES, parse_case
from torchmatrix.cases.problems import InvalidCaseError
from torchmatrix.files import decode
from torchmatrix.model.case import Case, CaseFile
from torchmatrix.model.messages import MissingName, missing_names
from torchmatrix.model.rule import Rule
from torchmatrix.model.values import has_opaque
from torchmatrix.results.compare import compare


@dataclass(frozen=True)
class Recording:
    text: str
    guard: str | None
    notes: Sequence[str] = ()
    """What deserves a second look in the new rules."""


def record_case(file: CaseFile, text: str, points: Sequence[Point]) -> Recording:
    """Record the points.

    `text` is the file's own, with its line endings and byte order mark. Raises UnrecordableError.
    """
    rules = file.case.expect or []
    try:
        if all(point.passes(rules) for point in points):
            return _recording(text, rules, points, [])
        if all(point.observation.phase == "setup" for point in points):
            raise UnrecordableError(
                f"no release got past `setup`: {points[-1].observation.describe()}; fix that"
            )
        _refuse_a_slip(rules, points)
        # A replayed cell was held only against the rule that it passes, which is all that it can vouch for.
        checked = [
            point for point in points if point.observation.isolation != "replay" or not point.passes(rules)
        ]
        if replayed := next((point for point in checked if point.observation.isolation == "replay"), None):
            raise UnrecordableError(
                f"on {replayed} it came from the warm replay; run it again, with --no-replay"
            )
        claims = claims_of(file.case, checked, marked_gaps(text))
        both = sorted([*checked, *claims], key=lambda point: point.column.order)
        # A wider rule can leave nothing for one below it that was not measured, and must stay.
        for widen in (True, False):
            steps = revise(file.case, both, widen=widen)
            for edited in edits(text, steps):
                if (new := _verified(file, edited, points)) and _keeps(claims, new):
                    return _recording(edited, new.expect or [], points, [*_notes(file, steps, points)])
    except TimeoutError as error:
        raise UnrecordableError(str(error)) from None
    except yaml.YAMLError:
        pass
    raise UnrecordableError(
        "`expect` can't be rewritten without changing something else; write it without anchors and "
        "aliases, or remove it, and record again"
    )


def _recording(text: str, rules: Sequence[Rule], points: Sequence[Point], notes: list[str]) -> Recording:
    guard, open_points = guard_of(rules, points)
    return Recording(text, guard, [*notes, *_unseen_changes(rules, points), *open_points])


def _refuse_a_slip(rules: Sequence[Rule], points: Sequence[Point]) -> None:
    """Refuse a variant that lacks a name wherever it ran, unless some release is known to have it."""
    by_variant: dict[str, list[Point]] = {}
    for point in points:
        by_variant.setdefault(point.variant.key, []).append(point)
    for own in by_variant.values():
        errors = [point.observation for point in own]
        if all(point.passes(rules) for point in own) or not all(
            e.exception == "NameError" or missing_name(e) for e in errors
        ):
            continue
        newest = errors[-1]
        names = missing_names(newest.message or "") if newest.exception != "NameError" else []
        # That an object lacks an attribute, or a function a keyword, can be the very behaviour.
        if (
            not rules
            and newest.exception != "NameError"
            and all(n.kind in ("member", "argument") for n in names)
        ):
            continue
        if not any(map(_is_torchs, names)) and (names or newest.exception == "NameError"):
            raise UnrecordableError(
                f"wherever it ran, it {newest.describe(120)}, "
                "and no release is known to have that name; correct "
                "the name, install its package with --with, or also run it on a release that has it"
            )


def _is_torchs(name: MissingName) -> bool:
    inventory = load_inventory()
    if name.kind in ("module", "attribute"):
        return inventory.knows(f"{name.owner}.{name.key}")
    if name.owner in ("__init__", "__new__"):  # Before Python 3.10, the message leaves the class out.
        return True
    owners = full_names(inventory, re.sub(r"^(linalg|special|fft)_", r"\1.", name.owner))
    if name.kind == "member":
        return any(inventory.knows(f"{owner}.{name.key}") for owner in owners)
    return any(inventory.knows(owner, name.key) for owner in owners)


def _keeps(claims: Sequence[Point], case: Case) -> bool:
    return all(claim.passes(case.expect or []) for claim in claims)


def _unseen_changes(rules: Sequence[Rule], points: Sequence[Point]) -> Iterator[str]:
    """Name a change of value that one rule takes in because no key can ask about it."""
    firsts: dict[tuple[object, ...], Point] = {}
    for point in points:
        rule = point.rule_among(rules)
        first = firsts.setdefault((point.series, id(rule)), point)
        comparison = compare(first.observation, point.observation)
        is_beyond_rules = (
            has_opaque(point.observation.value) or first.observation.value == point.observation.value
        )
        if (
            comparison.kind == "value"
            and is_beyond_rules
            and first.observation.dtype == point.observation.dtype
        ):
            yield (
                f"the value changes between {first} and {point} ({comparison.part}), "
                "and no rule can see that; "
                "have the code return it as plain data"
            )
            return


def _verified(file: CaseFile, edited: str, points: Sequence[Point]) -> Case | None:
    """Return the new case, if it is valid, passes on every observation, and differs only in `expect`."""
    if len(edited.encode()) > MAX_FILE_BYTES:
        raise UnrecordableError("its values would take the file over 1 MiB; have the code return a summary")
    try:
        case = parse_case(decode(edited.encode()), file.path, file.id).case
    except InvalidCaseError:
        return None
    before, after = (repr(each.model_dump(exclude={"expect"})) for each in (file.case, case))
    return case if before == after and all(point.passes(case.expect or []) for point in points) else None


def _notes(file: CaseFile, steps: Sequence[Step], points: Sequence[Point]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, DroppedRule):
            lost = f"; its bug, {step.lost_bug}, is left as a comment" if step.lost_bug else ""
            yield f"the rule at line {file.line('expect', step.index)} held on no observation{lost}"
        elif isinstance(step, OldRule):
            rules = file.case.expect or []
            own = [point for point in points if point.rule_among(rules) is rules[step.index]]
            if own and not any(point.passes(rules) for point in own):
                yield (
                    f"the rule at line {file.line('expect', step.index)} held on no observation, "
                    "and is kept for "
                    "the releases that were not measured; remove it if it is wrong there too"
                )
    changed = [point for point in points if not point.passes(file.case.expect or [])]
    if odd := [
        point
        for point in changed
        if point.observation.phase == "setup" and not missing_name(point.observation)
    ]:
        yield (
            f"on {odd[-1]}, {odd[-1].observation.describe(80)}; only `unavailable` fits that, "
            "so check that it is"
        )
    if opaque := [point for point in changed if has_opaque(point.observation.value)]:
        yield f"on {opaque[-1]} the value has no plain form, so `succeeds` takes any; return plain data"
    if replayed := [point for point in points if point.observation.isolation == "replay"]:
        yield (
            f"left out {len(replayed)} of its cells, which came from the warm replay; "
            "--no-replay gives them a say"
        )
    if any(point.column.is_prerelease for point in changed):
        yield "a nightly counts as the release that it leads to; record again when that is out"
