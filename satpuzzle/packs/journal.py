"""The record of a build in progress, from which it resumes."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from satpuzzle.core import PuzzleError, write_atomically
from satpuzzle.core.files import is_stream
from satpuzzle.design.seeds import seed_or_fresh


class Journal:
    """Finished levels by seed, appended to a file beside the pack as they are made.

    The file is named for the request, so that another request never takes or spoils it.
    """

    def __init__(
        self, pack: str | os.PathLike[str] | None, request: object, seed: int | None
    ) -> None:
        self.seed = seed_or_fresh(seed)
        self.made: dict[int, dict[str, Any]] = {}
        digest = hashlib.sha256(repr((request, seed)).encode()).hexdigest()[:8]
        self._path = None
        if pack is None or is_stream(pack):
            return
        if Path(pack).is_dir():
            raise PuzzleError(f"{os.fspath(pack)} is a folder: name the pack's file")
        self._path = Path(f"{os.fspath(pack)}.{digest}.partial")
        if not self._path.parent.is_dir():
            raise PuzzleError(f"there is no folder {self._path.parent}")
        if not self._path.exists():
            write_atomically(self._path, str(self.seed))
        first, *lines = self._path.read_bytes().splitlines()
        self.seed = int(first)
        for line in lines:
            with contextlib.suppress(ValueError):  # a kill may have cut a line short
                entry = json.loads(line)
                self.made[entry["seed"]] = entry

    def add(self, entry: dict[str, Any]) -> None:
        line = json.dumps(entry)
        self.made[entry["seed"]] = json.loads(line)
        if self._path:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")

    def discard(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)
