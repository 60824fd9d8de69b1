"""A puzzle from outside the package: Mosaic, where a number counts the ink in its 3x3 block."""

import satpuzzle as sp

BLOCK = (*sp.geometry.AROUND, (0, 0))


class Mosaic(sp.GridBoard):
    kind = "mosaic"
    numbers = sp.Numbers(most=9)

    def encode(self, model):
        ink = model.flags(self.shape, ("blank", "inked"))
        number = model.clue("number", "the {lo} at {cell} counts the ink in its block")
        inked = sp.geometry.neighbours(ink, BLOCK).sum(axis=-1)
        number.holds(inked == self.numbers, where=self.numbers.shown)

    def violations(self, answer):
        for row, column in sp.cells_of((answer.grid != 0) & (answer.grid != 1)):
            yield sp.Violation("cell", "a cell is 0 or 1", ((row, column),))
        for row, column in sp.cells_of(self.numbers >= 0):
            block = answer.grid[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
            if block.sum() != self.numbers[row, column]:
                yield sp.Violation("number", "a number is not met", ((row, column),))


if __name__ == "__main__":
    board = sp.parse("kind: mosaic\n4 . 2\n. . .\n2 . 1\n")
    print(sp.check(board), sp.count(board), sp.hint(board), sep="\n")
    print(sp.compile(board).to_dimacs())
