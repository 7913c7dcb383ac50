"""Text as people paste it: coloured, wrapped anywhere, and with a log's prefix on each line."""

import re
from dataclasses import dataclass
from functools import cached_property

from torchmatrix.model.messages import strip_ansi

MAX_CHARACTERS = 200_000
MAX_STATEMENTS = 40
_MAX_STATEMENT = 6000

_PREFIX = re.compile(
    r"^(?:\d{4}-\d\d-\d\dT[\d:.]+Z |[ \t]*\[(?:rank|default)\d+\]: ?|\([\w ]+ pid=\d+[^)\n]*\) |E {3}|> )+",
    re.MULTILINE,
)
# What is left of a colour code where a log has lost the escape character, or has spelt it out.
_BROKEN_COLOUR = re.compile(r"(?:\\x1b|\\033|\\u001b|\^\[|\u241b|\ufffd)?\[\d{1,3}(?:;\d{1,3})*m")
_CLASS = re.compile(r"\b(\w{0,60}(?:Error|Exception|Warning)):\s")
_FRAME = re.compile(r'^\s*File "', re.MULTILINE)
_NOT_LETTERS = re.compile(r"[^a-z]+")


def squash(text: str) -> str:
    """Its letters alone, which no wrapping, number or punctuation changes."""
    return _NOT_LETTERS.sub("", text.lower())


@dataclass(frozen=True)
class Statement:
    """One error or warning, up to the next."""

    category: str | None
    text: str

    @cached_property
    def letters(self) -> str:
        return squash(self.text)


@dataclass(frozen=True)
class Pasted:
    text: str

    @classmethod
    def of(cls, text: str) -> "Pasted":
        """Of a long log, the end counts."""
        text = strip_ansi(text[-MAX_CHARACTERS:]).replace("\r\n", "\n").replace("\r", "\n")
        return cls(_PREFIX.sub("", _BROKEN_COLOUR.sub("", text)))

    @cached_property
    def statements(self) -> list[Statement]:
        """The last first, since that is the one that ended the program."""
        before, *parts = _CLASS.split(self.text)
        pairs = zip(parts[::2], parts[1::2], strict=True)
        found = [Statement(category, text[:_MAX_STATEMENT]) for category, text in pairs]
        if not found or not _FRAME.search(before):
            found.insert(0, Statement(None, before[-_MAX_STATEMENT:]))
        return list(dict.fromkeys(reversed(found)))[:MAX_STATEMENTS]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every identifier, such as those in a traceback's lines of code, also where wrapping cut it."""
        return frozenset(re.findall(r"[^\W\d]\w*", self.text + " " + self.text.replace("\n", "")))

    @cached_property
    def words(self) -> list[str]:
        """Those of a search. There are none in a traceback, nor in a message with its class."""
        found = re.findall(r"[^\W\d]\w*", self.text.lower())
        return found if len(found) <= 12 and not _CLASS.search(self.text) else []
