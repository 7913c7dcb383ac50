"""The outline of `diff`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from torchmatrix.answers.diff.answer import Change, Diff
from torchmatrix.answers.diff.sections import TITLES, Section
from torchmatrix.answers.scan.answer import CodeLocation, Need, Scan
from torchmatrix.report.answers.since import read_block
from torchmatrix.report.outline import Block, heading, item, paragraph, some
from torchmatrix.report.text import counted

_MOST_OWNERS = {Section.REMOVED: 60, Section.ADDITIONS: 20}
_MOST_NEEDS = 20


def outline(answer: Diff) -> Iterator[Block]:
    for pair in answer.comparisons:
        also = (
            f" † Also differs, and could be a cause: {', '.join(pair.confounders)}."
            if pair.confounders
            else ""
        )
        yield paragraph(f"From {pair.old} to {pair.new}.{also}")
    if answer.scan:
        yield paragraph(
            f"Only what touches the code in {counted(answer.scan.files, 'file')} is shown. For a case, "
            "certain means that the code calls the API as the case does; whether its data meets the change, "
            "only a run tells."
        )
    for section, group in groupby(answer.changes, lambda change: change.section):
        changes = list(group)
        yield heading(f"{TITLES[section]} ({len({change.case or change.title for change in changes}):,})")
        yield from _tests([change for change in changes if change.kind == "test"])
        cases = sorted(
            (c for c in changes if c.case and c.kind == "case"), key=lambda change: str(change.case)
        )
        for _, same in groupby(cases, lambda change: change.case):
            yield from _case(list(same), answer)
        yield from _names([change for change in changes if not change.case], _MOST_OWNERS.get(section, 0))
    if answer.scan:
        yield from _scan(answer.scan)
    if answer.not_compared:
        yield heading("Not compared")
        for gap in answer.not_compared:
            yield item(
                gap.reason + (f" ({len(gap.subjects):,}): {some(gap.subjects, 5)}" if gap.subjects else "")
            )
    close = answer.within_tolerance
    within = f" ({len(close):,} of them within tolerance: {some(close, 3)})" if close else ""
    tally = (
        f"{counted(answer.unchanged, 'variant')} unchanged{within}, {len(answer.reworded):,} only reworded."
    )
    yield paragraph(tally if answer.changes else f"No change was found in what could be compared: {tally}")
    yield read_block(answer.read)


def _case(changes: list[Change], answer: Diff) -> Iterator[Block]:
    first, mark = changes[0], " †" * any(change.confounders for change in changes)
    yield item(": ".join(dict.fromkeys([str(first.case), first.title])) + mark)
    for change in changes:
        scope = [some(change.variants, 4)] if change.variants else []
        scope += [f"files saved by {change.saved_by}"] if change.saved_by else []
        if len(change.comparisons) < len(answer.comparisons):
            scope += [answer.comparisons[position].new for position in change.comparisons]
        if scope:
            yield item(f"for {'; '.join(scope)}", 1)
        yield item(f"old: {change.old}", 1)
        yield item(f"new: {change.new}", 1)
    if first.fix:
        yield item(f"fix: {first.fix}", 1)
    yield from _places(list(dict.fromkeys(place for change in changes for place in change.places)))


def _tests(changes: list[Change]) -> Iterator[Block]:
    alike: dict[tuple[str | None, str | None, bool], list[str]] = {}
    for change in changes:
        alike.setdefault((change.old, change.new, bool(change.confounders)), []).append(change.title)
    for (old, new, is_confounded), tests in alike.items():
        yield item(some(tests, 3) + " †" * is_confounded)
        yield item(f"old: {old}", 1)
        yield item(f"new: {new}", 1)


def _names(changes: list[Change], most: int) -> Iterator[Block]:
    owners: dict[str, list[str]] = {}
    for change in changes:
        if change.places:
            yield item(change.title)
            yield from _places(change.places)
        else:
            owner, _, key = change.title.rpartition(".")
            owners.setdefault(owner, []).append(key)
    for owner, keys in list(owners.items())[:most]:
        yield item(f"in {owner}: {some(keys, 2 * most)}")
    if rest := list(owners.values())[most:]:
        yield item(
            f"and {counted(sum(map(len, rest)), 'more name')} in deeper modules; --format json has all"
        )


def _places(places: Sequence[CodeLocation]) -> Iterator[Block]:
    groups: dict[tuple[bool, str], list[str]] = {}
    for place in places:
        groups.setdefault((not place.sure, place.guard or ""), []).append(str(place))
    for (is_likely, guard), where in sorted(groups.items()):
        label = ("possible" if is_likely else "certain") + f", behind a {guard} guard" * bool(guard)
        yield item(f"{label}: {some(list(dict.fromkeys(where)), 4 if is_likely else 10)}", 1)


def _scan(scan: Scan) -> Iterator[Block]:
    yield heading("Releases that have every name and argument used")
    used = f"the {counted(scan.names, 'name')} and their arguments"
    if scan.oldest:
        yield paragraph(f"The oldest is {scan.oldest}: {scan.releases} lack none of {used}.")
    else:
        yield paragraph(f"None has all of {used}. The closest lack these:")
    yield from need_blocks(scan.limits)
    for title, needs in (
        ("These may need a later release:", scan.perhaps),
        ("These stand behind a guard, and are not counted:", scan.guarded),
    ):
        if needs:
            yield paragraph(title)
            yield from need_blocks(needs)
    yield heading("Not covered by the scan")
    yield from (item(f"not read: {problem}") for problem in scan.unread)
    if scan.skipped:
        yield item(f"skipped ({len(scan.skipped)}): {some(scan.skipped, _MOST_NEEDS)}")
    if scan.uncovered:
        names = [f"{need.name} ({need.places[0]})" for need in scan.uncovered]
        yield item(f"private, unknown or computed ({len(names)}): {some(names, _MOST_NEEDS)}")
    yield item("positional arguments, operators, names handed on by other files, and what no case measures")


def need_blocks(needs: list[Need]) -> Iterator[Block]:
    """List names, each with its history and the lines that use it."""
    for need in needs[:_MOST_NEEDS]:
        yield item(f"{need.name}: {need.history}")
        yield from _places(need.places)
    if needs[_MOST_NEEDS:]:
        yield item(f"and {len(needs) - _MOST_NEEDS} more; --format json has all")
