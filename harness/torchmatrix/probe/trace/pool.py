"""The first side's records that the second has not used yet, and finding the one for a call among them."""

from __future__ import annotations

from collections import deque
from typing import Any, Callable, Dict

from .link import Receiver

Record = Dict[str, Any]

_MOST_AHEAD, _MOST_BYTES_AHEAD = 2000, 256 << 20
_MOST_BEHIND, _MOST_BYTES_BEHIND = 500, 64 << 20


class Pool:
    def __init__(
        self, link: Receiver, on_pass: Callable[[Record], None], on_drop: Callable[[Record], None]
    ) -> None:
        """A record is passed when a later one is used first, and dropped when it is given up."""
        self._link, self._on_pass, self._on_drop = link, on_pass, on_drop
        self._ahead: deque[Record] = deque()
        self._behind: dict[int, Record] = {}
        self._by_key: dict[Any, dict[int, Record]] = {}
        self._bytes_ahead = self._bytes_behind = 0
        self._in_use: Record | None = None
        """The last that was taken. Its bytes hold until the next is asked for."""

    def take(
        self, key: Any, fits: Callable[[Record], bool], may_do: Callable[[Record], bool]
    ) -> Record | None:
        """Return the next record that fits, else one that was passed, else the nearest that may do.

        The search ends with the backward pass that the first side makes next.
        """
        found = next(filter(fits, self._waiting(key)), None) if self._ahead else None
        while found is None and self._may_read_on() and self._read():
            if self._ahead[-1]["key"] == key and fits(self._ahead[-1]):
                found = self._ahead[-1]
        if found:
            return self._use(found)
        waiting = self._waiting(key)
        passed = [each for each in self._by_key.get(key, {}).values() if each["number"] in self._behind]
        for test, records in ((fits, passed), (may_do, waiting), (may_do, passed[::-1])):
            found = next(filter(test, records), None)
            if found:
                return self._use(found)
        return None

    def take_end_of_step(self) -> Record | None:
        """Return the record of the next backward pass, however far it is: here the sides find their step."""
        while self._ahead or self._read():
            if self._ahead[0].get("ends_step"):
                return self._use(self._ahead[0])
            self._pass_next()
        return None

    def drain(self) -> None:
        while self._ahead or self._read():
            self._pass_next()
        while self._behind:
            self._drop_oldest()

    def _may_read_on(self) -> bool:
        is_full = len(self._ahead) >= _MOST_AHEAD or self._bytes_ahead >= _MOST_BYTES_AHEAD
        return not (is_full or (self._ahead and self._ahead[-1].get("ends_step")))

    def _waiting(self, key: Any) -> list[Record]:
        return [each for each in self._by_key.get(key, {}).values() if each["number"] not in self._behind]

    def _read(self) -> Record | None:
        if self._in_use:
            self._link.recycle(self._in_use)
            self._in_use = None
        record = self._link.receive()
        if record:
            self._ahead.append(record)
            self._bytes_ahead += sum(record["sizes"])
            self._by_key.setdefault(record["key"], {})[record["number"]] = record
        return record

    def _use(self, record: Record) -> Record:
        if self._behind.pop(record["number"], None):
            self._bytes_behind -= sum(record["sizes"])
        else:
            while self._ahead[0] is not record:
                self._pass_next()
            self._bytes_ahead -= sum(self._ahead.popleft()["sizes"])
        self._forget(record)
        self._in_use = record
        return record

    def _pass_next(self) -> None:
        record = self._ahead.popleft()
        self._behind[record["number"]] = record
        self._bytes_ahead -= sum(record["sizes"])
        self._bytes_behind += sum(record["sizes"])
        self._on_pass(record)
        while len(self._behind) > _MOST_BEHIND or self._bytes_behind > _MOST_BYTES_BEHIND:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        record = self._behind.pop(next(iter(self._behind)))
        self._bytes_behind -= sum(record["sizes"])
        self._forget(record)
        self._on_drop(record)

    def _forget(self, record: Record) -> None:
        alike = self._by_key[record["key"]]
        del alike[record["number"]]
        if not alike:
            del self._by_key[record["key"]]
