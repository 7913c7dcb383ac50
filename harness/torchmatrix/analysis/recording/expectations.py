"""What a rule should ask of each observation. Observations that behave alike share one expectation."""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from torchmatrix.analysis.recording.phrases import literal, telling_pattern
from torchmatrix.analysis.recording.points import Point, UnrecordableError
from torchmatrix.model.messages import strip_ansi
from torchmatrix.model.observation import Observation, Warned
from torchmatrix.model.patterns import matches
from torchmatrix.model.values import Json, Tolerance, difference, has_opaque
from torchmatrix.results.background import is_about_the_machine

Keys = dict[str, Json]
"""Keys of a rule, as they are written."""

_MAX_ALTERNATIVES = 4
_QUOTED = r"""['"][\w.]+['"]"""
_BUILTINS = "NoneType|bool|int|float|str|list|tuple|dict"
_MISSING = {
    "AttributeError": re.compile(rf"^(?!'(?:{_BUILTINS})' ).*?(has no attribute {_QUOTED})"),
    "ImportError": re.compile(rf"((?:No module named|cannot import name) {_QUOTED})"),
    "TypeError": re.compile(rf"(unexpected keyword argument {_QUOTED}|takes no keyword arguments)"),
}
# Python's and setuptools' own, from a module that torch imports late, and more about the machine.
_INCIDENTAL = re.compile(
    r"pkg_resources|distutils|the imp module|declare_namespace|invalid escape sequence|CUDA is not available"
)
_OVERLOADS = re.compile(r"invalid combination of arguments - got \((.*)\), but expected(?s:(.*))")


def expectations_of(points: Sequence[Point]) -> dict[Point, Keys]:
    """Equal expectations are the same object. Raises UnrecordableError."""
    outcomes = _values(points) | _errors(points)
    for point in points:
        if point.seen.phase == "setup" and point.seen.outcome != "raises":
            raise UnrecordableError(f"on {point}, {point.seen.describe()}; move that step to `code`")
        if point.seen.outcome == "exits":
            outcomes[point] = {"exits": point.seen.exit_code}
        elif point.seen.outcome in ("crashes", "hangs"):
            outcomes[point] = {point.seen.outcome: True}
    warned = _warnings({point: outcomes[point] for point in points if "unavailable" not in outcomes[point]})
    shared: dict[str, Keys] = {}
    merged = {point: outcomes[point] | warned.get(point, {}) for point in points}
    return {point: shared.setdefault(repr(keys), keys) for point, keys in merged.items()}


def _values(points: Sequence[Point]) -> dict[Point, Keys]:
    returning = [point for point in points if point.seen.outcome == "returns"]
    dtypes, shapes = defaultdict(set), defaultdict(set)
    for point in returning:
        dtypes[point.variant.key].add(point.seen.dtype)
        shapes[point.variant.key].add(str(point.seen.shape))
    values: list[Json] = []
    found = {}
    # The newest release comes first, so that its last digits are the ones written.
    for point in reversed(returning):
        seen, opaque = point.seen, has_opaque(point.seen.value)
        keys: Keys = {"succeeds": True} if opaque else {"returns": _value_among(values, seen)}
        if seen.dtype and (opaque or len(dtypes[point.variant.key]) > 1):
            keys["dtype"] = seen.dtype
        if seen.shape is not None and (opaque or (0 in seen.shape and len(shapes[point.variant.key]) > 1)):
            keys["shape"] = seen.shape
        found[point] = keys
    return found


def _value_among(values: list[Json], seen: Observation) -> Json:
    """The first of `values` that fits the observation, after adding its own if none does."""
    tolerance = Tolerance(seen.dtypes)
    for value in values:
        if difference(value, seen.value, tolerance) is None:
            return value
    short = _fewer_digits(seen.value)
    values.append(seen.value if difference(short, seen.value, tolerance) else short)
    return values[-1]


def _fewer_digits(value: Json) -> Json:
    """0.1 for 0.10000000149011612, which is the same float32."""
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


def missing_name(seen: Observation) -> str | None:
    """The words that name the attribute, module or keyword that is not there, if that is the error."""
    message = strip_ansi(seen.message or "")
    for name, pattern in _MISSING.items():
        if name in (seen.exception, *seen.bases) and (found := pattern.search(message)):
            return found[1]
    if seen.exception == "TypeError" and (found := _OVERLOADS.search(message)):
        for keyword in re.findall(r"(\w+)=", found[1]):
            if not re.search(rf"\w {keyword}\b", found[2]):
                return f"{keyword}="
    return None


