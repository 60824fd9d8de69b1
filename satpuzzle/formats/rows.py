"""Rows of cells as people rule them and as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice, product, zip_longest
from typing import Any

from satpuzzle.boards.fields import BLANK, check_size
from satpuzzle.core import BoardError

Table = list[list[str]]

PADDING = " \t\xa0,;"
MOST_READINGS = 1000  # of a table with empty edges

_BAR = re.compile("[|\u2502\u2503\u2551]")
_RULE = re.compile(r"(?=.*?[-=\u2500\u2501\u2550]{2}|\+-\+)[-+=|*.' \xa0\u2500-\u257f]*")
# What a spreadsheet leaves as it is. It would take anything else for a formula, number or date.
_INERT = re.compile(r"[^\W\d_]+|0|[1-9][0-9]{0,8}|[.#?]")


def bare(text: str) -> str:
    """Text without the quotes and empty cells that a spreadsheet puts around it."""
    return text.strip(PADDING + '"')


def split(lines: Mapping[int, str]) -> Table:
    """The cells of some numbered lines; an empty cell of a spreadsheet is ""."""
    if delimiter := delimiter_of(lines.values()):
        check_size(len(lines), next(iter(lines.values())).count(delimiter))
        return [_fields(number, line, delimiter) for number, line in lines.items()]
    parts = [[part.split() for part in _BAR.split(line.strip()) if part] for line in lines.values()]
    if not _barred_singly(parts):
        words = [[word for part in row for word in part] for row in parts]
        # Rows have no spaces, or come in groups as in `53. .7.`, which make a square.
        is_grouped = all(len("".join(row)) == len(parts) >= 2 * len(row) for row in words)
        if is_grouped or all(len(part) <= 1 for row in parts for part in row):
            parts = [[list("".join(part)) for part in row] for row in parts]
        parts = [[part for part in row if part] for row in parts]
    groups = [[len(part) or 1 for part in row] for row in parts]
    for number, group in zip(lines, groups, strict=True):
        if group != groups[0] and sum(group) == sum(groups[0]):
            message = "the bars are not where the first row has them; give regions as a layer"
            raise BoardError(f"line {number}: {message}")
    return [[cell for part in row for cell in part or [BLANK]] for row in parts]


def is_rule(line: str) -> bool:
    """Whether a line is a horizontal rule, such as `---+---`."""
    return _RULE.fullmatch(line.strip()) is not None


def _barred_singly(parts: list[list[list[str]]]) -> bool:
    """Whether there is a bar between every two cells, so that a blank may be left empty."""
    words = [part for row in parts for part in row]
    if len(words) == len(parts) or any(len(part) > 1 for part in words):
        return False
    return any(len("".join(part)) <= 1 for part in words)


def delimiter_of(lines: Collection[str]) -> str | None:
    text = "\n".join(lines)
    if found := next((mark for mark in ",;" if mark in text), None):
        return found
    if "\t" in text:
        # Tabs that only indent rows, or are mixed with spaces, are white space.
        inner = [line.strip() for line in lines if line.strip()]
        only_around = all("\t" not in line and len(line) > 2 for line in inner)
        if not only_around and not re.search(r"\S +\S", text):
            return "\t"
    return "," if '"' in text else None


def _fields(number: int, line: str, delimiter: str) -> list[str]:
    try:
        [fields] = csv.reader([line.strip(" \r\n")], delimiter=delimiter, skipinitialspace=True)
    except (csv.Error, ValueError) as error:
        raise BoardError(f"line {number}: {error}") from None
    return [
        cell[1:] if len(cell) > 1 and cell[0] == "'" else cell for cell in map(str.strip, fields)
    ]


def spells_blanks(table: Table, blanks: Set[str]) -> bool:
    """Whether a table writes out all its blanks, so that its empty cells are only margins."""
    used = [column for column, cells in enumerate(zip_longest(*table)) if any(cells)]
    filled = ([column for column, cell in enumerate(row) if cell] for row in table)
    is_solid = all(columns == used[: len(columns)] for columns in filled)
    return is_solid and not all(map(blanks.isdisjoint, table))


def has_headings(table: Table) -> bool:
    """Whether the first row and column count along from an empty corner, as pandas writes them."""
    top, side = table[0], [cell for row in table for cell in row[:1]]
    return min(len(top), len(side)) > 2 and any(
        all(line == ["", *map(str, range(first, first + len(line) - 1))] for line in (top, side))
        for first in (0, 1)
    )


def spans(lines: Iterable[Iterable[str]]) -> list[slice]:
    """Every run of rows, or of columns, that leaves out only empty ones. The whole comes first."""
    is_filled = list(map(any, lines))
    filled = [place for place, is_so in enumerate(is_filled) if is_so] or [0]
    runs = product(range(filled[0] + 1), range(len(is_filled), filled[-1], -1))
    return [slice(*run) for run in islice(runs, MOST_READINGS + 1)]


def quoted(text: str) -> str:
    """Text as one cell of a spreadsheet, whichever delimiter that takes."""
    return '"' + text.replace('"', '""') + '"' if re.search('[,;\t"]', text) else text


def delimited(table: Table, delimiter: str) -> str:
    """Rows for a spreadsheet. An apostrophe keeps a cell as text, and `split` takes it off."""
    text = io.StringIO()
    # One column has no delimiter to show where its cells end.
    quoting: Any = csv.QUOTE_ALL if len(table[0]) == 1 else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerows(
        [cell if _INERT.fullmatch(cell) else f"'{cell}" for cell in row] for row in table
    )
    return text.getvalue().removesuffix("\n")
