"""One test of a user's suite, as what a bisection runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from torchmatrix.errors import UsageError
from torchmatrix.model.build import Build
from torchmatrix.model.case import Variant
from torchmatrix.model.column import Column
from torchmatrix.model.observation import Observation
from torchmatrix.running.client import column_of
from torchmatrix.running.target import Target
from torchmatrix.suite.checks import versions_in
from torchmatrix.suite.definition import Suite
from torchmatrix.suite.environment import open_for
from torchmatrix.suite.session import Session
from torchmatrix.triage.stored_builds import StoredBuilds, pins_of
from torchmatrix.triage.trials import Trial, trial_of


@dataclass(frozen=True, kw_only=True)
class SuiteBuilds(StoredBuilds):
    """Runs a suite whose arguments name the test. Of several tests, the first to fail stands for all."""

    suite: Suite

    def trials(self, build: Build, request: str, like: Column | None) -> Sequence[Trial]:
        target, preferred = Target(str(build), tuple(self.requirements)), like and versions_in(like)
        with open_for(
            self.suite, target, self.store, preferred or None, pins_of(like) if like else None
        ) as environment:
            column = column_of(environment, self.device)
            runs = [self._observe(Session(self.suite, environment, self.device)) for _ in range(self.repeat)]
        return [trial_of(request, Variant({}), column, runs, self.subject.case)]

    def _observe(self, session: Session) -> Observation:
        seen = [each for results in session.run() for each in results.values()]
        if session.is_misused:
            raise UsageError(f"{session.reason}\nCheck --test, and the arguments after --.")
        ran = [each for each in seen if each.outcome]
        if not (
            chosen := next(
                (each for each in ran if each.outcome != "returns"), next(iter(ran), session.failure)
            )
        ):
            reason = (
                f"it is skipped: {seen[0].reason}" if seen else session.reason or "pytest finds no such test"
            )
            return Observation(reason=reason)
        return replace(chosen, warnings=())
