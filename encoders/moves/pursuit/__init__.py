"""Pursuit mazes, after Robert Abbott's Theseus and the Minotaur."""

from encoders.moves.pursuit.board import Pursuit
from encoders.moves.pursuit.checker import Chase

__all__ = ["Chase", "Pursuit"]