def _errors(points: Sequence[Point]) -> dict[Point, Keys]:
    groups: dict[tuple[str, str, bool], dict[Point, str]] = defaultdict(dict)
    # An object that lacks an attribute on every release is the behaviour, and no API that is to come.
    sometimes_there = {point.variant.key for point in points if not missing_name(point.seen)}
    for point in points:
        seen = point.seen
        if seen.outcome != "raises":
            continue
        name = missing_name(seen)
        lacking = name and (point.variant.key in sometimes_there or "module" in (seen.message or ""))
        key = "unavailable" if lacking or seen.phase == "setup" else "raises"
        exception = (seen.exception or "").lstrip("_")
        if lacking and "AttributeError" in seen.bases:  # 1.6 and 1.7 have a ModuleAttributeError.
            exception = "AttributeError"
        elif not exception.isidentifier():
            exception = seen.bases[0]
        groups[key, exception, bool(name)][point] = name or seen.message or ""
    found = {}
    for (key, exception, named), texts in groups.items():
        patterns = _alternatives(list(texts.values())) if named else _wordings(list(texts.values()))
        for point, text in texts.items():
            pattern = patterns[text] or (None if key == "raises" else r"\S" if text.strip() else r"^\s*$")
            found[point] = {key: exception} | ({"match": pattern} if pattern else {})
    return found


def _alternatives(names: Sequence[str]) -> dict[str, str | None]:
    """An old release often lacks more than one thing. One rule names a few of them."""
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
    messages: Sequence[str], apart: Callable[[str, str], bool] = lambda one, other: False
) -> dict[str, str | None]:
    """A pattern for each message, shared by those that say the same in other words."""
    families: list[list[str]] = []
    for message in dict.fromkeys(messages):
        for family in families:
            if not any(apart(message, other) for other in family) and telling_pattern([*family, message]):
                family.append(message)
                break
        else:
            families.append([message])
    return {message: telling_pattern(family) for family in families for message in family}


@dataclass(frozen=True, order=True)
class _Warning:
    match: str
    category: str

    def keys(self) -> Keys:
        keys = {"category": self.category, "match": self.match}
        return {key: text for key, text in keys.items() if text}


def _from_code(seen: Observation) -> list[Warned]:
    return [warning for warning in seen.warnings if warning.phase == "code"]


def _telling_warnings(seen: Observation) -> Iterator[Warned]:
    for warning in _from_code(seen):
        # When the garbage collector gives a ResourceWarning is a matter of chance.
        incidental = warning.category in ("ResourceWarning", "ImportWarning")
        if not (incidental or is_about_the_machine(warning) or _INCIDENTAL.search(warning.message)):
            yield warning


def _warnings(outcomes: dict[Point, Keys]) -> dict[Point, Keys]:
    given = {point: list(_telling_warnings(point.seen)) for point in outcomes}
    together = {frozenset(warning.message for warning in warnings) for warnings in given.values()}
    patterns = _wordings(
        [warning.message for warnings in given.values() for warning in warnings],
        apart=lambda one, other: any({one, other} <= messages for messages in together),
    )
    present = {
        point: sorted({_Warning(patterns[w.message] or "", w.category) for w in warnings})
        for point, warnings in given.items()
    }
    # Code that fails in another way may never have got as far as the warning, so its silence says nothing.
    elsewhere, anywhere = defaultdict(set), set()
    for point, named in present.items():
        elsewhere[repr(outcomes[point])].update(named)
        anywhere.update(named)
    found = {}
    for point, named in present.items():
        returns = point.seen.outcome == "returns"
        absent = _absent(anywhere if returns else elsewhere[repr(outcomes[point])], point.seen)
        lists = {"warns": [w.keys() for w in named], "never_warns": [w.keys() for w in absent]}
        found[point] = {key: items[0] if len(items) == 1 else items for key, items in lists.items() if items}
    return found


def _absent(candidates: set[_Warning], seen: Observation) -> list[_Warning]:
    """By their text alone where they have one, so that a change of category can't slip through."""

    def is_given(wanted: _Warning) -> bool:
        return any(
            matches(wanted.match, warning.message)
            if wanted.match
            else wanted.category in (warning.category, *warning.bases)
            for warning in _from_code(seen)
        )

    return sorted({_Warning(w.match, "" if w.match else w.category) for w in candidates if not is_given(w)})
