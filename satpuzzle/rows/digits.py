"""For rows whose literals are cells x digits: each cell's digits as the bits of one word."""

from satpuzzle.core import Ints, helper
from satpuzzle.rows.literals import Literals
from satpuzzle.rows.state import State, force, note


@helper()
def read_digits(state: State, literals: Literals, held: Ints) -> None:
    """The digits that are not ruled out."""
    digits = len(literals) // max(len(held), 1)
    for cell in range(len(held)):
        possible = 0
        for digit in range(digits):
            possible |= int(state.value[literals[cell * digits + digit]] >= 0) << digit
        held[cell] = possible


@helper()
def read_supposed(state: State, literals: Literals, held: Ints) -> bool:
    """The same, but a digit that is true is its cell's only one. False if a cell has none."""
    read_digits(state, literals, held)
    digits, has_all = len(literals) // len(held), True
    for cell in range(len(held)):
        for digit in range(digits):
            if state.value[literals[cell * digits + digit]] > 0:
                held[cell] &= 1 << digit
        has_all &= held[cell] != 0
    return has_all


@helper()
def rule_out(state: State, options: Literals, gone: int, row: int) -> bool:
    """Deny some of one cell's digits. False if one is true."""
    for digit in range(len(options) if gone else 0):
        if gone >> digit & 1 and not force(state, -options[digit], row):
            return False
    return True


@helper()
def note_digits(state: State, literals: Literals, held: Ints) -> None:
    """Blame what keeps each cell within these digits."""
    digits = len(literals) // len(held)
    for cell in range(len(held)):
        options, own = literals[cell * digits : (cell + 1) * digits], int(held[cell])
        true, is_shorter = 0, own & own - 1 == 0
        for digit in range(digits):
            true = options[digit] if state.value[options[digit]] > 0 else true
            is_shorter |= state.value[options[digit]] >= 0 and own >> digit & 1 == 0
        if true and is_shorter:
            note(state, true)
        for digit in range(0 if true and is_shorter else digits):
            if own >> digit & 1 == 0:
                note(state, options[digit])
