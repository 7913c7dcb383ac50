"""Whether a pasted error is one that was measured, whatever its shapes, dtypes and names."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from torchmatrix.analysis.explain.pasted import Statement, squash
from torchmatrix.model.messages import normalise

_MAX_CHARACTERS = 4000
_MAX_WORDS = 120
_PARTS = re.compile(r"""'[^'\s][^']{0,80}'(?!\w)|"[^"]{1,80}"|`[^`]{1,80}`|\[[^\[\]]{0,200}\]|\S+""")
_PLAIN = re.compile(r"[A-Za-z][a-z]*(?:['/-][A-Za-z][a-z]*)*|[A-Z]{2,}")
_DTYPE_OR_DEVICE = re.compile(
    r"(complex|b?float|double|half|long|u?int|short|char|byte|bool|cpu|cuda|mps|meta)+"
)
_CPP_STACK = re.compile(r"frame #0|Exception raised from")
_PYTHONS = re.compile(
    r"has no attribute|an (unexpected|invalid) keyword argument|takes no keyword|positional argument"
    r"|unsupported operand|' object (is not|cannot|does)|No module named|cannot import name|\[Errno "
    r"|[Cc]an(no|')t (pickle|get attribute)|invalid load key|Ran out of input|(division|modulo) by zero"
    r"|(list|tuple) index out of"
)
# Everybody's errors and deprecations are made of these, so they don't point to torch.
_COMMONPLACE = """
a all an and any are argument arguments as assignment at attribute attributes be been between but by call
callable called can cannot cant changed could decode default defined deprecated dict directory division do
does empty end enough error exist expected failed file find for found from function future get given got has
have id if implemented import in index indices input instances instead integer integers interpreted into
invalid is it item iterable iterate key keyword len list local location many match method missing module
modulo more multiple must name named no not number object objects of on one only open operand operation or
out package parameter pickle please positional ran range read release removed required scheduled should
since slices str string subscriptable such support supported take takes than that the this to too tuple type
types unable unexpected unknown unpack unsupported use used using value values version was were when which
will with you zero
"""
COMMONPLACE = frozenset(_COMMONPLACE.split())


@dataclass(frozen=True, order=True)
class Fit:
    """The greater is the better."""

    explained: int
    """The letters of the message's fixed phrases that the text has, less those that it lacks."""
    names: float
    """The share of what may vary that is the same too."""
    same_class: bool


@dataclass(frozen=True)
class _Shape:
    runs: list[list[str]]
    """Of the words that are fixed, between the parts that may vary."""
    names: list[str]
    opening: list[list[str]]
    """The runs of the first sentence."""


@dataclass(frozen=True)
class Wording:
    """A message that was measured. Its plain words are fixed, and the rest may vary."""

    category: str
    message: str

    @cached_property
    def is_pythons(self) -> bool:
        """Python says this of any library, so that only the names in it can point to torch."""
        return _PYTHONS.search(self.message[:200]) is not None and len(_telling(self._shape.runs)) < 4

    @cached_property
    def names_torch(self) -> bool:
        return re.search("torch|Tensor", self.message) is not None

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for run in self._shape.runs for word in run)

    def fit(self, statement: Statement) -> Fit | None:
        shape, letters = self._shape, statement.letters
        had = sum(len(phrase) for phrase in self._phrases if phrase in letters)
        lacking = sum(map(len, self._phrases)) - had
        if not had:
            return None
        if self.is_pythons:
            joined = "".join(statement.text.split())
            names = re.findall(r"'[\w.]+'|\w+\(\)", self.message)
            holds = not lacking and all(name in joined for name in names)
        elif len(_telling(shape.runs)) < 2:
            holds = not lacking and self._is_all_of(letters)
        else:
            # A short message must be there whole. In a long one, a release may have changed a few words.
            is_whole = lacking <= (0.4 * had if len(self._phrases) >= 10 else 0)
            holds = is_whole or self._begins(letters) or self._has(statement)
        if not holds:
            return None
        same = sum(name in letters for name in shape.names) / len(shape.names) if shape.names else 1.0
        return Fit(had - lacking, same, self.category.lstrip("_") == (statement.category or "").lstrip("_"))

    def _is_all_of(self, letters: str) -> bool:
        """A message of common words must open the text, in order. If it is short, with the same names."""
        names = [name for name in self._shape.names if not _DTYPE_OR_DEVICE.fullmatch(name)]
        at = 0
        for place, run in enumerate(map("".join, self._shape.runs)):
            found = letters.find(run, at, at + len(run) + (60 if place else 0))
            if found < 0 or not (names or found == at or _DTYPE_OR_DEVICE.fullmatch(letters[at:found])):
                return False
            at = found + len(run)
        is_long = sum(map(len, self._shape.runs)) >= 7 and _telling(self._shape.runs)
        return bool(is_long) or all(name in letters for name in names)

    def _begins(self, letters: str) -> bool:
        """People often paste the first sentence alone."""
        runs = self._shape.opening
        return len(_telling(runs)) >= 3 and all(phrase in letters for phrase in _phrases_of(runs))

    def _has(self, statement: Statement) -> bool:
        """Whether the statement is a telling piece of this message."""
        if not 20 <= len(statement.letters) <= 400 or statement.letters not in self._letters:
            return False
        return len(_telling([[squash(word) for word in statement.text.split()]]) & self.words) >= 2

    @cached_property
    def _letters(self) -> str:
        return squash(self.message[:_MAX_CHARACTERS])

    @cached_property
    def _phrases(self) -> set[str]:
        return _phrases_of(self._shape.runs)

    @cached_property
    def _shape(self) -> _Shape:
        runs: list[list[str]] = [[]]
        names: list[str] = []
        opening = 0
        text = normalise(_CPP_STACK.split(self.message[:_MAX_CHARACTERS])[0])
        text = re.sub(r"\(\w+ at <path>\)|<path>|<address>", "0", text).replace("(s)", "s")
        for before, part in pairwise([".", *_PARTS.findall(text)[:_MAX_WORDS]]):
            if _is_fixed(part, opens_sentence=before[-1] in ".:!?"):
                runs[-1].append(squash(part))
            else:
                runs.append([])
                names += re.findall("[a-z]{2,}", part.lower())
            if not opening and part[-1] in ".!?" and sum(map(len, runs)) >= 5:
                opening = len(runs)
                runs.append([])
        return _Shape(runs, names, runs[: opening or None])


def _is_fixed(part: str, *, opens_sentence: bool) -> bool:
    word = part.strip(".,:;!?()")
    is_class = word.istitle() and not opens_sentence and not word.startswith(("Tensor", "Variable"))
    varies = is_class or "()" in part or _DTYPE_OR_DEVICE.fullmatch(word.lower())
    return bool(_PLAIN.fullmatch(word)) and not varies


def _telling(runs: list[list[str]]) -> set[str]:
    return {word for run in runs for word in run} - COMMONPLACE


def _phrases_of(runs: list[list[str]]) -> set[str]:
    """Every three words in a row, and the runs that are shorter."""
    return {"".join(run[at : at + 3]) for run in runs if run for at in range(max(len(run) - 2, 1))}
