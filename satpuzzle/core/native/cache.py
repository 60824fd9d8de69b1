"""Numba's cache, quicker to read, and with checksums: it would run whatever a damaged file held."""

import contextlib
import logging
import pickle
import zlib
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

log = logging.getLogger("satpuzzle")


class Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file: Any = _CheckedFiles(self._cache_file)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that it can compile, which takes longer than the rest.
        rtsys.initialize(context)
        return self._load_overload(signature, context)


class _CheckedFiles:
    """Stands in for one kernel's cache files. What is damaged is missing, and so compiled again."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> Any:
        with contextlib.suppress(Exception):  # unpickling damaged bytes can raise anything
            checksum, code = self._files.load(key)
            if checksum == _checksum(key, code):
                return pickle.loads(code)
        return None

    def save(self, key: object, compiled: object) -> None:
        code = dumps(compiled)
        entry = _checksum(key, code), code
        try:
            try:
                self._files.save(key, entry)
            except Exception:  # saving reads the index, which may be what is damaged
                self.flush()
                self._files.save(key, entry)
        except OSError as error:
            log.warning("compiled code could not be kept: %s", error)

    def flush(self) -> None:
        self._files.flush()


def _checksum(key: object, code: bytes) -> int:
    # With the key in it, an index that points to another signature's code is caught too.
    return zlib.crc32(code, zlib.crc32(repr(key).encode()))
