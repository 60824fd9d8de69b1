"""The reasons that a step cites, and how they are put in a sentence."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from satpuzzle.core import cell_name
from satpuzzle.core.arrays import offsets
from satpuzzle.model import Model, Reason
from satpuzzle.model.pen import SPOKEN, Heading
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.model.variables import ONE_VALUE
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.proofs import FAULT, Inference, Proof
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import SHORTEST_RANGE, cells_named, listed

PLACE = re.compile(r"r\d+c\d+(?:-r\d+c\d+)?(?:'s \S+ corner)?")


class Citer:
    """Rows here are the model's, and those of an `Inference` the finder's."""

    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self.glossary = model.glossary
        self._reasons: dict[int, Reason] = {}
        groups = self.glossary.groups
        self._by_group = groups.argsort(kind="stable"), offsets(np.bincount(groups))

    def row(self, inference: Inference) -> int:
        return int(self.finder.table.origin[inference.row])

    def heading(self, row: int) -> Heading:
        return self.glossary.headings[int(self.glossary.heading_of[row])]

    def is_named(self, inference: Inference) -> bool:
        return self.heading(self.row(inference)) is not DEFINITION

    def is_one_value(self, inference: Inference) -> bool:
        return bool(self.finder.is_one_value[inference.row])

    def reason(self, row: int) -> Reason:
        """All the rows that share a sentence with one."""
        groups = self.glossary.groups
        if (group := groups.item(row)) not in self._reasons:
            glossary, (order, starts) = self.glossary, self._by_group
            rows = order[starts[group] : starts[group + 1]]
            [reason] = glossary.reasons(rows[:1].tolist())
            if len(rows) > 1:
                variables = set(abs(glossary.table.select(rows).literals).tolist())
                cells = {cell for each in variables for cell in glossary.cells_of(each)}
                reason = reason._replace(cells=tuple(sorted(cells)), rows=tuple(rows.tolist()))
            rule = str(self.heading(row).implied or reason.rule)
            self._reasons[group] = reason._replace(rule=rule)
        return self._reasons[group]

    def one_each(self, rows: Iterable[int]) -> list[int]:
        """A row for each reason among these."""
        return list({self.glossary.groups.item(row): row for row in rows}.values())

    def voiced(self, rows: Iterable[int], *, routine: bool) -> list[Reason]:
        """Those of some rows that are worth naming; the routine ones too, if asked or alone."""
        rows = self.one_each(rows)
        named = [row for row in rows if self.heading(row) not in (ONE_VALUE, DEFINITION)]
        spoken = [row for row in named if self.heading(row).voice == SPOKEN]
        return list(map(self.reason, named if routine or not spoken else spoken))

    def quoted(self, inferences: Sequence[Inference]) -> list[Reason]:
        """That a cell has one value is worth saying only alone, and then for what it does."""
        if others := [each for each in inferences if not self.is_one_value(each)]:
            return list(map(self.reason, self.one_each(map(self.row, others))))
        return [self._one_value(each) for each in inferences[-1:]]

    def _one_value(self, inference: Inference) -> Reason:
        reason = self.reason(self.row(inference))
        if not inference.is_pressed:
            return reason
        ends = dict.fromkeys(map(cell_name, reason.cells[:1] + reason.cells[-1:]))
        left = "no choice" if inference.literal == FAULT else "one choice"
        return reason._replace(sentence=f"{'-'.join(ends)} has {left} left")

    def narrowed(self, reason: Reason, proofs: Sequence[Proof]) -> Reason:
        """A rule over the whole board, or over helpers, speaks of the cells that a step uses."""
        rows, columns = self.model.board.shape
        if reason.cells and (len(reason.cells) * 2 < rows * columns or reason.at):
            return reason
        own = set(reason.rows)
        used = [e for proof in proofs for e in proof.inferences.values() if self.row(e) in own]
        literals = (n for each in used for n in (each.literal, *each.causes))
        cells = self.words.cells(n for n in literals if n > 0 or not self.words.has_caption(n))
        return reason._replace(cells=cells or reason.cells)


def joined(reasons: Iterable[Reason]) -> str:
    """Sentences that differ only in a place are said once, of each of the places."""
    places: dict[tuple[str, ...], list[str]] = {}
    for sentence in dict.fromkeys(map(_as_clause, reasons)):
        found = PLACE.findall(sentence)
        frame = tuple(PLACE.split(sentence)) if len(found) == 1 else (sentence,)
        places.setdefault(frame, []).extend(found[:1])
    return listed(
        (f"each of {listed(_in_ranges(names))}" if len(names) > 1 else "".join(names)).join(frame)
        for frame, names in places.items()
    )


def _in_ranges(names: list[str]) -> list[str]:
    found = [re.fullmatch(r"r(\d+)c(\d+)", name) for name in names]
    cells = [(int(each[1]) - 1, int(each[2]) - 1) for each in found if each]
    return cells_named(cells) if len(cells) == len(names) >= SHORTEST_RANGE else names


def _as_clause(reason: Reason) -> str:
    """A rule that was given no sentence has only a name."""
    verbs = {f"the {reason.rule} rule": " applies", f"the {reason.rule} clues": " apply"}
    return reason.sentence + verbs.get(reason.sentence, "")


def pointer(reason: Reason) -> str:
    """A rule's name, and where it is."""
    numbered = re.search(rf"\b{re.escape(reason.rule)} \w+\b(?<=[\dA-Z])", reason.sentence)
    if numbered and not PLACE.search(numbered[0]):
        return numbered[0]
    place = PLACE.search(reason.sentence)
    way = re.search(r" (across|down)(?= from)", reason.sentence)
    return (
        f"{way[1] if way else reason.rule} {place[0]}"
        if place and " " not in place[0]
        else reason.rule
    )
