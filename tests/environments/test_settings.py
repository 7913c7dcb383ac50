import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypi_simple import PYPI_SIMPLE_ENDPOINT

from torchmatrix.console import redact
from torchmatrix.environments.disk import disk_usage, read_size
from torchmatrix.environments.settings import StoreSettings
from torchmatrix.errors import UsageError


def test_the_defaults():
    read = StoreSettings.read({})
    assert (read.sources, read.budget) == (("pytorch", "conda-forge", "pypi"), 25 * 10**9)
    assert f"{read.pypi_index}/" == PYPI_SIMPLE_ENDPOINT


def test_pips_mirror_is_used_unless_one_is_set_here():
    variables = {"PIP_INDEX_URL": "https://pip.example/simple/"}
    assert StoreSettings.read(variables).pypi_index == "https://pip.example/simple"
    variables["TORCHMATRIX_PYPI_INDEX"] = "https://own.example"
    assert StoreSettings.read(variables).pypi_index == "https://own.example"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BUDGET", "25"),
        ("BUDGET", "-1GB"),
        ("BUDGET", "1,5GB"),
        ("BUDGET", "1.2.3GB"),
        ("BUDGET", "25 gallons"),
        ("SOURCES", "conda"),
        ("SOURCES", "https://me:s3cret@mirror.example"),
        ("SOURCES", "wheels"),
        ("WHEELS", "no such folder"),
        ("PYTORCH_INDEX", "me:s3cret@mirror.example/whl"),
        ("PYPI_INDEX", "https://me:s3cret/x@mirror.example"),
        ("CONDA_CHANNEL", "https://me:1#s3cret@mirror.example"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(name, value):
    with pytest.raises(UsageError, match=f"TORCHMATRIX_{name}") as refusal:
        StoreSettings.read({f"TORCHMATRIX_{name}": value})
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("25GB", 25 * 10**9),
        ("1.5 g", 15 * 10**8),
        ("2MiB", 2 * 2**20),
        ("2Gi", 2 * 2**30),
        ("4096", 4096),
        ("", None),
    ],
)
def test_sizes_are_read_as_people_write_them(text, size):
    assert read_size("SIZE", {"SIZE": text}) == size


def test_a_file_with_two_links_counts_once(tmp_path):
    (tmp_path / "first").write_bytes(b"x" * 100_000)
    alone = disk_usage([tmp_path])
    (tmp_path / "second").hardlink_to(tmp_path / "first")
    assert disk_usage([tmp_path]) == alone >= 100_000


@given(
    st.text("aZ09%:@!$&*+=._~-", max_size=8),
    st.sampled_from(["me:{}@host/x", "{}@host", "host/t/{}/channel", "host/torch.whl?token={}"]),
)
def test_no_secret_in_an_address_survives(noise, address):
    line = redact(f"failed: `https://{address.format(f'{noise}s3cret{noise}')}` twice")
    assert "s3cret" not in line
    assert "host" in line
    assert line.endswith(" twice")
