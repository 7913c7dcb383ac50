"""Text from cases and from torch, made fit to show."""

import re

from torchmatrix.model.messages import strip_ansi

# What XML 1.0 forbids or UTF-8 can't encode, and controls that a terminal would obey.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Drop ANSI codes, and escape each character that can't be shown as Python would."""
    if not _UNPRINTABLE.search(text):
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], strip_ansi(text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
