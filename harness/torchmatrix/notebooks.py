"""The Python in a Jupyter notebook: its code cells, without IPython's own lines."""

import ast
import json
import re
import warnings

_PYTHON_MAGICS = r"(?:time|timeit|capture|prun)\b"
_FOREIGN_CELL = re.compile(rf"\s*(%%(?!{_PYTHON_MAGICS})\w*)")
_PREFIX = re.compile(rf"^([ \t]*)%{_PYTHON_MAGICS}(?: +-[nr] ?\d+| +-\w)* +", re.MULTILINE)
_MAGIC = re.compile(
    r"^([ \t]*)(?:[\w, ]+=[ \t]*)?[%!?](?!=)(?:.*\\\n)*.*|^([ \t]*)[\w.]+\?\??[ \t]*$", re.MULTILINE
)


def code_cells(text: str) -> list[tuple[int, str]]:
    """Return each code cell with its number among all cells. Raises ValueError."""
    try:
        cells = enumerate(json.loads(text)["cells"], 1)
        return [(number, "".join(cell["source"])) for number, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise ValueError("this is not a notebook in format 4") from None


def foreign_magic(cell: str) -> str | None:
    """Return the magic that hands a whole cell to another program, such as `%%bash`."""
    magic = _FOREIGN_CELL.match(cell)
    return magic[1] if magic else None


def python_of(cell: str) -> tuple[str, list[tuple[int, str]]]:
    """Return a cell as Python, and the lines that were left out. Every other line keeps its number."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(cell)
    except SyntaxError:
        text = _PREFIX.sub(r"\1", cell)
        magics = [(text.count("\n", 0, line.start()) + 1, line[0].strip()) for line in _MAGIC.finditer(text)]
        return _MAGIC.sub(
            lambda line: f"{line[1] or line[2] or ''}pass" + "\n" * line[0].count("\n"), text
        ), magics
    return cell, []
