"""What each line of board text is: a row, a key, a note, a remark or a gap."""

import functools
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from satpuzzle.boards import AnyBoard, Cells, Shapes
from satpuzzle.boards.fields import BLANK
from satpuzzle.boards.layouts import Layout
from satpuzzle.formats import notes, prose, rows
from satpuzzle.formats.rows import bare

_MARKS = re.compile(r'[\s"]*(//+|#+|[;%] )')
_END_COMMENT = re.compile(r"\s(?://|#(?= [^\W\d_]{2}))")
LONGEST_REMEMBERED = 40

_KEY = re.compile(r'[\s,;"]*+([^\W\d_][\w -]*+)\s*:(.*)')
_NUMBERED = re.compile(r"\s[0-9]")  # as in "Level 3: the bridge"
_SAYS_NOTHING = ("```", "sep=")  # a Markdown fence, and Excel's first line


class Said(NamedTuple):
    """A line that is no row. A remark is a title or a comment that has no key to say so."""

    sort: Literal["key", "layer", "note", "remark", "gap"]
    key: str = ""
    text: str = ""


GAP = Said("gap")

Lines = list[tuple[int, str | Said]]  # with their numbers


def keyed(line: str, cls: type[AnyBoard] | None) -> str | Said:
    """A line that has a colon."""
    return (_remembered if len(line) <= LONGEST_REMEMBERED else _keyed)(line, cls)


def _keyed(line: str, cls: type[AnyBoard] | None) -> str | Said:
    found, fields = _KEY.match(line), cls.fields if cls else {}
    key = found[1].strip().lower().replace("-", "_").replace(" ", "_") if found else ""
    if key != "kind" and key not in fields and (note := notes.read(line)):
        return Said("note", *note)
    if not found or _NUMBERED.search(found[1]):
        return line
    value = found[2].strip()
    if not value.isalnum():
        # The drawing of a shape may start with a #, but no word follows that.
        comment = r"#+\s*[^\W\d]" if isinstance(fields.get(key), Shapes) else "#"
        value = bare(re.split(rf"\s(?:{comment}|//)", found[2], maxsplit=1)[0])
    return Said("layer" if isinstance(fields.get(key), Layout) else "key", key, value)


# Board after board has the same keys.
_remembered: Callable[..., str | Said] = functools.lru_cache(128)(_keyed)


def _remark(line: str) -> Said:
    mark = _MARKS.match(line)
    return Said("remark", "comment" if mark else "title", bare(line[mark.end() if mark else 0 :]))


def tidied(lines: Lines, cls: type[AnyBoard]) -> Lines:
    """The lines, with those that are not rows after all made remarks and gaps."""
    field, tidy = next(iter(cls.fields.values())), Lines()
    for is_name, group in groupby(lines, lambda line: getattr(line[1], "sort", "") == "layer"):
        run = list(group)
        tidy += run if is_name else _tidied(run, field)
        if is_name:
            field = cls.fields[run[-1][1].key]  # type: ignore[union-attr]
    return tidy


def _end_comment(line: str, is_prose: Callable[[str], bool]) -> int:
    """Where a comment starts after a row; 0 if there is none, or no row before it."""
    at = found.start() if (found := _END_COMMENT.search(line)) else 0
    return at if bare(line[:at]) and is_prose(line[at:]) and not is_prose(line[:at]) else 0


def _tidied(lines: Lines, field: object) -> Iterator[tuple[int, str | Said]]:
    written = [line for _, line in lines if isinstance(line, str)]
    is_prose = prose.prose_test(field, written)
    symbols = set(field.symbols if isinstance(field, Cells) else getattr(field, "blanks", ()))
    if any(BLANK in line or "|" in line for line in written):
        symbols.discard("-")
    for number, line in lines:
        if not isinstance(line, str):
            yield number, line
        elif bare(line).startswith(_SAYS_NOTHING):
            continue
        elif at := _end_comment(line, is_prose):
            yield number, line[:at]
            yield number, _remark(line[at:])
        elif is_prose(line):
            yield number, _remark(line)
        elif rows.is_rule(line) and not symbols.issuperset("".join(line.split())):
            if len(set(line.strip())) == 1:  # a plain rule may part boards, as a gap may
                yield number, GAP
        else:
            yield number, line
