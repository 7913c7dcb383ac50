"""Which of the scanned code a case, or a change in one, is about."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from torchmatrix.analysis.inventory.table import Inventory
from torchmatrix.analysis.scan.answer import CodeLocation, Scan
from torchmatrix.analysis.scan.likeness import CallPattern, words_in
from torchmatrix.analysis.scan.needs import Needs
from torchmatrix.analysis.scan.reading import uses_in
from torchmatrix.analysis.scan.sources import find_sources, read_source
from torchmatrix.analysis.scan.uses import CALLS, Use
from torchmatrix.model.case import Case
from torchmatrix.model.messages import missing_names
from torchmatrix.model.observation import Observation


class Usage:
    """What the code below some paths uses of torch."""

    def __init__(self, paths: Iterable[Path], inventory: Inventory) -> None:
        self._inventory = inventory
        self._homes = cache(inventory.homes)
        self._kinds = cache(inventory.kinds)
        self._files = 0
        self._unread: list[str] = []
        self._by_name: dict[str, list[Use]] = {}
        self._words: dict[str, frozenset[str]] = {}
        files, self._skipped = find_sources(paths)
        for source in map(read_source, files):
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
        # Code that works today does not do what made the case fail.
        is_usual = old.outcome == "returns"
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
