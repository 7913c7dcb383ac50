"""What a script prints and logs, as lines of words and numbers, and which of those vary by themselves."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, Self

from torchmatrix.model.messages import normalise_output
from torchmatrix.model.observation import OUTPUT_CUT, Observation
from torchmatrix.model.values import Tolerance

Stream = Literal["stdout", "log"]
STREAMS: tuple[Stream, ...] = ("stdout", "log")
Masked = Literal["time", "address", "unstable"]

_CLOCK = r"(?:\d{4}[-/]\d\d[-/]\d\d[ T_])?\d?\d:\d\d:\d\d(?:[.,]\d+)?|(?<=[\[<])\d\d:\d\d"
# A slot is a clock, or a word with a digit in it. It takes in the spaces that pad it.
_SLOT = re.compile(
    rf"(?:(?<! ) +)?(?<![\w.])({_CLOCK}|"
    r"[-+]?[\w.]*\d[\w.]*(?:(?<=\d[eE]|\.[eE])[-+]\d\w*)?(?:/(?:it|s)\b)?) *"
)
_NUMBER = re.compile(r"([-+]?(?:\d{1,400}\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(\D*)")
_TIME_UNIT = re.compile(
    r"(?:[mnuµ]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?|\w+/(?:s|sec|it))\b", re.IGNORECASE
)
_TIME_WORD = re.compile(
    r"(?:(?<![a-z])(?:(?:run)?time|took|taken|elapsed|duration|eta|latency|speed|throughput)|\bm?s/\w+|/s(?:ec)?)"
    r"(?: ?\(\w+\))?['\"]? ?[:=]?$",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\d{8,15}|0x[0-9a-f]{8,}")
_PROGRESS_BAR = re.compile(r"\d%\||it/s|s/it")
_LINES_THAT_MAKE_A_COLUMN = 3
_MOST_LINES_TO_ALIGN = 2000


@dataclass(frozen=True)
class LineChange:
    """Two lines that differ, or one that the other side lacks. Their numbers count from 0."""

    old: int | None
    new: int | None
    is_numeric: bool = False


@dataclass
class OutputDifference:
    changes: list[LineChange] = field(default_factory=list)
    largest: float | None = None
    """Between numbers that are not the same, but equal within the tolerance."""
    masked: Counter[Masked] = field(default_factory=Counter)
    """The slots that differ and were passed over."""
    unstable: tuple[str, str] | None = None
    """The first line with an unstable one."""


@dataclass(frozen=True)
class Variation:
    """What varies between the runs of one build."""

    counts: Counter[Masked]
    example: tuple[str, str] | None
    """A line with an unstable number, from two runs."""


@dataclass(frozen=True)
class Reading:
    """How a script's results are compared: its output counts, less what is masked."""

    tolerance: Tolerance = field(default_factory=Tolerance)
    masks: frozenset[tuple[Stream, int | None, tuple[str, ...], int]] = frozenset()
    """The stream, the line or None for any, the line's words, and the slot."""

    def knowing(self, repeats: Iterable[Sequence[Observation]]) -> Self:
        """Also mask what differs within each group of runs, which are all of one build."""
        found = {
            (stream, number, words, slot)
            for runs in repeats
            for run in runs[1:]
            for stream in STREAMS
            for number, words, slot in self._varying(lines_of(runs[0], stream), lines_of(run, stream))
        }
        # In a long log a coarse number is the same twice on some line.
        lines = Counter((stream, words, slot) for stream, _, words, slot in found)
        columns = {
            (stream, None, words, slot)
            for (stream, words, slot), count in lines.items()
            if count >= _LINES_THAT_MAKE_A_COLUMN
            and re.search(r"[^\W\d]", "".join(words).replace("tensor", ""))
        }
        return replace(self, masks=self.masks | found | columns)

    def __or__(self, other: Self) -> Self:
        return self if other.masks <= self.masks else replace(self, masks=self.masks | other.masks)

    def apart_from(self, steady: Observation) -> Self:
        """Keep only the masks of lines that another run does not have."""
        known = {(stream, _parsed(line)[0]) for stream in STREAMS for line in lines_of(steady, stream)}
        return replace(self, masks=frozenset(mask for mask in self.masks if (mask[0], mask[2]) not in known))

    def variation(self, runs: Sequence[Observation]) -> Variation:
        """Count the masked slots in which some run differs from the first."""
        counts, example = Counter[Masked](), None
        for run in runs[1:]:
            found = [self.difference(runs[0], run, stream) for stream in STREAMS]
            counts |= sum((each.masked for each in found), Counter[Masked]())
            example = example or next((each.unstable for each in found if each.unstable), None)
        return Variation(counts, example)

    def difference(self, old: Observation, new: Observation, stream: Stream) -> OutputDifference:
        before, after = lines_of(old, stream), lines_of(new, stream)
        found = OutputDifference()
        for first, second in _aligned(before, after) if before != after else ():
            if first is None or second is None:
                found.changes.append(LineChange(first, second))
            elif before[first] != after[second]:
                self._compare_lines(before[first], after[second], stream, LineChange(first, second), found)
        return found

    def _compare_lines(
        self, old: str, new: str, stream: Stream, place: LineChange, found: OutputDifference
    ) -> None:
        (words, before), (other_words, after) = _parsed(old), _parsed(new)
        if words != other_words:
            found.changes.append(place)
            return
        differing = []
        for slot, (first, second) in enumerate(zip(before, after, strict=True)):
            if first == second:
                continue
            is_time = _is_time(words, slot, first)
            varies = any((stream, line, words, slot) in self.masks for line in (None, place.old, place.new))
            if is_time and (varies or _is_coarse(first) or _is_coarse(second)):
                found.masked["time"] += 1
            elif varies:
                is_address = _ADDRESS.fullmatch(first)
                found.masked["address" if is_address else "unstable"] += 1
                found.unstable = found.unstable or (None if is_address else (old, new))
            elif (distance := self._distance(first, second)) is not None:
                found.largest = max(distance, found.largest or 0.0)
            else:
                differing.append(first)
        if differing:
            found.changes.append(replace(place, is_numeric=any(map(_NUMBER.fullmatch, differing))))

    def _varying(
        self, first: Sequence[str], second: Sequence[str]
    ) -> Iterator[tuple[int, tuple[str, ...], int]]:
        for number, (old, new) in enumerate(zip(first, second, strict=False)):
            if old != new and (words := _parsed(old)[0]) == _parsed(new)[0]:
                for slot, (one, other) in enumerate(zip(_parsed(old)[1], _parsed(new)[1], strict=True)):
                    if one != other and (_is_time(words, slot, one) or self._distance(one, other) is None):
                        yield number, words, slot

    def _distance(self, old: str, new: str) -> float | None:
        """Return how far apart two slots are, if they are numbers that are equal within the tolerance."""
        first, second = _NUMBER.fullmatch(old), _NUMBER.fullmatch(new)
        if not (first and second) or first[2] != second[2]:
            return None
        # 1 is not 1., since that is how a tensor shows its dtype.
        are_integers = [number[1].lstrip("-+").isdigit() for number in (first, second)]
        if all(are_integers) or (any(are_integers) and self.tolerance == Tolerance()):
            return None
        (rtol, atol), distance = self.tolerance.of(None), abs(float(first[1]) - float(second[1]))
        return distance if distance <= atol + rtol * abs(float(first[1])) else None


