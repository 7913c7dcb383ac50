"""Plain data as YAML that reads back the same, in the style of the catalogue."""

import math
import re

from torchmatrix.model.rule import VERSION_CONDITIONS
from torchmatrix.model.values import Json
from torchmatrix.record.new_rules import NewRule

_WIDTH = 100
# Unquoted, these are no text to YAML 1.1, which an editor may still follow, or to a reader of Python.
_RESERVED = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n", "none", "nan", "inf"})
_PLAIN_IN_FLOW = re.compile(r"[A-Za-z_][\w .+/()'=<>\\|*`-]*", re.ASCII)
_PLAIN_IN_BLOCK = re.compile(r"[A-Za-z_][ -~]*")
_NON_FINITE = {"nan": ".nan", "inf": ".inf", "-inf": "-.inf"}


def text_scalar(text: str, *, flow: bool = False) -> str:
    plain = (_PLAIN_IN_FLOW if flow else _PLAIN_IN_BLOCK).fullmatch(text)
    if plain and text.lower() not in _RESERVED and not re.search(r": | #|[: ]$", text):
        return text
    if text.isprintable() and ("\\" in text or '"' in text):
        return "'" + text.replace("'", "''") + "'"
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    if character.isprintable() and character != "\\":
        return character
    return character.encode("unicode_escape").decode()


def _words(value: Json) -> list[str]:
    """Write a value in flow style, in the pieces between which a line may be broken."""
    if isinstance(value, dict) and value.keys() == {"$float"}:
        return [_NON_FINITE[value["$float"]]]
    if isinstance(value, dict | list):
        labels = [f"{text_scalar(key, flow=True)}: " for key in value] if isinstance(value, dict) else None
        words: list[str] = []
        for index, item in enumerate(value.values() if isinstance(value, dict) else value):
            first, *rest = _words(item)
            words += [labels[index] + first if labels else first, *rest]
            words[-1] += "," if index < len(value) - 1 else ""
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        words = words or [""]
        words[0] = opening + words[0]
        words[-1] += closing
        return words
    if isinstance(value, str):
        return [text_scalar(value, flow=True)]
    if isinstance(value, float):
        return [repr(value) if math.isfinite(value) else _NON_FINITE[repr(value)]]
    return ["null" if value is None else str(value).lower()]


def _filled(words: list[str]) -> list[str]:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _WIDTH or lines[-1].endswith(":"):
            lines[-1] += f" {word}"
        else:
            lines.append(f"  {word}")
    return lines


def _entry(key: str, value: Json) -> list[str]:
    if isinstance(value, str):
        return [f"{key}: {text_scalar(value)}"]
    lines = _filled([f"{key}:", *_words(value)])
    if len(lines) > 1 and key.endswith("warns") and isinstance(value, dict):
        return [f"{key}:", *(f"  {line}" for pair in value.items() for line in _entry(*pair))]
    if len(lines) > 1 and isinstance(value, list) and all(isinstance(item, str | dict) for item in value):
        items = [text_scalar(item) if isinstance(item, str) else " ".join(_words(item)) for item in value]
        return [f"{key}:", *(f"  - {item}" for item in items)]
    return lines


def block_lines(new: NewRule) -> list[str]:
    """Write the rule as a block mapping, not indented."""
    lines = []
    for key, value in new.keys.items():
        if key in VERSION_CONDITIONS:
            comment = new.versions[key].comment if key in ("torch", "saved_by") else ""
            lines.append(f'{key}: "{value}"' + (f"  # {comment}" if comment else ""))
        else:
            lines += _entry(key, value)
    return lines


def flow_line(new: NewRule) -> str:
    return " ".join(_words(new.keys))
