"""A call that the tracer wrote down, as code, and the smaller calls that can be made of it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

_NAMES = ("x", "y", "z", "u", "v", "w")
_FEW = 16
_RECURRENT = re.compile(r"torch\.(?:lstm|gru|rnn_tanh|rnn_relu)\(")


@dataclass(frozen=True)
class Tensor:
    name: str
    dtype: str
    shape: tuple[int, ...]
    source: str
    """Code that reads the run's own numbers from their file, and cuts them."""
    order: tuple[int, ...]
    """The dimensions from the outermost in memory, if they are not in order."""
    device: str
    requires_grad: bool
    filling: Literal["own", "ones", "pattern"] = "own"

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_float(self) -> bool:
        return "float" in self.dtype or "complex" in self.dtype

    def code(self, literal: str | None = None) -> str:
        """Make it, from its file unless its numbers are given."""
        dtype = [f"dtype=torch.{self.dtype}"] if self.dtype != "float32" else []
        options = dtype + ([f"device={self.device}"] if self.device else [])
        shape, steps = ", ".join(map(str, self.shape)) or "()", ""
        if self.filling == "ones" or not self.size:
            text = f"torch.ones({', '.join([shape, *options])}"
        elif self.filling == "own" and literal is not None:
            text = f"torch.tensor({', '.join([literal, *options])}"
        else:
            # Whole numbers over a power of two, which every release and dtype gives alike.
            pattern = "* 37 % 101 - 50) / 64" if self.is_float else "% 2)"
            made = self.source if self.filling == "own" else f"((torch.arange({self.size}) {pattern})"
            text = f"{made}.reshape({shape}).to({', '.join(options or ['torch.float32'])}"
            steps = ".contiguous()" * (self.filling == "own")
        if self.order:
            back = tuple(self.order.index(dim) for dim in range(len(self.order)))
            steps = f".permute{self.order}.contiguous().permute{back}"
        is_simple = not steps and text.startswith(("torch.ones", "torch.tensor"))
        if self.requires_grad:
            return f"{text}, requires_grad=True)" if is_simple else f"{text}){steps}.requires_grad_()"
        return f"{text}){steps}"

    def cut(self, windows: Mapping[int, tuple[int, int]]) -> Self:
        """Keep, of each dimension whose length is a key, that start and that length."""
        kept = [windows.get(length, (0, length)) for length in self.shape]
        slices = ", ".join(f"{start}:{start + length}" for start, length in kept) or "..."
        return replace(self, shape=tuple(length for _, length in kept), source=f"{self.source}[{slices}]")


