"""The forms of a board's answer. None needs spaces to be counted, as a drawing would."""

from satpuzzle.boards import AnyBoard, Board, GridBoard
from satpuzzle.boards.answers import MAIN_LAYERS
from satpuzzle.compiler.subjects import model_of
from satpuzzle.core import PuzzleError
from satpuzzle.core.errors import not_a_board
from satpuzzle.datasets.forms.form import Form
from satpuzzle.datasets.forms.grids import CellsForm, RegionsForm
from satpuzzle.datasets.forms.lines import LinesForm
from satpuzzle.datasets.forms.plans import MovesForm
from satpuzzle.datasets.legends import legend_of
from satpuzzle.model.sites import BORDERS


def forms_of(board: AnyBoard) -> list[Form]:
    """Those that make up its answer, in order."""
    if not isinstance(board, Board):
        raise not_a_board(board)
    if not isinstance(board, GridBoard):
        return [MovesForm(board)]
    model = model_of(board)
    if model.reads_own_grid:
        return [CellsForm(board, model)]
    for name in model.layers.keys() - MAIN_LAYERS:
        raise PuzzleError(f"a dataset cannot hold the layer {name!r} of a {board.kind}'s answer")
    forms: list[Form] = [CellsForm(board, model)] if "grid" in model.layers else []
    if "across" in model.layers:
        is_partition = model.layers["across"].site == BORDERS.across and not forms
        is_partition &= "lines" not in legend_of(board)
        forms.append((RegionsForm if is_partition else LinesForm)(board, model))
    return forms
