"""Where the columns' observations of one call part, and an expression that shows it.

Each aspect is compared only among columns that agree on those before it: the outcome, then a result's type,
shape and dtype, then its numbers. So any two columns differ by the first thing that tells them apart.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from torchmatrix.model.messages import missing_names, normalise
from torchmatrix.model.values import shorten
from torchmatrix.results.noise import is_noise
from torchmatrix.sweep.calls import Planned
from torchmatrix.sweep.findings import NO_WARNING, RETURNS, VERSION_TEST, Kind
from torchmatrix.sweep.inputs import nested
from torchmatrix.sweep.numbers import LOW_PRECISION, Measured, differing, precision_of
from torchmatrix.sweep.tables import looked_up, table

Seen = Mapping[str, Any]
"""An observation as the probe wrote it."""
Trees = Mapping[int, Sequence[Any]]
"""By column, a part of the result, followed by that part in each nudged run."""
_MOST_SHOWN = 9
_LONGEST_MESSAGE = 240
_NOT_FINITE = ("nan", "inf", "masked", "edges", "pairs")
_WITH_TIES = (*_NOT_FINITE, "ties", "zeros")
_BEYOND_INTEGERS = (*_NOT_FINITE, "extreme")


class Difference(NamedTuple):
    kind: Kind
    expression: str
    """What to print after the call; empty where the call shows it by itself."""
    classes: Sequence[Sequence[int]]
    """The columns that were compared, with those that agree together."""
    shown: Mapping[int, str]
    has_nonfinite: bool = False

    @property
    def numbers(self) -> dict[int, int]:
        """By column, the position of its class."""
        return {column: number for number, alike in enumerate(self.classes) for column in alike}


def is_comparable(seen: Seen) -> bool:
    """A call that timed out is not, nor one that names something which this release lacks."""
    return "unfinished" not in seen and not ("raises" in seen and missing_names(seen["raises"][1]))


def partition(columns: Sequence[int], are_alike: Callable[[int, int], bool]) -> list[list[int]]:
    """Put each column with the first class that it agrees with throughout."""
    classes: list[list[int]] = []
    for column in columns:
        home = next((each for each in classes if all(are_alike(other, column) for other in each)), None)
        if home is None:
            classes.append([column])
        else:
            home.append(column)
    return classes


def agreeing(columns: Sequence[int], differences: Iterable[Difference]) -> list[list[int]]:
    """Divide the columns into those that none of the differences tells apart."""
    divisions = [each.numbers for each in differences]
    return _by_key({column: [numbers.get(column) for numbers in divisions] for column in columns})


def _by_key(keys: Mapping[int, Any]) -> list[list[int]]:
    return partition(list(keys), lambda one, other: bool(keys[one] == keys[other]))


def _exactly(kind: Kind, expression: str, shown: Mapping[int, str]) -> Iterator[Difference]:
    if len(set(shown.values())) > 1:
        yield Difference(kind, expression, _by_key(shown), shown)


def _outcome(seen: Seen) -> str:
    if "raises" in seen:
        return f"raises {seen['raises'][0]}: {shorten(normalise(seen['raises'][1]), _LONGEST_MESSAGE)}"
    return f"crashes with {seen['crashes']}" if "crashes" in seen else RETURNS


def _warnings(seen: Seen) -> list[tuple[str, str]]:
    given = {(category, normalise(message)) for category, message in seen.get("warns", ())}
    return sorted(each for each in given if not is_noise(*each))


class Comparison:
    """Of one call, forward or backward. `runs` has by column its observation, and then any nudged ones.

    `is_repeat` is for two runs in one column, where even a tiny number has to be the same.
    """

    def __init__(
        self,
        planned: Planned,
        runs: Mapping[int, Sequence[Seen]],
        is_backward: bool,
        *,
        is_repeat: bool = False,
    ) -> None:
        self._planned, self._runs, self._is_backward = planned, runs, is_backward
        self._is_repeat = is_repeat
        functions, api, flavour = table("functions"), planned.call.api, planned.flavour
        self._open = (looked_up(functions["open"], api) or [""])[0]
        self._is_exact = bool(looked_up(functions["exact"], api)) and not is_backward
        may_tie = flavour.fill in _WITH_TIES or not flavour.has_gradient or flavour.layout == "expanded"
        is_long = math.prod(flavour.shape) > _MOST_SHOWN and flavour.fill != "plain"
        if self._open == "ties" and (not (may_tie or is_long) or "stable=True" in planned.call.text):
            self._open = ""
        if self._open == "not finite":
            self._open = "all" if flavour.fill in _BEYOND_INTEGERS else ""

    def differences(self) -> Iterator[Difference]:
        if self._open == "all":
            return
        seen = {column: runs[0] for column, runs in self._runs.items() if is_comparable(runs[0])}
        outcomes = {column: _outcome(each) for column, each in seen.items()}
        # Rewording is no change, and which signal a damaged process gets is chance.
        classes = _by_key(
            {column: text.split(":")[0].split(" with ")[0] for column, text in outcomes.items()}
        )
        if len(classes) > 1:
            yield Difference("error", "", classes, outcomes)
        returned = {column: each for column, each in seen.items() if "returns" in each}
        paths = {column: each.get("through") for column, each in returned.items()}
        if len(known := set(filter(None, paths.values()))) == 1:
            shown = {column: str(bool(path)) for column, path in paths.items()}
            yield from _exactly("gradient", f"{known.pop()}.requires_grad", shown)
        for columns in _by_key(paths):
            if len(columns) > 1:
                yield from self._of_returned({column: seen[column] for column in columns})

    def _of_returned(self, seen: Mapping[int, Seen]) -> Iterator[Difference]:
        given = {column: _warnings(each) for column, each in seen.items() if "warns by chance" not in each}
        classes = _by_key({column: [category for category, _ in each] for column, each in given.items()})
        if len(classes) > 1:
            shown = {
                column: " | ".join(f"warns {kind}: {shorten(text, _LONGEST_MESSAGE)}" for kind, text in each)
                or NO_WARNING
                for column, each in given.items()
            }
            yield Difference("warning", "", classes, shown)
        found: list[Difference] = []
        for expression in dict.fromkeys(key for each in seen.values() for key in each["returns"]):
            trees = {
                column: [run.get("returns", {}).get(expression) for run in self._runs[column]]
                for column, each in seen.items()
                if expression in each["returns"]
            }
            found += self._of_trees(expression, trees)
        yield from found
        for columns in agreeing(list(seen), found):
            for name in seen[columns[0]].get("writes", ()):
                written = {column: str(seen[column]["writes"][name]) for column in columns}
                yield from _exactly("aliasing", name + VERSION_TEST, written)

    def _of_trees(self, path: str, trees: Trees) -> Iterator[Difference]:
        types = {column: _type_of(each[0]) for column, each in trees.items()}
        if len(classes := _by_key(types)) > 1:
            # To the probe a tuple is a list, so the test that is printed tells no more than it saw.
            tests = sorted({_TYPE_TESTS[name] for name in types.values() if name in _TYPE_TESTS})
            if len(tests) >= len(classes) - 1:
                if "{} is None" in tests and len(classes) == 2:
                    tests = ["{} is None"]
                shown = {
                    column: _in_a_tuple([str(test == _TYPE_TESTS.get(name)) for test in tests])
                    for column, name in types.items()
                }
                yield Difference("type", _in_a_tuple([test.format(path) for test in tests]), classes, shown)
        for columns in (each for each in classes if len(each) > 1):
            own = {column: trees[column] for column in columns}
            match types[columns[0]]:
                case "Tensor":
                    yield from self._of_tensors(path, own)
                case "list" | "dict":
                    yield from self._of_containers(path, own)
                case "float" | "int" | "bool" | "complex" as name:
                    yield from self._of_numbers(path, _as_tensors(own, name), is_python=True)
                case "str" if self._open != "numbers":
                    yield from _exactly("value", path, {column: each[0] for column, each in own.items()})

    def _of_containers(self, path: str, trees: Trees) -> Iterator[Difference]:
        items = {column: [_items(tree) for tree in each] for column, each in trees.items()}
        is_list = isinstance(next(iter(trees.values()))[0], list)
        keys = {column: list(each[0]) for column, each in items.items()}
        shown = {
            column: str(len(each)) if is_list else f"[{', '.join(each)}]" for column, each in keys.items()
        }
        yield from _exactly("shape" if is_list else "keys", f"{'len' if is_list else 'list'}({path})", shown)
        for columns in _by_key(keys) if is_list else [list(keys)]:
            for key in dict.fromkeys(key for column in columns for key in keys[column]):
                inner = {
                    column: [each.get(key) for each in items[column]]
                    for column in columns
                    if key in keys[column]
                }
                if any(each[0] != next(iter(inner.values()))[0] for each in inner.values()):
                    yield from self._of_trees(f"{path}[{key}]", inner)

    def _of_tensors(self, path: str, trees: Trees) -> Iterator[Difference]:
        facts = {column: each[0] for column, each in trees.items() if "shape" in each[0]}
        shapes = {column: str(tuple(each["shape"])) for column, each in facts.items()}
        yield from _exactly("shape", f"tuple({path}.shape)", shapes)
        for same_shape in _by_key(shapes):
            dtypes = {column: facts[column]["dtype"] for column in same_shape}
            yield from _exactly("dtype", f"{path}.dtype", dtypes)
            for columns in _by_key(dtypes):
                yield from _of_layouts(path, {column: facts[column] for column in columns})
                readable = {column: trees[column] for column in columns if "numbers" in facts[column]}
                for alike in _by_key({column: facts[column].get("via") for column in readable}):
                    yield from self._of_numbers(path, {column: trees[column] for column in alike})

    def _of_numbers(self, path: str, trees: Trees, *, is_python: bool = False) -> Iterator[Difference]:
        facts = next(iter(trees.values()))[0]
        dtype, flavour = facts["dtype"].removeprefix("torch."), self._planned.flavour
        is_whole = "float" not in dtype and "complex" not in dtype and "q" not in dtype
        is_drawn = any(self._runs[column][0].get("draws") for column in trees)
        if path != "torch.rand(1)" and self._is_open(is_whole):
            return
        # A complex result's backward pass starts from `abs`, which has its own troubles with such numbers.
        if flavour.fill in _BEYOND_INTEGERS and ".abs()" in str(self._runs[min(trees)][0].get("through")):
            return
        if "int" in dtype and flavour.fill in _BEYOND_INTEGERS and _is_cast(self._planned):
            return
        size = abs if self._open == "signs" else _same
        measured = {column: _measured(each, size) for column, each in trees.items()}
        involved = [
            dtype,
            *flavour.dtypes,
            *(each for each in LOW_PRECISION if each in self._planned.call.text),
        ]
        precision = 0.0 if is_whole else precision_of(involved, self._is_backward)
        if flavour.fill == "extreme" and not is_whole and tuple(facts["shape"]) != flavour.shape:
            precision = math.inf  # In a sum of such numbers, rounding alone can leave anything finite.
        is_exact = self._is_exact and dtype in LOW_PRECISION and len(flavour.dtypes) == 1
        may_cancel = not self._is_repeat

        def apart(one: int, other: int) -> list[int]:
            if measured[one].numbers == measured[other].numbers:
                return []
            return differing(measured[one], measured[other], None if is_exact else precision, may_cancel)

        if len(classes := partition(list(trees), lambda one, other: not apart(one, other))) < 2:
            return
        # Tolerance is not transitive: a column between two classes is left out rather than told from one.
        for first, second in itertools.combinations(classes, 2):
            second[:] = [other for other in second if all(apart(one, other) for one in first)]
        if len(classes := [each for each in classes if each]) < 2:
            return
        places = sorted({apart(one[0], other[0])[0] for one, other in itertools.combinations(classes, 2)})
        columns = [column for each in classes for column in each]
        has_nonfinite = not all(
            math.isfinite(measured[column].numbers[at]) for column in columns for at in places
        )
        expression, shown = _printed(
            path, {column: trees[column][0] for column in columns}, places, is_python
        )
        is_stream = is_drawn and not has_nonfinite
        kind: Kind = "gradient" if self._is_backward else "random" if is_stream else "value"
        yield Difference(kind, expression, classes, shown, has_nonfinite)

    def _is_open(self, is_whole: bool) -> bool:
        """Tell whether torch leaves these numbers open, so that any are right."""
        if self._open == "signs":
            return self._is_backward or self._planned.flavour.fill == "zeros"
        return self._open == "numbers" or (self._open == "ties" and (is_whole or self._is_backward))


_TYPE_TESTS = {
    "NoneType": "{} is None",
    "Tensor": "torch.is_tensor({})",
    "list": "isinstance({}, (list, tuple))",
    "dict": "isinstance({}, dict)",
    **{name: f"type({{}}) is {name}" for name in ("bool", "int", "float", "complex")},
}


def _in_a_tuple(texts: Sequence[str]) -> str:
    return f"({', '.join(texts)})" if len(texts) > 1 else texts[0]


def _same(number: float) -> float:
    return number


def _is_cast(planned: Planned) -> bool:
    """C leaves open which integer a NaN, an infinity or a huge number becomes."""
    key = planned.call.api.rpartition(".")[2]
    return key in ("long", "int", "short", "char", "byte") or "int" in planned.call.body[-1].partition("(")[2]


def _type_of(tree: Any) -> str:
    if not isinstance(tree, dict):
        return type(tree).__name__
    return "Tensor" if "dtype" in tree else "dict" if "items" in tree else tree.get("object", "complex")


def _items(tree: Any) -> dict[str, Any]:
    if isinstance(tree, list):
        return {str(index): item for index, item in enumerate(tree)}
    return dict(tree.get("items", {})) if isinstance(tree, dict) else {}


def _as_tensors(trees: Trees, name: str) -> Trees:
    def wrapped(tree: Any) -> dict[str, Any] | None:
        dtype = {"float": "float64", "complex": "complex128", "int": "int64"}.get(name, name)
        if _type_of(tree) != name:
            return None
        return {"dtype": dtype, "shape": [], "numbers": tree["complex"] if name == "complex" else [tree]}

    return {column: [wrapped(tree) for tree in each] for column, each in trees.items()}


def _measured(trees: Sequence[Any], size: Callable[[float], float]) -> Measured:
    def numbers(tree: Any) -> list[float] | None:
        if _type_of(tree) != "Tensor" or len(tree.get("numbers", ())) != len(trees[0]["numbers"]):
            return None
        own = tree.get("numbers", [])
        if size is abs and "complex" in tree["dtype"]:
            return [math.hypot(*own[index // 2 * 2 :][:2]) for index in range(len(own))]
        return own if size is _same else list(map(size, own))

    return Measured(numbers(trees[0]) or [], [numbers(tree) for tree in trees[1:]])


def _of_layouts(path: str, facts: Mapping[int, Mapping[str, Any]]) -> Iterator[Difference]:
    """The stride of a dimension with one element, and any of an empty tensor, means nothing."""
    strided = {column: each for column, each in facts.items() if "strides" in each and all(each["shape"])}
    keys = {
        column: [stride for stride, size in zip(each["strides"], each["shape"], strict=True) if size > 1]
        for column, each in strided.items()
    }
    if len(classes := _by_key(keys)) > 1:
        shown = {column: str(tuple(each["strides"])) for column, each in strided.items()}
        yield Difference("strides", f"{path}.stride()", classes, shown)
    shares = {column: each["shares"] for column, each in facts.items() if "shares" in each}
    for name in next(iter(shares.values()), ()):
        shown = {column: str(each[name]) for column, each in shares.items()}
        yield from _exactly("aliasing", f"{path}.data_ptr() == {name}.data_ptr()", shown)


def _printed(
    path: str, facts: Mapping[int, Mapping[str, Any]], places: Sequence[int], is_python: bool
) -> tuple[str, dict[int, str]]:
    """Print a small tensor whole, and of a larger one only the elements that tell the columns apart."""
    first = next(iter(facts.values()))
    is_complex, shape = "complex" in first["dtype"], tuple(first["shape"])
    path += f".detach().{first['via']}()" if "via" in first else ""
    indices = list(dict.fromkeys(place // 2 if is_complex else place for place in places))
    is_whole = math.prod(shape) <= _MOST_SHOWN
    shown = {}
    for column, each in facts.items():
        numbers = each["numbers"]
        numbers = list(map(complex, numbers[::2], numbers[1::2])) if is_complex else numbers
        shown[column] = str(nested(numbers, shape) if is_whole else [numbers[index] for index in indices])
    if is_python:
        return path, shown
    return f"{path}.tolist()" if is_whole else f"{path}.flatten()[{indices}].tolist()", shown
