"""What a rule should ask of each observation. Observations that behave alike share one expectation."""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from torchmatrix.model.case import Case
from torchmatrix.model.messages import missing_names, strip_ansi
from torchmatrix.model.observation import Observation, Warned
from torchmatrix.model.patterns import matches
from torchmatrix.model.rule import Rule
from torchmatrix.model.values import Json, has_opaque
from torchmatrix.record.phrases import distinctive_pattern, literal
from torchmatrix.record.samples import Sample, UnrecordableError
from torchmatrix.results.compare import compare_with_expected
from torchmatrix.results.noise import without_noise

Keys = dict[str, Json]
"""Keys of a rule, as they are written."""

_MAX_ALTERNATIVES = 4
_BUILTINS = ("NoneType", "bool", "int", "float", "str", "list", "tuple", "dict")
_MISSING = "(?:has no attribute|No module named|cannot import name|unexpected keyword argument)"
_NO_KEYWORDS = "takes no keyword arguments"
_RAISED_AS = {
    "module": {"ImportError"},
    "attribute": {"ImportError", "AttributeError"},
    "member": {"AttributeError"},
    "argument": {"TypeError"},
}


def expectations_of(case: Case, samples: Sequence[Sample]) -> dict[Sample, Keys]:
    """Return what a rule should ask of each sample. Equal expectations are the same object.

    Each asks as much as the rule that applies there now. Raises UnrecordableError.
    """
    rules = {sample: sample.rule_among(case.expect or []) for sample in samples}
    outcomes = _values(rules) | _errors(samples)
    for sample in samples:
        if sample.observation.phase == "setup" and sample.observation.outcome != "raises":
            raise UnrecordableError(f"on {sample}, {sample.observation.describe()}; move that step to `code`")
        if sample.observation.outcome == "exits":
            outcomes[sample] = {"exits": sample.observation.exit_code}
        elif sample.observation.outcome in ("crashes", "hangs"):
            outcomes[sample] = {sample.observation.outcome: True}
    warned = _warnings(
        case, {sample: outcomes[sample] for sample in samples if "unavailable" not in outcomes[sample]}
    )
    shared: dict[str, Keys] = {}
    merged = {
        sample: _still_silent(outcomes[sample] | warned.get(sample, {}), rules[sample], sample)
        for sample in samples
    }
    return {sample: shared.setdefault(repr(keys), keys) for sample, keys in merged.items()}


def _still_silent(keys: Keys, old: Rule | None, sample: Sample) -> Keys:
    """Add what the old rule has under `never_warns`, as far as it still holds."""
    if old is None or "unavailable" in keys:
        return keys
    held = [
        pattern for pattern in old.never_warns if not any(map(pattern.fits, _from_code(sample.observation)))
    ]
    own = keys.get("never_warns", [])
    items = own if isinstance(own, list) else [own]
    kept = [pattern.model_dump(exclude_unset=True) for pattern in held]
    items = [
        *(item if "match" in item else item.get("category", "Warning") for item in kept if item not in items),
        *items,
    ]
    return keys | {"never_warns": items[0] if len(items) == 1 else items} if items else keys


def _values(rules: dict[Sample, Rule | None]) -> dict[Sample, Keys]:
    returning = [sample for sample in rules if sample.observation.outcome == "returns"]
    dtypes, shapes = defaultdict(set), defaultdict(set)
    for sample in returning:
        dtypes[sample.variant.key].add(sample.observation.dtype)
        shapes[sample.variant.key].add(str(sample.observation.shape))
    values: list[Json] = []
    expectations = {}
    # The newest release comes first, so that its last digits are the ones written.
    for sample in reversed(returning):
        observation, old = sample.observation, rules[sample]
        is_opaque = has_opaque(observation.value)
        tolerances = old.model_dump(include={"rtol", "atol"}, exclude_none=True) if old else {}
        keys: Keys = {"succeeds": True}
        if not is_opaque:
            keys = {"returns": _value_among(values, observation, tolerances), **tolerances}
        if observation.dtype and (is_opaque or len(dtypes[sample.variant.key]) > 1 or (old and old.dtype)):
            keys["dtype"] = observation.dtype
        if (shape := observation.shape) is not None:
            is_hidden = is_opaque or (0 in shape and len(shapes[sample.variant.key]) > 1)
            keys |= {"shape": shape} if is_hidden or (old and old.shape is not None) else {}
        expectations[sample] = keys
    return expectations


def _value_among(values: list[Json], observation: Observation, tolerances: dict[str, float]) -> Json:
    """Return the first of `values` that fits the observation, after adding its own if none does."""

    def fits(value: Json) -> bool:
        return compare_with_expected(value, observation, **tolerances).is_alike

    for value in filter(fits, values):
        return value
    short = _fewer_digits(observation.value)
    values.append(short if fits(short) else observation.value)
    return values[-1]


def _fewer_digits(value: Json) -> Json:
    """Return 0.1 for 0.10000000149011612, which is the same float32."""
    if isinstance(value, list):
        return list(map(_fewer_digits, value))
    if isinstance(value, dict):
        return {key: _fewer_digits(item) for key, item in value.items()}
    if isinstance(value, float) and math.isfinite(value):
        for digits in range(1, 10):
            short = float(f"{value:.{digits}g}")
            with suppress(OverflowError):
                if struct.unpack("f", struct.pack("f", short))[0] == value:
                    return short if len(repr(short)) < len(repr(value)) - 2 else value
    return value


