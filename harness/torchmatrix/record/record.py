"""A case's text with its `expect` recorded, checked before anyone writes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import yaml

from torchmatrix.cases.load import MAX_FILE_BYTES, parse_case
from torchmatrix.cases.problems import InvalidCaseError
from torchmatrix.files import decode
from torchmatrix.inventory.names import full_names
from torchmatrix.inventory.table import load_inventory
from torchmatrix.model.case import Case, CaseFile
from torchmatrix.model.messages import MissingName, missing_names
from torchmatrix.model.rule import Rule
from torchmatrix.model.values import has_opaque
from torchmatrix.record.bounds import marked_gaps
from torchmatrix.record.expectations import missing_name
from torchmatrix.record.requirement import requirement_of
from torchmatrix.record.revise import DroppedRule, OldRule, RuleEdit, revise
from torchmatrix.record.samples import Sample, UnrecordableError, claims_of
from torchmatrix.record.yaml_edit import edits
from torchmatrix.results.compare import compare


@dataclass(frozen=True)
class Recording:
    text: str
    guard: str | None
    notes: Sequence[str] = ()
    """What deserves a second look in the new rules."""


def record_case(file: CaseFile, text: str, samples: Sequence[Sample]) -> Recording:
    """Record the samples.

    `text` is the file's own, with its line endings and byte order mark. Raises UnrecordableError.
    """
    rules = file.case.expect or []
    try:
        if all(sample.passes(rules) for sample in samples):
            return _recording(text, rules, samples, [])
        if all(sample.observation.phase != "code" for sample in samples):
            last = samples[-1].observation
            raise UnrecordableError(f"no release got past `{last.phase}`: {last.describe()}; fix that")
        _refuse_a_typo(rules, samples)
        # A replayed cell was held only against the rule that it passes, which is all that it can vouch for.
        checked = [
            sample
            for sample in samples
            if sample.observation.isolation != "replay" or not sample.passes(rules)
        ]
        if replayed := next((sample for sample in checked if sample.observation.isolation == "replay"), None):
            raise UnrecordableError(
                f"on {replayed} it came from the warm replay; run it again, with --no-replay"
            )
        claims = claims_of(file.case, checked, marked_gaps(text))
        both = sorted([*checked, *claims], key=lambda sample: sample.column.order)
        # A wider rule can leave nothing for one below it that was not measured, and must stay.
        for widen in (True, False):
            steps = revise(file.case, both, widen=widen)
            for edited in edits(text, steps):
                if (new := _verified(file, edited, samples)) and _keeps(claims, new):
                    return _recording(edited, new.expect or [], samples, [*_notes(file, steps, samples)])
    except TimeoutError as error:
        raise UnrecordableError(str(error)) from None
    except yaml.YAMLError:
        pass
    raise UnrecordableError(
        "`expect` can't be rewritten without changing something else; write it without anchors and "
        "aliases, or remove it, and record again"
    )


def _recording(text: str, rules: Sequence[Rule], samples: Sequence[Sample], notes: list[str]) -> Recording:
    # No requirement on the installed torch can speak of the one that saved.
    guard, limits = (None, []) if samples[0].variant.saver else requirement_of(rules, samples)
    return Recording(text, guard, [*notes, *_unseen_changes(rules, samples), *limits])


def _refuse_a_typo(rules: Sequence[Rule], samples: Sequence[Sample]) -> None:
    """Refuse a variant that lacks a name wherever it ran, unless some release is known to have it."""
    by_variant: dict[str, list[Sample]] = {}
    for sample in samples:
        by_variant.setdefault(sample.variant.key, []).append(sample)
    for own in by_variant.values():
        errors = [sample.observation for sample in own]
        if all(sample.passes(rules) for sample in own) or not all(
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


def _keeps(claims: Sequence[Sample], case: Case) -> bool:
    return all(claim.passes(case.expect or []) for claim in claims)


def _unseen_changes(rules: Sequence[Rule], samples: Sequence[Sample]) -> Iterator[str]:
    """Name a change of value that one rule takes in because no key can ask about it."""
    firsts: dict[tuple[object, ...], Sample] = {}
    for sample in samples:
        rule = sample.rule_among(rules)
        first = firsts.setdefault((sample.series, id(rule)), sample)
        comparison = compare(first.observation, sample.observation)
        is_beyond_rules = (
            has_opaque(sample.observation.value) or first.observation.value == sample.observation.value
        )
        if (
            comparison.kind == "value"
            and is_beyond_rules
            and first.observation.dtype == sample.observation.dtype
        ):
            yield (
                f"the value changes between {first} and {sample} ({comparison.part}), "
                "and no rule can see that; "
                "have the code return it as plain data"
            )
            return


def _verified(file: CaseFile, edited: str, samples: Sequence[Sample]) -> Case | None:
    """Return the new case, if it is valid, passes on every observation, and differs only in `expect`."""
    if len(edited.encode()) > MAX_FILE_BYTES:
        raise UnrecordableError("its values would take the file over 1 MiB; have the code return a summary")
    try:
        case = parse_case(decode(edited.encode()), file.path, file.id).case
    except InvalidCaseError:
        return None
    before, after = (repr(each.model_dump(exclude={"expect"})) for each in (file.case, case))
    return case if before == after and all(sample.passes(case.expect or []) for sample in samples) else None


def _notes(file: CaseFile, steps: Sequence[RuleEdit], samples: Sequence[Sample]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, DroppedRule):
            lost = f"; its bug, {step.lost_bug}, is left as a comment" if step.lost_bug else ""
            yield f"the rule at line {file.line('expect', step.index)} held on no observation{lost}"
        elif isinstance(step, OldRule):
            rules = file.case.expect or []
            own = [sample for sample in samples if sample.rule_among(rules) is rules[step.index]]
            if own and not any(sample.passes(rules) for sample in own):
                yield (
                    f"the rule at line {file.line('expect', step.index)} held on no observation, "
                    "and is kept for "
                    "the releases that were not measured; remove it if it is wrong there too"
                )
    changed = [sample for sample in samples if not sample.passes(file.case.expect or [])]
    if odd := [
        sample
        for sample in changed
        if sample.observation.phase != "code" and not missing_name(sample.observation)
    ]:
        yield (
            f"on {odd[-1]}, {odd[-1].observation.describe(80)}; only `unavailable` fits that, "
            "so check that it is"
        )
    if opaque := [sample for sample in changed if has_opaque(sample.observation.value)]:
        yield f"on {opaque[-1]} the value has no plain form, so `succeeds` takes any; return plain data"
    if replayed := [sample for sample in samples if sample.observation.isolation == "replay"]:
        yield (
            f"left out {len(replayed)} of its cells, which came from the warm replay; "
            "--no-replay gives them a say"
        )
    if any(sample.column.is_prerelease for sample in changed):
        yield "a nightly counts as the release that it leads to; record again when that is out"
