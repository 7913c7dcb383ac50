"""The names and the parameters that some code needs, and the releases that have them."""

from collections.abc import Iterable, Mapping, Sequence

from torchmatrix.analysis.inventory.history import history_of
from torchmatrix.analysis.inventory.table import Inventory, Presence
from torchmatrix.analysis.scan.answer import CodeLocation, Need, Scan
from torchmatrix.analysis.scan.scopes import TENSOR
from torchmatrix.analysis.scan.uses import Use

ApiKey = tuple[str, str | None]
"""A name, and perhaps a parameter of it."""


def title_of(subject: ApiKey) -> str:
    return f"{subject[0]}({subject[1]}=)" if subject[1] else subject[0]


class Needs:
    def __init__(self, uses: Iterable[Use], inventory: Inventory) -> None:
        self._inventory = inventory
        self._uncovered: dict[str, list[CodeLocation]] = {}
        self.places: dict[ApiKey, list[CodeLocation]] = {}
        for use in uses:
            self._add(use)
        self.states = {subject: inventory.states(*subject) for subject in self.places}

    def _add(self, use: Use) -> None:
        inventory, place = self._inventory, use.place
        if place.name.startswith(".") and any(hasattr(kind, use.key) for kind in (list, dict, str, set)):
            return  # `.index` is far likelier a list's.
        name = TENSOR + place.name if place.name.startswith(".") else place.name
        if use.role == "target":  # Assigning to a name works whether it is there or not.
            name = name.rpartition(".")[0]
        known = name
        while known and not inventory.knows(known):
            known = known.rpartition(".")[0]
        if known != name and not place.sure:
            return
        if known and not (place.name.startswith(".") and known == TENSOR):
            self.places.setdefault((known, None), []).append(place)
        if known != name:
            key = name.removeprefix(f"{known}.").partition(".")[0]
            if not key.startswith("__"):
                self._uncovered.setdefault(f"{known}.{key}", []).append(place)
            return
        if use.role == "computed":
            self._uncovered.setdefault(f"getattr({name}, ...)", []).append(place)
        if use.has_more and place.sure and self._has_changed_parameters(name):
            self._uncovered.setdefault(f"{name}(**...)", []).append(place)
        for keyword in use.keywords:
            if inventory.knows(name, keyword):
                self.places.setdefault((name, keyword), []).append(place)
            elif place.sure:
                self._uncovered.setdefault(title_of((name, keyword)), []).append(place)

    def _has_changed_parameters(self, name: str) -> bool:
        lookups = self._inventory.lookups(name)
        return len({lookup.entry.parameters for lookup in lookups if lookup.state == "present"}) > 1

    def losses(self, having: int, lacking: int) -> tuple[dict[str, list[CodeLocation]], list[str]]:
        """What the code uses of one release that the other lacks, and that the other does not tell of."""
        lost, unknown = {}, []
        for subject, places in sorted(self.places.items(), key=lambda item: title_of(item[0])):
            states = self.states[subject]
            if subject[1] and self.states[subject[0], None][lacking] != "present":
                continue
            if states[lacking] == "absent" and states[having] != "absent":
                lost[title_of(subject)] = places
            elif (states[having], states[lacking]) == ("present", "unknown") and any(map(_binds, places)):
                unknown.append(title_of(subject))
        return lost, unknown

    def summary(self, files: int, unread: list[str], skipped: list[str]) -> Scan:
        inventory, states, positions = self._inventory, self.states, self._inventory.positions
        binding = _binding(self.places)
        lacking = [[api for api in binding if _lacks(states[api], position)] for position in positions]
        fewest = min(map(len, lacking))
        best = [position for position in positions if len(lacking[position]) == fewest]
        beside = [position for position in positions if position - 1 in best or position + 1 in best]
        limits = {api for position in (best if fewest else beside) for api in lacking[position]}
        first = best[0]
        perhaps, guarded = {}, {}
        for subject, places in self.places.items():
            is_doubtful = states[subject][first] != "present" and "present" in states[subject][first:]
            if is_doubtful and subject not in lacking[first]:
                perhaps[subject] = [place for place in places if not place.guard]
            if "absent" in states[subject][first:]:
                guarded[subject] = [place for place in places if place.guard]
        return Scan(
            files,
            len({name for (name, _), places in self.places.items() if any(place.sure for place in places)}),
            None if fewest else inventory.names[first],
            "" if fewest else inventory.label(best),
            self._needs({subject: binding[subject] for subject in limits}),
            self._needs(perhaps),
            self._needs(guarded),
            [Need(name, None, places) for name, places in sorted(self._uncovered.items())],
            unread,
            skipped,
        )

    def _needs(self, found: Mapping[ApiKey, list[CodeLocation]]) -> list[Need]:
        """A parameter that merely comes and goes with its function is not told twice."""
        needs = []
        for subject in sorted((subject for subject in found if found[subject]), key=title_of):
            whole = (subject[0], None)
            if not (subject[1] and found.get(whole) and self._absences(subject) == self._absences(whole)):
                history = history_of(self._inventory, *subject)
                needs.append(Need(title_of(subject), history.summary if history else None, found[subject]))
        return needs

    def _absences(self, subject: ApiKey) -> list[bool]:
        return [state == "absent" for state in self.states[subject]]


def _lacks(states: Sequence[Presence], position: int) -> bool:
    """Also where that is unknown, if the next release of which it is known lacks it."""
    return next((state for state in states[position:] if state != "unknown"), None) == "absent"


def _binds(place: CodeLocation) -> bool:
    return place.sure and not place.guard


def _binding(found: Mapping[ApiKey, list[CodeLocation]]) -> dict[ApiKey, list[CodeLocation]]:
    kept = {subject: [place for place in places if _binds(place)] for subject, places in found.items()}
    return {subject: places for subject, places in kept.items() if places}
