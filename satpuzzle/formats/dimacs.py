"""DIMACS CNF, as solvers and benchmark collections really write it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from satpuzzle.core import BoardError
from satpuzzle.formats.decoding import Source, read_lines
from satpuzzle.formats.formula import Formula, checked

__all__ = ["Formula", "load_dimacs", "parse_dimacs"]

MAX_LINE = 1_000_000_000  # characters: a formula may be all on one line
ENDINGS = ".cnf", ".dimacs"

# What is not plain CNF, by the word after `p` or `c t`, and by the file's ending.
_WEIGHTS, _MAXSAT, _QBF = "weighted counting", "weighted MaxSAT (WCNF)", "a quantifier (QDIMACS)"
_CARDINALITY = "a cardinality constraint (KNF or CNF+)"
DIALECTS = {
    **dict.fromkeys(["wcnf", "wcnf+", "pwcnf"], _MAXSAT),
    **dict.fromkeys(["wmc", "pwmc", "wpmc", "wpcnf", "amc-complex"], _WEIGHTS),
    **dict.fromkeys(["knf", "cnf+"], _CARDINALITY),
    **dict.fromkeys(["icnf", "inccnf"], "incremental CNF (iCNF)"),
    "gcnf": "group CNF (GCNF)",
    "pcnf": "the 2020 form of projected counting (PCNF)",
    "qdimacs": _QBF,
}
# The same, by how a line that goes on in numbers begins.
_MARKED = {
    **dict.fromkeys(["a", "e", "d"], _QBF),
    **dict.fromkeys(["w", "c weights", "c p weight"], _WEIGHTS),
    "h": _MAXSAT,
    "k": _CARDINALITY,
    "x": "an XOR clause",
}
_MARK = re.compile(rf"({'|'.join(_MARKED)})(?: |(?<=x))[+-]?[0-9][-+0-9.e/ ]*")
_OPENING = re.compile(
    r"^[ \t]*+(?:p[ \t]++[a-z]*(?:cnf|knf)\b|c[ \t]++t[ \t]++[pw]*mc\b|h(?: -?[0-9]++)+ 0$)",
    re.MULTILINE | re.IGNORECASE,
)
_SHOW = re.compile(r"c (p show\b|ind(?= [+-]?[0-9]))(.*)")
_HEADER = re.compile(r"p cnf ([0-9]{1,18}) ([0-9]{1,18})(?: ([0-9]{1,18}))?")
_LITERAL = re.compile(r"[+-]?[0-9]{1,18}")
_COMMENT = re.compile(r"^c|\sc(?:\s|$)|[#%]")
_SEPARATORS = re.compile(r"[\s,;]+")


class _Header(NamedTuple):
    line: int
    variables: int
    clauses: int
    shown: int | None  # model counters may say how many variables are shown


def opens_formula(head: str, is_whole: bool) -> bool:
    """Whether a text's opening lines are DIMACS: they hold its header, or are all comments."""
    if _OPENING.search(head):
        return True
    return not is_whole and head[:1] == "c" and all(x[:1] in "c" for x in head.split("\n"))


def unsupported(dialect: str) -> str:
    return f"{dialect} is not supported, only plain CNF"


def load_dimacs(path: Source) -> Formula:
    """The formula in a DIMACS file."""
    return parse_dimacs(read_lines(path, MAX_LINE))


def parse_dimacs(text: str | Iterable[str]) -> Formula:
    """The formula in a DIMACS text, or in a stream of its lines.

    The header may be left out, but one that is there must be right: that is how a file that was
    cut short is noticed. The last clause need not end in 0, and nothing may follow a lone `%`.
    `c p show` and `c ind` lines are the formula's `shown`.
    """
    header: _Header | None = None
    title: BoardError | None = None  # harmless if a header follows
    clauses, clause, clause_lines = list[list[int]](), list[int](), list[int]()
    shows: dict[str, dict[int, int]] = {}  # by the kind of line: each variable's line
    for number, words in _statements(text, shows):
        if words[0] == "p":
            if header or clauses or clause:
                raise BoardError(f"line {number}: the header must come once, before the clauses")
            header, title = _header(number, words), None
        elif odd := next((word for word in words if not _LITERAL.fullmatch(word)), None):
            error = BoardError(f"line {number}: expected a literal, not {odd!r:.40}")
            if header or clauses or clause:
                raise title or error
            title = title or error
        else:
            for literal in map(int, words):
                if header and abs(literal) > header.variables:
                    declared = f"the header declares {header.variables} variables"
                    raise BoardError(f"line {number}: {declared}, but this is {abs(literal)}")
                if literal:
                    clause.append(literal)
                    clause_lines.append(number)
                else:
                    clauses.append(clause)
                    clause, clause_lines = [], []
    if title:
        raise title
    if len(set(clause_lines)) > 1 and not header:
        raise BoardError(f"line {clause_lines[0]}: each clause must end in 0")
    return _formula(header, [*clauses, clause] if clause else clauses, _shown(shows))


