"""Which of the scanned code a case is about, and whether that code uses the API as the case does."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import Self

from torchmatrix.answers.scan.answer import CodeLocation, Scan
from torchmatrix.answers.scan.needs import Needs
from torchmatrix.answers.scan.sources import SourceFile, find_sources, read_source
from torchmatrix.answers.scan.visitor import CALLS, Use, uses_in
from torchmatrix.inventory.names import parameters_of
from torchmatrix.inventory.table import Inventory
from torchmatrix.model.case import Case, parse_python
from torchmatrix.model.messages import missing_names
from torchmatrix.model.observation import Observation

_UNUSUAL = re.compile(
    r"""["'](meta)["']|\.(half|b?float16|float8|complex|cfloat|u?int8|u?int16|uint32|uint64|qu?int)|(sparse)"""
)
_DTYPE_SYNONYMS = {"half": "float16", "cfloat": "complex"}
# What a case calls only to make its input, or to show its result.
_INCIDENTAL = re.compile(
    r"tensor|(ones|zeros|full)(_like)?|randn?|arange|eye|manual_seed|requires_grad_|backward|grad|sum|all|any"
    r"|item|tolist|equal|allclose|detach|clone|append|seek|BytesIO|parameters"
)


def words_in(code: str) -> frozenset[str]:
    """Return the code's identifiers, and the unusual devices, dtypes and layouts that it names."""
    return frozenset(re.findall(r"\w+", code)) | _unusual(code)


def _unusual(code: str) -> set[str]:
    words = ("".join(groups) for groups in _UNUSUAL.findall(code))
    return {f"<{_DTYPE_SYNONYMS.get(word, word)}>" for word in words}


@dataclass(frozen=True)
class CallPattern:
    """How a case uses the API that it is about, which is the first of its `apis`."""

    homes: frozenset[str]
    calls: list[Use]
    remedies: frozenset[str]
    """The keywords that it does not pass, and that its fix does, or its error or warning asks for."""
    words: frozenset[str]
    """The other calls, variables, dtypes and devices that the case needs, and so a file must mention."""

    @classmethod
    def of(cls, case: Case, observations: Sequence[Observation], inventory: Inventory) -> Self:
        """Derive the pattern from a case's code, its fix and the messages that it gave."""
        api = case.apis[0]
        owner, _, key = api.rpartition(".")

        def calls(code: str) -> list[Use]:
            source = SourceFile(
                "", [(None, parse_python(text)) for text in ("import torch", case.setup, code)]
            )
            return [use for use in uses_in(source, inventory) if use.key == key and use.role in CALLS]

        shown, fixed = calls(case.code), calls(case.fix.code) if case.fix and case.fix.code else []
        messages = " ".join(
            text
            for observation in observations
            for text in (observation.message or "", *(warning.message for warning in observation.warnings))
        )
        remedies = {word for word in parameters_of(inventory, api) if re.search(rf"\b{word}[=`]", messages)}
        remedies |= {word for use in fixed for word in use.keywords}
        remedies -= {word for use in shown for word in use.keywords}
        called = (node.func for node in ast.walk(parse_python(case.code)) if isinstance(node, ast.Call))
        others = {function.attr for function in called if isinstance(function, ast.Attribute)} - {key}
        words = {word for word in others if not _INCIDENTAL.fullmatch(word)}
        twins = [f"torch.{key}", f"torch.Tensor.{key}"] if owner in ("torch", "torch.Tensor") else [api]
        return cls(
            frozenset(home for name in twins for home in inventory.homes(name)),
            shown,
            frozenset(remedies),
            frozenset(words | case.env.keys() | _unusual(f"{case.setup}\n{case.code}")),
        )

    def fits(self, use: Use, homes: set[str], words: frozenset[str]) -> bool:
        """Tell whether a use calls the API as the case does. `words` are those of the use's file."""
        if not (homes & self.homes and self.words <= words):
            return False
        if self.remedies and (use.has_more or self.remedies & set(use.keywords)):
            return False
        return not self.calls or any(_is_called_like(use, call) for call in self.calls)


def _is_called_like(use: Use, call: Use) -> bool:
    has_keywords = {"device", *use.keywords} >= set(call.keywords)
    return use.role == call.role and has_keywords and set(use.sequences) >= set(call.sequences)


class Usage:
    """What the code below some paths uses of torch."""

    def __init__(
        self,
        paths: Iterable[Path],
        inventory: Inventory,
        is_left_out: Callable[[Path], bool] = lambda _: False,
    ) -> None:
        self._inventory = inventory
        self._homes = cache(inventory.homes)
        self._kinds = cache(inventory.kinds)
        self._files = 0
        self._unread: list[str] = []
        self._by_name: dict[str, list[Use]] = {}
        self._words: dict[str, frozenset[str]] = {}
        files, self._skipped = find_sources(paths)
        for source in map(read_source, filterfalse(is_left_out, files)):
            self._skipped += source.skipped
            self._unread += source.problems
            self._words[source.name] = words_in(source.text)
            try:
                for use in uses_in(source, inventory):
                    self._by_name.setdefault(use.place.name, []).append(use)
                self._files += bool(source.parts)
            except RecursionError:
                self._unread.append(f"{source.name}: it is nested too deeply")
        self._by_key: dict[str, list[str]] = {}
        for name in self._by_name:
            self._by_key.setdefault(name.rpartition(".")[2], []).append(name)
        self.needs = Needs((use for uses in self._by_name.values() for use in uses), inventory)

    def summary(self) -> Scan:
        """Return what the code needs, and what the scan could not cover."""
        return self.needs.summary(self._files, self._unread, self._skipped)

    def of_case(self, case: Case) -> list[Use]:
        """Return the uses of the case's `apis`, under any of their names. An import alone is not a use."""
        uses = []
        for api in case.apis:
            owner, _, key = api.rpartition(".")
            for name in self._by_key.get(key, ()):
                is_member = name.startswith(".") and self._kinds(owner) == {"class"}
                if is_member or self._homes(name) & self._homes(api):
                    uses += [use for use in self._by_name[name] if self._is_in_use(use, api)]
        return list(dict.fromkeys(uses))

    def touched(self, case: Case, old: Observation, new: Observation) -> list[CodeLocation]:
        """Return the lines that a change in the case may reach. Only calls like the case's are certain."""
        uses = self.of_case(case)
        for missed in (*missing_names(old.message or ""), *missing_names(new.message or "")):
            # The change is that a name or an argument came or went, so other uses go on as before.
            if missed.kind == "argument":
                uses = [use for use in uses if missed.key in use.keywords or use.has_more]
            elif any(missed.key in api.split(".") for api in case.apis):
                uses = [use for use in uses if missed.key in use.place.name.split(".")]
        if not uses:
            return []
        pattern = CallPattern.of(case, (old, new), self._inventory)
        places = set()
        # Code that works today does not do what made the case fail. And no line tells who saved its files.
        is_usual = old.outcome == "returns" and case.save is None
        for use in uses:
            is_direct = use.role in CALLS or self._kinds(use.place.name) == {"attribute"}
            name, words = use.place.name, self._words[use.place.file]
            sure = use.place.sure and is_direct and is_usual and pattern.fits(use, self._homes(name), words)
            places.add(replace(use.place, sure=sure))
        return sorted(places, key=lambda place: (not place.sure, place.file, place.cell or 0, place.line))

    def _is_in_use(self, use: Use, api: str) -> bool:
        """Tell whether the use exercises the API: `x.values` without a call does not use the method."""
        if use.place.name.startswith(".") and "attribute" not in self._kinds(api):
            return use.role in CALLS
        return use.role not in ("mention", "computed")
