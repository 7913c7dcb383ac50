"""Makes .venv, with torchmatrix and its development tools, from nothing but Python and pip."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
_VENV = ROOT / ".venv"
_BIN = _VENV / ("Scripts" if os.name == "nt" else "bin")


def development_python() -> str:
    """Return the interpreter of .venv, which is brought up to date with pyproject.toml first."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("torchmatrix needs Python 3.11 or later; run this again with one")
    python, stamp = str(_BIN / "python"), _VENV / "installed-from"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing torchmatrix into {_VENV}", file=sys.stderr)
        if not any(_BIN.glob("pip*")):
            venv.create(_VENV, with_pip=True, symlinks=os.name != "nt")
        install = [python, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[dev]"]
        if subprocess.run(install, check=False).returncode:
            sys.exit("pip could not install torchmatrix; fix what it reports above, and run this again")
        stamp.write_text(wanted)
    return python


def run_nox(arguments: list[str]) -> NoReturn:
    command = [development_python(), "-m", "nox", "--noxfile", str(ROOT / "noxfile.py"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
