"""Batches of calls, and the calls that the tables give, beside real torch."""

import json

import pytest

from platforms import posix
from torchmatrix.sweep import measure, plan
from torchmatrix.sweep.calls import Call
from torchmatrix.sweep.measure import Bench
from torchmatrix.sweep.tables import keys_of, table


def run(probe, *sources, **options):
    calls = [Call("torch.sample", (), tuple(source.split("; "))) for source in sources]
    return list(map(json.loads, Bench([probe], "cpu").run(calls, **options)))


@posix
def test_a_crash_or_a_hang_costs_one_call(probe, monkeypatch):
    monkeypatch.setattr(measure, "PATIENCE", 1)
    crash, hang = "import ctypes; y = ctypes.string_at(0)", "import time; y = time.sleep(600)"
    seen = run(probe, "y = 1", crash, "y = 2", hang, "y = 1 / 0", "y = 3")
    assert [each.get("returns") for each in seen] == [{"y": 1}, None, {"y": 2}, None, None, {"y": 3}]
    assert seen[1] == {"crashes": "SIGSEGV"}
    assert list(seen[3]) == ["unfinished"]
    assert seen[4]["raises"][0] == "ZeroDivisionError"


def test_every_call_starts_from_the_same_seed_and_what_it_leaves_of_the_stream_is_seen(probe):
    first, plain, second = run(probe, "y = torch.rand(2)", "y = torch.ones(2)", "y = torch.rand(2)")
    assert first == second
    assert list(first["returns"]) == ["y", "torch.rand(1)"]
    assert list(plain["returns"]) == ["y"]


@pytest.fixture(scope="module")
def listed(new_probe):
    return Bench([new_probe], "cpu").callables()


def test_the_most_ordinary_call_of_every_module_returns(new_probe, listed):
    modules = [api for api, each in listed.items() if plan.group_of(api, each.kind) == "nn modules"]
    first = [next(iter(plan.plan_for(api, listed[api]))) for api in modules]
    seen = Bench([new_probe], "cpu").run(first)
    assert [call.api for call, line in zip(first, seen, strict=True) if '"returns"' not in line] == []
    assert len(first) > 150


def test_the_tables_name_only_what_some_release_has(inventory, listed):
    keys = {key for api in listed for key in keys_of(api)} | set(inventory.all_keys())
    sections = [*table("functions").values(), table("objects")["modules"], table("objects")["distributions"]]
    unknown = {key for section in sections for key in section if key.rpartition(".")[2] not in keys}
    # `#` is each of 1, 2 and 3, of which some have only two, and the families go by stems.
    assert {key for key in unknown if "1d" not in key and "3d" not in key} == {"clampmin", "clampmax"}
