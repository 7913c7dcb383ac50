"""`python -m torchmatrix` in a fork of a process that has done the imports, which take over a second."""

import atexit
import gc
import json
import os
import runpy
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module

# What `run` imports. A fork can't show a fault in the order of imports, so some tests ask for `fresh`.
_MODULES = ("cli", "cases.discovery", "running.run", "report.page.document", "report.terminal")

_FIRST_VARIABLES = dict(os.environ)


def _read_at_start(variables):
    prefixes = ("PYTHON", "LANG", "LC_", "LD_", "TZ")
    return {name: value for name, value in variables.items() if name.startswith(prefixes)}


def suits(variables):
    """Whether a fork does with these environment variables what a new interpreter would."""
    return sys.platform == "linux" and _read_at_start(variables) == _read_at_start(_FIRST_VARIABLES)


def run(arguments, folder, variables, input):
    """Return the exit code, and the standard output and error. One command at a time."""
    (its_stdin, stdin), (stdout, its_stdout), (stderr, its_stderr) = os.pipe(), os.pipe(), os.pipe()
    server, theirs = _server(), [its_stdin, its_stdout, its_stderr]
    socket.send_fds(server, [json.dumps([arguments, str(folder), variables]).encode()], theirs)
    for descriptor in theirs:
        os.close(descriptor)
    with ThreadPoolExecutor() as pool:
        outputs = pool.map(_read, [stdout, stderr])
        pool.submit(_write, stdin, input or "")
        return int(server.recv(16)), *outputs


def _read(descriptor):
    with open(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


def _write(descriptor, text):
    with open(descriptor, "w", encoding="utf-8") as pipe:
        pipe.write(text)


@cache
def _server():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command = [sys.executable, "-P", __file__, str(theirs.fileno())]
        # Python sets up its streams by what they are at its start, and a command's are pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(command, env=_FIRST_VARIABLES, pass_fds=[theirs.fileno()], **pipes)
    atexit.register(process.communicate)
    atexit.register(ours.close)
    assert ours.recv(16), process.stderr.read().decode()
    return ours


def _serve(tests):
    """Return only in a fork, with its request and its three streams."""
    for name in _MODULES:
        import_module(f"torchmatrix.{name}")
    gc.freeze()
    tests.send(b"ready")
    while True:
        request, streams, _, _ = socket.recv_fds(tests, 2**20, 3)
        if not request:
            sys.exit()
        if not (fork := os.fork()):
            return json.loads(request), streams
        for descriptor in streams:
            os.close(descriptor)
        tests.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))


def _main():
    with socket.socket(fileno=int(sys.argv[1])) as tests:
        (arguments, folder, variables), streams = _serve(tests)
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    tempfile.tempdir = None
    sys.path.insert(0, os.getcwd())
    sys.argv[1:] = arguments
    runpy.run_module("torchmatrix", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _main()
