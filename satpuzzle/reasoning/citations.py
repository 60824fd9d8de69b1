"""The reasons that a step cites, and how they are put in a sentence."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from satpuzzle.core import cell_name
from satpuzzle.model import Model, Reason
from satpuzzle.model.pen import SPOKEN, Heading
from satpuzzle.model.reasons import DEFINITION
from satpuzzle.model.variables import ONE_VALUE
from satpuzzle.reasoning.finder import Finder
from satpuzzle.reasoning.proofs import FAULT, Inference, Proof
from satpuzzle.reasoning.vocabulary import Vocabulary
from satpuzzle.reasoning.wording import listed

PLACE = re.compile(r"r\d+c\d+(?:-r\d+c\d+)?(?:'s \S+ corner)?")


class Citer:
    """Rows here are the model's, and those of an `Inference` the finder's."""

    def __init__(self, model: Model, finder: Finder, words: Vocabulary) -> None:
        self.model, self.finder, self.words = model, finder, words
        self.glossary = model.glossary
        self._reasons: dict[int, Reason] = {}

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
            reason, *others = self.glossary.reasons(np.flatnonzero(groups == group).tolist())
            rows = reason.rows + tuple(each for other in others for each in other.rows)
            rule = str(self.heading(row).implied or reason.rule)
            self._reasons[group] = reason._replace(rule=rule, rows=rows)
        return self._reasons[group]

    def voiced(self, rows: Iterable[int], *, routine: bool) -> list[Reason]:
        """Those of some rows that are worth naming; the routine ones too, if asked or alone."""
        named = [row for row in rows if self.heading(row) not in (ONE_VALUE, DEFINITION)]
        spoken = [row for row in named if self.heading(row).voice == SPOKEN]
        return list(dict.fromkeys(map(self.reason, named if routine or not spoken else spoken)))

    def quoted(self, inferences: Sequence[Inference]) -> list[Reason]:
        """That a cell has one value is worth saying only alone, and then for what it does."""
        if others := [each for each in inferences if not self.is_one_value(each)]:
            return list(dict.fromkeys(self.reason(self.row(each)) for each in others))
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
        (f"each of {listed(names)}" if len(names) > 1 else "".join(names)).join(frame)
        for frame, names in places.items()
    )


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
