"""A generated call, and how a template and a flavour make one."""

import ast
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from torchmatrix.sweep.inputs import PLACEHOLDER, VARIED, Flavour, tensor_source

_SHORT_NAMES = {"torch.nn.functional.": "F.", "torch.nn.": "nn."}
_ODD_ARGUMENT = re.compile(r"\b(?:inf|nan|1j|2\*\*\d+)\b|_sparse\(|quantize|fromkeys|\.byte\(")
_OF_MODULE = "[p.grad for p in m.parameters()]"


class Call(NamedTuple):
    """A few lines of Python, the last of which sets `y`. Equal calls are compared between columns."""

    api: str
    inputs: tuple[str, ...]
    body: tuple[str, ...]
    gradients: tuple[str, ...] = ()
    """For a backward pass, the expressions that are looked at after it."""
    is_weighted: bool = False

    @property
    def text(self) -> str:
        return "\n".join((*self.inputs, *self.body))


class Planned(NamedTuple):
    call: Call
    backward: Call | None
    flavour: Flavour
    oddity: int
    options: tuple[str, ...]
    """The optional parameters that were added to its template."""


def callee_of(api: str) -> str:
    """Spell a name as a script with the usual imports does."""
    for prefix, short in _SHORT_NAMES.items():
        if api.startswith(prefix):
            return short + api.removeprefix(prefix)
    return api


class Template(NamedTuple):
    """Source in which `f(...)` is the call, split there so that arguments can be added."""

    before: str
    arguments: tuple[str, ...]
    after: str

    @staticmethod
    @cache
    def parse(source: str) -> "Template":
        """Source without an `f(` is the arguments alone, unless it starts with `=`: then it has no call."""
        if source.startswith("="):
            return Template(source[1:].strip(), (), "\0")
        found = re.search(r"\bf\(", source)
        if not found:
            return Template.parse(f"f({source})")
        for end in (match.end() for match in re.finditer(r"\)", source) if match.start() >= found.end()):
            text = source[found.start() : end]
            if text.count("(") == text.count(")"):
                break
        call = ast.parse(text, mode="eval").body
        assert isinstance(call, ast.Call)
        arguments = (ast.get_source_segment(text, each) or "" for each in (*call.args, *call.keywords))
        return Template(source[: found.start()], tuple(arguments), source[end:])

    @property
    def keywords(self) -> set[str]:
        return {found[1] for each in self.arguments if (found := re.match(r"(\w+)=", each))}

    def adding(self, *arguments: str) -> "Template":
        return self._replace(arguments=(*self.arguments, *arguments))

    def source(self, api: str) -> str:
        if self.after == "\0":
            return self.before
        callee, arguments = callee_of(api), self.arguments
        if api.startswith("torch.Tensor."):
            is_operation = isinstance(ast.parse(arguments[0], mode="eval").body, ast.BinOp | ast.UnaryOp)
            receiver = f"({arguments[0]})" if is_operation else arguments[0]
            callee, arguments = f"{receiver}.{api.rpartition('.')[2]}", arguments[1:]
        return f"{self.before}{callee}({', '.join(arguments)}){self.after}"


def planned(
    api: str, source: str, flavours: Iterable[Flavour], added: Sequence[str] = (), is_pure: bool = True
) -> list[Planned]:
    """Make the calls of a source. Only one that writes to no input gets a backward pass."""
    tensors: list[tuple[str, str, str]] = []

    def name(match: re.Match[str]) -> str:
        tensors.append((f"x{len(tensors) + 1}" if tensors else "x", match[1] or match[2], match[3] or ""))
        return tensors[-1][0]

    *lines, last = re.split(r"\n(?! )", PLACEHOLDER.sub(name, source))
    body = (*lines, last if re.search(r"^y = |: y = ", last) else f"y = {last}")
    gradients = tuple(f"{name}.grad" for name, placeholder, _ in tensors if placeholder in VARIED)
    gradients += (_OF_MODULE,) * (source.startswith("m = "))
    oddity = len(added) + 2 * bool(_ODD_ARGUMENT.search(source))
    options = tuple(found[1] for each in added if (found := re.match(r"(\w+)=", each)))
    calls = []
    for flavour in flavours:
        inputs, graded = _inputs(tuple(tensors), flavour)
        own = tuple(line.replace("DTYPE", f"torch.{flavour.dtypes[0]}") for line in body)
        own = tuple(line.replace(".to(torch.float32)", "") if "m = " in line else line for line in own)
        has_backward = is_pure and gradients and flavour.has_gradient
        is_weighted = flavour.fill == "plain"
        backward = Call(api, graded, own, gradients, is_weighted) if has_backward else None
        calls.append(Planned(Call(api, inputs, own), backward, flavour, oddity + flavour.oddity, options))
    return calls


@cache
def _inputs(tensors: tuple[tuple[str, str, str], ...], flavour: Flavour) -> tuple[tuple[str, ...], ...]:
    """Return the lines that make the tensors, without gradients and with."""
    plain, graded = [], []
    for position, (name, placeholder, sizes) in enumerate(tensors):
        line = sys.intern(f"{name} = {tensor_source(placeholder, sizes, flavour, position)}")
        plain.append(line)
        graded.append(sys.intern(f"{line}.requires_grad_()") if placeholder in VARIED else line)
    return tuple(plain), tuple(graded)
