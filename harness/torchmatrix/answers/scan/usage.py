"""What some code uses of torch, and which of its lines a case is about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse
from pathlib import Path

from torchmatrix.answers.scan.accepted import Acceptances
from torchmatrix.answers.scan.answer import CodeLocation, Scan
from torchmatrix.answers.scan.likeness import CallPattern, words_in
from torchmatrix.answers.scan.needs import Needs
from torchmatrix.answers.scan.notes import CALLS, Use
from torchmatrix.answers.scan.sources import find_sources, read_source
from torchmatrix.answers.scan.triggers import meets
from torchmatrix.answers.scan.visitor import uses_in
from torchmatrix.answers.scan.written import Absence, Call
from torchmatrix.inventory.table import Inventory
from torchmatrix.model.acceptance import Acceptance
from torchmatrix.model.case import Case
from torchmatrix.model.messages import missing_names
from torchmatrix.model.observation import Observation

# Nearly every file of every project has these, so a possible place among them tells nothing.
_COMMON_NAMES = """
Linear Module Parameter Sequential Tensor add add_ arange backward bool cat clone contiguous copy_ cpu cuda
data detach device div div_ double dtype empty empty_like enable_grad eval expand float forward grad half
inference_mode int item load_state_dict long manual_seed matmul max mean min mul mul_ no_grad numpy ones
ones_like parameters permute rand randn requires_grad requires_grad_ reshape shape size sqrt squeeze stack
state_dict step sub sub_ sum tensor to tolist train transpose unsqueeze view zero_grad zeros zeros_like
"""
_COMMON = frozenset(_COMMON_NAMES.split())


def is_commonplace(place: CodeLocation) -> bool:
    """Tell whether a place is only possible, and has a call that is too common to be worth a line."""
    return not place.sure and not place.accepted and place.name.rpartition(".")[2] in _COMMON


class Usage:
    """What the code below some paths uses of torch."""

    def __init__(
        self,
        paths: Iterable[Path],
        inventory: Inventory,
        is_left_out: Callable[[Path], bool] = lambda _: False,
        accepted: Sequence[Acceptance] = (),
    ) -> None:
        self._inventory = inventory
        self._homes = cache(inventory.homes)
        self._kinds = cache(inventory.kinds)
        self._lineage = cache(self._classes_above)
        self._files = 0
        self._unread: list[str] = []
        self._words: dict[str, frozenset[str]] = {}
        self.uses: list[Use] = []
        self.acceptances = Acceptances(accepted)
        files, self._skipped = find_sources(paths)
        for path in filterfalse(is_left_out, files):
            source = read_source(path)
            self._skipped += source.skipped
            self._unread += source.problems
            self._words[source.name] = words_in("\n".join(text for _, text in source.texts))
            self.acceptances.read(source, path)
            try:
                self.uses += uses_in(source, inventory)
                self._files += bool(source.parts)
            except RecursionError:
                self._unread.append(f"{source.name}: it is nested too deeply")
        self._by_key: dict[str, dict[str, list[Use]]] = {}
        for use in self.uses:
            self._by_key.setdefault(use.key, {}).setdefault(use.place.name, []).append(use)
        self._subclasses = [use for use in self.uses if use.role in ("subclass", "skips-init")]
        self.needs = Needs(self.uses, inventory)

    def summary(self) -> Scan:
        """Return what the code needs, and what the scan could not cover."""
        return self.needs.summary(self._files, self._unread, self._skipped)

    def may_meet(self, case: Case) -> bool:
        """Tell whether any line may do what the case does."""
        return any(self._triggered(case, None) if case.trigger is not None else self._of_apis(case.apis))

    def touched(
        self, case: Case, old: Observation, new: Observation, release: str | None = None
    ) -> tuple[list[CodeLocation], str | None]:
        """Return the lines that a change in the case may reach, and what that depends on besides them.

        `release` is the one that the code is written for.
        """
        if case.trigger is not None:
            found = list(self._triggered(case, self._inventory.position_of(release)))
        else:
            found = list(self._alike(case, old, new))
        for missed in (*missing_names(old.message or ""), *missing_names(new.message or "")):
            # The change is that a name or an argument came or went, so other uses go on as before.
            if missed.kind == "argument":
                found = [each for each in found if _may_pass(each[0], missed.key)]
            elif missed.owner.startswith("torch") or any(
                missed.key in api.split(".") for api in case.all_apis
            ):
                found = [each for each in found if missed.key in each[0].place.name.split(".")]
        sure = {replace(use.place, sure=True) for use, is_sure, _ in found if is_sure}
        places = sure | {replace(use.place, sure=False) for use, *_ in found if use.place not in sure}
        depends = next((depends for _, is_sure, depends in found if depends and not is_sure), None)
        return _in_order(places), depends

    def calling(self, apis: Iterable[str], options: Sequence[str]) -> list[CodeLocation]:
        """Return the lines that may call one of the APIs with these optional parameters. None is certain."""
        places = set()
        for api in apis:
            for use in self._of_apis([api]):
                # A module's option may be one of `forward`, which is not passed on this line.
                own = (name for name in options if self._inventory.knows(api, name) or name == "out")
                if not (use.call and any(self._omits(use.call, api, name) for name in own)):
                    places.add(replace(use.place, sure=False))
        return _in_order(places)

    def _omits(self, call: Call, api: str, parameter: str) -> bool:
        order = () if parameter == "out" else self._order_of(api)
        return call.argument(parameter, order) is Absence.OMITTED

    def _triggered(self, case: Case, position: int | None) -> Iterator[tuple[Use, bool, str | None]]:
        """Yield the uses that no trigger rules out, whether each is certain, and what else it depends on."""
        for trigger in case.trigger or ():
            for api in trigger.apis or case.apis[:1]:
                if not (uses := self._uses_of(api, trigger.use)):
                    continue
                order = self._order_of(api, position)
                for use in uses:
                    if (verdict := meets(use, trigger, order)) is not False:
                        has_words = self._words[use.place.file].issuperset(trigger.mentions)
                        is_sure = bool(verdict) and use.place.sure and has_words and not trigger.depends
                        yield use, is_sure, trigger.depends

    def _order_of(self, api: str, position: int | None = None) -> Sequence[str] | None:
        """Return the positional parameters in a release, or else in the last that has the API."""
        lookups = self._inventory.lookups(api)
        lookups = [*([] if position is None else [lookups[position]]), *reversed(lookups)]
        return next((each.entry.positional for each in lookups if each.state == "present"), None)

    def _alike(
        self, case: Case, old: Observation, new: Observation
    ) -> Iterator[tuple[Use, bool, str | None]]:
        """Yield the uses of a case that has no trigger. Only calls like the case's are certain."""
        if not (uses := self._of_apis(case.apis)):
            return
        pattern = CallPattern.of(case, (old, new), self._inventory)
        # Code that works today does not do what made the case fail. And no line tells who saved its files.
        is_usual = old.outcome == "returns" and case.save is None
        for use in uses:
            name, words = use.place.name, self._words[use.place.file]
            is_direct = use.place.sure and (use.role in CALLS or self._kinds(name) == {"attribute"})
            yield use, is_direct and is_usual and pattern.fits(use, self._homes(name), words), None

    def _of_apis(self, apis: Iterable[str]) -> list[Use]:
        """Return the uses that exercise the APIs. An import does not, nor `x.values` a method."""
        return [
            use
            for api in apis
            for use in self._uses_of(api)
            if use.role in CALLS
            or (
                use.role in ("value", "target")
                and (not use.place.name.startswith(".") or "attribute" in self._kinds(api))
            )
        ]

    def _uses_of(self, api: str, way: str = "call") -> list[Use]:
        """Return the uses of an API under any of its names, and those that may be of it."""
        if way in ("subclass", "skips-init"):
            return [use for use in self._subclasses if self._is_a(use.place.name, api)]
        owner, _, key = api.rpartition(".")
        uses = []
        for name, own in self._by_key.get(key, {}).items():
            is_member = "class" in self._kinds(owner)
            if name.startswith("."):
                fits = is_member
            else:
                fits = bool(self._homes(name) & self._homes(api))
                fits &= not is_member or self._is_a(name.rpartition(".")[0], owner)
            uses += own if fits else []
        return uses

    def _is_a(self, cls: str, base: str) -> bool:
        return bool(self._lineage(cls) & self._homes(base))

    def _classes_above(self, cls: str) -> set[str]:
        return {
            *self._homes(cls),
            *(base for each in self._inventory.lookups(cls) for base in each.entry.bases),
        }


def _in_order(places: Iterable[CodeLocation]) -> list[CodeLocation]:
    return sorted(places, key=lambda each: (not each.sure, each.file, each.cell or 0, each.line))


def _may_pass(use: Use, keyword: str) -> bool:
    return keyword in use.keywords or use.has_more or use.definition is not None
