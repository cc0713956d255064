"""A checksum in a backup's header. SQLite checks a file's structure, and not the values in it.

It lies in the two fields that SQLite leaves to applications. One names the file's change counter,
so that the seal lapses once any program has written to the file, as to a database in use.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

_HEADER_SIZE = 100
_CHANGE_COUNTER, _USER_VERSION, _APPLICATION_ID = slice(24, 28), slice(60, 64), slice(68, 72)
_OURS = int.from_bytes(b"bone")


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        header = bytearray(file.read(_HEADER_SIZE))
        if len(header) == _HEADER_SIZE:
            header[_APPLICATION_ID], header[_USER_VERSION] = _mark(header), _checksum(file)
            file.seek(0)
            file.write(header)


def has_broken_seal(path: Path) -> bool:
    with path.open("rb") as file:
        header = bytearray(file.read(_HEADER_SIZE))
        return header[_APPLICATION_ID] == _mark(header) and header[_USER_VERSION] != _checksum(file)


def _mark(header: bytearray) -> bytes:
    return (int.from_bytes(header[_CHANGE_COUNTER]) ^ _OURS).to_bytes(4)


def _checksum(file: BinaryIO) -> bytes:
    checksum = 0
    while chunk := file.read(1 << 20):
        checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(4)
