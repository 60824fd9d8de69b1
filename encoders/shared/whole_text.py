"""The text of a format that cannot be read a line at a time."""

from collections.abc import Iterable

import satpuzzle as sp

MAX_CHARACTERS = 20_000_000


def joined(lines: Iterable[str], language: str) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line.rstrip("\r\n"))
        if (size := size + len(line) + 1) > MAX_CHARACTERS:
            limit = f"{MAX_CHARACTERS:,} characters of {language}"
            raise sp.BoardError(f"too large: the limit is {limit}")
    return "\n".join(kept)
