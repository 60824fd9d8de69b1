"""Reading a grid of words from a reply, whether it is plain, a list, Markdown or LaTeX."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile, groupby

from satpuzzle.datasets.replies import Reply, Unreadable

Rows = list[list[str]]

RULING = re.compile(r"[-+|=:,\s\u2500-\u257f]*+")
WORD = re.compile(r"[^\s,;|&()\u2500-\u257f]+")
ROW_LABEL = re.compile(
    r"(?:[-*] )?\W{0,2}(?:(?:row|r) ?\d{1,3}\b\W{0,2}?[:=|]?|\d{1,3}[:)])\**(?= )", re.I
)
COLUMN_LABEL = re.compile(r"(?:c|col)\d+", re.IGNORECASE)
TICKS = "\u2713\u2714\u2705"  # a line that has one checks an answer, and is not part of it


def last_table(reply: Reply, shape: tuple[int, int], is_word: Callable[[str], bool]) -> Rows | None:
    """The last grid that was attempted. Raises `Unreadable` if that is of the wrong shape."""
    lines = (None if line is None else _row(line, shape, is_word) for line in reply.cleaned())
    runs = ([*run] for is_prose, run in groupby(lines, lambda row: row is None) if not is_prose)
    grids = chain.from_iterable(_grids([row or [] for row in run], shape) for run in runs)
    least = (shape[0] * shape[1] + 1) // 2  # fewer words are a remark about some cells
    attempts = [rows for rows in grids if sum(map(len, rows)) >= least]
    if not attempts:
        return None
    if reply.is_tagged and any(rows != attempts[0] for rows in attempts):
        raise Unreadable("there is more than one grid between the answer tags")
    return _fitted(attempts[-1], shape)


def _row(line: str, shape: tuple[int, int], is_word: Callable[[str], bool]) -> list[str] | None:
    """A line's cells; none for a blank line or a ruling; None for prose."""
    if RULING.fullmatch(line):
        return []
    if any(tick in line for tick in TICKS):
        return None
    if label := ROW_LABEL.match(line):
        line = line[label.end() :]
    if not is_word("*"):
        line = line.replace("*", " ")
    if not is_word("/"):
        line = line.replace("/", " ")
    words = WORD.findall(line.removeprefix("- ").replace("\\\\ ", "\\ ").replace(" \\\\", " \\"))
    if len(words) > 1 and all(map(COLUMN_LABEL.fullmatch, words[1:])):
        return []
    if words and not is_word(words[-1]) and is_word(words[-1].removesuffix(".")):
        words[-1] = words[-1].removesuffix(".")
    letters, sizes = "".join(words), (shape[1], shape[0] * shape[1])
    is_short = len(words) < shape[1] or (len(letters) == sizes[1] > len(words) != shape[1])
    if is_short and (len(letters) in sizes or len(words) == 1) and _mostly([*letters], is_word):
        words = [*letters]
    return words if 2 * len(words) >= shape[1] and _mostly(words, is_word) else None


def _mostly(words: list[str], is_word: Callable[[str], bool]) -> bool:
    """A row with a slip in it is still a row."""
    return 5 * sum(map(is_word, words)) >= 3 * len(words)


def _grids(run: Rows, shape: tuple[int, int]) -> Iterator[Rows]:
    """A blank line or a ruling parts two grids only if the first is whole."""
    rows: Rows = []
    run = [*dropwhile(lambda row: not row, run)]
    if run[:2] == [_numbers(shape[1]), []] and sum(map(bool, run)) == shape[0] + 1:
        del run[0]  # the head of a Markdown table
    for is_filled, part in groupby(run, bool):
        rows += part if is_filled else []
        if not is_filled and len(rows) - _is_headed(rows, shape) >= shape[0]:
            yield rows
            rows = []
    yield rows


def _is_headed(rows: Rows, shape: tuple[int, int]) -> bool:
    """Whether the first row numbers the columns, over rows that are numbered too."""
    is_numbered = len(rows) > 1 and len(rows[1]) == shape[1] + 1
    return is_numbered and rows[0][-shape[1] :] == _numbers(shape[1])


def _numbers(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def _unlabelled(rows: Rows, shape: tuple[int, int]) -> Rows:
    """Without the numbers of the columns above it, or those of the rows beside it."""
    rows = rows[1:] if len(rows) > shape[0] and _is_headed(rows, shape) else rows
    is_wide = all(len(row) == shape[1] + 1 for row in rows)
    if is_wide and [row[0].rstrip(".") for row in rows] == _numbers(len(rows)):
        return [row[1:] for row in rows]
    return rows


def _fitted(rows: Rows, shape: tuple[int, int]) -> Rows:
    height, width = shape
    if len(rows) == 1 and len(rows[0]) == height * width:
        return [rows[0][at : at + width] for at in range(0, height * width, width)]
    rows = _unlabelled(rows, shape)
    if len(rows) != height:
        raise Unreadable(f"the answer has {len(rows)} rows, but the board has {height}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise Unreadable(f"row {number} of the answer has {len(row)} cells, not {width}")
    return rows
