"""The lines between two `kind:` lines or separators, and the boards that they hold.

Lines that make a board as they stand are read as they stand. Otherwise titles part boards, and gaps
do where the rows around them make no single board.
"""

import re
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, NamedTuple

from satpuzzle.boards import AnyBoard, Regions
from satpuzzle.boards.fields import TooLarge
from satpuzzle.boards.layouts import Layout
from satpuzzle.core import BoardError
from satpuzzle.formats import rows
from satpuzzle.formats.draft import Draft
from satpuzzle.formats.lines import GAP, Lines, Said, tidied

Found = AnyBoard | BoardError

PART_THEM = "part boards with a line ---"
_WORD = re.compile(r"[^\W\d_]{3}|//")


class Sheet(NamedTuple):
    cls: type[AnyBoard]
    defaults: Mapping[str, Any]
    has_margins_only: bool = False  # whether no empty cell is a blank

    def boards(self, lines: Lines, is_headed: bool) -> Generator[Found, None, tuple[Lines, bool]]:
        """Yields the boards, and returns the lines left for one to come and whether there were any.

        With `is_headed`, a `kind:` line follows, so notes at the end are its heading.
        """
        try:
            draft = Draft(lines, self.cls, self.defaults)
            # Tabs may stand around empty cells, which splitting at white space would lose.
            texts = " ".join(chain.from_iterable(map(dict.values, draft.layers.values())))
            is_wordy = may_be_words(self.cls.fields[draft.grid], texts)
            if draft.is_unbroken and "\t" not in texts and not is_wordy:
                yield draft.as_written()
                return [], True
        except TooLarge as error:
            yield error
            return [], True
        except BoardError:
            pass
        lines = tidied(lines, self.cls)
        written = {number: line for number, line in lines if isinstance(line, str)}
        if not any(map(rows.bare, written.values())) and not _has(lines, "layer"):
            return _without_empty_rows(lines), False
        sheet = self._replace(has_margins_only=self._spells_blanks(written))
        if sheet.has_margins_only:
            lines = _without_empty_rows(lines)
        end = len(lines)
        if is_headed:
            last = max(i for i, (_, line) in enumerate(lines) if _is_part(line))
            end = _heading_after(lines, last)
        yield from sheet._parted(lines[:end])
        return lines[end:], True

    def _spells_blanks(self, written: dict[int, str]) -> bool:
        grid = next(iter(self.cls.fields.values()))
        assert isinstance(grid, Layout)
        with suppress(BoardError):  # it is raised again for the board at fault
            is_table = rows.delimiter_of(written.values())
            return not is_table or rows.spells_blanks(rows.split(written), grid.blanks)
        return False

    def _parted(self, lines: Lines) -> Iterator[Found]:
        has_had_keys = False
        for section in _sections(lines):
            for part, found in self._in_section(section):
                has_keys = _has(part, "key")
                if has_had_keys and not has_keys:
                    cut = "a title or an empty line cuts this row off from the keys above"
                    found = BoardError(f"line {_first_row(part)}: {cut}; {PART_THEM}")
                has_had_keys |= has_keys
                yield found

    def _in_section(self, blocks: list[Lines]) -> Iterator[tuple[Lines, Found]]:
        lines = list(chain(*blocks))
        whole = self._found(lines)
        apart = list(map(self._found, blocks)) if len(blocks) > 1 else []
        shapes = [each.shape for each in apart if not isinstance(each, BoardError)]
        if not apart or (len(shapes) < len(apart) and not isinstance(whole, BoardError)):
            yield lines, whole
        elif isinstance(whole, BoardError) or all(rows == columns > 1 for rows, columns in shapes):
            yield from self._joined(blocks, apart)
        else:
            doubt = "the empty line above this row may part two boards"
            advice = f"take it out, or {PART_THEM}"
            yield lines, BoardError(f"line {_first_row(blocks[1])}: {doubt}: {advice}")

    def _joined(self, blocks: list[Lines], apart: list[Found]) -> Iterator[tuple[Lines, Found]]:
        """Blocks that are no boards may be bands of a square one, as of a Sudoku."""
        bands = Lines()
        for block, found, after in zip(blocks, apart, [*apart[1:], None], strict=True):
            if isinstance(found, BoardError):
                bands += block
                if isinstance(after, BoardError) and _is_wide(bands):
                    continue
                block, found, bands = bands, self._found(bands), []
            yield block, found

    def _found(self, lines: Lines) -> Found:
        try:
            return Draft(lines, self.cls, self.defaults).board(self.has_margins_only)
        except BoardError as error:
            return error


def may_be_words(grid: object, text: str) -> bool:
    """Any words at all would make a grid of regions."""
    return isinstance(grid, Regions) and bool(_WORD.search(text))


def _sections(lines: Lines) -> list[list[Lines]]:
    """The lines in blocks, cut at titles and at the wider gaps. Each title starts a section."""
    places = [place for place, (_, line) in enumerate(lines) if isinstance(line, str)]
    between = {above: lines[above + 1 : below] for above, below in pairwise(places)}
    gaps = {
        above: sum(line is GAP for _, line in run)
        for above, run in between.items()
        if not _has(run, "layer")
    }
    spacing = min(gaps.values(), default=0)  # every row may be followed by an empty line
    sections, start = [list[Lines]()], 0
    for above, gap in gaps.items():
        is_titled = any(_is_title(line) for _, line in between[above])
        if is_titled or gap > spacing or _has(between[above], "key"):
            end = _heading_after(lines, above)
            block = lines[start:end]
            if not any(_is_row(line) for _, line in block) and not _has(block, "layer"):
                lines[start:end] = _without_empty_rows(block)
            elif is_titled or gap > spacing:
                sections[-1].append(block)
                sections += [[]] * is_titled
                start = end
    sections[-1].append(lines[start:])
    return sections


def _heading_after(lines: Lines, row: int) -> int:
    """Where the next board's lines start: what touches the row above is its own, but a title."""
    for place in range(row + 1, len(lines)):
        line = lines[place][1]
        if line is GAP or isinstance(line, str) or _is_title(line):
            return place
    return row + 1


def _without_empty_rows(lines: Lines) -> Lines:
    return [(n, GAP if isinstance(x, str) and not rows.bare(x) else x) for n, x in lines]


def _is_row(line: str | Said) -> bool:
    return isinstance(line, str) and bool(rows.bare(line))


def _is_part(line: str | Said) -> bool:
    return isinstance(line, str) or line.sort in ("key", "layer")


def _is_title(line: str | Said) -> bool:
    return isinstance(line, Said) and line.key == "title"


def _is_wide(lines: Lines) -> bool:
    written = [(number, line) for number, line in lines if isinstance(line, str)]
    return len(written) < len(rows.split(dict(written[:1]))[0])


def _has(lines: Lines, sort: str) -> bool:
    return any(isinstance(line, Said) and line.sort == sort for _, line in lines)


def _first_row(lines: Lines) -> int:
    return next((number for number, line in lines if isinstance(line, str)), lines[0][0])
