"""Sokoban: push every crate onto a goal."""

from encoders.moves.sokoban.board import Sokoban
from encoders.moves.sokoban.checker import Stock

__all__ = ["Sokoban", "Stock"]
