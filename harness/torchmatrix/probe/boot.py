"""The script that starts the probe: `boot.py once JOB_FILE`, or `boot.py serve COLD_FD WARM_FD`."""

import importlib
import os
import sys
import types


def load(module: str) -> types.ModuleType:
    """Import a module under a private name, so that nothing of the host's installation becomes importable."""
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]
    package = types.ModuleType("_torchmatrix_probe")
    package.__path__ = [here]
    sys.modules[package.__name__] = package
    return importlib.import_module(package.__name__ + "." + module)


def main() -> None:
    load({"once": "child", "serve": "server"}[sys.argv[1]]).main(*sys.argv[2:])


if __name__ == "__main__":
    main()