def _statements(
    text: str | Iterable[str], shows: dict[str, dict[int, int]]
) -> Iterator[tuple[int, list[str]]]:
    """Each line that says something, with its number, as words in lower case.

    Comments that show variables go to `shows`.
    """
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff")) if isinstance(text, str) else text
    end = 0  # the line of SATLIB's end mark, which a 0 may follow, or of that of DOS
    for number, line in enumerate(lines, 1):
        statement = line.lower().replace("\u2212", "-").strip()
        words = _SEPARATORS.sub(" ", _COMMENT.split(statement, maxsplit=1)[0]).split()
        if statement[:1].isalpha():
            _heed(number, " ".join(words or _SEPARATORS.split(statement)).strip(), shows)
        if statement in ("%", "\x1a"):
            end = end or number
        elif words and not end:
            yield number, words
        elif words not in ([], ["0"]):
            raise BoardError(f"line {number}: this follows the end mark, %, on line {end}")


def _heed(number: int, line: str, shows: dict[str, dict[int, int]]) -> None:
    """Take in a line that begins with a letter, and may change what the formula means."""
    marked = _MARK.fullmatch(line)
    if marked and " " in line:  # a lone word, such as x2, may be a title
        raise BoardError(f"line {number}: {unsupported(_MARKED[marked[1]])}")
    if line.startswith("c t ") and (dialect := DIALECTS.get(line.split()[2])):
        raise BoardError(f"line {number}: {unsupported(dialect)}")
    if found := _SHOW.fullmatch(line):
        words = _COMMENT.split(found[2], maxsplit=1)[0].split()
        shown = shows.setdefault(found[1], {})
        for word in words[:-1] if words[-1:] == ["0"] else words:
            if not _LITERAL.fullmatch(word) or int(word) < 1:
                raise BoardError(f"line {number}: expected a variable to show, not {word!r:.40}")
            shown[int(word)] = number


def _shown(shows: dict[str, dict[int, int]]) -> dict[int, int] | None:
    if len({frozenset(each) for each in shows.values()}) > 1:
        line = max(number for each in shows.values() for number in each.values())
        raise BoardError(f"line {line}: 'c p show' and 'c ind' name different variables")
    return next(iter(shows.values()), None)


def _header(number: int, words: list[str]) -> _Header:
    line = " ".join(words)
    found = _HEADER.fullmatch(line)
    if not found:
        dialect = DIALECTS.get("".join(words[1:2]))
        fault = f": {unsupported(dialect)}" if dialect else f", not {line!r:.40}"
        raise BoardError(f"line {number}: expected 'p cnf VARIABLES CLAUSES'{fault}")
    return _Header(number, int(found[1]), int(found[2]), int(found[3]) if found[3] else None)


def _formula(
    header: _Header | None, clauses: list[list[int]], shown: dict[int, int] | None
) -> Formula:
    if header is None:
        if not clauses:
            raise BoardError("no formula here: the empty one is written 'p cnf 0 0'")
        used = (abs(x) for clause in [*clauses, shown or ()] for x in clause)
        return Formula(clauses, max(used, default=0), shown)
    if clauses[header.clauses :] == [[]]:
        clauses.pop()  # SATLIB's last 0, in a copy that has lost the % before it
    if len(clauses) != header.clauses:
        raise BoardError(
            f"line {header.line}: the header declares {header.clauses} clauses, "
            f"but there are {len(clauses)}, each ended by 0"
        )
    if header.shown is not None and (shown is None or header.shown != len(shown)):
        raise BoardError(
            f"line {header.line}: a third number in the header is how many variables 'c p show' "
            f"lists, but that is {len(shown or ())}"
        )
    if shown and (last := max(shown)) > header.variables:
        declared = f"the header declares {header.variables} variables"
        raise BoardError(f"line {shown[last]}: {declared}, but this shows {last}")
    return Formula(clauses, header.variables, shown)


def write_dimacs(formula: Formula) -> str:
    formula = checked(formula)
    opening = preamble(formula.variables, len(formula.clauses), formula.shown)
    return opening + "".join(map(literal_line, formula.clauses))


def preamble(variables: int, clauses: int, shown: Iterable[int] | None, comments: str = "") -> str:
    """All before the clauses, with a projection as the model counting competition writes it."""
    if shown is not None:
        comments = f"c t pmc\n{comments}c p show {literal_line(shown)}"
    return f"{comments}p cnf {variables} {clauses}\n"


def literal_line(literals: Iterable[int]) -> str:
    return " ".join(map(str, [*literals, 0])) + "\n"