@dataclass(frozen=True)
class Sample:
    lines: Sequence[Sequence[Any]]
    """Of text, whole numbers, and pairs for tensors and devices."""
    shown: Sequence[Any]
    """The part of the result that differs."""
    tensors: Mapping[int, Tensor]
    device: str
    """The one that `device` stands for, if the code is to use that name."""
    shape: tuple[int, ...]
    worst: int
    """Where that part differs most, as a flat index into `shape`."""
    numbers: Mapping[int, int] = field(default_factory=dict)
    """The arguments that have been made smaller, since they were the length of a dimension."""

    @classmethod
    def of(cls, plain: Mapping[str, Any], device: str) -> Self:
        tensors, names = dict[int, Tensor](), iter(_NAMES)
        for index, each in plain["tensors"].items():
            shape = tuple(each["shape"])
            order = (*(dim for dim in range(len(shape)) if dim not in each["order"]), *each["order"])
            name = "g" if each["is_gradient"] else next(names, "t")
            tensors[int(index)] = Tensor(
                name + index * (name == "t" or any(name == other.name for other in tensors.values())),
                each["dtype"],
                shape,
                f"read({each['file']!r}, {each['dtype']!r}, {shape})",
                order if each["order"] != sorted(each["order"]) else (),
                "device"
                if each["device"] == device
                else ""
                if each["device"] == "cpu"
                else f'"{each["device"]}"',
                each["requires_grad"],
            )
        return cls(plain["lines"], plain["shown"], tensors, device, tuple(plain["shape"]), plain["worst"])

    @property
    def own_numbers(self) -> int:
        """How many would have to be written out."""
        return sum(each.size for each in self.tensors.values() if each.filling == "own")

    @property
    def weight(self) -> tuple[int, ...]:
        size = sum(each.size for each in self.tensors.values()) + sum(
            self.numbers.get(n, n) for n in self._sizes
        )
        return size, self.own_numbers, sum(bool(each.order) for each in self.tensors.values())

    def setup(self, literals: Mapping[int, str] | None = None) -> str:
        tensors = self.tensors.items()
        return "".join(f"{each.name} = {each.code((literals or {}).get(at))}\n" for at, each in tensors)

    @property
    def code(self) -> str:
        return "".join(f"{self._text(line)}\n" for line in self.lines)

    @property
    def part(self) -> str:
        return self._text(self.shown)

    def _text(self, tokens: Sequence[Any]) -> str:
        def text(token: Any) -> str:
            match token:
                case ["tensor", index]:
                    return self.tensors[index].name
                case ["device", name]:
                    return "device" if name == self.device else f'"{name}"'
            return str(self.numbers.get(token, token))

        return "".join(map(text, tokens))

    @property
    def _sizes(self) -> set[int]:
        """The arguments that may be lengths, such as those of `torch.rand(3, 200)`."""
        return {token for line in self.lines for token in line if type(token) is int and token > 4}

    @property
    def _proportions(self) -> list[float]:
        """Those of a recurrent layer's weights, which torch does not check, and reads past the end of."""
        if not _RECURRENT.search(self.code):
            return []
        tensors = [each for each in self.tensors.values() if each.is_float and not each.name.startswith("g")][
            1:
        ]
        state = tensors[0].shape
        return [
            len(state) == 3 and state[0],
            *(each.shape[0] / state[-1] for each in tensors if len(each.shape) < 3),
        ]

    def smaller(self) -> list[Self]:
        """Return the calls to try next, the smallest first."""
        variants = (each for each in self._variants() if each._proportions == self._proportions)
        found = {(each.setup(), each.code): each for each in variants if each.weight < self.weight}
        return sorted(found.values(), key=lambda each: each.weight)

    def _variants(self) -> Iterator[Self]:
        yield from self._of_single_elements()
        lengths = {length for each in self.tensors.values() for length in each.shape} | set(self.shape)
        for most in (1, 2, 4, 8, 32):
            yield self._cut({length: most for length in lengths if length > most})
        for length in sorted(lengths):
            yield from (self._cut({length: new}) for new in {1, 2, 8, length // 2} if 0 < new < length)
            # A recurrent layer's weights, say, are a multiple of its width.
            multiples = {each: each // length * 2 for each in lengths if length > 2 and each % length == 0}
            yield self._cut(multiples)
        yield replace(self, tensors={at: replace(each, order=()) for at, each in self.tensors.items()})
        yield from self.without_own_numbers()
        for index, each in self.tensors.items():
            yield self._filled("ones", [index]) if each.size > 1 else self
            yield self._filled("pattern", [index])

    def without_own_numbers(self) -> list[Self]:
        return [self._filled(filling, list(self.tensors)) for filling in ("ones", "pattern")]

    def _filled(self, filling: Literal["ones", "pattern"], indices: Sequence[int]) -> Self:
        def filled(index: int, tensor: Tensor) -> Tensor:
            is_wanted = tensor.size > _FEW or (filling == "ones" and tensor.is_float)
            return (
                replace(tensor, filling=filling)
                if index in indices and is_wanted and tensor.filling == "own"
                else tensor
            )

        return replace(self, tensors={index: filled(index, each) for index, each in self.tensors.items()})

    def _cut(self, lengths: Mapping[int, int]) -> Self:
        """Shorten every dimension that has one of these lengths, around the element that differs most."""
        at, rest = {}, self.worst
        for length in reversed(self.shape):
            rest, at[length] = divmod(rest, max(length, 1))
        windows = {old: (min(at.get(old, 0), old - new), new) for old, new in lengths.items()}
        numbers = {size: lengths.get(now := self.numbers.get(size, size), now) for size in self._sizes}
        return replace(
            self, tensors={index: each.cut(windows) for index, each in self.tensors.items()}, numbers=numbers
        )

    def _of_single_elements(self) -> Iterator[Self]:
        """If the call works element by element, one or two of them are enough."""
        size = math.prod(self.shape)
        for count in (count for count in (1, 2) if count <= size):
            start = min(self.worst, size - count)
            tensors = {
                index: replace(
                    each,
                    shape=(count,),
                    order=(),
                    source=f"{each.source}.expand({self.shape}).reshape(-1)[{start}:{start + count}]",
                )
                if each.shape
                else each
                for index, each in self.tensors.items()
            }
            yield replace(self, tensors=tensors)
