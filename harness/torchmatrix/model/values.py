"""Values as plain JSON: their stored form, their tolerances, and how they are shown."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from torchmatrix.probe.values import pointer

Json = Any

# The defaults of torch.testing.assert_close, as (rtol, atol).
_FLOAT32 = (1.3e-6, 1e-5)
_TOLERANCES = {
    "float16": (1e-3, 1e-5),
    "complex32": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
    "float64": (1e-7, 1e-7),
    "complex128": (1e-7, 1e-7),
    **dict.fromkeys(["float32", "complex64", "qint8", "quint8", "qint32", "quint4x2", "quint2x4"], _FLOAT32),
}


@dataclass(frozen=True, slots=True)
class ValueSummary:
    """What is kept of a value that has no plain form, so that it can be compared.

    It has either `content`, which is all of the value, or a digest.
    """

    content: Json = None
    """The value in another form, such as a dict as a list of pairs."""
    digest: str = ""
    size: int = 0
    has_floats: bool = False
    """If not, another digest means another value. If so, it may also mean rounding."""
    sample: list[Json] = field(default_factory=list)
    extremes: list[Json] = field(default_factory=list)
    """The least and the greatest number. Here and below, one that is not finite counts as 0."""
    means: list[Json] = field(default_factory=list)
    """The mean of each of 16 blocks of equal length."""
    magnitudes: list[Json] = field(default_factory=list)
    """The mean absolute value of each block."""


def tolerance_of(dtype: str | None) -> tuple[float, float]:
    """Return the default rtol and atol of a dtype; float32's for a Python float."""
    return _FLOAT32 if dtype is None else _TOLERANCES.get(dtype, (0.0, 0.0))


@dataclass(frozen=True, slots=True)
class Tolerance:
    """What a rule or a user asks for. What is None is the dtype's default."""

    rtol: float | None = None
    atol: float | None = None

    def of(self, dtype: str | None) -> tuple[float, float]:
        rtol, atol = tolerance_of(dtype)
        return rtol if self.rtol is None else self.rtol, atol if self.atol is None else self.atol


EXACT = Tolerance(0.0, 0.0)


def to_json(value: object) -> Json:
    """Return a value from a case file in the stored form, where a non-finite float is `{"$float": "nan"}`."""
    if isinstance(value, float) and not math.isfinite(value):
        return {"$float": repr(value)}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    return value


def from_json(value: Json) -> Json:
    """Turn the stored form of a number back into the number."""
    if isinstance(value, dict) and len(value) == 1:
        if value.get("$float") in ("nan", "inf", "-inf"):
            return float(value["$float"])
        parts = value.get("$complex")
        if isinstance(parts, list) and len(parts) == 2:
            real, imaginary = map(from_json, parts)
            if type(real) in (int, float) and type(imaginary) in (int, float):
                return complex(real, imaginary)
    return value


def is_opaque(value: Json) -> bool:
    """Tell whether this is `{"$type": NAME}`, which stands for a value with no plain form."""
    return isinstance(value, dict) and "$type" in value


def has_opaque(value: Json) -> bool:
    """Tell whether any part is `{"$type": NAME}`, which no `returns` can match."""
    if isinstance(value, dict):
        return is_opaque(value) or any(map(has_opaque, value.values()))
    return isinstance(value, list) and any(map(has_opaque, value))


def floats_in(value: Json) -> Iterator[float]:
    """Yield every finite float in a value."""
    if isinstance(value, float):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from floats_in(item)


def show(
    value: Json, limit: int | None = 200, summaries: Mapping[str, ValueSummary] | None = None, at: str = ""
) -> str:
    """Write a value on one line, for people. `at` is its pointer, by which `summaries` go."""
    value = from_json(value)
    if is_opaque(value):
        summary = (summaries or {}).get(at)
        text = f"<{value['$type']}{f' {_show_summary(summary, limit, summaries, at)}' if summary else ''}>"
    elif isinstance(value, list):
        items = (show(item, limit, summaries, f"{at}/{index}") for index, item in enumerate(value[:limit]))
        text = f"[{', '.join(items)}]"
    elif isinstance(value, dict):
        pairs = (f"{key}: {show(item, limit, summaries, pointer(at, key))}" for key, item in value.items())
        text = f"{{{', '.join(pairs)}}}"
    else:
        text = repr(value) if isinstance(value, float | complex) else json.dumps(value, ensure_ascii=False)
    return shorten(text, limit)


def _show_summary(
    summary: ValueSummary, limit: int | None, summaries: Mapping[str, ValueSummary] | None, at: str
) -> str:
    if not summary.digest:
        return show(summary.content, limit, summaries, at)
    numbers = f"from {' to '.join(map(show, summary.extremes))}, " if summary.extremes else ""
    return f"{numbers}digest {summary.digest[:8]}"


def shorten(text: str, limit: int | None) -> str:
    """Cut a text to the limit, ending it with `...`."""
    return text if limit is None or len(text) <= limit else text[: limit - 3] + "..."
