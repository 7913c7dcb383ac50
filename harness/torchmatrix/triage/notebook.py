"""A notebook as one script, which prints what its cells would show."""

import ast
import re
import textwrap

from torchmatrix.cases.checks import CORRECT_THE_PYTHON
from torchmatrix.cases.script import lines_of, splice
from torchmatrix.console import say
from torchmatrix.errors import UsageError
from torchmatrix.files import decode
from torchmatrix.model.case import parse_python
from torchmatrix.notebooks import code_cells, foreign_magic, python_of

_MARK = "# %% cell "
# These set up the notebook, or only tell something, so the Python does the same without them.
_HARMLESS = re.compile(
    r"%%?(?:matplotlib|(?:re)?load_ext|autoreload|aimport|config|time|timeit|capture|prun|watermark|whos?"
    r"|pwd|ls|tensorboard|xmode|autosave|lsmagic)\b"
    r"|[%!] ?(?:\S+ -m |uv )?(?:pip3?|conda|mamba) "
    r"|! ?(?:nvidia-smi|nvcc|ls|pwd|cat|head|tail|tree|free|df|du|which|python3? (?:--version|-V))\b[^>]*$"
    r"|\?|[\w.]+\?"
)
_NOT_TO_RUN = ("%%markdown", "%%html", "%%HTML", "%%latex", "%%svg", "%%javascript", "%%js")
_DISPLAY = "def display(*values, **_): print(*map(repr, values), sep='\\n')\n"


def script_of_notebook(data: bytes, name: str) -> str:
    """Raises UsageError, also where the code may depend on what only IPython can do."""
    try:
        cells = code_cells(decode(data))
    except ValueError:
        raise UsageError(f"{name} is not a notebook in format 4; save it again from Jupyter") from None
    parts = []
    for number, cell in cells:
        where, magic = f"{name}:cell {number}", foreign_magic(cell)
        if magic in _NOT_TO_RUN:
            continue
        code, magics = ("", [(1, magic)]) if magic else python_of(textwrap.dedent("\n".join(lines_of(cell))))
        for line, text in magics:
            if not _HARMLESS.match(text):
                raise UsageError(
                    f"{where}:{line}: only IPython can run {text}; write it in Python, or remove it"
                )
            say(f"{where}:{line}: leaving out {text}")
        parts.append(f"{_MARK}{number}\n{_showing(code, where).rstrip()}\n")
    script = "".join(parts)
    return _DISPLAY + script if re.search(r"(?<![\w.])display\(", script) else script


def in_cell(script: str, line: int) -> tuple[int, int]:
    """Return the cell that a line of the script came from, and the line there."""
    marks = [(text, at) for at, text in enumerate(lines_of(script)[:line], 1) if text.startswith(_MARK)]
    mark, start = marks[-1] if marks else (f"{_MARK}1", 0)
    return int(mark.removeprefix(_MARK)), line - start


def _showing(code: str, where: str) -> str:
    try:
        statements = parse_python(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise UsageError(f"{where}:{line}: syntax error ({cause}); {CORRECT_THE_PYTHON}") from None
    if not statements or not isinstance(last := statements[-1], ast.Expr):
        return code
    after = lines_of(code)[(last.end_lineno or last.lineno) - 1].encode()[last.end_col_offset :]
    return (
        code
        if after.lstrip().startswith(b";")
        else splice(code, last, '__import__("sys").displayhook((', "))")
    )
