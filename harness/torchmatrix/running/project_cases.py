"""Collecting a project's case files among its other tests."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest

from torchmatrix.cases.discovery import SUFFIXES, id_of, root_of
from torchmatrix.cases.load import load_case
from torchmatrix.config import load_project
from torchmatrix.errors import UsageError
from torchmatrix.running.items import CaseNode, Measurer
from torchmatrix.running.options import parse_devices
from torchmatrix.running.target import Target, targets_for


@dataclass(eq=False)
class _Collector:
    roots: tuple[Path, ...]
    measurer: Measurer

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> CaseNode | None:
        if file_path.suffix.lower() not in SUFFIXES or not any(map(file_path.is_relative_to, self.roots)):
            return None
        load = partial(load_case, file_path, id_of(file_path, root_of(file_path, self.roots)))
        return CaseNode.from_parent(parent, path=file_path, load=load, measurer=self.measurer)


def register(config: pytest.Config) -> None:
    try:
        project = load_project(config.rootpath)
        targets = [Target(python=config.getoption("torchmatrix_python"))]
        if build := config.getoption("torchmatrix_torch"):
            targets = targets_for(project, [build])
        if len(targets) > 1:
            raise UsageError("--torchmatrix-torch takes one build; for several, use `torchmatrix run`")
        measurer = Measurer(targets[0], parse_devices([config.getoption("torchmatrix_device")]), replay=True)
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(measurer)
    config.pluginmanager.register(_Collector(project.cases, measurer))
