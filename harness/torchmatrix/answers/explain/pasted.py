"""Text as people paste it: coloured, wrapped anywhere, and with a log's prefix on each line.

The page's scripts use the public patterns and limits too, so each pattern must also be valid JavaScript.
"""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from typing import Self

from torchmatrix.model.messages import ANSI

MAX_CHARACTERS = 25_000_000
MAX_STATEMENTS = 40
MAX_STATEMENT = 6000
MAX_TRACEBACK = 20_000
MAX_CLASS = 60
MAX_WORDS = 12

# So that a long log is read quickly, each pattern that runs over all of it begins with a literal.
# This is what is left of a colour code where a log has lost the escape character, or has spelt it out.
_BROKEN_COLOUR = r"(?:\\x1b\[|\\033\[|\\u001b\[|\^\[\[|\u241b\[|\ufffd\[|\[)\d{1,3}(?:;\d{1,3}){0,20}m"
_LOG_PREFIX = (
    r"\n(?:\d{4}-\d\d-\d\dT[\d:.]+Z |[ \t]*\[(?:rank|default)\d+\]: ?"
    r"|\([\w ]+ pid=\d[^)\n]{0,200}\) |E {3}|> )+"
)
CLEANING = (
    (ANSI, ""),
    (re.compile(r"\r\n?"), "\n"),
    (re.compile(_BROKEN_COLOUR), ""),
    (re.compile(_LOG_PREFIX), "\n"),
)
"""Patterns and their replacements, in the order in which they apply."""
CLASS_END = re.compile(r"(Error|Exception|Warning):\s")
FRAME = re.compile(r'\n[ \t]*File "')
QUOTED_NAME = re.compile(r"'[\w.]+'")
IDENTIFIER = re.compile(r"[^\W\d]\w*")
CRASH_NOTICES = {
    "SIGSEGV": "Segmentation fault",
    "SIGFPE": "Floating point exception",
    "SIGILL": "Illegal instruction",
    "SIGBUS": "Bus error",
    "SIGABRT": "Aborted (core dumped)",
}
"""What a shell prints when a signal kills a process."""
CRASH_NOTICE = re.compile("|".join(r"\s+".join(map(re.escape, n.split())) for n in CRASH_NOTICES.values()))
OMISSIONS = {
    "start": "The first {count} characters were not read: the text is too long.",
    "output": "Errors and warnings were found by their class, such as RuntimeError; "
    "{count} characters of other output were not compared.",
    "statements": "The text has too many distinct errors and warnings: {count} of them were not looked up.",
}

_WORD_CHARACTERS = string.ascii_letters + string.digits + "_"
_NOT_LETTERS = bytes(set(range(128)) - set(string.ascii_lowercase.encode()))


def squash(text: str) -> str:
    """Return the letters of a text in lower case, which no wrapping, number or punctuation changes."""
    return text.lower().encode("ascii", "ignore").translate(None, _NOT_LETTERS).decode()


@dataclass(frozen=True)
class Statement:
    """One error or warning, up to the next."""

    category: str | None
    text: str
    start: int = field(default=0, compare=False)
    """Where `text` begins in the cleaned paste."""

    @cached_property
    def letters(self) -> str:
        return squash(self.text)

    @cached_property
    def has_phrase(self) -> Callable[[str], bool]:
        """Tell whether the letters contain a phrase. Many messages share phrases, so answers are kept."""
        return cache(self.letters.__contains__)


@dataclass(frozen=True)
class Pasted:
    text: str
    statements: list[Statement]
    """The last first, since that is the one that ended the program."""
    omitted: list[str]
    """A sentence on each part of the text that is in no statement."""

    @classmethod
    def of(cls, given: str) -> Self:
        """Clean a text, and split it into its errors and warnings."""
        text = "\n" + given[-MAX_CHARACTERS:]
        for pattern, replacement in CLEANING:
            text = pattern.sub(replacement, text)
        distinct, uncompared = _split_statements(text)
        statements = _choose_statements(distinct)
        counts = {
            "start": len(given) - MAX_CHARACTERS,
            "output": uncompared,
            "statements": len(distinct) - len(statements),
        }
        omitted = [OMISSIONS[key].format(count=f"{count:,}") for key, count in counts.items() if count > 0]
        # A signal says less than any message, so it comes after them wherever it stands.
        crashes = {Statement(None, notice[0], notice.start()): None for notice in CRASH_NOTICE.finditer(text)}
        return cls(text, [*statements, *islice(crashes, len(CRASH_NOTICES))], omitted)

    @cached_property
    def names(self) -> frozenset[str]:
        """The identifiers in the statements and their tracebacks, also where wrapping cut one."""
        context = " ".join(
            self.text[max(statement.start - MAX_TRACEBACK, 0) : statement.start + len(statement.text)]
            for statement in self.statements
        )
        return frozenset(IDENTIFIER.findall(context + " " + context.replace("\n", "")))

    @cached_property
    def words(self) -> list[str]:
        """The words of a search. There are none in a traceback, nor in a message with its class."""
        words = [word[0].lower() for word in islice(IDENTIFIER.finditer(self.text), MAX_WORDS + 1)]
        return words if len(words) <= MAX_WORDS and not CLASS_END.search(self.text) else []


def _split_statements(text: str) -> tuple[list[Statement], int]:
    """Return the distinct statements, the last first, and the number of characters that are in none."""
    distinct: dict[tuple[str, ...], Statement] = {}
    end, uncompared = len(text), 0
    for start, class_end in reversed([match.span() for match in CLASS_END.finditer(text)]):
        before = text[max(start - MAX_CLASS, 0) : start]
        class_start = start - len(before) + len(before.rstrip(_WORD_CHARACTERS))
        category, body = (
            text[class_start : class_end - 2],
            text[class_end : min(end, class_end + MAX_STATEMENT)],
        )
        # Numbers differ between repeats of one message, but they tell `uint16` from `uint32`.
        if (key := (category, squash(body), *QUOTED_NAME.findall(body))) not in distinct:
            distinct[key] = Statement(category, body, class_end)
        uncompared += max(end - class_end - MAX_STATEMENT, 0)
        end = class_start
    start = max(end - MAX_STATEMENT, 0)
    if not distinct or not FRAME.search(text, start, end):
        distinct[()] = Statement(None, text[start:end], start)
    return list(distinct.values()), uncompared + max(start - 1, 0)  # The first newline is our own.


def _choose_statements(statements: Sequence[Statement]) -> list[Statement]:
    """Return as many as are looked up, in order. Repeats of a first line go first, and then warnings."""
    first_lines = set()
    priorities = []
    for position, statement in enumerate(statements):
        first_line = statement.category, squash(statement.text.partition("\n")[0])
        is_error = statement.category is not None and not statement.category.endswith("Warning")
        priorities.append((first_line in first_lines, not is_error, position))
        first_lines.add(first_line)
    positions = [position for *_, position in sorted(priorities)[:MAX_STATEMENTS]]
    return [statements[position] for position in sorted(positions)]
