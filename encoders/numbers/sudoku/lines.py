"""A Sudoku on one line, with whatever people put beside it."""

import math
import re

import satpuzzle as sp
from encoders.numbers.sudoku import spelling
from encoders.numbers.sudoku.board import Sudoku
from encoders.numbers.sudoku.spelling import BLANKS
from encoders.shared import remarks
from satpuzzle.formats.prose import names_variant

_CELL = r"[0-9.*_xX?-]"
# A name or number may come first, and a rating, solution or comment after.
_START = r'^[ \t"]*+(?:[^\s#;%/][^\n#:]{0,63}?[ \t,;:|"]++)??'
_NEARLY_81 = rf"(?:[0-9.]{{72,90}}|(?={_CELL}*[1-9]){_CELL}{{80,82}})(?!{_CELL})"
_LETTERED = r"(?=[0-9.]*[A-G])(?=[A-G.]*[0-9])[0-9A-G.]{256}(?![\w.])"
_OPENING = re.compile(rf"{_START}(?:{_NEARLY_81}|{_LETTERED})", re.MULTILINE | re.IGNORECASE)
_LONE = re.compile(r"[0-4.]{16}|[0-6.]{36}")
_SMALL = re.compile(rf"{_START}((?:{_CELL}|[A-P]){{16}}|{_CELL}{{36}})(?![\w.*?-])", re.M | re.I)
_LARGE = re.compile(rf"{_START}(?=[^\n]*\w)(?:[\w.*?-]{{256}}|[\w.*?-]{{625}})(?![\w.*?-])", re.M)
_SPACED = re.compile(r'^(?=.{81})[ \t"]*(?:[0-9.][ \t,;|/"]*){81}$', re.MULTILINE)

# Keys under which rows may be other things than givens.
OTHER_GRIDS = re.compile(r"\b(regions|kind)\s*:", re.IGNORECASE)

_PLAIN = re.compile(r"[0-9.]{81}")
_FIELD = re.compile(r"([\w.*?-]{16,})")
_SEPARATORS = ' \t,;:|/"'
_RATING = re.compile(
    r"(?<![^\s,;:|\"])(?:(?:\w+=)?[0-9]+\.[0-9][0-9./]*|(?:very )?(?:easy|hard)|simple|medium"
    r"|moderate|intermediate|expert|evil|extreme|diabolical|fiendish)(?![^\s,;:|\"])",
    re.IGNORECASE,
)
_OTHER_FIELDS = re.compile(r"\b(?:regions\b|cages\b|box\s*[:=])", re.IGNORECASE)


def recognises(head: str) -> object:
    return _FIELD.search(head) and (_OPENING.search(head) or _LONE.fullmatch(head.strip()))


def suits(head: str) -> object:
    """Whether a Sudoku's text has lines of the other sizes, and not the rows of one grid."""
    if not _FIELD.search(head):
        return _SPACED.search(head)
    if "box:" in head.lower() or OTHER_GRIDS.search(head):
        return False
    return _are_small_boards(_SMALL.findall(head)) or _LARGE.search(head)


def _are_small_boards(lines: list[str]) -> bool:
    if not lines:
        return False
    cells = max(map(len, lines))
    side = math.isqrt(cells)
    givens = [[cell for cell in line.upper() if cell not in BLANKS] for line in lines]
    too_high = sum(max(row) > str(side) for row in givens if row)
    if too_high and 2 * too_high >= sum(map(bool, givens)):
        return False
    if len(lines) < cells or any(len(set(row)) < len(row) for row in givens):
        return True
    if all(givens):
        doubt = f"these lines may be {side}x{side} boards or the rows of a {cells}x{cells}"
        raise sp.BoardError(f"{doubt}: part boards with ---, or cells with spaces")
    return False


def read(line: str) -> Sudoku:
    if _PLAIN.fullmatch(line):
        return Sudoku([line[start : start + 9] for start in range(0, 81, 9)])
    text, notes, comment = remarks.split(line)
    if _SPACED.fullmatch(text):
        text = re.sub("[^0-9.]", "", text)
    fields = _FIELD.findall(text)
    if not fields:
        raise sp.BoardError(f"expected 81 digits and dots, not {line!r:.40}")
    # Shorter fields are names, unless they look like a board that was cut short.
    longest = max(map(len, fields))
    grids = [f for f in fields if len(f) > 0.85 * longest or re.fullmatch("[0-9.]{25,}", f)]
    board = puzzle_among(grids)
    before, _, after = text.partition(grids[0])
    for grid in grids[1:]:
        after = after.replace(grid, "", 1)
    refuse_other_rules(f"{before} {after} {comment} {' '.join(notes)}")
    return board.with_notes(_notes(before, after, comment) | notes)


def puzzle_among(grids: list[str]) -> Sudoku:
    """The one with the fewest givens. The others must be its solution, or progress towards it."""
    puzzle, *others = sorted(map(spelling.board_of, grids), key=lambda b: (b.givens > 0).sum())
    for other in others:
        side, given = len(other.givens), puzzle.givens > 0
        if other.shape != puzzle.shape:
            raise sp.BoardError("this line has boards of two sizes")
        if other.givens.all():
            if len(set(other.givens[0])) < side:
                raise sp.BoardError("the full field is no solution; give jigsaw regions as a layer")
        elif (other.givens[given] != puzzle.givens[given]).any():
            raise sp.BoardError("this line has two puzzles, or jigsaw regions: give one to a line")
    return puzzle


def refuse_other_rules(text: str) -> None:
    if names_variant(text) or _OTHER_FIELDS.search(text):
        doubt = f"{text.strip(_SEPARATORS)!r:.40} may change the rules"
        raise sp.BoardError(f'{doubt}: write a variant as board text, a name as # title="..."')


def _notes(before: str, after: str, comment: str) -> dict[str, str]:
    rating = ""
    if re.fullmatch(r'[\s,;"]+[0-9]+[\s,;"]*', after):
        rating, after = after.strip(_SEPARATORS), ""
    elif found := _RATING.search(after):
        rating, after = found[0], f"{after[: found.start()]}{after[found.end() :]}"
    elif _RATING.fullmatch(before.strip(_SEPARATORS)):
        rating, before = before.strip(_SEPARATORS), ""
    title, rest = before.strip(_SEPARATORS), after.strip(_SEPARATORS)
    if not title and rest[:1].isalpha():
        title, rest = rest, ""
    return {"title": title, "rating": rating, "comment": f"{rest} {comment}".strip()}


def write(board: Sudoku) -> str:
    notes = dict(board.notes)
    is_figure = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,5})?", notes.get("rating", ""))
    rating = f" {notes.pop('rating')}" if is_figure else ""
    cells = "".join(map(str, board.givens.ravel().tolist())).replace("0", ".")
    return cells + rating + remarks.written(notes)
