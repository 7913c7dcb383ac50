"""Calls that only one side makes, and memory that nothing has filled.

Most do no harm: torch's own Python differs by release. One is to blame when what it made goes into a call
that both sides make, and that call's result differs.
"""

from __future__ import annotations

from typing import Any

from .calls import Call
from .findings import Findings
from .pool import Record

_MOST_KEPT = 2000
_MOST_IN_A_ROW = 100
_MOST_WRITES = 3
_GENERATOR = -1


class Strays:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._makers: dict[str, dict[int, Any]] = {"first": {}, "second": {}, "nothing": {}}
        """The site that last wrote to a storage, by the storage's address."""
        self._in_a_row = {"first": 0, "second": 0}
        self._starts: dict[str, Any] = {}
        self.has_blamed = False

    def passed(self, record: Record) -> None:
        if "site" in record:
            made = [part["storage"] for part in record["parts"].values() if not part["view"]]
            self._note("first", record["site"], made + [_GENERATOR] * bool(record["drawn"]))

    def dropped(self, record: Record) -> None:
        self._findings.one_sided["first"] += "site" in record

    def unmatched(self, call: Call) -> None:
        self._findings.one_sided["second"] += 1
        made = [part.storage for part in call.parts.values() if part.viewed is None]
        self._note("second", call.site.plain, made + [_GENERATOR] * bool(call.drawn))

    def matched(self, call: Call, record: Record) -> None:
        self._in_a_row = {"first": 0, "second": 0}
        if call.is_view:
            return
        unfilled = self._makers["nothing"]
        for index, storage in enumerate(call.storages if unfilled else ()):
            site = unfilled.pop(storage, None)
            if site and index not in call.ignored and not call.changed:
                self._findings.difference(site, "uninitialised", "value", "same", None, is_plotted=False)
        drawn = [_GENERATOR] * bool(record["drawn"])
        for storage in [part["storage"] for part in record["parts"].values()] + drawn:
            self._makers["first"].pop(storage, None)
        for storage in [part.storage for part in call.parts.values()] + drawn:
            self._makers["second"].pop(storage, None)
            unfilled.pop(storage, None)
        if call.api.is_uninitialised:
            self._keep("nothing", call.site.plain, [part.storage for part in call.parts.values()])

    def blame(self, call: Call, record: Record, inputs: str) -> str:
        """Note the call that made another's inputs differ, and return `explained`; if none did, `inputs`."""
        for side, storages in (("second", call.storages), ("first", record["storages"])):
            for storage in [_GENERATOR] if inputs == "unseeded" else storages:
                if storage in self._makers[side]:
                    entry = self._findings.difference(
                        self._makers[side][storage], "call", "value", "same", None
                    )
                    if entry is not None:
                        entry["sides"] = [
                            "makes this call" if side == each else "does not" for each in ("first", "second")
                        ]
                    self.has_blamed = True
                    return "explained"
        return inputs

    def _note(self, side: str, site: Any, storages: list[int]) -> None:
        if not storages:  # A view or a question, which makes nothing.
            return
        self._keep(side, site, storages)
        if site[0].endswith("_") and not site[0].endswith("__") and len(self._findings.writes) < _MOST_WRITES:
            self._findings.writes[site[:3]] = side, site
        self._in_a_row[side] += 1
        if self._in_a_row[side] == 1:
            self._starts[side] = site
        elif self._in_a_row[side] == _MOST_IN_A_ROW:
            what = f"{_MOST_IN_A_ROW} or more calls in a row that only the {side} side makes"
            self._findings.unseen(what, self._starts[side])

    def _keep(self, side: str, site: Any, storages: list[int]) -> None:
        makers = self._makers[side]
        makers.update((storage, site) for storage in storages if storage)
        while len(makers) > _MOST_KEPT:
            del makers[next(iter(makers))]
