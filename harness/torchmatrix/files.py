"""Reading text as people save it, and replacing a file in one step."""

import io
import json
import os
import shutil
import stat
import uuid
from contextlib import suppress
from pathlib import Path


def encoding_of(data: bytes) -> str:
    """Name the codec of text in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    return json.detect_encoding(data)


def decode(data: bytes, errors: str = "strict") -> str:
    """Return text with plain newlines and no byte order mark. Raises UnicodeDecodeError."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), errors).read()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave `path` with all of its old content or all of the new, even if the disk fills."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # /dev/stdout or a pipe: it must not be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def remove_tree(path: str | Path) -> None:
    """Remove a directory as far as possible, even where it or its contents are read-only."""
    shutil.rmtree(path, ignore_errors=True)
    if not os.path.exists(path):
        return
    with suppress(OSError):
        os.chmod(path, stat.S_IRWXU)
        for parent, directories, files in os.walk(path):
            for child in (os.path.join(parent, name) for name in directories + files):
                if not os.path.islink(child):
                    os.chmod(child, stat.S_IRWXU)
    shutil.rmtree(path, ignore_errors=True)


def display_path(path: Path) -> str:
    """Write a path, relative to the current folder where the file lies below it."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
