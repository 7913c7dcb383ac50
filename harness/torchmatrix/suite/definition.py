"""A suite: the project, pytest's arguments, and what has to lie beside torch for it to run."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from torchmatrix.config import HIDDEN_REPORTS, Project, SuiteSettings, anchored
from torchmatrix.environments import for_any_torch
from torchmatrix.errors import UsageError
from torchmatrix.files import digest, project_files
from torchmatrix.metadata.project import Metadata, project_root
from torchmatrix.metadata.readers import Declared
from torchmatrix.model.observation import Observation
from torchmatrix.model.suite import Status, is_within
from torchmatrix.suite.arguments import combined, influential

_FOR_TESTS = ("test", "tests", "testing")
_FOR_DEVELOPMENT = ("dev", "develop", "development")
_EVERYTHING = ("all", "full")
_FILES = ("requirements-{}.txt", "requirements_{}.txt", "{}-requirements.txt", "{}_requirements.txt")
_FILES_BELOW = ("requirements/{}.txt", "{}/requirements.txt")
_PLUGINS = {
    "pytest-xdist": r"-n\S*|--numprocesses|--dist",
    "pytest-cov": r"--(no-)?cov(-\S+)?",
    "pytest-timeout": r"--timeout",
}
_CODE = (".py", ".pyx", ".c", ".cc", ".cpp", ".cu", ".h", ".rs", ".toml", ".cfg", ".ini")


@dataclass(frozen=True)
class Needs:
    """One attempt at what to install."""

    project: str | None
    """Its path, with extras."""
    requirements: tuple[str, ...]
    concession: str = ""
    """What it does without, where an earlier attempt could not be installed."""


@dataclass(frozen=True)
class Suite:
    root: Path
    settings: SuiteSettings
    flags: tuple[str, ...] = ()
    """The options that changed the settings."""

    @classmethod
    def of(
        cls,
        project: Project,
        arguments: Sequence[str] = (),
        groups: Sequence[str] | None = None,
        extras: Sequence[str] | None = None,
        timeout: float | None = None,
        start: Path | None = None,
    ) -> Self:
        """Combine a project's settings with a command's options. Raises UsageError."""
        root = project_root(start or Path.cwd())
        # A folder with a setup.py is a project of its own, also within one that has settings.
        root = project.root if project.is_configured and not (root / "setup.py").is_file() else root
        settings, flags = (project.suite if root == project.root else None) or SuiteSettings(), []
        settings = replace(settings, args=combined(settings.args, arguments, root))
        if groups:
            settings = replace(settings, groups=tuple(filter(None, groups)))
            flags += [f"--group={name}" for name in groups]
        if extras:
            settings = replace(settings, extras=tuple(filter(None, extras)))
            flags += [f"--extra={name}" for name in extras]
        if timeout:
            settings = replace(settings, timeout=timeout)
            flags.append(f"--timeout={timeout:g}")
        return cls(root.resolve(), settings, tuple(flags))

    @property
    def results(self) -> Path:
        """The default results folder, which must not stop the project from being built."""
        if self.metadata.discovers_packages and not (self.root / "reports").exists():
            return self.root / HIDDEN_REPORTS / "latest"
        return Project(self.root, ()).results

    @cached_property
    def metadata(self) -> Metadata:
        return Metadata(self.root)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the project's code and settings, which is the same on every system."""
        hashed = hashlib.sha256()
        for path in (path for path in project_files(self.root) if path.suffix in _CODE and path.is_file()):
            with suppress(OSError):
                content = path.read_bytes().replace(b"\r\n", b"\n")
                # A build may write this one, with the time in it.
                if not (
                    "version" in path.stem and re.search(rb"(?i)generated|do.?n.t (edit|change)", content)
                ):
                    hashed.update(os.fsencode(path.relative_to(self.root).as_posix()) + b"\0" + content)
        return hashed.hexdigest()[:12]

    def manner_for(self, observation: Observation) -> str:
        """Return a hash of the settings that could have changed a result, and not only choose among tests."""
        return f"{self._manner}:{self.settings.timeout:g}" if observation.outcome == "hangs" else self._manner

    @cached_property
    def _manner(self) -> str:
        options = influential([*self.settings.args, *os.environ.get("PYTEST_ADDOPTS", "").split()], self.root)
        return digest(options) if options else ""

    def judged(self, test: str, status: Status) -> Status:
        """Turn a failure that the settings accept into an expected one."""
        is_accepted = any(
            test == each or test.startswith(f"{each}[") or is_within(test, each)
            for each in self.settings.accept
        )
        return "xfailed" if status == "failed" and is_accepted else status

    def needs(self, added: Sequence[str] = ()) -> list[Needs]:
        """Return what to install with the `--with` of a run: all of it, and then ever less."""
        own = {
            text: re.findall(r"[\w.-]+", text.partition("[")[2]) for text in added if self._is_itself(text)
        }
        extras, declared = self._chosen()
        for each in declared:
            if self._is_itself(text := anchored(each.text, self.root)):
                own[text] = re.findall(r"[\w.-]+", text.partition("[")[2])
        extras += [name for names in own.values() for name in names]
        texts = [
            *(for_any_torch(anchored(each.text, self.root)) for each in declared),
            "pytest",
            *self._plugins(),
        ]
        requirements = tuple(dict.fromkeys(text for text in [*added, *texts] if text not in own))
        if not self.metadata.is_package:
            attempts = [Needs(None, (*requirements, *self._dependencies))]
        else:
            wide = [
                name for name in _EVERYTHING if name in self.metadata.extras and self.settings.extras is None
            ]
            attempts = [Needs(self._with_extras([*extras, *wide]), requirements)]
            if wide:
                attempts.append(
                    Needs(self._with_extras(extras), requirements, f"the extra {' and '.join(wide)}")
                )
        loose = tuple(
            re.sub(r"^(pytest[\w-]*)\s*[<>=!~][^;]*", r"\1", text) for text in attempts[-1].requirements
        )
        if loose != attempts[-1].requirements:
            attempts.append(
                Needs(attempts[-1].project, loose, "the project's bounds on pytest and its plugins")
            )
        return attempts

    def bare(self, added: Sequence[str]) -> Needs:
        """Return the least that it takes to start pytest."""
        named = [text for text in added if not self._is_itself(text)]
        return Needs(None, (*named, "pytest", *self._plugins()), "the dependencies that it lacks")

    def unbuilt(self, needs: Needs) -> Needs:
        """Return what to install where the project can't be built, and is imported from its folder."""
        extras = re.findall(r"[\w.-]+", (needs.project or "").removeprefix(str(self.root)))
        of_extras = (for_any_torch(each.text) for name in extras for each in self.metadata.extra(name))
        return Needs(
            None, (*needs.requirements, *self._dependencies, *of_extras), "installing the project itself"
        )

    @property
    def _dependencies(self) -> list[str]:
        texts = (for_any_torch(anchored(each.text, self.root)) for each in self.metadata.dependencies)
        return [text for text in texts if not self._is_itself(text)]

    def _chosen(self) -> tuple[list[str], list[Declared]]:
        """Return the extras and the requirements for the tests: those named, or else the usual ones."""
        metadata, settings = self.metadata, self.settings
        for name in set(settings.extras or ()) - metadata.extras:
            raise UsageError(f"{self.root} has no extra {name!r}; check the name in its metadata")
        for name in (name for name in settings.requirements or () if not (self.root / name).is_file()):
            raise UsageError(f"[tool.torchmatrix.suite] names {name}, which does not exist; correct the path")
        for words in (_FOR_TESTS, _FOR_DEVELOPMENT):
            extras = [word for word in words if word in metadata.extras]
            groups = [word for word in words if word in metadata.groups]
            names = (pattern.format(word) for pattern in (*_FILES, *_FILES_BELOW) for word in words)
            files = [name for name in names if (self.root / name).is_file()]
            if extras or groups or files or settings.groups or settings.requirements:
                break
        else:
            has_pytest = any(each.name == "pytest" for each in metadata.file("requirements.txt"))
            files = ["requirements.txt"] if has_pytest else []
        extras, groups, files = (
            usual if named is None else list(named)
            for usual, named in (
                (extras, settings.extras),
                (groups, settings.groups),
                (files, settings.requirements),
            )
        )
        declared = [each for name in groups for each in metadata.group(name)]
        declared += [each for name in files for each in metadata.file(name)]
        for each in declared:
            if not each.requirement and not re.search(r"^\.|/", each.text):
                raise UsageError(f"{each} is not a requirement; correct it")
        return extras, declared

    def _plugins(self) -> Iterator[str]:
        """Yield the plugins that pytest's arguments and settings call for."""
        settings = self.metadata.pytest_settings
        words = [*self.settings.args, os.environ.get("PYTEST_ADDOPTS", ""), settings.get("addopts", "")]
        options = [word.partition("=")[0].strip("\"'") for word in shlex.join(words).split()]
        yield from (
            name for name, pattern in _PLUGINS.items() if any(re.fullmatch(pattern, o) for o in options)
        )
        yield from settings.get("required_plugins", "").split()

    def _is_itself(self, requirement: str) -> bool:
        path = requirement.partition("[")[0]
        return bool(re.search(r"^\.|[/\\]", path)) and Path(path).resolve() == self.root

    def _with_extras(self, extras: Sequence[str]) -> str:
        return f"{self.root}[{','.join(sorted(set(extras)))}]" if extras else str(self.root)
