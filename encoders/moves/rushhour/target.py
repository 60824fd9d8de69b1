"""Which car is to be freed, on a board that does not say.

Michael Fogleman's boards call it A. The game's cards call it X, and many programs r or R; they all
have other cars called A. What they agree on is its row.
"""

from collections.abc import Mapping
from string import ascii_uppercase

import satpuzzle as sp
from encoders.moves.rushhour.checker import Vehicle


def exit_row(rows: int) -> int:
    return (rows - 1) // 2


def candidates(vehicles: Mapping[str, Vehicle], rows: int, walls: list[sp.Cell]) -> list[str]:
    """The labels that could be meant. The choice is plain only if there is exactly one."""
    usual = vehicles.get("A") or vehicles.get("a")
    # The cards' R is a lorry.
    red = [vehicles[n] for n in "XrR" if n in vehicles and (n != "R" or vehicles[n].length == 2)]
    named = [car for car in (usual, *red) if car and car.across]
    in_lane = [car for car in vehicles.values() if car.across and car.row == exit_row(rows)]
    if contenders := [car for car in named if car in in_lane]:
        leader = max(contenders, key=lambda car: car.column)
        return [car.label for car in contenders if leader != usual or car == usual]
    # A letter out of turn, or a lone pair of walls, may be a red car by another name.
    in_turn = {*ascii_uppercase[: len(vehicles)]}
    odd = [car.label for car in in_lane if car.label.upper() not in in_turn]
    if len(walls) == 2 and walls == [(exit_row(rows), walls[0][1] + step) for step in (0, 1)]:
        odd.append("x")
    if usual:
        # With enough vehicles, R and X come in their turn.
        others = [car.label for car in red if car.across and car.label not in in_turn]
        return [usual.label, *others, *odd]
    return [car.label for car in named] + odd if named else []
