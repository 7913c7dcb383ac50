"""The sweep's own tables, and looking a name up in them. functions.yaml explains their notation."""

import itertools
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import yaml

_RANKS = {"1": "5", "2": "4, 5", "3": "3, 4, 3"}


@cache
def table(name: str) -> dict[str, dict[str, list[str]]]:
    """Read a file of tables. A key is several names, in which `#` is each of 1, 2 and 3."""
    text = (Path(__file__).parent / f"{name}.yaml").read_text(encoding="utf-8")
    sections: dict[str, dict[str, list[str]]] = {}
    for section, rows in yaml.load(text, yaml.BaseLoader).items():
        entries = sections[section] = {}
        for keys, row in rows.items():
            for key, rank in itertools.product(keys.split(), _RANKS):
                if "#" in key or rank == "1":
                    own = (_of_rank(each.strip(), rank) for each in row.split(" | "))
                    entries.setdefault(key.replace("#", rank), []).extend(own)
    return sections


def _of_rank(source: str, rank: str) -> str:
    source = re.sub(r"(\d)\*#", lambda found: ", ".join([found[1]] * int(rank)), source)
    return source.replace("...#", _RANKS[rank]).replace("; ", "\n")


@cache
def keys_of(api: str) -> list[str]:
    """Return the keys that a table may have a name under, the most exact first."""
    short = api.replace("torch.nn.functional", "F").split(".")[-2:]
    owner, key = short[0], short[-1]
    forms = dict.fromkeys([key, key.removesuffix("_"), key.removesuffix("_copy")])
    return [each for form in forms for each in (f"{owner}.{form}", form)]


def looked_up(entries: Mapping[str, list[str]], api: str) -> list[str] | None:
    return next((entries[key] for key in keys_of(api) if key in entries), None)
