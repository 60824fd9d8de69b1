"""The encodings in the body of a puzz.link link, which are those of its library, pzprjs.

>>> Body("1h-10").numbers(4)
[1, -1, -1, 16]
"""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

import numpy as np

from satpuzzle.core import BoardError, Ints, Mask, PuzzleError

BLANK, UNKNOWN = -1, -2  # no number; a number shown as ?, or a wall without one
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

_PREFIXES = "+=@"  # before three digits, for each 4,096 more
_NUMBER = re.compile("[0-9a-z.]|-[0-9a-f]{2}|[+=@][0-9a-f]{3}")


def blanks(letter: str) -> list[int]:
    """The run of blanks that a letter from g to z stands for."""
    return [BLANK] * (int(letter, 36) - 15)


def write_blanks(length: int, first: str = "g") -> str:
    """A run of blanks, where the letters from the first to z stand for 1, 2, ..."""
    start = DIGITS.index(first)
    full, rest = divmod(length, len(DIGITS) - start)
    return "z" * full + (DIGITS[start + rest - 1] if rest else "")


class Spelling:
    """How a section is written, by the codes of the cells that each token stands for.

    The letters from `runs` to z stand for 1, 2, ... blanks. Of tokens that mean the same, the first
    is written. If it `pads`, the last token may run on past the end with blanks.
    """

    def __init__(
        self,
        tokens: Mapping[str, Sequence[int]],
        blank: int = BLANK,
        *,
        runs: str = "",
        pads: bool = False,
    ) -> None:
        letters = DIGITS[DIGITS.index(runs) :] if runs else ""
        self.tokens = {**tokens, **{letter: [blank] * n for n, letter in enumerate(letters, 1)}}
        self.blank, self.pads = blank, pads

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        single = "".join(re.escape(token) for token in self.tokens if len(token) == 1)
        longer = (f"|{re.escape(token)}" for token in self.tokens if len(token) > 1)
        return re.compile(f"[{single}]" + "".join(longer))

    def read(self, body: "Body", count: int) -> list[int]:
        return body.section(count, self._pattern, self.tokens.__getitem__, blank=self.blank)

    def write(self, codes: Sequence[int]) -> str:
        """Each token is the longest that fits."""
        token_of = {tuple(cells): token for token, cells in reversed([*self.tokens.items()])}
        longest, at, written = max(map(len, token_of)), 0, []
        while at < len(codes):
            ahead = tuple(codes[at : at + longest])
            if self.pads and ahead[0] != self.blank:
                ahead += (self.blank,) * (longest - len(ahead))
            while ahead not in token_of:
                if not (ahead := ahead[:-1]):
                    raise PuzzleError("a link cannot hold all the clues of this board")
            written.append(token_of[ahead])
            at += len(ahead)
        return "".join(written)


# pzprjs's 4Cell: a number up to 4 takes up to two blanks after it into its own character.
SMALL_NUMBERS = Spelling(
    {
        ".": [UNKNOWN],
        **{f"{n + 5 * extra:x}": [n] + [BLANK] * extra for n in range(5) for extra in range(3)},
    },
    runs="g",
    pads=True,
)


