"""Small wheels and an index on loopback, for faults and choices that real sources cannot show."""

import base64
import hashlib
import io
import random
import socket
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

from packaging.tags import platform_tags

from torchmatrix.environments.variables import process_variables

HOST_TAG = "cp{0}{1}-cp{0}{1}-{2}".format(*sys.version_info[:2], next(iter(platform_tags())))

_TORCH = """
import types
__version__ = {version!r}
version = types.SimpleNamespace(cuda={cuda!r})
def from_numpy(array):
    return types.SimpleNamespace(numpy=lambda: array)
"""
_NUMPY = """
import types
__version__ = {version!r}
def ones(size):
    return types.SimpleNamespace(tolist=lambda: [1] * size)
"""


def wheel(name, version, files=None, requires=(), tag="py3-none-any"):
    """A file name and its bytes."""
    info = f"{name}-{version}.dist-info"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
    files = dict(files or {f"{name}.py": f"__version__ = {version!r}"})
    files[f"{info}/METADATA"] = "\n".join(metadata + [f"Requires-Dist: {text}" for text in requires]) + "\n"
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return f"{name}-{version}-{tag}.whl", data.getvalue()


def torch_wheel(version, *, says=None, padding=0, requires=(), extra_code=""):
    """`says` is the version, with its build, that the package claims once imported."""
    says = says or version
    local = says.partition("+")[2]
    cuda = f"{local[2:-1]}.{local[-1]}" if local.startswith("cu") else None
    files = {
        "torch/__init__.py": _TORCH.format(version=says, cuda=cuda) + extra_code,
        "torch/lib.bin": random.Random(version).randbytes(padding),
    }
    return wheel("torch", version, files, requires, HOST_TAG)


def numpy_wheel(version):
    return wheel("numpy", version, {"numpy.py": _NUMPY.format(version=version)})


def closed_address():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}"


def output_of(environment, code):
    command = [environment.python, "-c", code]
    done = subprocess.run(
        command, env=process_variables(environment.variables), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def torch_in(environment):
    return output_of(environment, "import torch; print(torch.__version__)")


def stall(index, path):
    """Hold back the answer for `path`. The first event says that it was asked for, the second lets it go."""
    asked, go_on = threading.Event(), threading.Event()

    def answer_late(handler, body):
        asked.set()
        go_on.wait(120)
        handler.answer(200, body)

    index.faults[path] = answer_late
    return asked, go_on


class Index:
    """Serves `files` by path. Like the official index, it answers 403 for what it lacks below /whl."""

    def __init__(self):
        self.files = {}
        self.requests = []
        self.login = None
        self.faults = {}
        """By path: a function of the handler and the body, which answers instead."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.index = self
        self._server.handle_error = lambda *_: None
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, folder, built):
        """List a wheel below `folder`, such as `whl/cpu` or `simple`. Returns its path."""
        name, data = built
        page = f"/{folder}/{name.partition('-')[0].replace('_', '-')}/"
        path = f"/files/{folder}/{name}"
        digest = hashlib.sha256(data).hexdigest()
        link = f'<a href="{quote(path)}#sha256={digest}" data-size="{len(data)}">{name}</a>\n'
        self.files[page] = self.files.get(page, b"") + link.encode()
        self.files[path] = data
        return path

    def downloads(self, word):
        return [path for method, path in self.requests if method == "GET" and f"/{word}-" in path]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, path = self.server.index, unquote(self.path)
        index.requests.append((self.command, path))
        expected = index.login and "Basic " + base64.b64encode(index.login.encode()).decode()
        if expected and self.headers.get("Authorization") != expected:
            self.answer(401)
        elif path in index.faults and self.command == "GET":
            index.faults[path](self, index.files.get(path))
        elif path in index.files:
            self.answer(200, index.files[path])
        else:
            self.answer(403 if path.startswith("/whl") else 404)

    do_HEAD = do_GET

    def answer(self, status, body=b"", length=None):
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if self.path.endswith("/") else "binary/octet-stream")
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass
