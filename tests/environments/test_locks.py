"""Several processes on one store."""

import subprocess
import sys

import psutil

from environments.loopback import stall, torch_in, torch_wheel
from torchmatrix.environments import Store
from torchmatrix.model.build import Build

RUN = """
import sys
from torchmatrix.environments import Store
from torchmatrix.model.build import Build
with Store().acquire(Build("2.6")) as environment:
    print(environment.python, flush=True)
    sys.stdin.read()
"""


def start_run():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", RUN], text=True, **pipes)


def test_two_runs_that_need_the_same_new_environment_share_one_install(index):
    asked, go_on = stall(index, index.add("whl/cpu", torch_wheel("2.6.0+cpu")))
    with start_run() as first:
        assert asked.wait(120)
        with start_run() as second:
            assert "Waiting for another" in second.stderr.readline()
            go_on.set()
            assert first.stdout.readline() == second.stdout.readline() != ""
    assert (first.returncode, second.returncode, len(index.downloads("torch"))) == (0, 0, 1)


def test_a_run_killed_with_torch_already_unpacked_leaves_nothing_that_is_trusted(index, home, monkeypatch):
    wait = "import os, urllib.request\nif 'STALL' in os.environ: urllib.request.urlopen(os.environ['STALL'])"
    index.add("whl/cpu", torch_wheel("2.6.0+cpu", extra_code=wait))
    asked, go_on = stall(index, "/stall")
    monkeypatch.setenv("STALL", f"{index.address}/stall")
    with start_run() as run:
        assert asked.wait(120)
        for process in [psutil.Process(run.pid), *psutil.Process(run.pid).children()]:
            process.kill()
    go_on.set()
    monkeypatch.delenv("STALL")
    [unfinished] = home.glob("environments/*")
    assert list(unfinished.rglob("torch/__init__.py"))
    assert Store().entries() == []
    with Store().acquire(Build("2.6")) as environment:
        assert torch_in(environment) == "2.6.0+cpu"
    assert not unfinished.exists()


def test_another_process_keeps_its_environment_until_it_dies(index):
    index.add("whl/cpu", torch_wheel("2.6.0+cpu"))
    with start_run() as run:
        assert run.stdout.readline()
        [entry] = Store().entries()
        assert not Store().remove(entry)
        run.kill()
    assert Store().remove(entry)
    assert not entry.folder.exists()
