"""Telling words from rows of cells, and titles from rules. In doubt, a line is an error."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from string import ascii_uppercase

from satpuzzle.boards import AnyBoard, Cells, Key
from satpuzzle.core import BoardError
from satpuzzle.formats.rows import bare

SAMPLE = 1000  # characters of a line that are looked at

_WORD = re.compile(r"[^\W\d_]{3,}")
_TOKEN = re.compile(r'[^\s,;"]+')
_LONE_CELL = re.compile(r'"[^\s"]+"|[,;]+[^\s,;]+[,;]*')  # quoted, or after an empty one
_BLANK_CELLS = re.compile(r"(?:^|[\s,;#])\.(?![^\W\d_]{3})|(?<![^\W\d_]{3})(?<!\.)\.\.")
_VARIANTS = (
    r"killer|thermo(meter)?s?|jigsaw|windoku|hyper|sandwich|knight'?s?|anti\W?\w+|non\W?consecutive"
    r"|sudoku\W?x|x\W?sudoku|diagonals?|wrap(s|ped|ping|\W?around)?|torus|toroidal|hexagonal"
)
# A denial, a count of something, or a demand.
_RULING = (
    r"(no|not|without)[ -][a-z]{3,}|\d+ ?[a-z]{2,}s|must|cannot|(may|can) (be|stay)|rules?"
    r"|^\d+ \D+$"
)


def prose_test(field: object, rows: list[str]) -> Callable[[str], bool]:
    """A test for lines of words among the rows of a field."""
    is_wordy = _unlike_cells(field) if isinstance(field, Cells) else _unlike_labels(rows)

    def is_prose(line: str) -> bool:
        text = bare(line)[:SAMPLE]
        if _LONE_CELL.fullmatch(line):
            return False
        return text.startswith("//") or (is_wordy(text) and not _BLANK_CELLS.search(text))

    return is_prose


def _unlike_cells(field: Cells) -> Callable[[str], bool]:
    symbols = set("".join(field.symbols).lower())

    def is_wordy(text: str) -> bool:
        if all(len(set(word) - symbols) < 2 for word in _WORD.findall(text.lower())):
            return False
        tokens = _TOKEN.findall(text.lstrip("#"))
        cells = sum(field.code(token) is not None for token in tokens)
        return 2 * cells < len(tokens) + (" " in text)

    return is_wordy


def _unlike_labels(rows: list[str]) -> Callable[[str], bool]:
    """Any word could be a label, but labels come back, and rows match in length."""
    table = [tokens for row in rows if (tokens := _TOKEN.findall(row))]
    [(width, _)] = Counter(map(len, table or [[]])).most_common(1)
    uses = Counter(token for tokens in table if len(tokens) == width for token in tokens)
    lengths = Counter(len(bare(row)) for row in rows)

    def is_wordy(text: str) -> bool:
        words = _WORD.findall(text)
        if len(_TOKEN.findall(text)) == 1:
            return lengths[len(text)] < 2 and len(set("".join(words)) - set(ascii_uppercase)) > 2
        is_new = all(uses[word] < 2 and words.count(word) == 1 for word in words)
        return bool(words) and " " in text and (is_new or text.startswith("# "))

    return is_wordy


def refuse_rule(
    number: int, text: str, cls: type[AnyBoard], given: Collection[str] = (), is_title: bool = True
) -> None:
    """Refuse a title or comment that could change the puzzle, given these fields."""
    doubt = f"line {number}: {text!r:.40} may be a rule"
    advice = "if it is a mere note, take it out or start it with 'title:'"
    for name, field in list(cls.fields.items())[1:]:
        own = name.removesuffix("s").replace("_", r"\W?") + "s?"
        cues = (field.cues or own) if isinstance(field, Key) else f"^{own}$"
        if name not in given and _has(cues, text):
            key = name.replace("_", "-")
            raise BoardError(f"{doubt}: give it as '{key}:', or {advice}")
    is_variant = names_variant(text) and not given  # or else its keys spell it out
    if is_variant or (is_title and ("=" in text or _has(_RULING, text))):
        raise BoardError(f"{doubt} or a variant, which is not read: {advice}")


def names_variant(text: str) -> bool:
    """Whether words beside a board, such as `Killer`, say that its rules are not the usual ones."""
    return _has(_VARIANTS, text)


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text, re.IGNORECASE))
