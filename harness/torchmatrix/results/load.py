"""Opening results folders, and the shipped baseline."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from torchmatrix.cases.discovery import load_catalogue
from torchmatrix.cases.load import load_case, parse_case
from torchmatrix.errors import UsageError
from torchmatrix.files import SUITE_FOLDER, display_path
from torchmatrix.model.case import CaseFile
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.model.values import to_json
from torchmatrix.results.folder import Folder
from torchmatrix.results.formats import StoredCase
from torchmatrix.results.measurements import Measurements
from torchmatrix.results.suite_rows import judge_suite
from torchmatrix.results.table import Results, judge_all
from torchmatrix.results.verdicts import STALE
from torchmatrix.shipped import BASELINE


def load_results(
    paths: Iterable[Path],
    cases: Sequence[CaseFile] = (),
    *,
    case_ids: Collection[str] | None = None,
    columns: Collection[Column] | None = None,
) -> Results:
    """Merge the folders, and judge by each case as it is now.

    That is the one in `cases`, else its file where that still exists, else the folder's copy. `case_ids`
    and `columns` narrow the results, so that an answer does not wait for the rest.
    """
    merged, given = Measurements(), {file.id: file for file in cases}
    candidates: dict[str, dict[Path, CaseFile]] = {}
    paths = list(paths)
    folders = [(folder, *read_folder(folder, columns)) for folder in map(Folder, paths)]
    for folder, measurements, stored in sorted(folders, key=lambda read: read[1].latest):
        if case_ids is not None:
            measurements.keep_only(case_ids)
        for case_id in sorted({cell.case for _, cell in measurements} - given.keys()):
            candidates.setdefault(case_id, {})[folder.path] = _current(folder, case_id, stored.get(case_id))
    files = given | {case_id: _the_one_case(by_folder) for case_id, by_folder in candidates.items()}
    for _, measurements, stored in folders:
        _add_new_variants(measurements, files, stored)
        merged.merge(measurements)
    merged.settle()
    tests = read_suite(paths) if case_ids is None else Measurements()
    notices = [*_missing_shards(merged, "cases"), *_missing_shards(tests, "tests")]
    return Results(
        judge_all((files[key] for key in sorted(files)), merged), notices, judge_suite(tests, columns)
    )


def read_suite(paths: Iterable[Path]) -> Measurements:
    """Merge the results of a user's tests that these folders hold."""
    first, *others = [Folder(path / SUITE_FOLDER).read()[0] for path in paths] or [Measurements()]
    for other in others:
        first.merge(other)
    first.settle()
    return first


def load_baseline() -> Results:
    """Judge the catalogue on the shipped observations.

    A column may lack cases, as a GPU's does until its owner runs it again. Those have no row.
    """
    return Results(judge_all(load_catalogue(), read_folder(Folder(BASELINE))[0]))


def read_folder(
    folder: Folder, columns: Collection[Column] | None = None
) -> tuple[Measurements, dict[str, StoredCase]]:
    """Read a folder without judging it. Raises UsageError if there are no results in it at all."""
    measurements, stored = folder.read(columns)
    if not measurements.cells and not has_results(folder.path / SUITE_FOLDER):
        raise UsageError(
            f"there are no results in {display_path(folder.path)}; make some with `torchmatrix run` "
            "or `test`, or name the folder that a run wrote to"
        )
    return measurements, stored


def has_results(path: Path) -> bool:
    """Tell whether a folder has results, of cases or of tests."""
    return any(path.glob("*.jsonl")) or any(path.glob(f"{SUITE_FOLDER}/*.jsonl"))


def _current(folder: Folder, case_id: str, stored: StoredCase | None) -> CaseFile:
    path = folder.origin(stored or StoredCase(case_id, ""))
    if path.is_file():
        return load_case(path, case_id)
    if stored is None:
        raise UsageError(
            f"{display_path(folder.path / 'cases.jsonl')} is missing, or lacks the case {case_id}; "
            "restore it, or run the case again"
        )
    return parse_case(stored.text, path, case_id)


def _the_one_case(by_folder: dict[Path, CaseFile]) -> CaseFile:
    """Return the case that several folders mean by one id: its file, else the copy of the last run.

    Raises UsageError if they mean different cases, since one's results would replace the other's.
    """
    if len({file.text for file in by_folder.values()}) == 1:
        return next(iter(by_folder.values()))
    folder, file = max(reversed(by_folder.items()), key=lambda pair: pair[1].path.is_file())
    for other_folder, other in by_folder.items():
        keys = {"setup", "save", "code", "env", *(["params", "expect"] if other.path.is_file() else [])}
        if repr(file.case.model_dump(include=keys)) != repr(other.case.model_dump(include=keys)):
            first, second = sorted(display_path(each) for each in (folder, other_folder))
            raise UsageError(
                f"{first} and {second} have different cases with the id {file.id}, so they can't be merged; "
                "report them one by one, or rename one case and run it again"
            )
    return file


def _add_new_variants(
    measurements: Measurements, files: dict[str, CaseFile], stored: dict[str, StoredCase]
) -> None:
    """Where a case's params have changed since a column ran it, make its new variants errors, not absent."""
    for cells in measurements.cells.values():
        whole = {key: cell for key, cell in cells.items() if not cell.step}
        samples = {cell.case: cell for cell in whole.values()}
        changed = {case_id for case_id, key in whole if key not in files[case_id].case.variant_keys}
        for case_id, sample in samples.items():
            file, copy = files[case_id], stored.get(case_id)
            if case_id in changed:
                known: frozenset[str] = frozenset()
            elif copy and copy.text != file.text:
                known = parse_case(copy.text, file.path, case_id).case.variant_keys
            else:
                continue
            blank = replace(sample, observation=Observation(reason=STALE), fix=None, note="")
            for variant in (variant for variant in file.case.variants if variant.key not in known):
                cells.setdefault((case_id, variant.key), replace(blank, params=to_json(dict(variant.params))))


def _missing_shards(measurements: Measurements, kind: str) -> Iterator[str]:
    # Shards on unlike machines fill different columns, so those of one build count together.
    by_label: dict[str, set[str]] = {}
    for column in (column for column in measurements.cells if not column.is_gap):
        by_label.setdefault(column.label, set()).update(measurements.shards[column])
    for label, shards in sorted(by_label.items()):
        totals = {int(shard.partition("/")[2]) for shard in shards}
        missing = [[f"{i}/{n}" for i in range(1, n + 1) if f"{i}/{n}" not in shards] for n in sorted(totals)]
        if missing and all(missing):
            yield f"{label} is incomplete: it lacks the {kind} of --shard {', '.join(missing[0])}"
