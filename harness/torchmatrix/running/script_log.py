"""The part of standard error that is a script's own: its logging, its test results, its last words."""

import re

_TORCHS_OWN = (
    r"(?:\[rank\d+\]:)?\[[WEI]\d* [^\]\n]*\.\w+:\d+\].*",  # c10
    r"(?:\[rank\d+\]:)?[WEIV]\d{4} \d\d:\d\d:[\d.]+ +\d+ .*\btorch/\S+:\d+\].*",  # torch._logging
    r"\[[-\d :,]+\] (?:\[[\d/]+\] )?torch\.[\w.]+: \[[A-Z]+\].*",  # the same, up to 2.2
    r"[A-Z]+:\d{4}-\d\d-\d\d [\d:]+ [\d:]+ \S+\.cpp:\d+\].*",  # the profiler
    r"(?:OMP: |Intel (?:one)?MKL |frame #\d+: |No CUDA runtime is found).*",
)
# How Python writes these depends on its version.
_FRAME = r'  File ".*", line \d+.*(?:\n    .*)*'
_WARNING = r"\S+:\d+: \w*Warning: .*(?:\n  \S.*)?"
_DROPPED = re.compile(rf"^(?:{'|'.join([*_TORCHS_OWN, _FRAME, _WARNING])})(?:\n|\Z)", re.MULTILINE)
_UNITTEST_NAME = re.compile(r"\b(test\w*) \(([\w.]+)\.\1\)")


def log_of(stderr: str) -> str:
    """Leave out what is bound to differ between builds. Warnings are recorded apart."""
    return _UNITTEST_NAME.sub(r"\1 (\2)", _DROPPED.sub("", stderr))
