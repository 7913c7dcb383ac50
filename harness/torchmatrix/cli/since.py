"""`torchmatrix since`."""

from typing import Annotated

import typer

from torchmatrix.cli.arguments import FormatOption, ResultsOption, text_width
from torchmatrix.report.answers import AnswerFormat


def since(
    name: Annotated[str, typer.Argument(metavar="API", help="Such as torch.newaxis, F.gelu or Tensor.mT.")],
    parameter: Annotated[str, typer.Argument(metavar="[PARAMETER]", help="One of its parameters.")] = "",
    results: ResultsOption = None,
    format: FormatOption = AnswerFormat.TEXT,
) -> None:
    """Say when a name or a parameter came and went, and list its cases."""
    from torchmatrix import api
    from torchmatrix.report.answers.since import outline
    from torchmatrix.report.outline import render

    print(
        render(api.since(f"{name} {parameter}".strip(), results=results), outline, format, text_width()),
        end="",
    )
