"""Running a subject on every build, and again wherever it seems to change."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from torchmatrix.console import say
from torchmatrix.environments import Store, in_turn
from torchmatrix.errors import UnavailableError
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.target import Target
from torchmatrix.triage.history import histories_of, unconfirmed
from torchmatrix.triage.runner import Runner, open_environment
from torchmatrix.triage.save import Saver
from torchmatrix.triage.subject import Subject
from torchmatrix.triage.trials import Trial, not_run, run_trials


@dataclass
class Trying:
    subject: Subject
    store: Store | None
    devices: Sequence[str]
    repeat: int
    saver: Saver | None = None
    _found: dict[Target, list[Trial]] = field(default_factory=dict, init=False)

    def run(self, targets: Sequence[Target]) -> list[Trial]:
        """After Ctrl-C, the builds that are left count as not run."""
        with suppress(KeyboardInterrupt):
            self._run_each(targets)
            while self._confirm():
                pass
        for target in targets:
            self._found.setdefault(target, self._skipped(target, "interrupted"))
        return self._trials

    @property
    def _trials(self) -> list[Trial]:
        return [trial for trials in self._found.values() for trial in trials]

    def _skipped(self, target: Target, reason: str) -> list[Trial]:
        return [
            trial for device in self.devices for trial in not_run(self.subject, target.name, device, reason)
        ]

    def _run_each(self, targets: Sequence[Target]) -> None:
        openers = [partial(open_environment, self.subject, target, self.store) for target in targets]
        with closing(in_turn(openers)) as environments:
            for number, (target, environment) in enumerate(zip(targets, environments, strict=True), 1):
                say(f"Running on {target.name} ({number} of {len(targets)})")
                if isinstance(environment, UnavailableError):
                    self._found[target] = self._skipped(target, str(environment))
                    continue
                with ProbeClient(environment) as probe:
                    runner = Runner(self.subject, environment, probe)
                    trials = [
                        trial
                        for device in self.devices
                        for trial in run_trials(runner, target.name, device, self.repeat)
                    ]
                    if self.saver:
                        self.saver.measure(probe, trials)
                self._found[target] = trials

    def _confirm(self) -> bool:
        """Run one build next to a difference again, and tell whether there was one.

        One at a time, since a second run that shows up a time or an address does so for all builds.
        """
        wanted = unconfirmed(histories_of(self._trials))
        for target, trials in self._found.items():
            if again := [trial for trial in trials if (trial.variant.key, trial.column) in wanted]:
                say(f"Running on {target.name} again, to see whether a difference repeats")
                repeated = dict(zip(again, self._again(target, again), strict=True))
                self._found[target] = [repeated.get(trial, trial) for trial in trials]
                return True
        return False

    def _again(self, target: Target, trials: Sequence[Trial]) -> list[Trial]:
        try:
            with (
                open_environment(self.subject, target, self.store) as environment,
                ProbeClient(environment) as probe,
            ):
                runner = Runner(self.subject, environment, probe)
                probe.column(trials[0].column.device)  # So that it knows the paths to take out of messages.
                return [trial.with_runs([runner.observe(trial.variant, trial.column)]) for trial in trials]
        except UnavailableError as error:
            return [replace(trial, runs=(), reason=f"it could not be run again: {error}") for trial in trials]
