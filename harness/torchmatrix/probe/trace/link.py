"""The stream of records from the first side to the second, on loopback. When full, it holds the first up."""

from __future__ import annotations

import contextlib
import json
import marshal
import os
import socket
import struct
import time
from typing import Any

from . import Job

_LENGTH = struct.Struct("<I")
_BUFFER = 1 << 16
_MARSHAL_VERSION = 4  # Every Python reads it.
_MOST_SPARE_BYTES = 256 << 20
_SENT_AT_ONCE = 5000
_PAUSE = 0.02


class Sender:
    def __init__(self, job: Job) -> None:
        self._socket: socket.socket | None = None
        self._buffer = bytearray()
        token = os.urandom(16).hex()
        with socket.socket() as listener:
            listener.bind(("127.0.0.1", 0))
            listener.listen()
            listener.settimeout(_PAUSE)
            with open(job.path("address.new"), "w") as file:
                json.dump([listener.getsockname()[1], token], file)
            os.replace(job.path("address.new"), job.path("address"))
            while self._socket is None and not os.path.exists(job.path("second.ended")):
                with contextlib.suppress(OSError):
                    self._accept(listener, token)

    def _accept(self, listener: socket.socket, token: str) -> None:
        connection = listener.accept()[0]
        connection.settimeout(30)
        if connection.recv(len(token)) == token.encode():
            connection.settimeout(None)
            self._socket = connection

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    def send(self, record: dict[str, Any], data: list[memoryview]) -> None:
        record["sizes"] = [len(each) for each in data]
        header = marshal.dumps(record, _MARSHAL_VERSION)
        self._buffer += _LENGTH.pack(len(header)) + header
        for each in data:
            if len(each) > _BUFFER:
                self.flush()
                self._write(each)
            else:
                self._buffer += each
        # A crash loses what is held back, which must not be all of a short script.
        if len(self._buffer) > _BUFFER or record["number"] < _SENT_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        self._write(self._buffer)
        self._buffer = bytearray()

    def _write(self, data: bytearray | memoryview) -> None:
        try:
            if self._socket:
                self._socket.sendall(data)
        except OSError:  # The second side has ended, and this one goes on alone.
            self.close()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


class Receiver:
    def __init__(self, job: Job) -> None:
        self._stream: Any = None
        self._spare: dict[int, list[bytearray]] = {}
        self._spare_bytes = 0
        while not (os.path.exists(job.path("address")) or os.path.exists(job.path("first.ended"))):
            time.sleep(_PAUSE)
        with contextlib.suppress(OSError), open(job.path("address")) as file, socket.socket() as connection:
            port, token = json.load(file)
            connection.settimeout(None)
            connection.connect(("127.0.0.1", port))
            connection.sendall(token.encode())
            self._stream = connection.makefile("rb", _BUFFER)

    def receive(self) -> dict[str, Any] | None:
        """Return the next record, with its bytes under `data`; None after the last whole one."""
        if self._stream is None:
            return None
        try:
            record: dict[str, Any] = marshal.loads(self._read(_LENGTH.unpack(self._read(_LENGTH.size))[0]))
            record["data"] = [self._read(size) for size in record["sizes"]]
        except OSError:
            self.close()
            return None
        return record

    def recycle(self, record: dict[str, Any]) -> None:
        """Read later records into this one's memory. New memory costs more than the reading does."""
        for data in record["data"]:
            if len(data) > _BUFFER:
                if self._spare_bytes > _MOST_SPARE_BYTES:
                    self._spare, self._spare_bytes = {}, 0
                self._spare.setdefault(len(data), []).append(data)
                self._spare_bytes += len(data)

    def _read(self, size: int) -> bytearray:
        spare = self._spare.get(size)
        self._spare_bytes -= size if spare else 0
        data = spare.pop() if spare else bytearray(size)
        if self._stream.readinto(data) != size:
            raise ConnectionError
        return data

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None
