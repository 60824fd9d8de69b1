"""Black-and-white formats that are little more than a list of clues: .mk, .nin, .cwd and .g.

The first three look alike, yet differ in which side comes first, so only an ending tells them.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile

import satpuzzle as sp
from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import MAX_SIDE
from encoders.shading.nonogram.non import SEPARATORS, WORD, Line, read_runs, read_size

MAX_LINES = 10 * MAX_SIDE
OLSAK = re.compile(r"^: *(rows|columns)\b", re.IGNORECASE | re.MULTILINE)


def _numbered(lines: Iterable[str]) -> list[Line]:
    numbered = []
    for number, line in enumerate(lines, 1):
        if number > MAX_LINES:
            raise sp.BoardError(f"too large: the limit is {MAX_LINES:,} lines")
        numbered.append((number, line.strip().strip(SEPARATORS)))
    return numbered


def _board(name: str, rows: list[Line], columns: list[Line], heading: list[Line]) -> Nonogram:
    sides = read_runs(rows), read_runs(columns)
    for (number, _), clue in zip(rows + columns, sides[0] + sides[1], strict=True):
        if any(colour for _, colour in clue):
            raise sp.BoardError(f"line {number}: {name} files with colours are not supported")
    title, *rest = [text.lstrip("# ") for _, text in heading if WORD.search(text)] or [""]
    board = Nonogram(*([[length for length, _ in clue] for clue in side] for side in sides))
    return board.with_notes(title=title, comment="\n".join(rest))


def _read_sized(
    name: str, order: tuple[str, str], divider: str | None, lines: Iterable[str]
) -> Iterator[Nonogram]:
    """Two sizes in this `order`, the rows' clues, any `divider` line, and the columns' clues."""
    numbered = _numbered(lines)
    body = list(dropwhile(lambda line: not line[1][:1].isdigit(), numbered))
    heading, first = numbered[: len(numbered) - len(body)], body[0][0] if body else 1
    sizes = list[Line]()
    while body and len(sizes) < 2:
        number, text = body.pop(0)
        sizes += [(number, word) for word in re.findall(f"[^{SEPARATORS}]+", text)]
    if len(sizes) != 2:
        raise sp.BoardError(f"line {first}: a {name} file starts with its {' and '.join(order)}")
    size = {side: read_size(line, side) for side, line in zip(order, sizes, strict=True)}
    height, start = size["height"], size["height"] + (divider is not None)
    end = start + size["width"]
    written = [line for line in body if line[1]]
    if divider == "" and len(written) == end - 1:
        gaps = [at for at in range(1, len(written)) if written[at][0] > written[at - 1][0] + 1]
        if len(gaps) != 1 or gaps == [height]:
            body = [*written[:height], (0, ""), *written[height:]]
    elif divider != "" and len(written) == end:
        body = written  # else its empty lines are blank clues
    is_divided = divider is None or [text for _, text in body[height:start]] == [divider]
    if not is_divided or len(body) < end or any(text for _, text in body[end:]):
        between = {None: "", "": ", then an empty line"}.get(divider, f", then a line {divider}")
        expected = f"{height} rows{between}, then {size['width']} columns"
        raise sp.BoardError(f"line {first}: by this size, a {name} file has clues for {expected}")
    yield _board(name, body[:height], body[start:end], heading)


def _read_olsak(lines: Iterable[str]) -> Iterator[Nonogram]:
    """Free text, then a line that starts with a colon above the rows, the columns and the end."""
    parts: list[list[Line]] = [[]]
    labels = []
    for number, text in _numbered(lines):
        if re.fullmatch("#[tT]", text):
            raise sp.BoardError(f"line {number}: Olsak .g triddlers are not supported")
        if text.startswith(":"):
            labels.append(text[1:].strip().lower())
            parts.append([])
        else:
            parts[-1].append((number, text))
    while len(parts) == 3 and parts[2] and not parts[2][-1][1]:
        parts[2].pop()
    if len(parts) < 3 or any(text[:1].isdigit() for part in parts[3:] for _, text in part):
        raise sp.BoardError("an Olsak .g file has a line ': rows', and then a line ': columns'")
    heading, rows, columns = parts[:3]
    for number in (number for number, text in rows + columns if not text):
        cause = "Olsak .g files with empty lines among the clues are not supported"
        raise sp.BoardError(f"line {number}: {cause}: write 0 for a blank clue")
    if labels[0].startswith("col"):
        rows, columns = columns, rows
    # Colours are declared after a line #d.
    declared = next((at for at, (_, text) in enumerate(heading) if text.lower() == "#d"), None)
    yield _board("Olsak .g", rows, columns, heading[:declared])


def _sized(name: str, order: tuple[str, str], divider: str | None) -> sp.Format:
    read = partial(_read_sized, f".{name}", order, divider)
    return sp.Format(name, lambda head: False, read, suffixes=(f".{name}",))


formats = (
    _sized("mk", ("height", "width"), "#"),
    _sized("nin", ("width", "height"), None),
    _sized("cwd", ("height", "width"), ""),
    sp.Format("olsak", OLSAK.search, _read_olsak, suffixes=(".g",)),
)
