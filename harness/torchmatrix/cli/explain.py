"""`torchmatrix explain`."""

import sys
from typing import Annotated

import typer

from torchmatrix.cli.arguments import FormatOption, ResultsOption, text_width
from torchmatrix.files import decode
from torchmatrix.report.answers import AnswerFormat


def explain(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT]...", help="A traceback, a warning or a few words; by default stdin."),
    ] = None,
    results: ResultsOption = None,
    format: FormatOption = AnswerFormat.TEXT,
) -> None:
    """Say what an error or a warning means, where it shows, and what fixes it."""
    from torchmatrix import api
    from torchmatrix.report.answers.explain import outline
    from torchmatrix.report.outline import render

    text = " ".join(words) if words and words != ["-"] else _read_input()
    print(render(api.explain(text, results=results), outline, format, text_width()), end="")


def _read_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(f"Paste the text, then press Ctrl-{'Z' if sys.platform == 'win32' else 'D'}.", file=sys.stderr)
    return decode(sys.stdin.buffer.read(), errors="replace")
