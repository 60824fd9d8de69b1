"""Answers that are moves."""

import re
from collections.abc import Iterator
from typing import Any

from satpuzzle.datasets.forms.form import Form, Layers
from satpuzzle.datasets.replies import Reply, Unreadable, unlisted
from satpuzzle.formats import text

DIRECTION = re.compile(r"\b(?:up|down|left|right|wait)\b", re.IGNORECASE)
ASIDE = re.compile(r"\([^()]{0,200}\)")
# Markup, except in a move. There it hides as private characters while the rest is cleared.
HIDDEN = {ord(sign): 0xE000 + ord(sign) for sign in "\"'[]{}()>$"}
SHOWN = {code: sign for sign, code in HIDDEN.items()}
ANY_WORD = r'^[^"`]++$'  # what may be moves, where a game does not say; not a list in JSON


class MovesForm(Form):
    """A plan, in the game's own notation."""

    def instructions(self) -> str:
        first = [move for move, _ in self.board.moves(self.board.start())]
        usual = f"Write the moves in order. The first is one of: {', '.join(first)}."
        least = f"Use as few {self.board.units[1]} as you can."
        return f"{self.legend.get('answer', usual)} {least}"

    def write(self, answer: Any) -> str:
        return str(self.board.write_moves(answer.moves))

    def read(self, reply: Reply) -> Layers | None:
        move = re.compile(self.legend.get("move", ANY_WORD))
        hidden = [move.sub(lambda found: found[0].translate(HIDDEN), line) for line in reply.lines]
        reply = reply._replace(lines=hidden)
        if not (lines := reply.attempt(self._moves)):
            return None
        reply.refuse_any(lambda line: self._moves(line) is None)
        for _, junk in lines:
            if junk:
                raise Unreadable(f"{junk!r:.40} is not a move")
        moves = self.board.read_moves(" ".join(move for found, _ in lines for move in found))
        return {"moves": list(self._cased(moves)) if "(?i" in move.pattern else moves}

    def _moves(self, line: str) -> tuple[list[str], str] | None:
        """The moves on a line that is mostly moves, and whatever else is on it."""
        if "move" not in self.legend:
            return [line.translate(SHOWN)], ""
        move = re.compile(self.legend["move"])
        line = ASIDE.sub(" ", unlisted(line)).replace("->", " ").translate(SHOWN)
        line = DIRECTION.sub(lambda word: word[0] if move.fullmatch(word[0]) else word[0][0], line)
        moves = [found[0].replace(" ", "") for found in move.finditer(line)]
        junk = re.sub(r"[\s,;.*]", "", move.sub("", line))
        return (moves, junk) if len("".join(moves)) > 4 * len(junk) else None

    def _cased(self, moves: list[str]) -> Iterator[str]:
        """A letter in the wrong case, as for a push, is mended unless it names another piece."""
        rows = text.write(self.board).splitlines() if text.holds(type(self.board)) else []
        pieces = {word for row in rows if ":" not in row for word in row.split()}
        position = self.board.start()
        for at, move in enumerate(moves):
            legal = dict(self.board.moves(position))
            other = move if re.split(r"\W", move)[0] in pieces else move.swapcase()
            meant = next((each for each in (move, other) if each in legal), None)
            if meant is None:
                yield from moves[at:]
                return
            position = legal[meant]
            yield meant
