"""What a command tells the user on standard error: messages, and the log of `--verbose`."""

import os
import re
import shlex
import sys
import time
from collections.abc import Iterable

VERBOSE = "TORCHMATRIX_VERBOSE"
"""The environment variable that `--verbose` sets, so that workers and supervisors log too."""

_USER = re.compile(r"(?<=://)[^/\s]*@")
_CONDA_TOKEN = re.compile(r"(://[^/\s]+/t/)[^/\s]+")
_QUERY = re.compile(r"(://[^\s?]+\?)[^\s'\"`)]+")
# GitHub's runner obeys `::name::` at the start of a line, however indented, and `##[name]` anywhere.
_WORKFLOW_COMMAND = re.compile(r"(?:^|(?<=\r))[^\S\r\n]*:(?=:)|##(?=\[)", re.MULTILINE)


def redact(text: str) -> str:
    """Hide the user, the password, the conda token and the query of every URL in the text."""
    return _QUERY.sub(r"\1****", _CONDA_TOKEN.sub(r"\1****", _USER.sub("****@", text)))


def without_commands(text: str) -> str:
    """Put a backslash into anything that a CI log would obey as a workflow command."""
    return _WORKFLOW_COMMAND.sub(r"\g<0>\\", text)


def say(text: str) -> None:
    """Print a message, without credentials."""
    sys.stderr.write(without_commands(redact(text)) + "\n")
    sys.stderr.flush()


def log(text: str) -> None:
    """Print a line with the time and the process id, under `--verbose` only."""
    if os.environ.get(VERBOSE):
        say(f"{time.strftime('%H:%M:%S')} [{os.getpid()}] {text}")


def log_command(arguments: Iterable[str | os.PathLike[str]]) -> None:
    """Log a command that is about to be started."""
    log(f"$ {shlex.join(map(str, arguments))}")
