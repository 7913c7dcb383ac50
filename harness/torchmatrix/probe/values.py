"""Any Python value as plain JSON data, with a summary of each part that has no plain form."""

from __future__ import annotations

import collections
import enum
import hashlib
import json
import marshal
import math
import sys
from typing import Any, Callable, Iterator

MAX_ITEMS = 100_000
MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 32
MAX_INTEGER_BITS = 3000
MAX_SUMMARISED_ITEMS = 2_000_000
MAX_SUMMARISED_NUMBERS = 100_000_000

_SAMPLE = 32
_BLOCKS = 16
_CHUNK = 1 << 18
_RESERVED_KEYS = ("$type", "$float", "$complex")
# The repr of these says all that there is to them.
_SPELT_OUT_MODULES = ("datetime", "decimal", "fractions", "pathlib")
_SPELT_OUT_BY_TORCH = ("layout", "memory_format", "qscheme")


class _TooLargeError(Exception):
    pass


def clean_text(text: str) -> str:
    """Spell out lone surrogates, which no file format takes."""
    return str.encode(text, "utf-8", "backslashreplace").decode("utf-8")


def digest_of(data: bytes) -> str:
    """Return the digest that stands for data which is too long to keep."""
    return hashlib.sha256(data).hexdigest()[:32]


def pointer(parent: str, key: object) -> str:
    """Return the JSON Pointer of an item, so that the key `a/b` is not the key `b` within `a`."""
    return parent + "/" + str(key).replace("~", "~0").replace("/", "~1")


