"""Queens and Star Battle: crowns in every row, column and region, none touching."""

from encoders.placement.queens.board import Queens

__all__ = ["Queens"]
