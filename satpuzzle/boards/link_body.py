"""The encodings in the body of a puzz.link link, which are those of its library, pzprjs.

>>> Body("1h-10").numbers(4)
[1, -1, -1, 16]
"""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from satpuzzle.core import BoardError, PuzzleError

BLANK, UNKNOWN = -1, -2  # no number; a number shown as ?, or a wall without one
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

_NUMBER = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_SMALL_NUMBER = re.compile("[0-9a-eg-z.]")


def blanks(letter: str) -> list[int]:
    """The run of blanks that a letter from g to z stands for."""
    return [BLANK] * (int(letter, 36) - 15)


def write_blanks(length: int, first: str = "g") -> str:
    """A run of blanks, where the letters from the first to z stand for 1, 2, ..."""
    start = DIGITS.index(first)
    full, rest = divmod(length, len(DIGITS) - start)
    return "z" * full + (DIGITS[start + rest - 1] if rest else "")


# A number up to 4 takes up to two blanks after it into its own character.
_SMALL_NUMBERS = {
    ".": [UNKNOWN],
    **{f"{n + 5 * extra:x}": [n] + [BLANK] * extra for n in range(5) for extra in range(3)},
    **{letter: blanks(letter) for letter in DIGITS[16:]},
}


class Body:
    """A body that is read section by section. Those that are left out are blank."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._surplus: list[int] = []

    def section(
        self,
        count: int,
        token: re.Pattern[str],
        values_of: Callable[[str], list[int]],
        *,
        runs_on: bool = False,
        blank: int = BLANK,
    ) -> list[int]:
        """So many values. If it `runs_on`, it starts with what the last token had left over."""
        values, text, at = self._surplus if runs_on else [], self.text, self.at
        if at == len(text) and not values:
            return [blank] * count
        while len(values) < count:
            if not (found := token.match(text, at)):
                if at < len(text):
                    raise BoardError(f"the link holds a stray {text[at]!r}, {at + 1} into its body")
                raise BoardError(f"the link is cut short: it has {len(values)} of {count} cells")
            values += values_of(found[0])
            at = found.end()
        self.at, self._surplus = at, values[count:]
        return values[:count]

    def numbers(self, count: int, *, runs_on: bool = False) -> list[int]:
        """Each from 0 to 4095, BLANK or UNKNOWN (pzprjs's Number16)."""
        return self.section(count, _NUMBER, _number, runs_on=runs_on)

    def small_numbers(self, count: int) -> list[int]:
        """Each from 0 to 4, BLANK or UNKNOWN (pzprjs's 4Cell)."""
        return self.section(count, _SMALL_NUMBER, _SMALL_NUMBERS.__getitem__)

    def packed(self, count: int, base: int, each: int) -> list[int]:
        """Values below `base`, `each` to a character, the first most significant."""
        places = [base**place for place in reversed(range(each))]

        def digits(token: str) -> list[int]:
            return [int(token, 36) // place % base for place in places]

        return self.section(count, re.compile(f"[{DIGITS[: base**each]}]"), digits, blank=0)

    def finish(self) -> None:
        if self.at < len(self.text):
            raise BoardError("the link goes on past the end of the board")


@functools.cache
def _number(token: str) -> list[int]:
    if token == ".":
        return [UNKNOWN]
    return blanks(token) if token >= "g" else [int(token.lstrip("+-"), 16)]


def write_runs(values: Iterable[int], write: Callable[[int], str], first: str = "g") -> str:
    """Each value as a function writes it, and the blanks in runs."""
    runs = ((value, len(list(run))) for value, run in groupby(values))
    return "".join(
        write_blanks(n, first) if value == BLANK else write(value) * n for value, n in runs
    )


def write_numbers(numbers: Iterable[int]) -> str:
    return write_runs(numbers, _write_number)


def _write_number(number: int) -> str:
    if number > 0xFFF:
        raise PuzzleError(f"a link cannot hold the number {number}")
    prefix = "+" if number > 0xFF else "-" if number > 0xF else ""
    return "." if number == UNKNOWN else f"{prefix}{number:x}"


def write_small_numbers(numbers: Iterable[int]) -> str:
    def token(found: re.Match[str]) -> str:
        if found[1]:
            return f"{int(found[1]) + 5 * (len(found[0]) - 1):x}"
        return "." if found[0] == "?" else write_blanks(len(found[0]))

    symbols = "".join({BLANK: ".", UNKNOWN: "?"}.get(n) or str(n) for n in numbers)
    # The site counts the cells past the end as blank, for a number that comes last.
    return re.sub(r"([0-4])\.{0,2}|\?|\.+", token, re.sub(r"([0-4])\.?$", r"\1..", symbols))


def write_packed(values: Sequence[int], base: int, each: int) -> str:
    digits = "".join(map(str, values))
    groups = (digits[start : start + each] for start in range(0, len(digits), each))
    return "".join(DIGITS[int(group.ljust(each, "0"), base)] for group in groups)