def missing_name(observation: Observation) -> str | None:
    """Return the words that name the attribute, module or keyword that is not there, if that is the error."""
    message, classes = strip_ansi(observation.message or ""), {observation.exception, *observation.bases}
    for name in missing_names(message):
        if name.owner in _BUILTINS or classes.isdisjoint(_RAISED_AS[name.kind]):
            continue
        if phrase := re.search(rf"""{_MISSING} ['"](?:[\w.]+\.)?{name.key}['"]""", message):
            return phrase[0]
        # The call fits no overload. The keyword is missing only if none of them lists it.
        call, _, overloads = message.partition("but expected")
        if overloads and f"{name.key}=" in call and not re.search(rf"\w {name.key}\b", overloads):
            return f"{name.key}="
    return _NO_KEYWORDS if "TypeError" in classes and _NO_KEYWORDS in message else None


def _errors(samples: Sequence[Sample]) -> dict[Sample, Keys]:
    groups: dict[tuple[str, str, bool], dict[Sample, str]] = defaultdict(dict)
    # An object that lacks an attribute on every release is the behaviour, and no API that is to come.
    sometimes_there = {sample.variant.key for sample in samples if not missing_name(sample.observation)}
    for sample in samples:
        observation = sample.observation
        if observation.outcome != "raises":
            continue
        name = missing_name(observation)
        lacking = name and (sample.variant.key in sometimes_there or "module" in (observation.message or ""))
        if sample.variant.saver and observation.phase == "code":
            # What an unpickled object lacks is the fault of its file, and no API that is to come.
            lacking = lacking and (observation.message or "").startswith("module ")
        key = "unavailable" if lacking or observation.phase != "code" else "raises"
        exception = (observation.exception or "").lstrip("_")
        if lacking and "AttributeError" in observation.bases:  # 1.6 and 1.7 have a ModuleAttributeError.
            exception = "AttributeError"
        elif not exception.isidentifier():
            exception = observation.bases[0]
        groups[key, exception, bool(name)][sample] = name or observation.message or ""
    expectations = {}
    for (key, exception, named), texts in groups.items():
        patterns = _alternatives(list(texts.values())) if named else _wordings(list(texts.values()))
        for sample, text in texts.items():
            pattern = patterns[text] or (None if key == "raises" else r"\S" if text.strip() else r"^\s*$")
            expectations[sample] = {key: exception} | ({"match": pattern} if pattern else {})
    return expectations


def _alternatives(names: Sequence[str]) -> dict[str, str | None]:
    """Give a few missing names one pattern, since an old release often lacks more than one thing."""
    names = list(dict.fromkeys(names))
    patterns: dict[str, str | None] = {}
    for start in range(0, len(names), _MAX_ALTERNATIVES):
        some = names[start : start + _MAX_ALTERNATIVES]
        phrases = {name.rpartition(" ")[0] for name in some}
        prefix = phrases.pop() if len(phrases) == 1 else ""
        choices = "|".join(literal(name.removeprefix(prefix).lstrip()) for name in some)
        choices = f"({choices})" if prefix and len(some) > 1 else choices
        patterns |= dict.fromkeys(some, f"{prefix} {choices}".lstrip())
    return patterns


def _wordings(
    messages: Sequence[str], apart: Callable[[str, str], bool] = lambda first, other: False
) -> dict[str, str | None]:
    """Find a pattern for each message, shared by those that say the same in other words."""
    families: list[list[str]] = []
    for message in dict.fromkeys(messages):
        for family in families:
            if not any(apart(message, other) for other in family) and distinctive_pattern([*family, message]):
                family.append(message)
                break
        else:
            families.append([message])
    return {message: distinctive_pattern(family) for family in families for message in family}


@dataclass(frozen=True, order=True)
class _Warning:
    match: str
    category: str

    def keys(self) -> Keys:
        keys = {"category": self.category, "match": self.match}
        return {key: text for key, text in keys.items() if text}


def _from_code(observation: Observation) -> list[Warned]:
    return [warning for warning in observation.warnings if warning.phase == "code"]


def _warnings(case: Case, outcomes: dict[Sample, Keys]) -> dict[Sample, Keys]:
    given = {sample: _from_code(without_noise(sample.observation, case)) for sample in outcomes}
    together = {frozenset(warning.message for warning in warnings) for warnings in given.values()}
    patterns = _wordings(
        [warning.message for warnings in given.values() for warning in warnings],
        apart=lambda first, other: any({first, other} <= messages for messages in together),
    )
    present = {
        sample: sorted({_Warning(patterns[w.message] or "", w.category) for w in warnings})
        for sample, warnings in given.items()
    }
    # Code that fails in another way may never have got as far as the warning, so its silence says nothing.
    elsewhere, anywhere = defaultdict(set), set()
    for sample, named in present.items():
        elsewhere[repr(outcomes[sample])].update(named)
        anywhere.update(named)
    expectations = {}
    for sample, named in present.items():
        returns = sample.observation.outcome == "returns"
        absent = _absent(anywhere if returns else elsewhere[repr(outcomes[sample])], sample.observation)
        lists = {"warns": [w.keys() for w in named], "never_warns": [w.keys() for w in absent]}
        expectations[sample] = {
            key: items[0] if len(items) == 1 else items for key, items in lists.items() if items
        }
    return expectations


def _absent(candidates: set[_Warning], observation: Observation) -> list[_Warning]:
    """Return the warnings that were not given, by text alone if possible, since a category may change."""

    def is_given(wanted: _Warning) -> bool:
        return any(
            matches(wanted.match, warning.message)
            if wanted.match
            else wanted.category in (warning.category, *warning.bases)
            for warning in _from_code(observation)
        )

    return sorted({_Warning(w.match, "" if w.match else w.category) for w in candidates if not is_given(w)})