def lines_of(run: Observation, stream: Stream) -> tuple[str, ...]:
    """Return the lines that are compared. Where a stream was cut, its last line is left out."""
    return _lines(getattr(run, stream))


@lru_cache(maxsize=8)
def _lines(text: str) -> tuple[str, ...]:
    lines = []
    for line in normalise_output(text.removesuffix(OUTPUT_CUT)).replace("\r\n", "\n").split("\n"):
        parts = [part for part in line.split("\r") if part] or [""]
        # How often a progress bar is drawn depends on the clock.
        lines += parts[-1:] if len(parts) > 1 and _PROGRESS_BAR.search(line) else parts
    return tuple(lines[:-1] if text.endswith(OUTPUT_CUT) or not lines[-1] else lines)


@lru_cache(maxsize=1024)
def _parsed(line: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the words around a line's slots, and the slots."""
    parts = _SLOT.split(line)
    return tuple(parts[::2]), tuple(parts[1::2])


def _is_time(words: Sequence[str], slot: int, text: str) -> bool:
    if not (number := _NUMBER.fullmatch(text)):
        return ":" in text
    unit = _TIME_UNIT.match(number[2] + words[slot + 1] if number[2] else words[slot + 1])
    # In `loss 0.5 ms/batch 3.1` or `loss=0.5 min=0.1`, the word belongs to the next number.
    if unit and (
        number[2] or not (slot + 2 < len(words) and re.fullmatch(r"[\w/]+ ?[:=]?", words[slot + 1]))
    ):
        return True
    return _TIME_WORD.search(words[slot][-40:]) is not None


def _is_coarse(text: str) -> bool:
    """Tell whether a time has so few digits that a second run may well print it again."""
    return ":" in text or len(re.sub(r"\D", "", text).lstrip("0")) <= 4


def _aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int | None, int | None]]:
    """Pair lines by their words, so that one more line does not make all later ones differ."""
    shortest, start, end = min(len(old), len(new)), 0, 0
    if len(old) == len(new):
        start = shortest

    def are_alike(index: int) -> bool:
        return old[index] == new[index] or _parsed(old[index])[0] == _parsed(new[index])[0]

    while start < shortest and old[start] == new[start]:
        start += 1
    while end < shortest - start and are_alike(-1 - end):
        end += 1
    middles = [lines[start : len(lines) - end] for lines in (old, new)]
    blocks = [(0, len(middles[0]), 0, len(middles[1]))]
    if max(map(len, middles)) <= _MOST_LINES_TO_ALIGN:
        first, second = ([_parsed(line)[0] for line in middle] for middle in middles)
        blocks = [opcode[1:] for opcode in difflib.SequenceMatcher(None, first, second).get_opcodes()]
    yield from ((index, index) for index in range(start))
    for old_start, old_end, new_start, new_end in blocks:
        for step in range(max(old_end - old_start, new_end - new_start)):
            yield (
                start + old_start + step if old_start + step < old_end else None,
                start + new_start + step if new_start + step < new_end else None,
            )
    yield from ((len(old) - back, len(new) - back) for back in range(end, 0, -1))
