"""What the engine finds out about a board on the desk, in words and as overlays for its picture.

Each is bounded. One that runs out of time says so, and nothing else.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from satpuzzle import driver, reasoning, setting
from satpuzzle.boards import AnyBoard
from satpuzzle.core import Budget, Cell, Undecided, cell_name, cells_of, palette
from satpuzzle.driver import Status
from satpuzzle.planning import MoveBoard, Plan
from satpuzzle.render import overlays
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.panel import drawn
from satpuzzle.web.desk.editor import Editor, restored
from satpuzzle.web.desk.edits import points
from satpuzzle.web.pictures import Json, picture

MOST_LISTED, MOST_SUGGESTED, MOST_NAMED = 40, 5, 3


def verdict(editor: Editor, budget: Budget) -> Json:
    """`more` names the findings that are worth asking for next."""
    found = driver.check(board := editor.board(), timeout=budget.left)
    if found.status == Status.UNDECIDED:
        raise Undecided
    said: Json = {"status": found.status.value, "overlays": [], "more": ["clash"]}
    if not found.solutions:
        return said | {"heading": "Unsolvable", "words": "There is no solution."}
    if isinstance(board, MoveBoard):
        return said | {"status": "unique", "more": ["grade"]} | _of_plans(board, found.solutions)
    said["overlays"] = [
        _overlay(editor, board, each.layers, ringed=found.differences) for each in found.solutions
    ]
    if found.status == Status.UNIQUE:
        words, more = "There is exactly one solution.", ["grade", "spare"]
        if editor.meant() is not None:  # then every clue follows from the picture
            more.remove("spare")
        return said | {"heading": "Unique", "words": words, "more": more}
    words = f"Two of them differ at {_named(found.differences)}."
    more = ["forced", "suggestions"]
    return said | {"heading": "Several solutions", "words": words, "more": more}


def forced(editor: Editor, budget: Budget) -> Json:
    found = driver.forced(board := editor.board(), timeout=budget.left)
    known = {} if editor.meant() is not None else {"grid": found.grid, **found.edges}
    still_open, size = cells_of(~found.mask), found.mask.size
    queried = still_open if 2 * len(still_open) <= size else []
    words = f"{_cells(len(found.deduced()))} forced, and {len(still_open):,} open."
    return {"words": words, "overlay": _overlay(editor, board, known, queried=queried)}


def candidates(editor: Editor, budget: Budget) -> Json:
    found = driver.candidates(board := editor.board(), timeout=budget.left)
    overlays.choices(marks := Canvas(board.shape), found)
    overlay = _overlay(editor, board, overlays.decided(found))
    return {"overlay": overlay | {"over": picture(marks)["marks"]}}


def clash(editor: Editor, budget: Budget) -> Json:
    if isinstance(rough := editor.rough(), MoveBoard):  # whose cells are those of the picture
        hint = reasoning.hint(rough, timeout=budget.left)
        return {"reasons": [{"words": str(hint), "at": points(hint.where)}]}
    reasons = driver.clash(editor.board(), timeout=budget.left) or []
    listed = [{"words": _sentence(str(each)), "at": points(each.sites)} for each in reasons]
    return {
        "reasons": listed
        or [{"words": "The layout cannot work, whatever its clues say.", "at": []}]
    }


def grade(editor: Editor, budget: Budget) -> Json:
    found = reasoning.grade(editor.board(), timeout=budget.left)
    if found.rating is None:
        raise Undecided
    needs = found.technique and f"technique: {found.technique}"
    return {"difficulty": found.difficulty, "rating": round(found.rating, 1), "words": needs or ""}


def spare(editor: Editor, budget: Budget) -> Json:
    found = setting.redundant(editor.board(), timeout=budget.left)
    at = [point for each in found for entry in each.entries for point in entry.points]
    changes = [_change(editor, each) for each in found[:MOST_LISTED]]
    return {"words": _sentence(found.headline), "at": points(at), "changes": changes}


def suggestions(editor: Editor, budget: Budget) -> Json:
    options: dict[str, Any] = {"exact": False, "limit": MOST_SUGGESTED, "timeout": budget.left}
    found = setting.suggest(editor.board(), editor.meant(), **options)
    words = "" if found else "No clue or small change was found that helps."
    return {"words": words, "at": [], "changes": [_change(editor, each) for each in found]}


def mended(editor: Editor, budget: Budget) -> Json:
    found = setting.amendment(editor.board(), editor.meant(), exact=False, timeout=budget.left)
    return _change(editor, found)


FINDINGS: dict[str, tuple[Callable[[Editor, Budget], Json], float]] = {
    "verdict": (verdict, 10),  # seconds
    "forced": (forced, 5),
    "candidates": (candidates, 10),
    "clash": (clash, 10),
    "grade": (grade, 10),
    "spare": (spare, 15),
    "suggestions": (suggestions, 10),
    "mended": (mended, 60),
}


def finding(name: str, work: Any) -> Json:
    find, seconds = FINDINGS[name]
    budget = Budget(seconds)
    try:
        return find(restored(work), budget)
    except Undecided:
        cause = "the search gave up" if budget.left else f"there was no answer within {seconds:g} s"
        return {"undecided": f"Undecided: {cause}."}


def _of_plans(board: MoveBoard, plans: Sequence[Plan]) -> Json:
    if not (plan := plans[0]).moves:
        return {"heading": "Already won", "words": ""}
    which = "The only shortest plan" if len(plans) == 1 else "One of several shortest plans"
    words = f"{which}: {board.write_moves(plan.moves)}"
    return {"heading": f"Solvable in {board.amount(plan.cost)}", "words": words}


def _overlay(
    editor: Editor,
    board: AnyBoard,
    layers: Mapping[str, Any],
    ringed: Sequence[Cell] = (),
    queried: Sequence[Cell] = (),
) -> Json:
    """What an answer adds to the picture. A solid one hides the answer that the setter painted."""
    bare, filled = picture(drawn(board)), picture(drawn(board, layers))
    is_solid = editor.meant() is not None and bool(layers)
    added = {
        plane: [each for each in filled[plane] if each not in bare[plane]]
        for plane in ("fills", "marks")
    }
    marks = Canvas(board.shape)
    marks.ring(ringed, palette.PINK, 0.84)
    marks.tile(queried, 0.94, palette.PINK + "24")
    corners = np.reshape(queried, (-1, 2)) + 0.3  # clear of any clue
    marks.disc(corners, 0.28, palette.WHITE)
    marks.write(corners, "?", palette.PINK, 0.26, bold=True)
    solid = {"fills": filled["fills"]} if is_solid else {}
    return added | solid | {"is_solid": is_solid, "over": picture(marks)["marks"]}


def _change(editor: Editor, change: setting.Change) -> Json:
    (changed := restored(editor.to_json())).read(change.board)
    changed.keys = editor.keys
    at = [point for entry in change.entries for point in entry.points]
    return {"words": _sentence(str(change))[:-1], "at": points(at), "work": changed.to_json()}


def _named(cells: Sequence[Cell]) -> str:
    names, rest = ", ".join(map(cell_name, cells[:MOST_NAMED])), len(cells) - MOST_NAMED
    return f"{names} and {rest:,} more" if rest > 0 else names


def _cells(count: int) -> str:
    return f"{count:,} cell{' is' if count == 1 else 's are'}"


def _sentence(words: str) -> str:
    is_word = words.split()[0].isalpha()  # and no cell's name
    return f"{words[0].upper() if is_word else words[0]}{words[1:]}."
