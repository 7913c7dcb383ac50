"""The distinctive part of a message, as a pattern that a person might have written."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from torchmatrix.model.messages import normalise, strip_ansi

Words = tuple[str, ...]

_WIDTH = 72
_LEAD_WORDS = 60
_NOISE = re.compile(
    r"\S*<(?:path|address|case|env|tmp)>\S*|\S*\w\.(?:py|pyi|cpp|cc|cu|h|so)\b\S*|\S*://\S*"
    r"|\(?\bpid(?:\(s\))?:? ?\d+\)?|\S*\d{5}\S*|\S*\b(?=[a-f]*\d)[0-9a-f]{8,}\b\S*|[~^]{3,}.*"
)
_NESTED_ERROR = re.compile(r"^[\w.]*(?:Error|Exception): (?=\S)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?]$")
_FILLER_TEXT = """
    a an and are as at be been being but by can for from future got has have in instead is it its may no
    not of on or please pytorch release releases removed should that the this to torch use version was
    which will with you your deprecated
    bug details docs documentation information issue more refer report see
"""
_FILLER = frozenset(_FILLER_TEXT.split())
_DANGLING = re.compile(r"an?|and|as|at|be|because|but|by|for|in|is|of|or|please|that|the|their|to|with")


def literal(text: str) -> str:
    """Escape text for a pattern. A dot matches itself, so it is left as it is."""
    return re.sub(r"[\\^$*+?{}\[\]()|]", r"\\\g<0>", text)


def distinctive_pattern(messages: Sequence[str]) -> str | None:
    """Find a pattern that matches each message; None where they have no distinctive part in common."""
    first, *others = dict.fromkeys(map(_lead, messages))
    shared = list(first)
    for other in others:
        shared = [run for mine in shared for theirs in other for run in _common_runs(mine, theirs)]
    sentences = [sentence for run in shared for sentence in _sentences(run)]
    if others:
        # Otherwise two different errors pass for one, on the strength of "must be a".
        shortest = min(len(next(_sentences(lead[0]))) if lead else 0 for lead in (first, *others))
        needed = min(5, max(3, (shortest + 1) // 2))
        sentences = [
            words
            for words in sentences
            if len(words) >= needed and (_weight(words) >= 2 or _names_deprecated(words))
        ]
    best = next((words for words in sentences if _weight(words) >= 3 or _names_deprecated(words)), None)
    best = best or max(sentences, key=_weight, default=None)
    return literal(_clipped(best)) if best else None


@lru_cache(maxsize=4096)
def _lead(message: str) -> tuple[Words, ...]:
    """Return the first runs of words that are free of noise, each as it stands in the message."""
    text = strip_ansi(message)
    if "Traceback" in text:  # A worker or TorchScript wraps the real error, which comes last.
        text = _NESTED_ERROR.split(text)[-1]
    runs: list[Words] = []
    for line in re.split(r"\s{2,}|[^\S ]", text)[:200]:
        for part in map(str.strip, _NOISE.split(normalise(line[:2000]))):
            room = _LEAD_WORDS - sum(map(len, runs))
            if room > 0 and re.search(r"\w", part) and part in text:
                runs.append(tuple(part.split()[:room]))
    return tuple(runs)


def _common_runs(mine: Words, theirs: Words) -> Iterator[Words]:
    bare = [[word.rstrip(".,:;!") for word in words] for words in (mine, theirs)]
    for start, other, size in SequenceMatcher(None, bare[0], bare[1], autojunk=False).get_matching_blocks():
        run: list[str] = []
        for offset in range(size):
            same = mine[start + offset] == theirs[other + offset]
            run.append(mine[start + offset] if same else bare[0][start + offset])
            if not same or offset == size - 1:
                yield tuple(run)
                run = []


def _sentences(words: Words) -> Iterator[Words]:
    start = 0
    for end, word in enumerate(words, 1):
        if end == len(words) or (_SENTENCE_END.search(word) and words[end][:1].isupper()):
            yield words[start:end]
            start = end


def _weight(words: Words) -> int:
    return sum(
        bool(re.search(r"[^\W\d]", word)) and word.lower().strip(".,:;!") not in _FILLER for word in words
    )


def _names_deprecated(words: Words) -> bool:
    return _weight(words) > 0 and any(word.startswith("deprecated") for word in words[1:])


def _clipped(words: Words) -> str:
    """Cut the words to one line, at the end of a clause if possible."""
    kept = list(words)
    while len(kept) > 1 and len(" ".join(kept)) > _WIDTH:
        kept.pop()
    if len(kept) < len(words):
        ends = [
            end
            for end in range(1, len(kept) + 1)
            if (words[end - 1][-1:] in ",;:" or words[end].startswith("(") or words[end] in ("and", "but"))
            and _weight(words[:end]) >= 3
        ]
        kept = kept[: max(ends, default=len(kept))]
    while len(kept) > 1 and _DANGLING.fullmatch(kept[-1].lstrip("(")):
        kept.pop()
    text = " ".join(kept)[: 2 * _WIDTH]
    return text.strip(" .,:;!") or text