class Body:
    """A body that is read section by section. Those that are left out are blank."""

    walls: Ints  # the borders that regions were read from

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.field = "cells"  # what is being read, for errors
        self._surplus: list[int] = []
        self._is_begun = False  # whether the last section was there

    def place(self) -> str:
        return f"at character {self.at + 1} of its body"

    def cut_short(self, found: int = 0, count: int = 0) -> BoardError:
        lack = f"has {found} of {count} entries" if count else "is missing"
        return BoardError(f"the link is cut short {self.place()}: the part for {self.field} {lack}")

    def _stopped(self, found: int, count: int) -> BoardError:
        if self.at == len(self.text):
            return self.cut_short(found, count)
        stray = self.text[self.at]
        return BoardError(
            f"the link holds a stray {stray!r} {self.place()}, among its {self.field}"
        )

    def _is_left_out(self, count: int, continues: bool) -> bool:
        if not (continues and self._is_begun):
            self._is_begun = count > 0 and self.text[self.at : self.at + 1] not in ("", "/")
            self._surplus = []
        return not self._is_begun

    def section(
        self,
        count: int,
        token: re.Pattern[str],
        values_of: Callable[[str], Sequence[int]],
        *,
        continues: bool = False,
        runs_on: bool = False,
        blank: int = BLANK,
    ) -> list[int]:
        """So many values. If it `continues` the last section, it is left out only with that one.

        If it `runs_on`, it also starts with what the last token had left over.
        """
        if self._is_left_out(count, continues or runs_on):
            return [blank] * count
        values = self._surplus if runs_on else []
        used = []
        for found in _or_stray(token).findall(self.text, self.at):
            if len(values) >= count or not found:
                break
            values += values_of(found)
            used.append(found)
        self.at += len("".join(used))
        if len(values) < count:
            raise self._stopped(len(values), count)
        self._surplus = values[count:]
        return values[:count]

    def numbers(self, count: int, *, runs_on: bool = False) -> list[int]:
        """Each from 0 to 12,287, BLANK or UNKNOWN (pzprjs's Number16)."""
        return self.section(count, _NUMBER, _number, runs_on=runs_on)

    def small_numbers(self, count: int) -> list[int]:
        """Each from 0 to 4, BLANK or UNKNOWN (pzprjs's 4Cell)."""
        return SMALL_NUMBERS.read(self, count)

    def packed(self, count: int, base: int, each: int, *, continues: bool = False) -> Ints:
        """Values below `base`, `each` to a character, the first most significant."""
        if self._is_left_out(count, continues):
            return np.zeros(count, np.int64)
        length = -(-count // each)
        part = self.text[self.at : self.at + length]
        sound = len(part) - len(part.lstrip(DIGITS[: base**each]))
        self.at += sound
        if sound < length:
            raise self._stopped(sound * each, count)
        return _unpacked(base, each).take(np.frombuffer(part.encode(), np.uint8), 0).ravel()[:count]

    def mask(self, shape: tuple[int, ...]) -> Mask:
        return self.packed(shape[0] * shape[1], 2, 5).astype(np.bool_).reshape(shape)

    def finish(self) -> None:
        if self.at < len(self.text):
            raise BoardError(f"the link goes on past the end of the board, {self.place()}")


@functools.cache
def _unpacked(base: int, each: int) -> Ints:
    """By a character's byte, its values."""
    numbers = np.array([DIGITS.find(chr(byte)) for byte in range(128)], np.int64)
    return numbers[:, None] // base ** np.arange(each)[::-1] % base


@functools.cache
def _or_stray(token: re.Pattern[str]) -> re.Pattern[str]:
    """A pattern that finds each token, and an empty one where the rest makes no sense."""
    return re.compile(f"({token.pattern})|.+")


@functools.cache
def _number(token: str) -> list[int]:
    if token == ".":
        return [UNKNOWN]
    if len(token) > 1:
        return [int(token[1:], 16) + 0x1000 * max(_PREFIXES.find(token[0]), 0)]
    return blanks(token) if token >= "g" else [int(token, 16)]


def write_runs(values: Iterable[int], write: Callable[[int], str], first: str = "g") -> str:
    """Each value as a function writes it, and the blanks in runs."""
    runs = ((value, len(list(run))) for value, run in groupby(values))
    return "".join(
        write_blanks(n, first) if value == BLANK else write(value) * n for value, n in runs
    )


def write_numbers(numbers: Iterable[int]) -> str:
    return write_runs(numbers, _write_number)


def _write_number(number: int) -> str:
    high, low = divmod(number, 0x1000)
    if high >= len(_PREFIXES):
        raise PuzzleError(f"a link cannot hold the number {number}")
    if number > 0xFF:
        return f"{_PREFIXES[high]}{low:03x}"
    return "." if number == UNKNOWN else "-" * (number > 0xF) + f"{number:x}"


def write_small_numbers(numbers: Iterable[int]) -> str:
    return SMALL_NUMBERS.write(list(numbers))


def write_packed(values: Sequence[int], base: int, each: int) -> str:
    digits = "".join(map(str, values))
    groups = (digits[start : start + each] for start in range(0, len(digits), each))
    return "".join(DIGITS[int(group.ljust(each, "0"), base)] for group in groups)


def write_mask(mask: Mask) -> str | None:
    """None if it is empty, for then it is left out."""
    return write_packed(mask.ravel().astype(int).tolist(), 2, 5) if mask.any() else None
