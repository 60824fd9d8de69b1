"""Levels as XSB, and collections of them as .sok, with their notes."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import satpuzzle as sp
from encoders.moves.sokoban.board import MAX_SIDE, Sokoban

# A row with a player or a crate, or the notice that opens many collections.
OPENING = re.compile(
    r"^(?=.*#)(?=.*[$*@+pP])[-_ \xa0#.$*@+pPbB0-9|()]+$|^::.* Sokoban ", re.MULTILINE
)
# The letters are the .sok spellings of @ + $ *, and digits count repeats.
ROW = re.compile(r"(?=.*#)[-_ #.$*@+pPbB0-9|()]*[-_#.$*@+|)]")
UNWALLED = re.compile(r"[-_ .$*@+]+")
SPELLINGS = str.maketrans("pPbB", "@+$*")
KEY = re.compile(r"([A-Za-z][A-Za-z _-]{0,30}):(?!//)\s*(.*)")
COMMENT_MARK = re.compile(r"^(;+|//|#(?= ))? *")
PROSE = re.compile(r"^\s*(;|::|//)|[^\W\d_]{3}|^#+ ?[0-9]+ ?#*$")
# What the head of a file says of all its levels.
SHARED = ("collection", "author", "copyright", "license", "source", "email", "url")

Line = tuple[int, str]  # with its number


def suits(head: str) -> bool:
    """Any Sokoban text that is not a spreadsheet's table."""
    return not re.search(r"#\"?[,;\t]\"?[#']", head)


def read(lines: Iterable[str]) -> Iterator[Sokoban | sp.BoardError]:
    level: Sokoban | sp.BoardError | None = None
    text, heading, header = list[str](), list[str](), dict[str, str]()

    def finished(after: list[str]) -> Iterator[Sokoban | sp.BoardError]:
        if isinstance(level, Sokoban):
            notes = _notes([*heading, *after])
            yield level.with_notes(notes | {k: v for k, v in header.items() if k not in notes})
        elif level:
            yield level

    for is_row, group in groupby(_classified(lines), lambda pair: pair[0]):
        block = [line for _, line in group]
        if not (is_row and _is_level(block)):
            text += [line.strip() for _, line in block if not is_row or PROSE.search(line)]
            continue
        after, before = _split(text, heading, level is None)
        if level is None:
            header = _header(after)
        else:
            yield from finished(after)
            header = {key: header[key] for key in SHARED if key in header}
        level, heading, text = _level(block), before, []
    yield from finished(text)


def _classified(lines: Iterable[str]) -> Iterator[tuple[bool, Line]]:
    """Each line, and whether it is a row. A damaged row is one too, so that it is reported."""
    is_row, comment, swallowed = False, 0, False
    for number, raw in enumerate(lines, 1):
        line = raw.rstrip().replace("\xa0", " ")
        bare = line.strip().lower()
        if bare == "comment:":
            if swallowed:
                break
            comment = number
        elif re.match("comment.end", bare):
            comment, swallowed = 0, False
        spaced = line.replace("\t", " ")
        is_row = bool(
            ROW.fullmatch(spaced)
            or UNWALLED.fullmatch(spaced)
            or (is_row and bare[:1] == bare[-1:] == "#")
            or (_looks_damaged(bare, is_row) and not (PROSE.search(bare) or KEY.match(bare)))
        )
        swallowed |= bool(comment and is_row and "#" in line)
        yield is_row and not comment, (number, line)
    if swallowed:
        raise sp.BoardError(f"line {comment}: this comment needs a line 'Comment-End:'")


def _looks_damaged(line: str, under_row: bool) -> bool:
    symbols = sum(map(line.count, "#.$*@+"))
    return symbols > 1 and ("$" in line or "@" in line or (under_row and "##" in line))


def _is_level(block: list[Line]) -> bool:
    """Whether rows are more than a ruled line or a frame around a title."""
    if not any("#" in line for _, line in block):
        return any(mark in line for _, line in block for mark in "@$")
    drawn = [line for _, line in block if not PROSE.search(line)]
    if len(block) == 1 or len(drawn) < len(block):
        return any(line.strip("#-_ ") for line in drawn)
    return True


