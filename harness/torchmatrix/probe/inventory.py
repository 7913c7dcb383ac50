"""The public names of this torch. It runs in a child, as a case does.

Each name gets facts, which the host's inventory explains. An object is described under one of
its names, and a member in the class that defines it; the other names refer to those.
"""

from __future__ import annotations

import faulthandler
import importlib
import inspect
import json
import re
import types
import warnings
from typing import Any

from .namespaces import ANY, contents, modules_on_disk
from .signatures import is_dummy, parameters

# Scripts that ship in the package, and that do their work when they are imported.
_SCRIPTS = {"examples", "benchmarks", "test"}


def survey(job_file: str) -> None:
    """Write the facts to the job's `output`. If the process dies, `progress` names the module at fault."""
    with open(job_file, encoding="utf-8") as file:
        job = json.load(file)
    warnings.simplefilter("ignore")
    package = job["package"]
    names = _Surveyor(package)
    for name in [package, *modules_on_disk(importlib.import_module(package).__path__[0], package)]:
        parts = name.split(".")
        if parts[-1].startswith("_"):
            names.facts[name] = ["module", "open"]
            continue
        names.facts[name] = ["unknown"]
        if _SCRIPTS.isdisjoint(parts) and not any(f"{name}.".startswith(f"{bad}.") for bad in job["skip"]):
            _write(job["progress"], name)
            faulthandler.dump_traceback_later(job["patience"], exit=True)
            names.load(name, job["ask"].get(name, ()))
    faulthandler.cancel_dump_traceback_later()
    _write(job["progress"], "")
    names.describe()
    _write(job["output"], json.dumps({"facts": names.facts, "incidental": sorted(names.incidental)}))


