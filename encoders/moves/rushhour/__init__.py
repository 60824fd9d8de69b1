"""Rush Hour: slide the vehicles until car A reaches the right edge."""

from encoders.moves.rushhour.board import RushHour
from encoders.moves.rushhour.checker import Vehicle

__all__ = ["RushHour", "Vehicle"]
