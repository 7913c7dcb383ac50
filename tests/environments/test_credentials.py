import hashlib
import io
import json
import logging
import subprocess
import tarfile

import pytest

from environments.loopback import output_of, torch_wheel, wheel
from torchmatrix.console import VERBOSE
from torchmatrix.environments import Store
from torchmatrix.environments.conda import Channel
from torchmatrix.environments.offers import host_platform
from torchmatrix.errors import UnavailableError
from torchmatrix.model.build import Build


@pytest.fixture
def private(index, monkeypatch):
    """The address of the index, now behind a password."""
    index.login = "me:s3cret/1"
    address = index.address.replace("://", "://me:s3cret%2F1@")
    monkeypatch.setenv("TORCHMATRIX_PYTORCH_INDEX", f"{address}/whl")
    monkeypatch.setenv("TORCHMATRIX_PYPI_INDEX", f"{address}/simple")
    return address


def files_with_the_password(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and not file.is_symlink()]
    assert files
    return [file for file in files if b"s3cret" in file.read_bytes()]


def test_a_password_is_used_and_is_never_shown_or_saved(index, private, home, monkeypatch, capfd, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv(VERBOSE, "1")
    commands, start = [], subprocess.Popen.__init__

    def recording(self, command, *args, **options):
        commands.append(command)
        start(self, command, *args, **options)

    monkeypatch.setattr(subprocess.Popen, "__init__", recording)
    index.add("whl/cu124", torch_wheel("2.6.0+cu124", requires=["triton"]))
    index.add("whl/cu124", wheel("triton", "3.2.0"))
    direct = "direct @ " + private + index.add("elsewhere", wheel("direct", "1.0"))
    with Store().acquire(Build("2.6", "cuda"), [direct]) as environment:
        assert output_of(environment, "import direct, triton; print(direct.__version__)") == "1.0"
    shown = [environment, Store().plan(Build("2.6", "cuda"), [direct])]
    for build, requirements in [(Build("2.6", "cpu"), []), (Build("2.6", "cuda"), [f"{private}/no-1.whl"])]:
        with pytest.raises(UnavailableError) as error, Store().acquire(build, requirements):
            pass
        shown.append(error.value)
    assert "s3cret" not in f"{list(map(str, shown))} {commands} {capfd.readouterr()} {caplog.text}"
    assert files_with_the_password(home) == []


def test_the_log_has_every_step_and_no_token(index, private, monkeypatch, capfd, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv(VERBOSE, "1")
    path = index.add("whl/cpu", torch_wheel("2.6.0+cpu"))
    index.files[f"{path}?token=s3cret"] = index.files[path]
    index.files["/whl/cpu/torch/"] = index.files["/whl/cpu/torch/"].replace(b"#", b"?token=s3cret#")
    store = Store()
    with store.acquire(Build("2.6")):
        [entry] = store.entries()
    store.remove(entry)
    log = capfd.readouterr().err
    steps = [f"GET {index.address}/whl/cpu/torch/", ".whl?****", "uv pip install", "python' -c"]
    steps += [f"{event} {entry.folder}" for event in ("leased", "released", "removing")]
    assert [step for step in steps if step not in log] == []
    assert "s3cret" not in log + caplog.text


def test_a_wrong_password_is_reported(index, private):
    index.login = "me:another"
    with pytest.raises(UnavailableError, match="pytorch answered 401") as error:
        Store().plan(Build("2.6"))
    assert "s3cret" not in str(error.value)


def test_a_conda_mirror_gets_its_password_and_keeps_no_copy(
    index, private, tmp_path, monkeypatch, capfd, caplog
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv(VERBOSE, "1")
    subdir = host_platform().conda_subdir
    record = {"name": "python", "version": "3.7.0", "build": "0", "build_number": 0, "subdir": subdir}
    package = io.BytesIO()
    with tarfile.open(fileobj=package, mode="w:bz2") as archive:
        for name, data in {
            "info/index.json": json.dumps(record),
            "info/files": "mark\n",
            "mark": "x",
        }.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data.encode()))
    listed = {"python-3.7.0-0.tar.bz2": record | {"sha256": hashlib.sha256(package.getvalue()).hexdigest()}}
    index.files[f"/mirror/{subdir}/python-3.7.0-0.tar.bz2"] = package.getvalue()
    index.files[f"/mirror/{subdir}/repodata.json"] = json.dumps({"packages": listed}).encode()
    index.files["/mirror/noarch/repodata.json"] = b'{"packages": {}}'
    channel = Channel(f"{private}/mirror", tmp_path / "repodata", host_platform())
    channel.install(channel.solve_python("3.7"), tmp_path / "prefix", tmp_path / "cache", lambda _: None)
    assert (tmp_path / "prefix" / "mark").read_text() == "x"
    assert files_with_the_password(tmp_path) == []
    log = capfd.readouterr().err
    assert f"solving python 3.7.* in {index.address}/mirror" in log
    assert "installing 1 conda packages" in log
    assert "s3cret" not in log + caplog.text
