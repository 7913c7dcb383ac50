"""The tensors that calls are given, as Python source: dtypes, numbers, shapes and layouts."""

import math
import re
from functools import cache
from typing import NamedTuple

Shape = tuple[int, ...]

_LONG = (136,)
"""A vectorised loop and its tail are different code. This has both, and a short tensor only the tail."""
_MOST_WRITTEN_OUT = 9
_EDGES = "0.0, -0.0, 1.0, -1.0, 2.5, inf, -inf, nan"
_CYCLES = {
    "bounds": "-3.0, -1.0, -0.5, 0.0, 0.5, 1.0, 3.0, 6.0",
    "ties": "1.0, 1.0, 0.0, 2.5, 1.5, 2.5",
    "zeros": "0.0, -0.0",
    "nan": "nan, 1.0, -2.0",
    "inf": "inf, -inf, 1.0",
    "extreme": "1e30, -3e25, 1e-30, 1000.0, -100.0",
    "edges": _EDGES,
    "limits": "-128, 127, -1, 0, 2",
}
_WORDS = {
    **dict.fromkeys(("bounds", "ties", "zeros"), "at a tie, a bound or zero"),
    **dict.fromkeys(("nan", "inf", "masked", "edges", "pairs"), "with NaN or infinity"),
    "extreme": "with huge numbers",
}
_MATRICES = {
    "S": [[4.1, 1.2, -0.7], [1.2, 3.3, 0.4], [-0.7, 0.4, 1.9]],
    "G": [[3.1, 0.6, -0.9], [0.3, -2.2, 0.7], [1.1, 0.4, 1.3]],
    "R": [[2.1, -0.6], [0.3, 1.4], [-1.2, 0.7]],
}
PLACEHOLDER = re.compile(r"(?<![\w.'\"])(?:([XESGR])\b|([TUB]|I\d+)\(([\d, ]*)\))")
"""A tensor in a template: see tables/functions.yaml."""
VARIED = "XTSGR"
"""The placeholders that take a flavour's numbers, and have gradients."""


class Flavour(NamedTuple):
    """One way to fill all the tensors of a call."""

    oddity: int
    """How far it is from what programs do every day. Findings are ranked by it."""
    fill: str = "plain"
    shape: Shape = (2, 3)
    dtypes: tuple[str, ...] = ("float32",)
    """Of the first tensor, and of the others if they have another."""
    layout: str = ""

    @property
    def has_gradient(self) -> bool:
        return all("float" in dtype or "complex" in dtype for dtype in self.dtypes)

    @property
    def words(self) -> str:
        """What sets it apart, for a title."""
        if 0 in self.shape:
            return "for an empty tensor"
        return "for a strided input" if self.layout not in ("", "scalar") else _WORDS.get(self.fill, "")


def _short_and_long(oddity: int, fill: str, short: Shape, dtype: str = "float32") -> list[Flavour]:
    return [Flavour(oddity, fill, short, (dtype,)), Flavour(oddity + 1, fill, _LONG, (dtype,))]


ORDINARY = Flavour(0)
FLAVOURS = (
    ORDINARY,
    Flavour(0, "unit", (4,)),
    Flavour(1, shape=(2, 3, 4)),
    *_short_and_long(0, "plain", (4,)),
    *_short_and_long(1, "bounds", (8,)),
    *_short_and_long(1, "ties", (2, 3)),
    *_short_and_long(2, "zeros", (2,)),
    *_short_and_long(3, "nan", (2,)),
    *_short_and_long(3, "inf", (3,)),
    *_short_and_long(4, "extreme", (5,)),
    Flavour(3, "masked", (2,)),
    Flavour(4, "pairs", (64,)),
    Flavour(2, shape=()),
    Flavour(3, shape=(0,)),
    Flavour(3, shape=(0, 3)),
    Flavour(1, dtypes=("float64",)),
    Flavour(4, "edges", (8,), ("float64",)),
    *_short_and_long(2, "plain", (7,), "bfloat16"),
    *_short_and_long(2, "plain", (7,), "float16"),
    Flavour(5, "edges", (8,), ("bfloat16",)),
    Flavour(5, "edges", (8,), ("float16",)),
    Flavour(1, dtypes=("int64",)),
    Flavour(2, shape=(4,), dtypes=("int32",)),
    Flavour(3, shape=(4,), dtypes=("uint8",)),
    Flavour(5, "limits", (5,), ("int8",)),
    Flavour(2, dtypes=("bool",)),
    Flavour(3, dtypes=("complex64",)),
    Flavour(2, layout="transposed"),
    Flavour(2, shape=(4,), layout="stepped"),
    Flavour(2, shape=(1, 2, 2, 2), layout="channels_last"),
    Flavour(3, layout="expanded"),
    Flavour(2, dtypes=("float32", "float64")),
    Flavour(2, dtypes=("float32", "int64")),
    Flavour(3, dtypes=("int64", "float32")),
    Flavour(3, dtypes=("bfloat16", "float32")),
    Flavour(4, dtypes=("uint8", "int8")),
    Flavour(4, dtypes=("float16", "float64"), layout="scalar"),
)
FOR_OPTIONS = (
    ORDINARY,
    Flavour(1, "bounds", (8,)),
    Flavour(1, "ties"),
    Flavour(4, "edges", (8,)),
    Flavour(3, shape=(0, 3)),
    Flavour(2, shape=(7,), dtypes=("bfloat16",)),
    Flavour(1, dtypes=("int64",)),
)
"""Each value of each parameter is tried with these."""
FOR_LAST_PLACES = tuple(
    Flavour(2, fill, shape, (dtype,))
    for fill in ("plain", "unit")
    for shape in ((15,), _LONG)
    for dtype in ("bfloat16", "float16")
)
"""Another order of roundings changes only some numbers, so it takes many to show it."""


