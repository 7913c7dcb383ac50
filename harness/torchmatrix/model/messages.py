"""Messages and output: what in them varies from run to run, and which errors mean a missing name."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

VERSION = "<torch version>"
ADDRESS = "<address>"
PATH = "<path>"

_ANSI = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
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
    return _ANSI.sub("", text)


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


@dataclass(frozen=True)
class MissingName:
    """A name that one of Python's own errors says is not there."""

    kind: Literal["module", "attribute", "member", "argument"]
    """`attribute` is of a module, and `member` of an object or a class."""
    owner: str
    """The module, class or function as the message names it; empty for a top-level module."""
    key: str


# They search a text without its spaces, which is the same however it was wrapped.
_NO_MODULE = re.compile(r"Nomodulenamed'(?:([\w.]+)\.)?(\w+)'")
_NO_ATTRIBUTE = re.compile(r"module'([\w.]+)'hasnoattribute'(\w+)'")
_NO_IMPORT = re.compile(r"cannotimportname'(\w+)'from'([\w.]+)'")
_NO_MEMBER = re.compile(r"'(?:[\w.]+\.)?(\w+)'(?:object)?hasnoattribute'(\w+)'")
_NO_KEYWORD = re.compile(r"\b((?:\w+\.)?\w+)\(\)gotanunexpectedkeywordargument['\"](\w+)['\"]")
_NO_OVERLOAD = re.compile(
    r"\b(\w+)\(\)receivedaninvalidcombinationofarguments-got(.{0,500}?)(?:butexpected|$)"
)


def missing_names(message: str) -> list[MissingName]:
    """Return the names that an error's message says are missing; none for any other error."""
    text = "".join(strip_ansi(message).split())
    if match := _NO_MODULE.search(text):
        return [MissingName("module", match[1] or "", match[2])]
    if match := _NO_ATTRIBUTE.search(text):
        return [MissingName("attribute", match[1], match[2])]
    if match := _NO_IMPORT.search(text):
        return [MissingName("attribute", match[2], match[1])]
    if match := _NO_MEMBER.search(text):
        return [MissingName("member", match[1], match[2])]
    if match := _NO_KEYWORD.search(text):
        return [MissingName("argument", re.sub(r"\.__(init|new)__$", "", match[1]), match[2])]
    if match := _NO_OVERLOAD.search(text):
        keys = re.findall(r"(\w+)=", match[2]) + re.findall(r"\w+", "".join(match[2].split("keywords:")[1:]))
        return [MissingName("argument", match[1], key) for key in keys]
    return []
