"""The markup of one span of a timeline. A large page has tens of thousands, too many for a template."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from torchmatrix.report.spans import NOT_COMPARED, PARTIAL, SIGNS, UNMEASURED, CaseLines, Span
from torchmatrix.report.summary import VERDICT_WORDS
from torchmatrix.report.text import printable

_REMARKS = {
    "fail": VERDICT_WORDS["fail"],
    "known-bug": VERDICT_WORDS["known-bug"],
    "uncompared": NOT_COMPARED,
}


def classes_of(span: Span) -> list[str]:
    classes: list[str] = [span.state]
    if span.change and span.change.kind == "value":
        classes.append("new-value")
    if span.is_confounded:
        classes.append("confounded")
    if span.verdict and span.verdict not in ("pass", "skipped") and span.state not in UNMEASURED:
        classes.append(span.verdict)
    if span.is_uncompared:
        classes.append("uncompared")
    if span.is_partial:
        classes.append("partial")
    return classes


def classes_in(cases: Sequence[CaseLines]) -> set[str]:
    """Return the classes that the legend has to explain."""
    folded = [line for case in cases for line in case.lines]
    unfolded = [line for case in cases for _, lines in case.variants for line in lines]
    return {name for line in folded + unfolded for span in line.spans for name in classes_of(span)}


def cell(span: Span, label: str, *, show_value: bool) -> Markup:
    """Write a span as a table cell."""
    width = f' colspan="{len(span.slots)}"' if len(span.slots) > 1 else ""
    if span.state == "absent":
        return Markup(f'<td class="cell absent"{width}><span>{span.word}</span></td>')
    classes = classes_of(span)
    value = ("" if span.largest is None else "≈ ") + span.value if show_value and span.value else ""
    remarks = {**_REMARKS, "error": "" if span.parts else "not judged"}
    sign = "Δ" if "new-value" in classes and span.state == "works" else SIGNS[span.state]
    sign += "?" * span.is_uncompared + "*" * span.is_partial
    sign, word = (sign + SIGNS["warns"], f"{span.word}, warns") if span.also_warns else (sign, span.word)
    # In the order of their worth, since those that don't fit are hidden from the end.
    parts = {
        "b": sign,
        "em": next((remarks[name] for name in classes if name in remarks), ""),
        "span": "" if value and span.state == "works" else word,
        "code": value,
        "small": label,
        "i": VERDICT_WORDS["unspecified"] if "unspecified" in classes else PARTIAL * span.is_partial,
    }
    content = " ".join(f"<{tag}>{escape(printable(text))}</{tag}>" for tag, text in parts.items() if text)
    return Markup(f'<td class="cell {" ".join(classes)}"{width}{_shares(span)}>{content}</td>')


def _shares(span: Span) -> str:
    """Write the share of the variants in each state, as the stops of a pie."""
    stops, done = [], 0
    for state, count in Counter(span.parts).items():
        done += count
        stops.append(f"var(--{state}-edge) 0 {100 * done // len(span.parts)}%")
    return f' style="--shares: {", ".join(stops)}"' if stops else ""
