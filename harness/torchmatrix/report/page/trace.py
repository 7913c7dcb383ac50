"""The page of a trace: its answer, and a plot of the difference along the run."""

import math
from dataclasses import dataclass

from torchmatrix.report.answers.trace import Traced, outline
from torchmatrix.report.page.document import joined, templates

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 940, 12, 212


@dataclass(frozen=True)
class Plot:
    """In the units of the drawing."""

    rounding: list[tuple[float, float, str]]
    beyond: list[tuple[float, float, str]]
    levels: list[tuple[float, str]]
    calls: list[tuple[float, str]]
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def render_trace(answer: Traced) -> str:
    title, *blocks = outline(answer)
    style = joined("styles", ["base.css", "trace.css"])
    return (
        templates()
        .get_template("trace.html")
        .render(title=title.text, blocks=blocks, plot=_plot(answer), style=style)
    )


def _plot(answer: Traced) -> Plot | None:
    points = answer.trace.plot
    powers = [math.log10(value) for _, *values in points for value in values if value]
    if not powers:
        return None
    low, high = math.floor(min(*powers, -7)), math.ceil(max(*powers, 0))
    last = max(answer.trace.calls + answer.trace.one_sided[1], points[-1][0], 1)

    def x(call: float) -> float:
        return round(_LEFT + 6 + (_RIGHT - _LEFT - 12) * call / last, 1)

    def y(power: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (power - low) / (high - low), 1)

    rounding, beyond = (
        [
            (x(point[0]), y(math.log10(point[series])), f"call {point[0]:,}: {point[series]:.2g}")
            for point in points
            if point[series]
        ]
        for series in (1, 2)
    )
    levels = [
        (y(power), f"1e{power}" if power else "1")
        for power in range(high, low - 1, -math.ceil((high - low) / 8))
    ]
    unit = 10 ** math.floor(math.log10(last))
    step = max(1, unit // 5 if last < 2 * unit else unit // 2 if last < 5 * unit else unit)
    return Plot(rounding, beyond, levels, [(x(call), f"{call:,}") for call in range(0, last + 1, step)])
