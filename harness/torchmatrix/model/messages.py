"""Messages and output: what in them varies from run to run, and which errors mean a missing name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

VERSION = "<torch version>"
ADDRESS = "<address>"
PATH = "<path>"

ANSI = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_TRIGGERED = re.compile(r"\(Triggered internally at [^)]{0,1000}\)")
_LOCATION = r"(?::\d+|\"?, line \d+)?"
_PATH = re.compile(
    rf"(?:<\w+>|\b[A-Za-z]:|(?<![\w.:/)\]])\.{{0,2}})(?:[/\\][\w.+@~-]+){{2,}}{_LOCATION}"
    rf"|<\w+>[/\\][\w.+@~-]+{_LOCATION}"
)
_ADDRESS_IN_MESSAGE = re.compile(r"\b0x[0-9a-fA-F]{6,}\b")
# A script may print the bits of a float, so a number counts only in a repr, or with a pointer's 12 digits.
ADDRESS_IN_OUTPUT = re.compile(r"(?<= at )0x[0-9a-fA-F]{6,}\b|\b0x[57][0-9a-f]{11}\b")


def strip_ansi(text: str) -> str:
    """Remove colour codes and other terminal sequences."""
    return ANSI.sub("", text)


@lru_cache(maxsize=16384)
def normalise(message: str) -> str:
    """Return a message on one line, without what varies by run or build: colours, paths and addresses."""
    text = _ADDRESS_IN_MESSAGE.sub(ADDRESS, _TRIGGERED.sub("", strip_ansi(message)))
    return " ".join(_PATH.sub(PATH, text).split())


def normalise_output(output: str) -> str:
    """Return printed output without its colours, paths and addresses. Its lines and spaces stay."""
    return _PATH.sub(PATH, ADDRESS_IN_OUTPUT.sub(ADDRESS, strip_ansi(output)))


def mask_version(output: str, torch: str) -> str:
    """Replace torch's own version, which bug reports print and which is bound to differ."""
    return re.sub(rf"(?<![\w.]){re.escape(torch)}(?:\.post\d+)?(?:\+[\w.]*\w)?(?!\.?\w)", VERSION, output)


MissingKind = Literal["module", "attribute", "member", "argument"]


@dataclass(frozen=True)
class MissingName:
    """A name that one of Python's own errors says is not there."""

    kind: MissingKind
    """`attribute` is of a module, and `member` of an object or a class."""
    owner: str
    """The module, class or function as the message names it; empty for a top-level module."""
    key: str


_MISSING_NAME_SOURCES: tuple[tuple[MissingKind, str], ...] = (
    ("module", r"Nomodulenamed'(?:(?P<owner>[\w.]+)\.)?(?P<key>\w+)'"),
    ("attribute", r"module'(?P<owner>[\w.]+)'hasnoattribute'(?P<key>\w+)'"),
    ("attribute", r"cannotimportname'(?P<key>\w+)'from'(?P<owner>[\w.]+)'"),
    ("member", r"'(?:[\w.]+\.)?(?P<owner>\w+)'(?:object)?hasnoattribute'(?P<key>\w+)'"),
    (
        "argument",
        r"\b(?P<owner>\w+(?=\.__(?:init|new)__\()|(?:\w+\.)?\w+(?=\())(?:\.__(?:init|new)__)?\(\)"
        r"gotanunexpectedkeywordargument['\"](?P<key>\w+)['\"]",
    ),
    (
        "argument",
        r"\b(?P<owner>\w+)\(\)receivedaninvalidcombinationofarguments-got(?P<call>.{0,500}?)(?:butexpected|$)",
    ),
)
MISSING_NAME_PATTERNS = tuple((kind, re.compile(source)) for kind, source in _MISSING_NAME_SOURCES)
"""They search a text without its spaces, which is the same however it was wrapped. The first match counts.

Each has the group `owner`, and either `key` or a `call` in which KEYWORD_IN_CALL finds the keys.
The page's scripts use them too.
"""
KEYWORD_IN_CALL = re.compile(r"\b(\w+)=|keywords:(.*)")


def missing_names(message: str) -> list[MissingName]:
    """Return the names that an error's message says are missing; none for any other error."""
    text = "".join(strip_ansi(message).split())
    for kind, pattern in MISSING_NAME_PATTERNS:
        if match := pattern.search(text):
            groups = match.groupdict("")
            keywords = " ".join(map("".join, KEYWORD_IN_CALL.findall(groups.get("call", ""))))
            keys = re.findall(r"\w+", groups.get("key", keywords))
            return [MissingName(kind, groups["owner"], key) for key in keys]
    return []
