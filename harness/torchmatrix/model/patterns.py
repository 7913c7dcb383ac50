"""The `match` patterns of a case, with a limit on the time that one may take."""

import re
import warnings
from functools import lru_cache

import regex

from torchmatrix.model.messages import strip_ansi

SECONDS_PER_SEARCH = 1.0
MAX_LENGTH = 4000
MAX_REPEATS = 1_000_000

_COUNT = re.compile(r"(\)?)\{(\d+)[,}]")


def check_pattern(pattern: str) -> str:
    """Return the pattern if `re` takes it. Raises ValueError, with the remedy."""
    if not pattern or len(pattern) > MAX_LENGTH:
        raise ValueError(f"a pattern must have 1 to {MAX_LENGTH} characters; match one part of the text")
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
        # `regex` unrolls counted repeats while compiling, which no timeout covers; on groups they nest.
        nested, plain = 1, 1
        for on_group, count in _COUNT.findall(pattern):
            if on_group:
                nested *= max(int(count), 1)
            else:
                plain += int(count)
        if nested * plain > MAX_REPEATS:
            raise ValueError(f"the pattern's counted repeats pass the limit of {MAX_REPEATS:,}; use + or *")
        regex.compile(pattern)
    except (re.error, regex.error, RecursionError, OverflowError) as error:
        raise ValueError(
            f"{pattern!r} is not a regular expression ({error}); put a backslash before "
            "any of ( ) [ ] { } * + ? . | ^ $ \\ that is meant literally"
        ) from None
    return pattern


def matches(pattern: str, text: str) -> bool:
    """Run `re.search` on the text without ANSI codes. Raises TimeoutError."""
    match = _search(pattern, text)
    if match is None:
        raise TimeoutError(
            f"the pattern {pattern!r} took over {SECONDS_PER_SEARCH:g} s; simplify its nested repeats"
        )
    return match


@lru_cache(maxsize=8192)
def _search(pattern: str, text: str) -> bool | None:
    # Unlike `re`, `regex` can give up. Giving up is cached too, or each column would wait again.
    try:
        return regex.search(pattern, strip_ansi(text), timeout=SECONDS_PER_SEARCH) is not None
    except TimeoutError:
        return None
