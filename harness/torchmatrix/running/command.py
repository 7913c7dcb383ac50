"""Running a user's own command in an environment."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from torchmatrix.console import log_command
from torchmatrix.environments import process_variables
from torchmatrix.errors import UsageError
from torchmatrix.model.build import Environment


def run_command(command: Sequence[str], environment: Environment) -> int:
    """Run it on the caller's terminal, and return its status as a shell would."""
    variables = process_variables(environment.variables)
    program = shutil.which(command[0], path=variables["PATH"])
    if program is None:
        raise UsageError(f"{command[0]}: no such program; check the name, or add its package with --with")
    if not os.path.dirname(command[0]) and _is_other_pythons_script(program, environment):
        raise UsageError(
            f"{program} belongs to another Python, so it would not run on this build; "
            f"add its package with --with, or run it as `python -m {command[0]}`"
        )
    log_command([program, *command[1:]])
    with subprocess.Popen([program, *command[1:]], env=variables) as process:
        # The terminal sends Ctrl-C to the command too, which decides what it means.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda number, _: process.send_signal(number))
        status = process.wait()
    return status if status >= 0 else 128 - status


def _is_other_pythons_script(program: str, environment: Environment) -> bool:
    """Notice a `pytest` or a `pip` from further down PATH, which would see another torch or none."""
    own = (Path(environment.python).parent, *map(Path, environment.overlays))
    with open(program, "rb") as file:
        first = file.readline(1000)
    names_a_python = re.match(rb"#!\s*/\S*/python[\d.]*\s", first) or Path(program).parent.name == "shims"
    return bool(names_a_python) and not any(map(Path(program).is_relative_to, own))