@cache
def tensor_source(placeholder: str, sizes: str, flavour: Flavour, position: int) -> str:
    """Write a template's tensor. `position` counts its tensors, so that no two have the same numbers."""
    dtype = flavour.dtypes[min(position, len(flavour.dtypes) - 1)]
    shape = tuple(int(size) for size in sizes.split(",") if size.strip())
    if placeholder == "B":
        return _filled("plain", shape, "bool", position)
    if placeholder[0] == "I":
        return _written(f"(i * 5 + {position}) // 2 % {placeholder[1:]}", shape, "int64")
    if placeholder == "E":
        return _written("i", (0,), flavour.dtypes[0])
    if placeholder == "U":
        return _filled("unit", shape, dtype, position)
    if placeholder in _MATRICES:
        return _matrix(_MATRICES[placeholder], flavour, dtype)
    if placeholder == "X":
        shape = () if flavour.layout == "scalar" and position else flavour.shape
    elif flavour.shape == (0, 3) and not position:
        shape = (0, *shape[1:])
    return _laid_out(flavour, shape, dtype, position)


def _laid_out(flavour: Flavour, shape: Shape, dtype: str, position: int) -> str:
    def filled(size: Shape) -> str:
        return _filled(flavour.fill, size, dtype, position)

    match flavour.layout:
        case "transposed" if len(shape) > 1:
            return f"{filled((*shape[:-2], shape[-1], shape[-2]))}.transpose(-2, -1)"
        case "stepped" if shape:
            return f"{filled((*shape[:-1], shape[-1] * 2))}[..., ::2]"
        case "channels_last" if len(shape) in (4, 5):
            return f"{filled(shape)}.contiguous(memory_format=torch.channels_last{'_3d' * (len(shape) - 4)})"
        case "expanded" if shape:
            return f"{filled((1, *shape[1:]))}.expand({', '.join(map(str, shape))})"
    return filled(shape)


def _matrix(rows: list[list[float]], flavour: Flavour, dtype: str) -> str:
    """Well conditioned, or singular by a row of zeros. Whether any other is singular is up to rounding."""
    if flavour.fill == "zeros":
        rows = [[*row[:-1], 0.0] for row in rows[:-1]] + [[0.0] * len(rows[0])]
    source = f"torch.tensor({rows}{_dtype_argument(dtype)})"
    if "float" not in dtype and "complex" not in dtype:
        source = f"torch.tensor({rows}).abs().to(torch.{dtype})"
    if flavour.layout == "transposed":
        return f"{source}.t().contiguous().t()"
    return source + {(0,): "[:0, :0]", (2, 3, 4): ".repeat(2, 1, 1)"}.get(flavour.shape, "")


def _filled(fill: str, shape: Shape, dtype: str, position: int) -> str:
    count = math.prod(shape)
    if fill == "pairs":
        return _written(f"[{_EDGES}][i {'// 8 ' * (position % 2)}% 8]", shape, dtype)
    if fill == "masked":
        return _written("-inf", shape, dtype)
    if fill in _CYCLES:
        # Every other number of the second tensor is that of the first.
        index = f"(i + i % 2 * {position})" if position else "i"
        return _written(f"[{_CYCLES[fill]}][{index} % {_CYCLES[fill].count(',') + 1}]", shape, dtype)
    # All differ, so that ties come only from the fill that is there for them.
    modulus = next(prime for prime in (23, 149, 1009) if prime > count)
    spread = f"(i * {(7, 10, 17)[position % 3] + modulus // 50 * 23} + {3 + 5 * position}) % {modulus}"
    if dtype == "bool":
        return _written(f"(i + {position}) % 3 != 1", shape, dtype)
    if "int" in dtype:
        return _written(
            f"{spread} % 7 + 1" if position or dtype == "uint8" else f"{spread} % 9 - 3", shape, dtype
        )
    number = f"({spread} + 1) / {modulus + 2}" if fill == "unit" else f"({spread}) / {modulus / 5} - 2.41"
    number = f"round({number}, 3)"
    return _written(f"complex({number}, i % 3 - 0.75)" if "complex" in dtype else number, shape, dtype)


def _written(number: str, shape: Shape, dtype: str) -> str:
    """Python works the numbers out, so that every torch starts from the same."""
    count, argument = math.prod(shape), _dtype_argument(dtype)
    if not count:
        return f"torch.zeros({shape}{', dtype=torch.' + dtype if dtype != 'float32' else ''})"
    if dtype in ("int64", "bool"):
        argument = ""
    listed = f"[{number} for i in range({count})]"
    if count > _MOST_WRITTEN_OUT:
        reshaped = f".reshape({', '.join(map(str, shape))})" if len(shape) > 1 else ""
        return f"torch.tensor({listed}{argument}){reshaped}"
    return f"torch.tensor({nested(eval(listed, {'inf': math.inf, 'nan': math.nan}), shape)}{argument})"


def nested(numbers: list[object], shape: Shape) -> object:
    """Return flat numbers as `tolist` gives them."""
    if not shape:
        return numbers[0]
    step = math.prod(shape[1:])
    return [nested(numbers[row * step : (row + 1) * step], shape[1:]) for row in range(shape[0])]


def _dtype_argument(dtype: str) -> str:
    return "" if dtype == "float32" else f", dtype=torch.{dtype}"
