"""Tents: a tent beside each tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

import satpuzzle as sp
from encoders.placement import _counts
from encoders.shared import dialects, games
from satpuzzle import checking, geometry

# In links, a character is a tree and the blanks after it, or else only blanks.
IN_LINKS = {np.base_repr(blanks, 36).lower(): [1] + [0] * blanks for blanks in range(18)}

BESIDE = "above", "right of", "below", "left of"


def _pair(trees: set[sp.Cell], tents: set[sp.Cell]) -> dict[sp.Cell, sp.Cell]:
    """By tent its tree, for as many as can be. A tree may take one whose owner finds another."""
    tree_of: dict[sp.Cell, sp.Cell] = {}
    tent_of: dict[sp.Cell, sp.Cell | None] = dict.fromkeys(trees)
    for first in sorted(trees):
        seekers, wanted_by = [first], dict[sp.Cell, sp.Cell]()
        for tree in seekers:
            near = tents.intersection(checking.beside(tree)).difference(wanted_by)
            wanted_by |= dict.fromkeys(near, tree)
            if tent := min(near.difference(tree_of), default=None):
                while tent:
                    taker = tree_of[tent] = wanted_by[tent]
                    tent, tent_of[taker] = tent_of[taker], tent
                break
            seekers += [tree_of[each] for each in near]
    return tree_of


class Tents(sp.GridBoard):
    """Give each tree a tent of its own beside it, and pitch no others. Tents never touch, even at
    a corner. A number counts the tents of its row or column.

    Which tent is whose is no part of the answer.
    """

    kind = "tents"
    trees = sp.Cells({".": 0, "-": 0, "T": 1, "x": 1}, link=sp.Spelling(IN_LINKS, 0, runs="i"))
    top = sp.Outside()
    left = sp.Outside()
    formats = games.TENTS + sp.PuzzLink(
        "tents", order=["top", "left", "trees"], saved=dialects.TENTS
    )
    answer_symbols: ClassVar = {1: "A"}
    symbol_names: ClassVar = {"T": "tree"}

    def encode(self, model: sp.Model) -> None:
        is_tree = self.trees == 1
        tent = model.flags(self.shape, ("grass", "a tent"), where=~is_tree)
        could_tie = is_tree[..., None] & geometry.neighbours(~is_tree)
        tie = model.helpers(could_tie.shape, where=could_tie)
        model.caption(tie, lambda *at: f"the tent of the tree at {{cell}} is {BESIDE[at[2]]} it")
        model.clue("tree", "the tree at {cell} has a tent of its own").exactly(
            1, tie, where=is_tree
        )
        owned = model.rule("tent", "a tent at {cell} needs a tree of its own", voice="routine")
        owned.exactly(1, np.dstack([~tent, geometry.facing(tie)]), where=~is_tree)
        apart = model.rule("apart", "the 2x2 block at {cell} has one tent at most", voice="routine")
        apart.at_most(1, geometry.blocks(tent))
        _counts.post(model, self, tent, "tent")

    def sketch(self, model: sp.Sketch) -> sp.Reader:
        tent = model.flags(self.shape)
        is_there = geometry.neighbours(np.ones(self.shape, bool))
        tie = model.flags(is_there.shape, where=is_there, layer="ties")
        owners = geometry.facing(tie).sum(axis=-1)
        model.require([tie.sum(axis=-1) == tent, owners + tent <= 1, tent.any()])
        model.require(geometry.blocks(tent).sum(axis=-1) <= 1)
        _counts.post(model, self, tent, "tents")
        model.places(owners == 1)
        most = ((self.shape[0] + 1) // 2) * ((self.shape[1] + 1) // 2)
        model.aim(tent, model.density(0.195, range(1, most + 1)))
        model.hides()
        return lambda drawn: {"trees": drawn[owners]}

    def violations(self, answer: sp.Solution) -> Iterator[sp.Violation]:
        tents, trees = checking.where(answer.grid, 1), checking.where(self.trees, 1)
        yield from checking.faults("cell", "{} has a tree", sorted(tents & trees))
        touching = checking.touching(tents, checking.around)
        yield from checking.faults("apart", "tents touch at {}", touching)
        yield from checking.line_counts(tents, self.left, self.top)
        tree_of = _pair(trees, tents)
        unpaired = sorted(trees - {*tree_of.values()})
        yield from checking.faults("tree", "the tree at {} has no tent of its own", unpaired)
        yield from checking.faults("tent", "the tent at {} has no tree", sorted(tents - {*tree_of}))

    @staticmethod
    def drawing(canvas: sp.Canvas, board: Tents, shown: sp.Filling) -> None:
        sp.plain_drawing(canvas, board, shown, leaving=["trees", "grid"])
        trees, tents, colours = board.trees == 1, shown.holds(1), sp.palette
        canvas.polygon(trees, [(-0.06, 0), (0.06, 0), (0.08, 0.38), (-0.08, 0.38)], "#8c5a33")
        canvas.disc(np.argwhere(trees) - (0.12, 0), 0.56, colours.GREEN)
        canvas.polygon(tents, [(0, -0.34), (0.38, 0.33), (-0.38, 0.33)], colours.ORANGE)
        canvas.polygon(tents, [(0, 0), (0.12, 0.33), (-0.12, 0.33)], colours.INK)
        canvas.disc(shown.ruled_out & ~trees, 0.13, colours.MUTED)
