"""The exit codes, and the errors that a user is told about without a traceback."""

from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    UNEXPECTED = 1
    USAGE = 2
    INCOMPLETE = 3


class TorchmatrixError(Exception):
    """Its text says what was tried, what was seen and what to do next."""

    exit_code = ExitCode.USAGE


class UsageError(TorchmatrixError):
    """Bad usage, an invalid file, or nothing to run."""


class UnavailableError(TorchmatrixError):
    """A build, a device or some other thing that the work needs is not available."""

    exit_code = ExitCode.INCOMPLETE
