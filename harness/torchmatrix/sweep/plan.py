"""Which calls a column is given: from its names, their schemas and signatures, and the tables."""

import itertools
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from torchmatrix.sweep.calls import Call, Planned, Template, planned
from torchmatrix.sweep.inputs import FLAVOURS, FOR_LAST_PLACES, FOR_OPTIONS, ORDINARY
from torchmatrix.sweep.tables import keys_of, looked_up, table

GROUPS = {
    "functions": (
        *("torch", "torch.nn.functional", "torch.linalg", "torch.fft", "torch.special"),
        *("torch.signal.windows", "torch.nn.init", "torch.nn.utils", "torch.nn.utils.rnn"),
    ),
    "Tensor methods": ("torch.Tensor",),
    "nn modules": ("torch.nn",),
    "optimizers": ("torch.optim",),
    "schedulers": ("torch.optim.lr_scheduler",),
    "distributions": ("torch.distributions",),
}
"""The namespaces that are swept, by what they hold."""
_MOST_PAIRS = 40
_CHANGES_SETTINGS = re.compile(r"torch\.(?:set|use|enable|disable|init|prepare|profiler)_")


class Parameter(NamedTuple):
    name: str
    type: str
    is_optional: bool
    is_keyword: bool


class Callable(NamedTuple):
    """A name as the probe lists it."""

    kind: str
    overloads: list[list[Parameter]]
    forward: list[list[Parameter]]

    @staticmethod
    def of(listed: Mapping[str, Any]) -> "Callable":
        overloads, forward = (
            [[Parameter(*each) for each in overload] for overload in listed.get(key, ())]
            for key in ("overloads", "forward")
        )
        return Callable(listed["kind"], overloads, forward)


def group_of(api: str, kind: str) -> str | None:
    """Return the group whose reach a name counts for."""
    namespace = api.rpartition(".")[0]
    group = next((group for group, namespaces in GROUPS.items() if namespace in namespaces), None)
    wanted = {"functions": "function", "Tensor methods": "function", "nn modules": "module"}
    return group if kind == wanted.get(group or "", "class") else None


def is_named(api: str, name: str) -> bool:
    """Tell whether a user's name means the API: in full, by its last parts, or as its namespace."""
    name = re.sub(r"^F\.", "nn.functional.", name.strip().removesuffix("()"))
    return f".{api}".endswith(f".{name}") or (name != "torch" and f".{name}." in f".{api}")


def _values(api: str, parameter: Parameter) -> list[str]:
    tables, name = table("parameters"), parameter.name
    kind = re.sub(r"^Optional\[(.*)\]$", r"\1", parameter.type).replace("SymInt", "int")
    own = (tables["of one name"].get(f"{key}:{name}") for key in keys_of(api))
    values = next(filter(None, own), None)
    if kind != "Tensor":
        values = values or tables["by name"].get(name) or tables["by type"].get(kind)
    if kind in ("Tensor", ""):
        values = values or tables["tensors"].get(name) or (["X"] if kind or not parameter.is_optional else [])
    return [value for value in values or () if value != "-"]


def _is_pythons(overload: Sequence[Parameter]) -> bool:
    """TorchScript's own overloads, for numbers and lists, and those for named dimensions are not."""
    has_tensor = any(each.type in ("", "Tensor", "List[Tensor]") for each in overload)
    is_named = any("dim" in each.name and "str" in each.type for each in overload)
    return (has_tensor or not overload) and not is_named and not _has_outputs(overload)


def _has_outputs(overload: Sequence[Parameter]) -> bool:
    return any(each.type == "Tensor" and each.is_keyword and not each.is_optional for each in overload)


def _options(api: str, template: Template, overloads: Iterable[list[Parameter]]) -> dict[str, list[str]]:
    """Return the keyword arguments that a template leaves open."""
    taken, given = template.keywords, len(template.arguments) - len(template.keywords)
    options: dict[str, list[str]] = {}
    for overload in overloads if template.after != "\0" else ():
        for each in overload[given:]:
            is_open = each.name not in taken and not keyword.iskeyword(each.name)
            if is_open and (each.is_optional or each.name == "out"):
                values = options.setdefault(each.name, [])
                values += [
                    text for value in _values(api, each) if (text := f"{each.name}={value}") not in values
                ]
    return {name: values for name, values in sorted(options.items()) if values}


def _generic(api: str, overloads: list[list[Parameter]]) -> Iterator[tuple[Template, list[list[Parameter]]]]:
    """Fill each overload's required parameters, and then vary one at a time."""
    outputs = [each for each in overloads if _has_outputs(each)]
    for overload in filter(_is_pythons, overloads):
        if api.startswith("torch.Tensor."):
            if not any(each.name == "self" and each.type in ("Tensor", "") for each in overload):
                continue
            overload = sorted(overload, key=lambda each: each.name != "self")
        required = [each for each in overload if not each.is_optional]
        choices = [
            [f"{each.name}={value}" if each.is_keyword else value for value in _values(api, each)]
            for each in required
        ]
        if all(choices):
            first = [values[0] for values in choices]
            with_out = [each for each in outputs if each[:-1] == overload and "Tensor." not in api]
            yield Template("", tuple(first), ""), [overload, *with_out]
            for index, values in enumerate(choices):
                for value in values[1:]:
                    yield Template("", (*first[:index], value, *first[index + 1 :]), ""), []


