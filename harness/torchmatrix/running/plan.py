"""What a run owes: its variants, and for cases with `save`, which builds load whose files."""

import math
from collections.abc import Collection, Sequence

from torchmatrix.errors import UsageError
from torchmatrix.model.case import CaseFile, Variant
from torchmatrix.model.values import to_json
from torchmatrix.results.journal import Plan, now
from torchmatrix.results.pairs import MOST_BUILDS_FOR_ALL_PAIRS
from torchmatrix.running.controller import select
from torchmatrix.running.options import Options
from torchmatrix.running.target import Target

Selection = dict[CaseFile, list[Variant]]

_USUAL_ROLLBACK = 2


def choose(files: Sequence[CaseFile], options: Options) -> Selection:
    """Return the variants that `-k` and `--shard` leave. Raises UsageError if there is none."""
    pairs = [(file, variant) for file in files for variant in file.case.variants]
    if options.keyword:
        names = select(files, options.keyword)
        pairs = [(file, variant) for file, variant in pairs if file.id + variant.label in names]
        if not pairs:
            raise UsageError(f"nothing to run: -k {options.keyword!r} matches no id, param or tag; loosen it")
    index, total = options.shard
    if index > len(pairs):
        raise UsageError(
            f"nothing to run: shard {index}/{total} of {len(pairs)} variants is empty; use fewer"
        )
    selection: Selection = {}
    for file, variant in pairs[index - 1 :: total]:
        if file.case.save or not options.save_only:
            selection.setdefault(file, []).append(variant)
    if not selection:
        raise UsageError("nothing to run: none of these cases has a `save`; leave --save-only out")
    return selection


def rollback_of(selection: Selection, targets: Sequence[Target], options: Options) -> float:
    """Return how many newer minors' files each build loads."""
    if options.save_only or not any(file.case.save for file in selection):
        return math.inf
    if options.rollback is not None:
        return options.rollback
    from_store = sum(target.build is not None for target in targets)
    return _USUAL_ROLLBACK if from_store > MOST_BUILDS_FOR_ALL_PAIRS else math.inf


def in_order(targets: Sequence[Target], rollback: float) -> list[Target]:
    """Go from old to new where that matters. `latest`, a nightly and an interpreter count as the newest."""
    if rollback == math.inf:
        return list(targets)
    return sorted(targets, key=lambda target: target.numbers[:2] or (math.inf,))


def plan_of(
    selection: Selection, targets: Sequence[Target], options: Options, borrowed: Collection[str] = ()
) -> Plan:
    """List every cell that a run owes. The `borrowed` requests have saved in another folder already."""
    variants = [
        (file.id, to_json(dict(each.params))) for file, chosen in selection.items() for each in chosen
    ]
    rollback, shard = rollback_of(selection, targets, options), "/".join(map(str, options.shard))
    minors = {target.name: target.numbers[:2] or target.name for target in in_order(targets, rollback)}
    ranks = {name: list(dict.fromkeys(minors.values())).index(minor) for name, minor in minors.items()}
    paired = [file.id for file in selection if file.case.save]
    saving = [name for name in ranks if paired and name not in borrowed]
    savers = {
        loader: [saver for saver in ranks if ranks[saver] <= ranks[loader] + rollback]
        for loader in ranks
        if paired and not options.save_only
    }
    return Plan(list(ranks), list(options.devices), variants, now(), shard, paired, saving, savers)
