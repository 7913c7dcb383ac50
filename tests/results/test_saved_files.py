import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchmatrix.results.saved_files import SavedFiles, SavedFilesError

NAMES = st.sampled_from(["a", "b c", "é", "-rf", ".hidden", "-> x"])
TREES = st.recursive(st.binary(max_size=3), lambda inner: st.dictionaries(NAMES, inner, max_size=3))


def write(path, tree):
    if isinstance(tree, bytes):
        path.write_bytes(tree)
        return
    path.mkdir()
    for name, inner in tree.items():
        write(path / name, inner)


def read(path):
    return path.read_bytes() if path.is_file() else {each.name: read(each) for each in path.iterdir()}


@given(TREES)
def test_any_folder_comes_back_as_it_was_also_on_another_machine(tmp_path_factory, tree):
    root, tree = tmp_path_factory.mktemp("files"), {"top": tree, "state": b"1"}
    write(root / "work", tree)
    here, there = SavedFiles(root / "here"), SavedFiles(root / "there")
    files = here.keep(root / "work", 1000)
    there.unpack(here.pack(files))
    there.copy_to(files, root / "copy")
    assert read(root / "copy") == tree
    contents = list(read(here.path).values())
    assert len(set(contents)) == len(contents)


@pytest.mark.parametrize("name", ["../out", "up/out"])
def test_edited_results_write_nothing_outside_the_working_folder(tmp_path, name):
    write(tmp_path / "work", {"state": b"1"})
    saved = SavedFiles(tmp_path / "saved")
    [entry] = saved.keep(tmp_path / "work", 1000).values()
    with pytest.raises((SavedFilesError, OSError)):
        saved.copy_to({"up": "-> ..", name: entry}, tmp_path / "copy")
    assert not os.path.exists(tmp_path / "out")


def test_tidying_leaves_a_users_own_files(tmp_path):
    write(tmp_path / "work", {"old": b"1", "new": b"2"})
    write(tmp_path / "saved", {"notes.txt": b"mine"})
    saved = SavedFiles(tmp_path / "saved")
    saved.keep_only([{"new": saved.keep(tmp_path / "work", 1000)["new"]}])
    assert sorted(read(saved.path).values()) == [b"2", b"mine"]
