"""DIMACS CNF, as solvers and benchmark collections really write it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from satpuzzle.core import PuzzleError
from satpuzzle.formats.decoding import Source, read_lines

MAX_LINE = 1_000_000_000  # characters: a formula may be all on one line

_HEADER = re.compile(r"p cnf ([0-9]{1,18}) ([0-9]{1,18})")
_LITERAL = re.compile(r"[+-]?[0-9]{1,18}")
_COMMENT = re.compile(r"^c|\sc(?:\s|$)|[#%]")
_SEPARATORS = re.compile(r"[\s,;]+")


class Formula(NamedTuple):
    """Clauses over the variables 1 to `variables`. A negative literal is a negated variable."""

    clauses: list[list[int]]
    variables: int


class _Header(NamedTuple):
    line: int
    variables: int
    clauses: int


def load_dimacs(path: Source) -> Formula:
    """The formula in a DIMACS file."""
    return parse_dimacs(read_lines(path, MAX_LINE))


def parse_dimacs(text: str | Iterable[str]) -> Formula:
    """The formula in a DIMACS text, or in a stream of its lines.

    The header may be left out, but one that is there must be right: that is how a file that was
    cut short is noticed. The last clause need not end in 0, and nothing may follow a lone `%`.
    """
    header: _Header | None = None
    title: PuzzleError | None = None  # harmless if a header follows
    clauses, clause, clause_lines = list[list[int]](), list[int](), list[int]()
    for number, words in _statements(text):
        if words[0] == "p":
            if header or clauses or clause:
                raise PuzzleError(f"line {number}: the header must come once, before the clauses")
            header, title = _header(number, words), None
        elif odd := next((word for word in words if not _LITERAL.fullmatch(word)), None):
            error = PuzzleError(f"line {number}: expected a literal, not {odd!r:.40}")
            if header or clauses or clause:
                raise title or error
            title = title or error
        else:
            for literal in map(int, words):
                if header and abs(literal) > header.variables:
                    declared = f"the header declares {header.variables} variables"
                    raise PuzzleError(f"line {number}: {declared}, but this is {abs(literal)}")
                if literal:
                    clause.append(literal)
                    clause_lines.append(number)
                else:
                    clauses.append(clause)
                    clause, clause_lines = [], []
    if title:
        raise title
    if len(set(clause_lines)) > 1 and not header:
        raise PuzzleError(f"line {clause_lines[0]}: each clause must end in 0")
    return _formula(header, [*clauses, clause] if clause else clauses)


def _statements(text: str | Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line that says something, with its number, as words in lower case."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff")) if isinstance(text, str) else text
    end = 0  # the line of SATLIB's end mark, which a 0 may follow, or of that of DOS
    for number, line in enumerate(lines, 1):
        statement = line.lower().replace("\u2212", "-").strip()
        words = _SEPARATORS.sub(" ", _COMMENT.split(statement, maxsplit=1)[0]).split()
        if statement in ("%", "\x1a"):
            end = end or number
        elif words and not end:
            yield number, words
        elif words not in ([], ["0"]):
            raise PuzzleError(f"line {number}: this follows the end mark, %, on line {end}")


def _header(number: int, words: list[str]) -> _Header:
    line = " ".join(words)
    found = _HEADER.fullmatch(line)
    if not found:
        raise PuzzleError(f"line {number}: expected 'p cnf VARIABLES CLAUSES', not {line!r:.40}")
    return _Header(number, int(found[1]), int(found[2]))


def _formula(header: _Header | None, clauses: list[list[int]]) -> Formula:
    if header is None:
        if not clauses:
            raise PuzzleError("no formula here: the empty one is written 'p cnf 0 0'")
        return Formula(clauses, max((abs(x) for clause in clauses for x in clause), default=0))
    if clauses[header.clauses :] == [[]]:
        clauses.pop()  # SATLIB's last 0, in a copy that has lost the % before it
    if len(clauses) != header.clauses:
        raise PuzzleError(
            f"line {header.line}: the header declares {header.clauses} clauses, "
            f"but there are {len(clauses)}, each ended by 0"
        )
    return Formula(clauses, header.variables)