def _varied(api: str, template: Template, options: Mapping[str, list[str]]) -> Iterator[Planned]:
    """Yield a template in every flavour, each option in some, and options two at a time in one."""

    def made(arguments: Sequence[str], flavours: Any) -> list[Planned]:
        source = template.adding(*arguments).source(api)
        is_pure = not re.search(r"[^_]_$", api) and not re.search(r"\b(?:inplace=True|out=|no_grad)", source)
        return planned(api, source, flavours, arguments, is_pure)

    more = FOR_LAST_PLACES if looked_up(table("functions")["exact"], api) else ()
    yield from made([], (*FLAVOURS, *more))
    for values in options.values():
        for value in values:
            yield from made([value], (*FOR_OPTIONS, *more))
    firsts = [values[0] for name, values in options.items() if name not in ("out", "dtype")]
    for pair in itertools.islice(itertools.combinations(firsts, 2), _MOST_PAIRS):
        yield from made(pair, [ORDINARY])


def _of_function(api: str, listed: Callable) -> Iterator[Planned]:
    sources = looked_up(table("functions")["calls"], api) or table("objects")["others"].get(api)
    if sources is None and _CHANGES_SETTINGS.match(api):
        return
    for source in sources or ["+"]:
        if source not in ("+", "-"):
            template = Template.parse(source)
            usable = [each for each in listed.overloads if not _has_outputs(each) or "Tensor." not in api]
            yield from _varied(api, template, _options(api, template, usable))
        elif source == "+":
            bare = [Parameter("self", "Tensor", False, False)] if "Tensor." in api else []
            for template, overloads in _generic(api, listed.overloads or [bare]):
                if overloads:
                    yield from _varied(api, template, _options(api, template, overloads))
                else:
                    yield from planned(
                        api, template.source(api), FOR_OPTIONS, ["another value"], not api.endswith("_")
                    )


def _of_module(api: str, listed: Callable) -> Iterator[Planned]:
    for source in looked_up(table("objects")["modules"], api) or ["=> X"]:
        made, _, inputs = (part.strip() for part in source.partition("=>"))
        constructor = Template.parse(made)
        options = _options(api, constructor, listed.overloads)
        yield from _varied(api, constructor._replace(after=".state_dict()"), options)
        if not inputs:
            continue
        training = constructor._replace(before="m = ", after=f".to(DTYPE)\nm({inputs})")
        yield from _varied(api, training, options)
        built = f"m = {constructor.source(api)}.to(DTYPE)"
        forward = Template.parse(inputs)
        keywords = _options(api, forward, [overload[1:] for overload in listed.forward])
        for line in (f"{built}\nm(", f"{built}.eval()\nwith torch.no_grad(): y = m("):
            yield from _varied(api, _Spelt(line, forward.arguments, ")"), keywords)
        yield from planned(api, f"{built}\nm({inputs})\nm.state_dict()", [ORDINARY], is_pure=False)


class _Spelt(Template):
    """A call of something else than the API itself, such as of the module that it made."""

    def source(self, api: str) -> str:
        return f"{self.before}{', '.join(self.arguments)}{self.after}"


def _of_class(api: str, listed: Callable, group: str) -> Iterator[Planned]:
    """Put each way to make an object into each of its group's uses."""
    tables = table("objects")
    section = "transforms" if api.endswith("Transform") else group
    for made in looked_up(tables[section], api) or tables[section].get("*") or ():
        constructor = Template.parse(made) if made != "-" else None
        for use in tables["uses"][section] if constructor else ():
            assert constructor
            before, after = use.split("f()")
            template = Template(before + constructor.before, constructor.arguments, constructor.after + after)
            yield from _varied(api, template, _options(api, constructor, listed.overloads))


def plan_for(api: str, listed: Callable) -> dict[Call, Planned]:
    """Return the calls of one name. Of two flavours that make one call, the more ordinary is kept."""
    group = group_of(api, listed.kind)
    calls: Iterable[Planned] = ()
    if group == "nn modules":
        calls = _of_module(api, listed)
    elif group in ("functions", "Tensor methods") or api in table("objects")["others"]:
        calls = _of_function(api, listed)
    elif group:
        calls = _of_class(api, listed, group)
        calls = (each for each in calls if group != "distributions" or "complex64" not in each.flavour.dtypes)
    elif listed.kind == "attribute" and api.startswith("torch.Tensor."):
        calls = planned(api, f"X.{api.rpartition('.')[2]}", FLAVOURS)
    plan: dict[Call, Planned] = {}
    for each in sorted(calls, key=lambda each: each.oddity):
        plan.setdefault(each.call, each)
    return plan