def _level(block: list[Line]) -> Sokoban | sp.BoardError:
    rows = list[Line]()
    for number, line in block:
        if "\t" in line:
            return sp.BoardError(f"line {number}: a tab has no fixed width: use spaces or -")
        if (expanded := _expanded(line)) is None:
            return sp.BoardError(f"line {number}: too large: the limit is {MAX_SIDE}x{MAX_SIDE}")
        rows += [(number, row) for row in expanded.rstrip("|").split("|")]
    # A ruled line that touches a level would be read as crates or goals outside it.
    for end in 0, -1:
        if len(rows) > 1 and re.fullmatch(r"\*{4,}|\.{4,}|\+{4,}|[-_]+", rows[end][1]):
            del rows[end]
    try:
        return Sokoban([row.translate(SPELLINGS) for _, row in rows])
    except sp.BoardError as error:
        return sp.BoardError(f"line {rows[error.cell[0] if error.cell else 0][0]}: {error}")


def _expanded(line: str) -> str | None:
    """A line without run lengths, such as `3#` and `2(#-)`; None if that is too long."""
    limit = MAX_SIDE * (MAX_SIDE + 1)
    for run in r"(\d+)([^\d()])", r"(\d*)\(([^()]*)\)":
        while len(line) <= limit and (match := re.search(run, line)):
            times = min(int(match[1][:9] or 1), limit + 1)
            line = line[: match.start()] + match[2] * times + line[match.end() :]
    return line if len(line) <= limit else None


def _split(text: list[str], heading: list[str], is_first: bool) -> tuple[list[str], list[str]]:
    """The text between two levels, as the notes of the one above and the heading of the next.

    Lines such as `Title:` follow their level, unless the `heading` of the one above had them.
    """
    end = len(text)
    while end and not text[end - 1]:
        end -= 1
    begin = end
    while begin and text[begin - 1]:
        begin -= 1
    keyed, touches_next = any(map(KEY.fullmatch, text[begin:end])), end == len(text)
    if is_first:
        # A paragraph that stands apart and has keys, but no title, is about the collection.
        is_titled = any(line.lower().startswith("title:") for line in text[begin:end])
        begin = end if keyed and not (touches_next or is_titled) else begin
    elif not begin:  # the paragraph touches the level above
        begin = end - 1 if end and touches_next and not KEY.fullmatch(text[-1]) else end
    elif keyed and not (touches_next or any(map(KEY.fullmatch, heading))):
        begin = end
    return text[:begin], text[begin:end]


def _notes(lines: list[str], first_plain: str = "title") -> dict[str, str]:
    """The `Key: text` lines. Of the others, the first is the title and the rest the comment."""
    found: dict[str, list[str]] = {}
    plain, in_comment = list[str](), False
    for line in (line for line in lines if not line.startswith("::")):
        text = COMMENT_MARK.sub("", line)
        keyed = KEY.fullmatch(line if in_comment else text)
        key = re.sub("[ _]", "-", keyed[1].strip().lower()) if keyed else ""
        if key == "comment-end" or line.lower() == "comment:":
            in_comment = key == "comment"
        elif keyed and not in_comment:
            found.setdefault(key.replace("licence", "license"), []).append(keyed[2])
        elif in_comment:
            found.setdefault("comment", []).append(text)
        elif text:
            plain.append(text)
    if plain and first_plain not in found:
        found[first_plain] = [plain.pop(0)]
    found["comment"] = [*plain, *found.get("comment", ())]
    return {key: "\n".join(texts) for key, texts in found.items() if any(texts) and key != "kind"}


def _header(lines: list[str]) -> dict[str, str]:
    """The notes at the head of a file. Its title and comment are not those of a level."""
    notes = _notes(lines, "collection")
    if "title" in notes:
        lead = notes.pop("collection", "")
        notes["comment"] = f"{lead}\n{notes.get('comment', '')}".strip()
    names = {"title": "collection", "comment": "description"}
    header: dict[str, str] = {}
    for key, text in notes.items():
        name = names.get(key, key)
        header[name] = f"{header.get(name, '')}\n{text}".strip()
    return header


def write(board: Sokoban) -> str:
    lines = ["".join(row).replace("-", " ").rstrip() for row in board.to_json()["grid"]]
    for key, text in board.notes.items():
        name = re.sub("[^A-Za-z]", "-", key).strip("-")[:30].capitalize()
        if key == "comment":
            lines += ["Comment:", *(f"; {line}" for line in text.splitlines()), "Comment-End:"]
        else:
            name = "Note" if name in ("", "Kind", "Comment", "Comment-end") else name
            lines += [f"{name}: {line}".rstrip() for line in text.splitlines()]
    return "\n".join([*lines, ""])
