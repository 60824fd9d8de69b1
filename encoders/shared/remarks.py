"""Notes at the end of a board's line: `# words`, or `# title="Sunday" author="Ann"`."""

import json
import re
from collections.abc import Mapping

_PAIR = re.compile(r'([\w-]+)=("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")')
_MARK = re.compile(r"#|(?<!:)//")


def split(line: str) -> tuple[str, dict[str, str], str]:
    """What stands before the mark, then the notes and the other words after it."""
    board, *rest = _MARK.split(line, maxsplit=1)
    remark = "".join(rest)
    notes = {key.lower(): json.loads(text) for key, text in _PAIR.findall(remark)}
    return board, notes, _PAIR.sub("", remark).strip()


def written(notes: Mapping[str, str]) -> str:
    """What to put after a board for `split` to give these notes."""
    words = [" #"] if notes else []
    for key, text in notes.items():
        name = re.sub(r"\W", "-", key)
        words.append(f"{name}={json.dumps(text, ensure_ascii=not text.isprintable())}")
    return " ".join(words)