def _write(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


class _Surveyor:
    def __init__(self, package: str) -> None:
        self._package = package
        self.facts: dict[str, list[str]] = {}
        self.incidental: set[str] = set()
        """Names that are there, but not as API: what a module imported for its own use, say."""
        self._modules: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self._homes: dict[int, str] = {}

    def load(self, name: str, asked: list[str]) -> None:
        """Import a module and collect its values. One that fails to import stays unknown."""
        try:
            module = importlib.import_module(name)
            values, unknown = contents(module, asked)
        except BaseException:  # Some exit, and some want a package that is not there.
            return
        self._modules[name] = module
        self._values.update((f"{name}.{key}", value) for key, value in values.items())
        self.facts[name] = ["module", "open"] if ANY in unknown else ["module"]
        for key in unknown - {ANY}:
            self._doubt(f"{name}.{key}")

    def describe(self) -> None:
        """Work out the facts of every value that was collected."""
        for name, module in self._modules.items():
            self._homes.setdefault(id(module), name)
            # A module that was imported later may have added to this one.
            for key, value in list(vars(module).items()):
                if not key.startswith("_") and (key != "m" or type(module) is types.ModuleType):
                    self._values.setdefault(f"{name}.{key}", value)
        names = [
            name
            for name, value in self._values.items()
            if not (name in self._modules and _is(value, types.ModuleType))
        ]
        self.incidental.update(name for name in names if not self._is_api(name))
        names.sort(key=self._rank)
        for name in names:
            value = self._values[name]
            if name not in self.incidental and (_is(value, type) or _is_function(value)):
                self._homes.setdefault(id(value), name)
        for name in names:
            value = self._values[name]
            home = self._homes.get(id(value), name)
            if home != name:
                self.facts[name] = ["=" + home]
            elif _is(value, type) and name not in self.incidental:
                self._describe_class(name, value)
            elif _is(value, types.ModuleType):
                self.facts[name] = ["module", "open"]
            elif _is_function(value):
                self.facts[name] = ["function", *_signature(value, name)]
            else:
                self.facts[name] = ["class", "open"] if _is(value, type) else ["attribute"]

    def _doubt(self, name: str) -> None:
        if name not in self.facts:
            self.facts[name] = ["unknown"]
            self.incidental.add(name)

    def _rank(self, name: str) -> tuple[bool, int, str]:
        """Return a sort key. An object's best name is the shortest that ends in its own `__name__`."""
        value = self._values[name]
        own = getattr(value, "__name__", "") if _is(value, type) or _is_function(value) else ""
        return own != name.rpartition(".")[2], name.count("."), name

    def _is_api(self, name: str) -> bool:
        owner, _, key = name.rpartition(".")
        module, value = self._modules[owner], self._values[name]
        if name in self._modules or key in (getattr(module, "__all__", None) or ()):
            return True
        top = self._package
        is_package = hasattr(module, "__path__")
        if _is(value, types.ModuleType):
            return is_package and str(vars(value).get("__name__")).partition(".")[0] == top != key
        defined = _is(value, type) or _is_function(value)
        origin = getattr(value if defined else type(value), "__module__", None) or top
        if not defined and origin == "builtins":
            return key != "TYPE_CHECKING"
        if str(origin).partition(".")[0] != top:
            return False
        is_python = _is(value, type) or _is(value, types.FunctionType)
        # What a decorator or a factory made, such as max_pool2d, belongs where it was put.
        return is_package or origin == owner or not is_python or "<locals>" in value.__qualname__

    def _describe_class(self, name: str, cls: type) -> None:
        self.facts[name] = ["class", *_signature(cls, name)]
        bases = [self._base(base) for base in cls.__mro__[1:-1]]
        if bases:
            self.facts[name].append("<" + ",".join(bases))
        maker = vars(cls).get("__init__")
        # What a build without CUDA, or without torch.distributed, puts in the place of a class.
        if is_dummy(maker) or re.fullmatch(r"_\w+Stub", cls.__name__):
            self.facts[name] = ["class", "open"]
        if type(cls).__name__ == "tensortype":  # FloatTensor and its like hold a copy of all of Tensor.
            self.facts[name] = ["class", "open"]
            return
        lent = _from_metaclass(cls, self._package)
        members = {**lent, **vars(cls)}
        if "__getattr__" in lent:
            self.facts[name].append("open")
        for key, member in members.items():
            if isinstance(key, str) and key.isidentifier() and not key.startswith("_"):
                self.facts[f"{name}.{key}"] = _member(member, key)
        # Instances may have these, which the class can't show.
        for key in (*getattr(getattr(maker, "__code__", None), "co_names", ()), *_annotations(cls)):
            if (
                not key.startswith("_")
                and key not in members
                and not any(key in vars(base) for base in cls.__mro__)
            ):
                self._doubt(f"{name}.{key}")

    def _base(self, cls: type) -> str:
        if id(cls) not in self._homes:
            name = re.sub(r"[^\w.]", "_", f"{cls.__module__}.{cls.__name__}")
            while name in self._values or name in self.facts:
                name += "_"
            self._homes[id(cls)] = name
            self._describe_class(name, cls)
            self.facts[name].append("hidden")
        return self._homes[id(cls)]


def _is(value: Any, kind: type) -> bool:
    """Tell whether the value is of this type, without touching it: it may be a proxy that warns or raises."""
    return issubclass(type(value), kind)


def _is_function(value: Any) -> bool:
    kinds = (types.FunctionType, types.BuiltinFunctionType, types.MethodType)
    return issubclass(type(value), kinds) or type(value).__name__ == "_lru_cache_wrapper"


def _from_metaclass(cls: type, package: str) -> dict[str, Any]:
    """Return the members that a class gets from its own metaclass, such as distributed.group.WORLD."""
    members: dict[str, Any] = dict.fromkeys(vars(cls).get("_member_map_", ()))  # An enum's.
    for meta in type.mro(type(cls)):
        if meta.__module__.startswith(package) and not any(isinstance(base, meta) for base in cls.__bases__):
            members.update(vars(meta))
    return members


def _annotations(cls: type) -> list[str]:
    annotated = vars(cls).get("__annotations__")
    return list(annotated) if isinstance(annotated, dict) else []


def _member(member: Any, key: str) -> list[str]:
    bound = not _is(member, staticmethod)
    if _is(member, staticmethod) or _is(member, classmethod):
        member = member.__func__
    if _is(member, type):
        return ["class", "open"]
    if _is_function(member) or (inspect.ismethoddescriptor(member) and callable(member)):
        return ["method", *_signature(member, key, bound)]
    return ["attribute"]


def _signature(value: Any, name: str, bound: bool = False) -> list[str]:
    try:
        names, exact = parameters(value, name.rpartition(".")[2], bound=bound)
    except Exception:
        return []
    facts = ["(" + name for name in sorted(names) if not name.startswith("_")]
    return ["exact", *facts] if exact else facts
