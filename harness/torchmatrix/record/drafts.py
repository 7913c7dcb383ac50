"""New cases that have code and no `expect` yet."""

import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from torchmatrix.cases.load import parse_case
from torchmatrix.cases.problems import InvalidCaseError
from torchmatrix.model.case import CaseFile
from torchmatrix.record.yaml_emit import text_scalar


def draft_of(head: str, blocks: dict[str, str], path: Path) -> CaseFile:
    """Make a case of its first keys, as YAML, and its pieces of code."""
    blocks = {key: text.lstrip("\n").rstrip() + "\n" for key, text in blocks.items()}
    literal = "".join(
        f"{key}: |\n" + "".join(f"  {line}\n" if line else "\n" for line in text.split("\n")[:-1])
        for key, text in blocks.items()
    )
    with suppress(InvalidCaseError):
        file = parse_case(head + literal, path, path.stem)
        if all(getattr(file.case, key) == text for key, text in blocks.items()):
            return file
    # A block can't hold a control character, or begin with an indented comment.
    quoted = "".join(f"{key}: {text_scalar(text)}\n" for key, text in blocks.items())
    return parse_case(head + quoted, path, path.stem)


def draft_about(
    apis: Sequence[str], what: str, title: str, devices: Iterable[str], blocks: dict[str, str], folder: Path
) -> CaseFile:
    """Make a case at a free path, which is named after the first API and `what` of it changes."""
    short = re.sub(r"^torch\.(?:Tensor\.|nn\.functional\.)?", "", apis[0])
    stem = "-".join(re.findall(r"[a-z0-9]+", f"{short} {what}".lower()))
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in itertools.count(1))
    named = [api for api in apis if re.fullmatch(r"torch(?:\.\w+)+", api)]
    devices = list(dict.fromkeys(devices))
    head = f"title: {text_scalar(title)}\n"
    head += f"apis: [{', '.join(named)}]\n" if named else ""
    head += f"devices: [{', '.join(devices)}]\n" if devices != ["cpu"] else ""
    free = next(path for path in paths if not path.exists())
    return draft_of(head, {key: text for key, text in blocks.items() if text}, free)