def encode(value: object, on_slow: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """Return the plain `value`, and by pointer its `arrays` (dtype and shape) and its `summaries`.

    `on_slow` is called before work that may take seconds.
    """
    encoder = _Encoder(on_slow)
    try:
        plain = encoder.plain(value, "", ())
    except _TooLargeError:
        on_slow()
        encoder = _Abridger(on_slow)
        plain = encoder.whole(value)
    return {"value": plain, "arrays": encoder.arrays, "summaries": encoder.summaries}


def _opaque(value: object) -> dict[str, str]:
    return {"$type": type(value).__name__}


def _number(number: Any) -> Any:
    if isinstance(number, complex):
        return {"$complex": [_number(number.real), _number(number.imag)]}
    return {"$float": repr(number)} if isinstance(number, float) and not math.isfinite(number) else number


def _sample_positions(size: int) -> list[int]:
    """Return both ends, and fixed positions between that line up with no row or column."""
    return sorted({size - 1, *(index * 2654435761 % size for index in range(_SAMPLE - 1))}) if size else []


class _Encoder:
    max_items = MAX_ITEMS
    max_array = MAX_ITEMS
    max_characters = MAX_CHARACTERS

    def __init__(self, on_slow: Callable[[], None]) -> None:
        self.arrays: dict[str, Any] = {}
        self.summaries: dict[str, Any] = {}
        self._on_slow = on_slow
        self._items = 0
        self._characters = 0
        self._numbers = 0
        self._is_complete = True
        self._has_floats = False
        torch, numpy = sys.modules.get("torch"), sys.modules.get("numpy")
        self._tensors = (torch.Tensor,) if torch else ()
        self._arrays = self._tensors + ((numpy.ndarray, numpy.generic) if numpy else ())
        self._named = ((torch.dtype, torch.device) if torch else ()) + ((numpy.dtype,) if numpy else ())

    def plain(self, value: Any, at: str, parents: tuple[int, ...]) -> Any:
        """Encode the part at the pointer `at`. `parents` has the ids of the containers around it."""
        self._items += 1
        if self._items > self.max_items:
            raise _TooLargeError
        if len(parents) > MAX_DEPTH:
            return self._too_deep(value)
        try:
            return self._convert(value, at, parents)
        except _TooLargeError:
            raise
        except Exception:  # Any object may be broken.
            return self._unknown(value)

    def _too_deep(self, value: object) -> Any:
        raise _TooLargeError

    def _unknown(self, value: object) -> Any:
        self._is_complete = False
        return _opaque(value)

    def _summarised(self, value: object, at: str, **summary: object) -> Any:
        self.summaries[at] = summary
        return _opaque(value)

    def _count_characters(self, characters: int) -> None:
        self._characters += characters
        if self._characters > self.max_characters:
            raise _TooLargeError

    def _text(self, text: str, at: str) -> Any:
        self._count_characters(len(text))
        return clean_text(text)

    def _convert(self, value: Any, at: str, parents: tuple[int, ...]) -> Any:
        if value is None or value is True or value is False:
            return value
        if isinstance(value, self._arrays):
            return self._array(value, at, parents)
        if isinstance(value, (float, complex)):
            self._has_floats = True
            return _number(float(value) if isinstance(value, float) else complex(value))
        if isinstance(value, int) and value.bit_length() <= MAX_INTEGER_BITS:
            return int(value)
        if isinstance(value, self._named):
            return str(value)
        if isinstance(value, str):
            return self._text(value, at)
        inside = (*parents, id(value))
        if isinstance(value, (list, tuple)):  # torch.return_types are tuples too.
            return [self.plain(item, f"{at}/{index}", inside) for index, item in enumerate(value)]
        if isinstance(value, dict) and all(
            isinstance(key, str) and key not in _RESERVED_KEYS for key in value
        ):
            self._count_characters(sum(map(len, value)))
            items = ((clean_text(key), item) for key, item in value.items())
            return {key: self.plain(item, pointer(at, key), inside) for key, item in items}
        return self._other(value, at, inside)

    def _other(self, value: Any, at: str, parents: tuple[int, ...]) -> Any:
        """Encode what has no plain form, with a summary where all of it can be read."""
        if isinstance(value, (int, bytes, bytearray)):
            data = hex(value).encode() if isinstance(value, int) else bytes(value)
            return self._summarised(value, at, digest=digest_of(data), sample=[repr(data[:_SAMPLE])])
        content = self._content(value)
        plain = None if content is None else self.plain(content, at, parents)
        if not isinstance(plain, list):
            return self._unknown(value)
        return self._summarised(value, at, content=plain)

    def _content(self, value: Any) -> Any:
        """Return the same information as a list, in an order that no hash decides."""

        def order(key: object) -> str:
            return json.dumps(encode(key), sort_keys=True) if type(key) is not int else f"{key:+040d}"

        kind = type(value)
        if isinstance(value, (dict, set, frozenset, collections.deque)) and len(value) > self.max_items:
            raise _TooLargeError
        if isinstance(value, dict):
            return sorted(value.items(), key=lambda pair: order(pair[0]))
        if isinstance(value, (set, frozenset)):
            return sorted(value, key=order)
        if isinstance(value, collections.deque):
            return list(value)
        if hasattr(kind, "__dataclass_fields__"):
            return [(name, getattr(value, name)) for name in kind.__dataclass_fields__]
        if isinstance(value, (range, slice)):
            return [value.start, value.stop, value.step]
        if isinstance(value, type):
            return [value.__module__, value.__qualname__]
        module = kind.__module__.partition(".")[0]
        is_torchs = module == "torch" and kind.__name__ in _SPELT_OUT_BY_TORCH
        return (
            [repr(value)]
            if is_torchs or module in _SPELT_OUT_MODULES or isinstance(value, enum.Enum)
            else None
        )

    def _array(self, value: Any, at: str, parents: tuple[int, ...]) -> Any:
        shape = [int(size) for size in value.shape]
        self.arrays[at] = {"dtype": str(value.dtype).replace("torch.", ""), "shape": shape}
        is_tensor = isinstance(value, self._tensors)
        if is_tensor and value.device.type == "meta":  # Its dtype and shape are all that it has.
            return self._summarised(value, at, content="meta")
        size, is_large = 1, False
        for length in shape:
            size *= length
            is_large |= size > self.max_array
        if is_large and self._numbers + size > MAX_SUMMARISED_NUMBERS:
            return self._unknown(value)
        readable = _readable(value) if is_tensor else value
        if not is_large:
            return self.plain(readable.tolist(), at, (*parents, id(value)))
        self._on_slow()
        self._numbers += size
        summary = _summary_of_numbers(readable.reshape(-1), size)
        self._has_floats |= summary["has_floats"]
        return self._summarised(value, at, **summary)


class _Abridger(_Encoder):
    """Encodes a value that is too large as a whole, with a summary for every tensor or text of some size."""

    max_items = MAX_SUMMARISED_ITEMS
    max_array = 1000
    max_characters = 100 * MAX_CHARACTERS

    def whole(self, value: object) -> Any:
        """Return the value's `$type`, and keep its content or else its digest as the summary."""
        try:
            content = self.plain(value, "", ())
        except _TooLargeError:
            self.summaries = {}
        else:
            if (
                self._items + len(self.summaries) * 2 * _SAMPLE > MAX_ITEMS
                or self._characters > MAX_CHARACTERS
            ):
                self.summaries = {"": self._digested(content)} if self._is_complete else {}
            else:
                self.summaries.setdefault("", {"content": content})
                return _opaque(value)
        self.arrays = {at: array for at, array in self.arrays.items() if not at}
        return _opaque(value)

    def _digested(self, content: Any) -> dict[str, Any]:
        data = json.dumps([content, self.arrays, self.summaries], sort_keys=True).encode()
        leaves = list(_leaves(self.summaries.get("", {}).get("content", content)))
        sample = [leaves[position] for position in _sample_positions(len(leaves))]
        if self.arrays:  # Apart from its dtype, a number would be held to the wrong tolerance.
            sample = [leaf for leaf in sample if not isinstance(leaf, float)]
        return {
            "digest": digest_of(data),
            "size": len(leaves),
            "sample": sample,
            "has_floats": self._has_floats,
        }

    def _convert(self, value: Any, at: str, parents: tuple[int, ...]) -> Any:
        return self._unknown(value) if id(value) in parents else super()._convert(value, at, parents)

    def _too_deep(self, value: object) -> Any:
        return self._unknown(value)

    def _text(self, text: str, at: str) -> Any:
        if len(text) <= self.max_array:
            return super()._text(text, at)
        digest = digest_of(text.encode("utf-8", "surrogatepass"))
        return self._summarised(text, at, digest=digest, size=len(text), sample=[clean_text(text[:_SAMPLE])])


def _leaves(plain: Any) -> Iterator[Any]:
    if isinstance(plain, dict):
        plain = [] if any(key in plain for key in _RESERVED_KEYS) else [plain[key] for key in sorted(plain)]
    if isinstance(plain, list):
        for item in plain:
            yield from _leaves(item)
    else:
        yield plain


def _summary_of_numbers(flat: Any, size: int) -> dict[str, Any]:
    """Summarise a flat tensor or array. The sums are Python's, so that no release of torch has a say."""
    sample = [flat[position : position + 1].tolist()[0] for position in _sample_positions(size)]
    kind = type(sample[0]) if sample else int
    if kind not in (bool, int, float, complex):
        raise TypeError(kind)
    digest = hashlib.sha256()
    extremes: list[float] = []
    means, magnitudes = [], []
    for block in range(_BLOCKS):
        start, end = size * block // _BLOCKS, size * (block + 1) // _BLOCKS
        total = magnitude = 0.0
        for first in range(start, end, _CHUNK):
            numbers = flat[first : min(first + _CHUNK, end)].tolist()
            digest.update(
                marshal.dumps(numbers, 2)
            )  # Later versions of the format vary with object identity.
            if kind is not complex:
                if not math.isfinite(sum(numbers)):
                    numbers = [number if math.isfinite(number) else 0.0 for number in numbers]
                extremes += [min(numbers), max(numbers)]
                total += sum(numbers)
                magnitude += sum(map(abs, numbers))
        means.append(_number(total / max(end - start, 1)))
        magnitudes.append(_number(magnitude / max(end - start, 1)))
    summary = {"digest": digest.hexdigest()[:32], "size": size, "sample": list(map(_number, sample))}
    if extremes:
        summary.update(extremes=[min(extremes), max(extremes)], means=means, magnitudes=magnitudes)
    return dict(summary, has_floats=kind in (float, complex))


def _readable(tensor: Any) -> Any:
    """Return a plain strided tensor with the same numbers."""
    tensor = tensor.detach()
    if getattr(tensor, "is_quantized", False):
        tensor = tensor.dequantize()
    if str(tensor.layout) != "torch.strided":
        tensor = tensor.to_dense()
    for lazy in ("resolve_conj", "resolve_neg"):  # Since 1.10.
        if hasattr(tensor, lazy):
            tensor = getattr(tensor, lazy)()
    return tensor
